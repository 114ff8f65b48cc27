package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"browserbroker/broker"
	"browserbroker/gate"
	"browserbroker/internal/config"
	"browserbroker/internal/console"
	"browserbroker/internal/mcpserver"
)

func mcpCommand(settings *config.Settings) *cobra.Command {
	var agent string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve MCP on standard input and output, with a browser of its own",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if settings.Wallet == "link" && os.Getenv("LINK_ACCESS_TOKEN") == "" {
				return usagef("wallet is link, so set LINK_ACCESS_TOKEN; or set wallet to sandbox")
			}
			g, err := gate.Open(cmd.Context(), gateConfig(settings))
			if err != nil {
				return err
			}
			defer g.Close()
			b := newBroker(settings)
			defer b.Close()
			stopConsole, err := startConsole(cmd.Context(), settings, g.Desk(), b)
			if err != nil {
				return err
			}
			defer stopConsole()
			session := b.NewSession(g.Spender(agent))
			defer session.Close()
			session.Start()

			err = mcpserver.New(session, version()).Run(cmd.Context(), &mcp.StdioTransport{})
			if errors.Is(err, context.Canceled) || errors.Is(err, io.EOF) {
				return nil // the client has left
			}
			return err
		},
	}
	cmd.Flags().StringVar(&agent, "agent", "agent", "name that the human sees on this agent's asks")
	return cmd
}

func newBroker(settings *config.Settings) *broker.Broker {
	return broker.New(broker.Config{
		Chrome: settings.Chrome, HomeCurrency: settings.HomeCurrency,
		Strict: settings.Strict, Passwords: broker.Passwords(settings.Passwords),
		AllowHosts: settings.AllowHosts, DenyHosts: slices.Concat(settings.DenyHosts, console.PublicHosts(settings.ConsoleURL)), Rules: settings.Rules, Processors: settings.Processors,
		ConsoleURL: func() string { return console.URL(settings.Home) },
		Log:        slog.New(slog.NewTextHandler(os.Stderr, nil)),
	})
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(devel)"
}
