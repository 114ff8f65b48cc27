package detect

import (
	"strconv"
	"strings"
)

// mostQuantityDigits keeps years and article numbers from being read as counts.
const mostQuantityDigits = 3

// count reads a text that is only a small positive number, and is 0 for any other.
func count(text string) int {
	if text == "" || len(text) > mostQuantityDigits || leadingDigits(text) < len(text) {
		return 0
	}
	n, _ := strconv.Atoi(text)
	return n
}

// quantity reads the first quantity field inside node i, and is 1 without one.
func (p *page) quantity(i int) int {
	for _, f := range p.fields {
		if n := p.nodes[f]; i <= f && f < p.nodes[i].end && p.match(n.Name).has(cueQuantity) {
			if count, err := strconv.Atoi(n.Value); err == nil && count > 0 {
				return count
			}
		}
	}
	return 1
}

// fieldQuantity reads a spin button, a list or a field named as a quantity among nodes from to to.
func (p *page) fieldQuantity(from, to int) int {
	const mostNodes = 200
	for i := from; i < min(to, from+mostNodes); i++ {
		if n := &p.nodes[i]; n.Value != "" && count(n.Value) > 0 && isField(n.Node) &&
			(n.Role == "spinbutton" || n.Name == "" || p.match(n.Name).has(cueQuantity)) {
			return count(n.Value)
		}
	}
	return 0
}

// splitQuantity parts the name from the count in "2 × Mug", "Mug x2", "Mug (qty 2)"
// and "Mug, 2 pcs". The quantity is 0 if the text gives none.
func (p *page) splitQuantity(text string) Item {
	const edges = gaps + ":,(-·@|="
	text = strings.Trim(text, edges)
	for start := 0; start < len(text); start++ {
		if !isDigit(text[start]) {
			continue
		}
		end := numberEnd(text, start)
		if n := count(text[start:end]); n > 0 {
			if name, ok := p.withoutCount(text[:start], text[end:]); ok {
				return Item{strings.Trim(name, edges), n}
			}
		}
		start = end
	}
	return Item{Name: text}
}

// withoutCount returns the rest of a text if the words around a number make it a count.
func (p *page) withoutCount(before, after string) (string, bool) {
	ends := strings.Trim(after, " )") == "" || strings.HasPrefix(after, runBreak)
	before, after = strings.TrimRight(before, gaps+":."), strings.TrimLeft(after, gaps)
	if before == "" {
		for _, times := range []string{"×", "x ", "x" + runBreak, "X "} {
			if name, ok := strings.CutPrefix(after+" ", times); ok && !strings.HasPrefix(name, " ×") {
				return name, true
			}
		}
		if after == "" {
			return "", true
		}
	}
	at := strings.LastIndexAny(before, gaps+"(,") + 1
	if word := before[at:]; ends && !endsInDigit(strings.TrimRight(before[:at], gaps)) && word == "x" ||
		ends && word == "×" || word != "" && p.match(word).has(cueQuantity) {
		return before[:at], true
	}
	if unit := strings.TrimRight(after, ".)"); unit != "" && (before == "" || strings.HasSuffix(before, ",")) && p.match("1 "+unit).has(cueQuantity) {
		return before, true
	}
	return "", false
}
