package main

import (
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"browserbroker/gate"
	"browserbroker/internal/config"
	"browserbroker/internal/terminal"
)

func auditCommand(settings *config.Settings) *cobra.Command {
	export := &cobra.Command{
		Use: "export", Short: "Print the whole journal as JSON Lines", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return atDesk(cmd.Context(), settings, func(desk *gate.Desk) error { return desk.Export(cmd.Context(), os.Stdout) })
		},
	}
	verify := &cobra.Command{
		Use: "verify [FILE]", Short: "Check the hash chain of an export, or of the home's journal", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return verifyExport(args[0])
			}
			return atDesk(cmd.Context(), settings, func(desk *gate.Desk) error { return reportChain(desk.Verify(cmd.Context())) })
		},
	}
	return commandGroup("audit", "Read and check the journal", auditList(settings), export, verify)
}

func auditList(settings *config.Settings) *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the latest journal entries, oldest first", Args: cobra.NoArgs}
	limit := cmd.Flags().Uint32("limit", 100, "list at most this many")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return atDesk(cmd.Context(), settings, func(desk *gate.Desk) error {
			entries, err := desk.Journal(cmd.Context(), int(*limit))
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			_, _ = fmt.Fprintln(table, "SEQ\tTIME\tEVENT\tAPPROVAL\tMERCHANT\tTOTAL\tDETAIL")
			for _, e := range entries {
				for _, reason := range e.Reasons {
					e.Detail += " " + reason.Code
				}
				if e.Approver != nil {
					e.Detail += " " + e.Approver.Name
				}
				_, _ = fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\t%s\n", e.Seq, e.Time.Local().Format(time.DateTime), terminal.Text(e.Event),
					terminal.Text(e.ApprovalID), terminal.Text(e.Merchant), terminal.Total(e.Amount, e.Currency), terminal.Text(e.Detail))
			}
			return table.Flush()
		})
	}
	return cmd
}

func verifyExport(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	chain, err := gate.VerifyExport(file)
	if err == nil && chain.Entries == 0 {
		return fmt.Errorf("%s holds no entries; make an export with `browserbroker audit export`", path)
	}
	return reportChain(chain, err)
}

func reportChain(chain gate.Chain, err error) error {
	if err != nil {
		return fmt.Errorf("the journal does not verify: %s", terminal.Text(err.Error()))
	}
	if chain.Entries == 0 {
		_, err = fmt.Println("The journal is empty.")
		return err
	}
	_, err = fmt.Printf("The journal verifies up to entry %d, whose hash is %s.\n", chain.Entries, chain.Head)
	return err
}
