package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"browserbroker/approval"
	"browserbroker/internal/config"
	"browserbroker/internal/gate"
	"browserbroker/internal/terminal"
)

func approvalsCommand(settings *config.Settings) *cobra.Command {
	return commandGroup("approvals", "See and answer what agents ask to buy",
		approvalsList(settings), approvalsShow(settings), approvalsWatch(settings),
		approvalsAnswer(settings, approval.Approve), approvalsAnswer(settings, approval.Deny))
}

func approvalsList(settings *config.Settings) *cobra.Command {
	return listCommand(settings, "List approvals, newest first", (*gate.Desk).List,
		"pending", "list only the asks that wait for an answer", (*gate.Desk).Pending)
}

// listCommand lists the newest approvals or, given the flag, those that need a human.
func listCommand(settings *config.Settings, short string, newest func(*gate.Desk, context.Context, int) ([]approval.Approval, error),
	flag, usage string, waiting func(*gate.Desk, context.Context) ([]approval.Approval, error),
) *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: short, Args: cobra.NoArgs}
	asJSON := cmd.Flags().Bool("json", false, "print a JSON array")
	onlyWaiting := cmd.Flags().Bool(flag, false, usage)
	limit := cmd.Flags().Uint32("limit", 100, "list at most this many")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return atDesk(cmd.Context(), settings, func(desk *gate.Desk) (err error) {
			var approvals []approval.Approval
			if *onlyWaiting {
				approvals, err = waiting(desk, cmd.Context())
			} else {
				approvals, err = newest(desk, cmd.Context(), int(*limit)+1)
			}
			if err != nil {
				return err
			}
			if len(approvals) > int(*limit) {
				approvals = approvals[:*limit]
				fmt.Fprintln(os.Stderr, "There are more; raise --limit to see them.")
			}
			if *asJSON {
				return json.NewEncoder(os.Stdout).Encode(approvals)
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			_, _ = fmt.Fprintln(table, "ID\tSTATE\tMERCHANT\tTOTAL\tAGENT\tASKED")
			for _, a := range approvals {
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", a.ID, a.State, terminal.Text(a.Purchase.Merchant),
					terminal.Total(a.Purchase.Amount, a.Purchase.Currency), terminal.Text(a.Agent), a.CreatedAt.Local().Format(time.DateTime))
			}
			return table.Flush()
		})
	}
	return cmd
}

func approvalsShow(settings *config.Settings) *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Show one approval; the start of its id is enough", Args: cobra.ExactArgs(1)}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return atDesk(cmd.Context(), settings, func(desk *gate.Desk) error {
			question, err := desk.Get(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if *asJSON {
				return json.NewEncoder(os.Stdout).Encode(question.Approval)
			}
			return terminal.Show(os.Stdout, question.Approval, time.Now())
		})
	}
	return cmd
}

func approvalsWatch(settings *config.Settings) *cobra.Command {
	return &cobra.Command{
		Use: "watch", Short: "Show asks as they come, and how each ends, until interrupted", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := context.WithoutCancel(cmd.Context())
			return atDesk(ctx, settings, func(desk *gate.Desk) error {
				fmt.Fprintln(os.Stderr, "Watching for asks. Ctrl-C stops.")
				shown := map[string]approval.State{}
				for {
					if err := showNews(ctx, desk, shown); err != nil {
						return err
					}
					select {
					case <-cmd.Context().Done():
						return nil
					case <-time.After(100 * time.Millisecond):
					}
				}
			})
		},
	}
}

// showNews prints what differs from shown, the state last printed for each id.
func showNews(ctx context.Context, desk *gate.Desk, shown map[string]approval.State) error {
	for id, state := range shown {
		current, err := desk.Get(ctx, id)
		if err != nil {
			return err
		}
		if shown[id] = current.State; current.State != state {
			fmt.Printf("Approval %s: %s. %s\n", id, current.State, terminal.Text(current.Detail))
		}
		if current.State.Final() {
			delete(shown, id)
		}
	}
	pending, err := desk.Pending(ctx)
	for _, ask := range pending {
		if shown[ask.ID] != "" {
			continue
		}
		shown[ask.ID] = ask.State
		if err := terminal.Show(os.Stdout, ask, time.Now()); err != nil {
			return err
		}
		fmt.Printf("Answer with `browserbroker approvals approve %[1]s` or `deny %[1]s`.\n\n", ask.ID)
	}
	return err
}
