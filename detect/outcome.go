package detect

import (
	"regexp"
	"strings"

	"browserbroker/a11y"
)

// Ending is what a page says became of a purchase.
type Ending int

// The endings.
const (
	Unclear Ending = iota
	Confirmed
	Declined
)

var (
	sentenceEnd = regexp.MustCompile(`[.!?]\s+\p{Lu}|[。！]`)
	// reference is an order number with letters in it, such as "A-1001".
	reference = regexp.MustCompile(`\b[A-Z][A-Z-]*\d[A-Z\d-]*|\b\d+-?[A-Z][A-Z\d-]*`)
)

// Outcome reads the text that is new in after. A page that says neither, or
// both, is Unclear. Either tree may be nil.
func Outcome(before, after *a11y.Node) (Ending, Reason) {
	old := map[string]bool{}
	for _, l := range newPage(builtin(), before).lines {
		for _, s := range sentences(l.text) {
			old[s] = true
		}
	}
	p := newPage(builtin(), after)
	var confirmed, declined Reason
	for _, l := range p.lines {
		if n := p.nodes[l.owner]; n.control != none && !p.nodes[n.control].Disabled {
			continue
		}
		for _, s := range sentences(l.text) {
			if old[s] || strings.HasSuffix(s, "?") {
				continue
			}
			m := p.match(reference.ReplaceAllString(s, "0"))
			if r := m.rule(cueDeclined); r != nil && declined.Rule == "" {
				declined = Reason{r.id, clip(s)}
			}
			if r := m.rule(cueConfirmed); r != nil && confirmed.Rule == "" {
				confirmed = Reason{r.id, clip(s)}
			}
		}
	}
	switch {
	case confirmed.Rule != "" && declined.Rule != "":
		return Unclear, Reason{"outcome.contradictory", confirmed.Text + " / " + declined.Text}
	case confirmed.Rule != "":
		return Confirmed, confirmed
	case declined.Rule != "":
		return Declined, declined
	}
	return Unclear, Reason{"outcome.silent", "the page neither confirms nor declines the purchase"}
}

func sentences(text string) []string {
	var all []string
	from := 0
	for _, at := range sentenceEnd.FindAllStringIndex(text, -1) {
		end := at[1]
		if strings.ContainsRune(".!?", rune(text[at[0]])) {
			end = at[0] + 1
		}
		all = append(all, tidy(text[from:end]))
		from = end
	}
	return append(all, tidy(text[from:]))
}
