package detect

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A price is an amount on the page with the words that label it.
type price struct {
	amount
	line  int
	label string
	cues  match
	alone bool // its line holds nothing else
	ends  bool // no words follow it on its line
	aside bool // it is in brackets after another amount
	// guessed means that nothing but its place beside a total says it is money.
	guessed bool
}

// labelReach is how many lines may lie between a label and its amount.
const labelReach = 3

func (p *page) readPrices() {
	const manyPrices = 64 // from here the page's density tells how many to make room for
	var found []amount
	priced := none // the last line that had an amount
	for k := 0; k < len(p.lines); k++ {
		if !hasDigit(p.lines[k].text) {
			continue
		}
		text, last := p.figureText(k, priced)
		guessed := false
		if found = appendAmounts(found[:0], text, false); len(found) == 0 {
			if found, guessed = p.expectedAmounts(found, text, k, priced); len(found) == 0 {
				continue
			}
		}
		from := 0
		for n, a := range found {
			pr := price{amount: a, line: k, alone: a.start == 0 && a.end == len(text), ends: !hasLetter(text[a.end:]), guessed: guessed}
			pr.aside = n > 0 && strings.ContainsAny(text[from:a.start], "(≈")
			pr.label, pr.cues = p.ownLabel(text[from:a.start])
			if n == 0 {
				p.labelFromAbove(&pr, priced)
			}
			if n == len(found)-1 && !pr.cues.has(totalCues) {
				p.labelFromAfter(&pr, text[a.end:], last)
			}
			if pr.cues.has(totalCues) && joinsLabel(text[from:a.start], a) {
				pr.value = ""
			}
			if len(p.prices) == manyPrices {
				p.prices = slices.Grow(p.prices, (len(p.lines)-k)*manyPrices/(k+1))
			}
			p.prices = append(p.prices, pr)
			from = a.end
		}
		priced, k = last, last
	}
	if slices.ContainsFunc(p.prices, func(pr price) bool { return !pr.guessed }) {
		p.prices = slices.DeleteFunc(p.prices, func(pr price) bool { return pr.guessed })
	}
}

// figureText returns line k with the pieces of an amount that markup put on
// the lines around it, and the last line that it took.
func (p *page) figureText(k, priced int) (string, int) {
	text := plainDigits(p.raiseCents(p.lines[k]))
	if k-1 > priced && leadingDigits(text) > 0 && !endsInDigit(p.lines[k-1].text) {
		above := plainDigits(p.lines[k-1].text)
		if s, size := symbolBefore(above); size > 0 && !s.doubtful && len(readAmounts(text)) == 0 {
			text = above[len(above)-size:] + runBreak + text
		}
	}
	for last := min(k+labelReach, len(p.lines)-1); k < last && len(p.lines[k+1].text) <= 8 && endsInDigit(strings.TrimRight(text, ".,")); k++ {
		next := plainDigits(p.lines[k+1].text)
		switch {
		case next == "":
			return text, k
		case splitsNumber(text, next):
			text += next
		case currenciesOf(next) != nil && len(readAmounts(text)) == 0:
			text += runBreak + next
		case len(next) == 2 && leadingDigits(next) == 2 && !hasCents(text) && p.nodes[p.lines[k+1].owner].Role == "generic":
			text += " " + next // cents or not, the amount is in doubt
		default:
			return text, k
		}
	}
	return text, k
}

// raiseCents writes two digits in a superscript element as superscript characters.
func (p *page) raiseCents(l line) string {
	const mostNodes = 40
	if !strings.Contains(l.text, runBreak) {
		return l.text
	}
	text, digits := l.text, []rune(nil)
	for i := l.first + 1; i < min(len(p.nodes), l.first+mostNodes) && isInline(p.nodes[i].Role); i++ {
		if cents := p.nodes[i].Name; p.nodes[i-1].Role == "superscript" && len(cents) == 2 && leadingDigits(cents) == 2 {
			digits = []rune(raisedDigits)
			raised := string([]rune{digits[cents[0]-'0'], digits[cents[1]-'0']})
			if at := strings.LastIndex(text+runBreak, runBreak+cents+runBreak); at >= 0 {
				text = text[:at] + raised + text[at+len(runBreak+cents):]
			}
		}
	}
	return text
}

// expectedAmounts reads a figure with a doubtful symbol, an unknown one or none,
// where a total's label leads up to it.
func (p *page) expectedAmounts(found []amount, text string, k, priced int) (_ []amount, guessed bool) {
	from := 0
	if p.lines[k].has(totalCues) {
		from = labelEnd(text)
	} else if above := p.labelAbove(k, priced); above == none || !p.lines[above].has(totalCues) {
		return found, false
	}
	if figure := p.match(text[from:]); figure.has(cueQuantity | cuePart) {
		return found, false
	}
	if found = appendAmounts(found, text, true); len(found) > 0 {
		return slices.DeleteFunc(found, func(a amount) bool { return a.start < from }), false
	}
	a, unit, ok := guessAmount(text, from)
	cents := strings.Contains(a.value, ".") && hasCents(a.value)
	if !ok || !cents && (unit == "" || isLatinWord(unit)) || p.match(unit).has(cueQuantity|cuePart) {
		return found, false
	}
	return append(found, a), !cents || unit == ""
}

