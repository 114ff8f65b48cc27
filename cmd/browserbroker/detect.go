package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"browserbroker/a11y"
	"browserbroker/broker"
	"browserbroker/detect"
	"browserbroker/internal/config"
)

type detection struct {
	File string `json:"file"`
	URL  string `json:"url"`
	*detect.Result
}

func detectCommand(settings *config.Settings) *cobra.Command {
	var asJSON, explain bool
	var from string
	cmd := &cobra.Command{
		Use:   "detect FILE|URL...",
		Short: "Say whether pages are checkouts, without an agent",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			b := newBroker(settings)
			defer b.Close()
			inspector := b.NewInspector()
			defer inspector.Close()
			var failures []error
			for _, arg := range args {
				source := broker.Source{File: arg, URL: from}
				if strings.Contains(arg, "://") {
					source = broker.Source{URL: arg}
				}
				page, err := inspector.Inspect(cmd.Context(), source)
				if err != nil {
					failures = append(failures, fmt.Errorf("%s: %w", arg, err))
					continue
				}
				found := detection{source.File, page.Tree.URL, page.Result}
				if asJSON {
					failures = append(failures, json.NewEncoder(cmd.OutOrStdout()).Encode(found))
				} else {
					found.print(cmd.OutOrStdout(), explain)
				}
			}
			return errors.Join(failures...)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON a page")
	cmd.Flags().BoolVar(&explain, "explain", false, "show each rule that fired or nearly did")
	cmd.Flags().StringVar(&from, "url", "", "address that the saved pages came from")
	return cmd
}

func (d detection) print(w io.Writer, explain bool) {
	line := func(indent, format string, args ...any) {
		fmt.Fprintln(w, indent+a11y.Plain(fmt.Sprintf(format, args...)))
	}
	line("", "%s: checkout %t, confidence %.2f, form risk %s, total %s",
		cmp.Or(d.File, d.URL), d.IsCheckout, d.Confidence, d.FormRisk, cmp.Or(d.AmountText, "none"))
	if !explain {
		return
	}
	for _, signal := range d.Signals {
		line("  ", "%+.2f %s %q %s", signal.Weight, signal.Rule, signal.Text, signal.Why)
	}
	line("  ", "threshold %.2f", detect.Threshold)
	for _, control := range d.Buys {
		line("  ", "would ask: %s", control.Label())
	}
}
