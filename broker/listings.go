package broker

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"browserbroker/a11y"
)

type findArgs struct {
	Text       string `json:"text,omitempty" jsonschema:"words to find, in any case"`
	Regex      string `json:"regex,omitempty"`
	MaxResults int    `json:"maxResults,omitempty" jsonschema:"default 30"`
}

var slashedRegex = regexp.MustCompile(`^/(.+)/([a-z]*)$`)

// compile also reads JavaScript's /pattern/i.
func compile(pattern string) (*regexp.Regexp, error) {
	if match := slashedRegex.FindStringSubmatch(pattern); match != nil && strings.Trim(match[2], "gimsu") == "" {
		if pattern = match[1]; strings.Contains(match[2], "i") {
			pattern = "(?i)" + pattern
		}
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, errorf(codeInvalidArgument, "%v; the syntax is RE2's", err)
	}
	return compiled, nil
}

// findLines searches the masked snapshot, so that it can tell nothing of a secret.
func (s *Session) findLines(ctx context.Context, args findArgs) (*Data, error) {
	if (args.Text == "") == (args.Regex == "") {
		return nil, errorf(codeInvalidArgument, "give text or regex, and not both")
	}
	pattern, err := compile(cmp.Or(args.Regex, "(?i)"+regexp.QuoteMeta(a11y.Plain(args.Text))))
	if err != nil {
		return nil, err
	}
	seen, err := s.look(ctx)
	if err != nil {
		return nil, err
	}
	lines := slices.Collect(strings.Lines(seen.snapshot()))
	keep, found := make([]bool, len(lines)), 0
	for i, line := range lines {
		if pattern.MatchString(strings.TrimSuffix(line, "\n")) {
			if found++; found <= cmp.Or(max(args.MaxResults, 0), 30) {
				// A price or a button is often the line beside the one that names it.
				for k := max(i-1, 0); k < min(i+3, len(lines)); k++ {
					keep[k] = true
				}
			}
		}
	}
	data := allow()
	data.Notes = []string{fmt.Sprintf("%d lines match.", found)}
	return data, s.describe(data, seen, paginate(excerpt(lines, keep))[0], 1)
}

// excerpt returns the lines to keep, each under its ancestors.
func excerpt(lines []string, keep []bool) string {
	var out strings.Builder
	var ancestors []int
	depth := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " ")) }
	for i := range lines {
		for len(ancestors) > 0 && depth(ancestors[len(ancestors)-1]) >= depth(i) {
			ancestors = ancestors[:len(ancestors)-1]
		}
		if keep[i] {
			for _, k := range ancestors {
				if !keep[k] {
					keep[k] = true
					out.WriteString(lines[k])
				}
			}
			out.WriteString(lines[i])
		}
		ancestors = append(ancestors, i)
	}
	return out.String()
}

type consoleArgs struct {
	Level string `json:"level,omitempty" jsonschema:"least grave to show: error, warning, info (default) or debug"`
}

var consoleLevels = []string{"error", "warning", "info", "debug"}

func (s *Session) consoleMessages(ctx context.Context, args consoleArgs) (*Data, error) {
	least := slices.Index(consoleLevels, strings.ToLower(cmp.Or(args.Level, "info")))
	if least < 0 {
		return nil, errorf(codeInvalidArgument, "level is error, warning, info or debug")
	}
	seen, err := s.look(ctx) // which also learns the secrets that are in fields
	if err != nil {
		return nil, err
	}
	messages, err := seen.Tab().Messages(ctx)
	var lines []string
	for _, message := range messages {
		if slices.Index(consoleLevels, message.Level) <= least {
			lines = append(lines, "["+message.Level+"] "+s.clean(message.Text))
		}
	}
	return listing(lines), err
}

type networkArgs struct {
	Static bool   `json:"static,omitempty" jsonschema:"include images, fonts, styles and scripts that loaded"`
	Filter string `json:"filter,omitempty" jsonschema:"regex that the URL must match"`
}

func (s *Session) networkRequests(ctx context.Context, args networkArgs) (*Data, error) {
	filter, err := compile(args.Filter)
	if err != nil {
		return nil, err
	}
	seen, err := s.look(ctx)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, e := range seen.Tab().Exchanges() {
		address, end := s.clean(e.URL), cmp.Or(e.Failure, "pending")
		if e.Status != 0 {
			end = strconv.Itoa(e.Status)
		}
		if loaded := e.Status != 0 && e.Status < 400; (args.Static || !loaded || !isAsset(e.Type)) && filter.MatchString(address) {
			lines = append(lines, fmt.Sprintf("[%s] %s => %s", a11y.Plain(e.Method), address, end))
		}
	}
	return listing(lines), nil
}

// listing keeps the latest lines that fit in a reply.
func listing(lines []string) *Data {
	data, first := allow(), len(lines)
	for room := snapshotPage; first > 0; first-- {
		if room -= encodedSize(lines[first-1]) + 3; room < 0 {
			break
		}
	}
	if data.Listing = lines[first:]; first > 0 || len(lines) == 0 {
		data.Notes = []string{fmt.Sprintf("The latest %d of %d.", len(data.Listing), len(lines))}
	}
	return data
}