// labelEnd finds where the figure begins in "Total: X 5" or "Total 5 X".
func labelEnd(text string) int {
	digit := strings.IndexAny(text, "0123456789")
	if at := strings.LastIndex(text, ":"); at >= 0 && strings.ContainsAny(text[at:], "0123456789") {
		return at + 1
	}
	head := strings.TrimRight(text[:max(digit, 0)], gaps)
	if at := strings.LastIndexAny(head, gaps); at >= 0 && !isLatinWord(head[at+1:]) {
		return at + 1
	}
	return len(head)
}

// isLatinWord tells a word, which after a whole number is most likely what is counted, from an abbreviation.
func isLatinWord(text string) bool {
	const longestAbbreviation = 4
	return utf8.RuneCountInString(text) > longestAbbreviation &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && !unicode.Is(unicode.Latin, r) })
}

// joinsLabel reports whether the number that ends a label may belong to the
// amount: as its thousands, its whole part, a multiplier or the low end of a range.
func joinsLabel(label string, a amount) bool {
	label = strings.TrimRight(label, gaps)
	if bare := strings.TrimRight(label, "×x*-"+gaps); bare != label {
		return endsInDigit(bare)
	}
	return endsInDigit(label) && (leadingDigits(a.text) == 3 || len(a.value) == 2 && strings.HasPrefix(a.text, "€"))
}

// ownLabel reads the words before an amount. Runs of one line may come from
// separate blocks, so the last is tried alone first.
func (p *page) ownLabel(text string) (string, match) {
	text = strings.TrimSpace(text)
	if !hasLetter(text) {
		return "", match{}
	}
	whole := p.match(text)
	if at := strings.LastIndex(text, runBreak); at >= 0 {
		m := p.match(text[at+1:])
		if m.has(totalCues|cuePart) && !m.has(cueTaxNote) && m.words > 1 && text[at+1] != '(' || m.has(totalCues) && whole.words > 2 {
			return text[at+1:], m
		}
	}
	return text, whole
}

// labelAbove finds the line that would label a figure on line k, passing over notes and symbols.
func (p *page) labelAbove(k, priced int) int {
	for above := k - 1; above > priced && above >= k-labelReach; above-- {
		l := &p.lines[above]
		note := l.has(cueTaxNote) || l.has(cueQuantity) && isDigit(l.text[0]) || l.text[0] == '(' && strings.HasSuffix(l.text, ")")
		if !hasLetter(l.text) || note && above-1 > priced || currenciesOf(l.text) != nil {
			continue
		}
		if n := p.nodes[l.owner]; n.Role == "columnheader" && n.row != p.nodes[p.lines[k].owner].row {
			break
		}
		return above
	}
	return none
}

// labelFromAbove labels an amount that has no words of its own, or only a few
// that mean nothing to us in a row that a total's label begins.
func (p *page) labelFromAbove(pr *price, priced int) {
	if pr.label != "" && (pr.cues.has(totalCues|cuePart|cueLater) && !pr.cues.has(cueTaxNote) || pr.cues.words > labelWords/2) {
		return
	}
	above := p.labelAbove(pr.line, priced)
	if above == none {
		return
	}
	l := &p.lines[above]
	row := p.nodes[l.owner].row
	totalRow := l.has(totalCues) && row != none && row == p.nodes[p.lines[pr.line].owner].row && len(p.linesIn(row)) <= labelReach
	if pr.label != "" && !totalRow {
		return
	}
	pr.label, pr.cues = l.text, l.match
	if l.words > labelWords {
		pr.label, pr.cues = p.ownLabel(l.text)
	}
	for _, between := range p.lines[above+1 : pr.line] {
		if codes := shared(pr.currencies, currenciesOf(between.text)); len(codes) > 0 {
			pr.currencies = codes
		}
	}
}

// labelFromAfter takes a total's label from the words after an amount, or from
// the line below where the two make a box of their own.
func (p *page) labelFromAfter(pr *price, tail string, last int) {
	below := last + 1
	if !pr.ends {
		if p.lines[pr.line].has(totalCues) && !pr.cues.has(cuePart|cueLater|cueNotCharged) || pr.start == 0 && len(tail) < longestSymbol {
			m := p.match(tail)
			ownsNext := below < len(p.lines) && strings.HasPrefix(tail, runBreak) && p.startsWithAmount(below)
			if m.has(totalCues) && m.words <= labelWords/2 && !ownsNext && !strings.ContainsAny(tail, "0123456789:") {
				pr.label, pr.cues = strings.TrimSpace(tail), m
			}
		}
		return
	}
	if !pr.alone || below == len(p.lines) || !p.lines[below].has(totalCues) || hasDigit(p.lines[below].text) {
		return
	}
	l := p.lines[below]
	box := p.nodes[l.owner].parent
	if box != none && p.nodes[box].line == pr.line && len(p.linesIn(box)) == below-pr.line+1 {
		pr.label, pr.cues = l.text, l.match
	}
}

func (p *page) startsWithAmount(k int) bool {
	found := readAmounts(plainDigits(p.lines[k].text))
	return len(found) > 0 && found[0].start == 0
}

// pricesIn returns the prices inside node i.
func (p *page) pricesIn(i int) []price {
	at := func(line int) int {
		k, _ := slices.BinarySearchFunc(p.prices, line, func(pr price, line int) int { return pr.line - line })
		return k
	}
	first := p.nodes[i].line
	return p.prices[at(first):at(first+len(p.linesIn(i)))]
}
