package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"browserbroker/approval"
	"browserbroker/broker"
	"browserbroker/gate"
	"browserbroker/internal/config"
	"browserbroker/internal/demo"
	"browserbroker/internal/terminal"
)

func demoCommand(settings *config.Settings) *cobra.Command {
	cmd := &cobra.Command{Use: "demo", Short: "Watch an agent shop on a sample shop, and answer its ask", Args: cobra.NoArgs}
	answer := cmd.Flags().String("answer", "", "approve or deny (default: ask at the terminal; without one, deny and then approve)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch decision := approval.Decision(*answer); {
		case decision == approval.Approve || decision == approval.Deny:
			return runDemo(cmd.Context(), settings, decision)
		case decision != "":
			return usagef("--answer is %q; give approve or deny", *answer)
		case terminal.Interactive():
			return runDemo(cmd.Context(), settings, askThePerson)
		default:
			fmt.Println("There is no terminal to ask, so the demo denies one purchase and approves another.")
			return runDemo(cmd.Context(), settings, approval.Deny, approval.Approve)
		}
	}
	return cmd
}

// askThePerson stands for a decision that has yet to be made at the terminal.
const askThePerson approval.Decision = ""

// runDemo plays one purchase for each decision, in a throwaway home.
func runDemo(ctx context.Context, settings *config.Settings, decisions ...approval.Decision) error {
	home, err := os.MkdirTemp("", "browserbroker-demo-")
	if err != nil {
		return fmt.Errorf("make a throwaway home: %w", err)
	}
	defer os.RemoveAll(home)
	g, err := gate.Open(ctx, gateConfig(&config.Settings{Home: home, ApprovalTTL: settings.ApprovalTTL}))
	if err != nil {
		return err
	}
	defer g.Close()
	signer, err := g.Desk().NewSigner(ctx, "you")
	if err != nil {
		return err
	}
	// The sample shop's $ is the US dollar, whatever the user's own currency.
	b := broker.New(broker.Config{Chrome: settings.Chrome, HomeCurrency: "USD", Log: slog.New(slog.DiscardHandler)})
	defer b.Close()

	var humans []demo.Human
	for _, decision := range decisions {
		humans = append(humans, func(ctx context.Context, id string) error {
			return answerDemo(ctx, g.Desk(), signer, id, decision)
		})
	}
	return demo.Run(ctx, b, g, os.Stdout, humans...)
}

// answerDemo is `approvals approve` with a throwaway key, which needs no passphrase.
func answerDemo(ctx context.Context, desk *gate.Desk, signer *gate.Signer, id string, decision approval.Decision) error {
	question, err := desk.Get(ctx, id)
	if err != nil {
		return err
	}
	if err := terminal.Show(os.Stdout, question.Approval, time.Now()); err != nil {
		return err
	}
	if decision == askThePerson {
		yes, err := terminal.Confirm(ctx, "Approve this purchase?")
		if err != nil {
			return err
		}
		decision = approval.Deny
		if yes {
			decision = approval.Approve
		}
	}
	_, err = desk.Answer(ctx, signer.Sign(question, decision))
	if errors.Is(err, gate.ErrState) {
		fmt.Println("The answer came too late.")
		return nil
	}
	if err == nil {
		fmt.Printf("The answer %q was signed with a throwaway Ed25519 key, and the gate verified it.\n", decision)
	}
	return err
}
