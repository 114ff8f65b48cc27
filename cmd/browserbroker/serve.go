package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"browserbroker/broker"
	"browserbroker/gate"
	"browserbroker/internal/config"
	"browserbroker/internal/console"
	"browserbroker/internal/handover"
)

func serveCommand(settings *config.Settings) *cobra.Command {
	return &cobra.Command{
		Use: "serve", Short: "Serve the console until interrupted", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if console.Off(settings.Console) {
				return usagef("console is off, so there is nothing to serve")
			}
			return atDesk(cmd.Context(), settings, func(desk *gate.Desk) error {
				server, err := console.New(consoleConfig(settings, desk))
				if err != nil {
					return err
				}
				leave, err := attend(cmd.Context(), settings, desk, "serve", "")
				if err != nil {
					return err
				}
				defer leave()
				go func() {
					if url := awaitConsole(cmd.Context(), settings.Home); url != "" {
						fmt.Println("The console is at", url)
					}
				}()
				return server.Run(cmd.Context())
			})
		},
	}
}

func consoleConfig(settings *config.Settings, desk *gate.Desk) console.Config {
	return console.Config{
		Desk: desk, Home: settings.Home, Address: settings.Console, PublicURL: settings.ConsoleURL,
		Mounts:  map[string]http.Handler{"/handovers/": handover.Handler(settings.Home)},
		TLSCert: settings.TLSCert, TLSKey: settings.TLSKey, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
	}
}

// startConsole offers the console beside a broker until stop is called, and keeps
// the browser from every console of the home. Only bad settings are an
// error: without a console, asks can still be answered at the terminal.
func startConsole(ctx context.Context, settings *config.Settings, desk *gate.Desk, b *broker.Broker) (stop func(), err error) {
	config := consoleConfig(settings, desk)
	config.Reserve = b.Reserve
	server, err := console.New(config)
	if err != nil {
		return nil, err
	}
	if port := server.Port(); port != 0 {
		config.Reserve(port)
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := server.Run(ctx); err != nil {
			config.Log.Error("the console has stopped", "error", err)
		}
	}()
	return func() { cancel(); <-stopped }, nil
}

// awaitConsole returns the URL of a console that is starting, or "" if none does.
func awaitConsole(ctx context.Context, home string) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	for ctx.Err() == nil {
		if url := console.URL(home); url != "" {
			return url
		}
		time.Sleep(10 * time.Millisecond)
	}
	return ""
}
