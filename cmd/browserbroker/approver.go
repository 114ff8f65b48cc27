package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"browserbroker/gate"
	"browserbroker/internal/config"
	"browserbroker/internal/terminal"
)

func approverCommand(settings *config.Settings) *cobra.Command {
	var file string
	add := &cobra.Command{
		Use: "add NAME", Short: "Enrol a human who may answer, with a new passphrase-protected key", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return atDesk(ctx, settings, func(desk *gate.Desk) error {
				if err := desk.CheckName(ctx, args[0]); err != nil {
					return err
				}
				passphrase, err := newPassphrase(ctx, file)
				if err != nil {
					return err
				}
				approver, err := terminal.AddApprover(ctx, desk, settings.Home, args[0], passphrase)
				if err != nil {
					return err
				}
				_, err = fmt.Printf("Enrolled %s. The key is %s.\nSee asks as they come with `browserbroker approvals watch`.\n",
					approver.Name, terminal.KeyPath(settings.Home, approver))
				return err
			})
		},
	}
	add.Flags().StringVar(&file, "passphrase-file", "", "read the passphrase from this file instead of prompting")
	add.Flags().BoolP("yes", "y", false, "accepted as by the commands that sign; enrolling asks for no confirmation")
	return commandGroup("approver", "Manage the humans who may answer", add)
}

func newPassphrase(ctx context.Context, file string) ([]byte, error) {
	passphrase, err := terminal.Passphrase(ctx, file, "New passphrase")
	if err != nil || file != "" {
		return passphrase, err
	}
	if len(passphrase) == 0 {
		return nil, errors.New("the passphrase is empty; without one, whoever reads the key could approve")
	}
	again, err := terminal.Passphrase(ctx, "", "The same again")
	if err == nil && !bytes.Equal(passphrase, again) {
		err = errors.New("the passphrases differ; nobody was enrolled, so try again")
	}
	return passphrase, err
}
