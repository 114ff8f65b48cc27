package detect

import (
	"maps"
	"slices"
	"strings"

	"browserbroker/a11y"
)

// Total is an amount due.
type Total struct {
	// Amount is a decimal in major units, such as "1049.99".
	Amount string `json:"amount"`
	// Currencies lists the ISO codes that the page's symbol can mean.
	Currencies []string `json:"currencies"`
}

// A price is an amount on the page with the words that lead up to it.
type price struct {
	amount
	line  int
	label string
	cues  match
	alone bool // its line holds nothing else
}

// totalRanks orders the labels of a total: what is due outranks what it was computed from.
var totalRanks = []cue{cueDue, cueGrandTotal, cueTotal}

const totalCues = cueDue | cueGrandTotal | cueTotal

func (p *page) readPrices() {
	priced := none // the last line that had an amount
	for k, l := range p.lines {
		text := plainDigits(l.text)
		from := 0
		for _, a := range readAmounts(text) {
			pr := price{amount: a, line: k, alone: a.start == 0 && a.end == len(text)}
			pr.label, pr.cues = p.ownLabel(text[from:a.start])
			if pr.label == "" && from == 0 {
				p.labelFromAbove(&pr, priced)
			}
			p.prices = append(p.prices, pr)
			from, priced = a.end, k
		}
	}
}

// ownLabel reads the words before an amount. Runs of one line may come from
// separate blocks, so the last is tried alone first.
func (p *page) ownLabel(text string) (string, match) {
	text = strings.TrimSpace(text)
	if !hasLetter(text) {
		return "", match{}
	}
	if at := strings.LastIndex(text, runBreak); at >= 0 {
		if m := p.match(text[at+1:]); m.has(totalCues|cuePart) && !m.has(cueTaxNote) && m.words > 1 {
			return text[at+1:], m
		} else if m.has(totalCues) && p.match(text).words > 2 {
			return text[at+1:], m
		}
	}
	return text, p.match(text)
}

func (p *page) labelFromAbove(pr *price, priced int) {
	for k := pr.line - 1; k > priced && k >= pr.line-3; k-- {
		l := p.lines[k]
		if codes := shared(pr.currencies, currenciesOf(l.text)); len(codes) > 0 {
			pr.currencies = codes
		} else if hasLetter(l.text) && !l.has(cueTaxNote) {
			if p.nodes[l.owner].Role != "columnheader" {
				pr.label, pr.cues = l.text, l.match
			}
			return
		}
	}
}

// findTotal takes the best-labelled amount, provided that its equals in rank agree.
func (p *page) findTotal() {
	p.readPrices()
	for _, rank := range totalRanks {
		var totals []price
		var amounts []amount
		for _, pr := range p.prices {
			if pr.cues.has(rank) && !pr.cues.has(cueLater) && !pr.negative && pr.cues.words <= labelWords {
				totals, amounts = append(totals, pr), append(amounts, pr.amount)
			}
		}
		if len(totals) == 0 {
			continue
		}
		p.hasTotal = true
		for _, pr := range totals {
			p.note(pr.cues.rule(rank), p.lines[pr.line].owner, pr.label+" "+pr.text, "")
		}
		if a, ok := agree(amounts); ok && !slices.ContainsFunc(totals, p.hasRival) {
			p.total = &totals[0]
			p.total.amount = a
		}
		return
	}
}

// hasRival reports whether another amount shares pr's label, as an old price does that only style strikes out.
func (p *page) hasRival(pr price) bool {
	k, _ := slices.BinarySearchFunc(p.prices, pr, func(a, b price) int {
		if a.line != b.line {
			return a.line - b.line
		}
		return a.start - b.start
	})
	if k+1 == len(p.prices) {
		return false
	}
	next := p.prices[k+1]
	return next.label == "" && !next.negative && !next.equal(pr.amount) && (next.line == pr.line || next.line == pr.line+1 && next.alone)
}

// agree returns the one amount that all of a non-empty list are.
func agree(amounts []amount) (amount, bool) {
	one := amounts[0]
	for _, a := range amounts {
		if !one.equal(a) {
			return amount{}, false
		}
		one.currencies = shared(one.currencies, a.currencies)
	}
	return one, true
}

// TotalFor returns what a control would charge, as the page writes it and as
// read: the amount that its dialog names, or else the one in its own words and
// the page's total, which must agree. Without those it is the amount that the
// buyer entered or chose, or the one price beside the control. The total is nil
// if none can be told. A nil node stands for any control that buys.
func (r *Result) TotalFor(node *a11y.Node) (text string, total *Total) {
	p := r.page
	controls := slices.Sorted(maps.Keys(p.buys))
	if i := p.target(node); i != none && !isField(p.nodes[i].Node) && (p.nodes[i].control != none || len(p.linesIn(i)) == 1) {
		controls = []int{i}
	}
	amounts := p.charges(controls)
	if len(amounts) == 0 && r.IsCheckout && len(p.buys) == 0 && !p.hasTotal && len(p.prices) == 1 {
		if pr := p.prices[0]; pr.alone && !pr.negative && !pr.cues.has(cuePart|cueLater) {
			amounts = append(amounts, pr.amount)
		}
	}
	if len(amounts) == 0 {
		return "", nil
	}
	a, ok := agree(amounts)
	if !ok {
		return "", nil
	}
	return a.text, &Total{a.value, a.currencies}
}

// charges lists every amount that speaks for what the controls would charge.
func (p *page) charges(controls []int) []amount {
	var own []amount
	for _, i := range controls {
		if asked := p.dialogAmounts(p.nodes[i].dialog); len(asked) > 0 {
			return append(asked, p.ownAmounts(i)...)
		}
		own = append(own, p.ownAmounts(i)...)
	}
	chosen, open := p.chosenAmounts()
	switch {
	case len(chosen) > 0 && (!p.hasTotal || p.total != nil && p.total.cues.has(cueAmountField) && !p.total.cues.has(cueDue)):
		return append(chosen, own...)
	case p.total != nil:
		return append([]amount{p.total.amount}, own...)
	case p.hasTotal:
		return nil
	case len(own) > 0 || open:
		return own
	}
	for _, i := range controls {
		if len(own) > 1 && !own[0].equal(own[len(own)-1]) {
			break // no need to price the rest of a catalogue
		}
		if _, buys := p.buys[i]; buys || p.caption(i).has(buyCues) {
			own = append(own, p.pricesBeside(i)...)
		}
	}
	return own
}

// ownAmounts reads a control's name and text, without savings and later charges.
func (p *page) ownAmounts(i int) []amount {
	var amounts []amount
	for _, text := range []string{p.nodes[i].Name, p.visibleText(i)} {
		text = plainDigits(text)
		from := 0
		for _, a := range readAmounts(text) {
			if m := p.match(text[from:a.start]); m.has(totalCues) || !m.has(cueLater|cuePart) {
				amounts = append(amounts, a)
			}
			from = a.end
		}
	}
	return amounts
}

// findRecurring quotes the first amount that the page says will be charged again.
func (p *page) findRecurring() string {
	for _, i := range p.choices {
		if n := p.nodes[i]; n.Checked && p.match(n.Name).has(cueRecurring) {
			return clip(n.Name)
		}
	}
	for _, pr := range p.prices {
		l := p.lines[pr.line]
		switch {
		case p.nodes[l.owner].aside:
		case l.has(cueRecurring):
			return clip(l.text)
		case pr.alone && pr.cues.has(cueRecurring):
			return clip(pr.label + " " + l.text)
		}
	}
	return ""
}
