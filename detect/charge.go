package detect

import (
	"maps"
	"slices"
	"strings"

	"browserbroker/a11y"
)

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
		if pr := p.prices[0]; pr.alone && !pr.guessed && !pr.negative && !pr.cues.has(cuePart|cueLater) {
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
	return a.text, &Total{a.value, append([]string{}, a.currencies...)}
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

// chosenAmounts reads what the buyer has typed or picked as the amount, as for
// a bid or a donation. open means that the page has a field for it.
func (p *page) chosenAmounts() (amounts []amount, open bool) {
	for k, i := range p.fields {
		label, m := p.fieldLabel(k)
		if !m.has(cueAmountField) || m.has(cuePart|cueSideField) && !m.has(totalCues) {
			continue
		}
		open = true
		if value := strings.TrimSpace(plainDigits(p.nodes[i].Value)); value != "" {
			amounts = append(amounts, p.typedAmount(i, label, value))
		}
	}
	if len(amounts) > 0 {
		return amounts, open
	}
	for _, i := range slices.Concat(p.choices, p.controls) {
		n := p.nodes[i]
		if (n.Role != "radio" || !n.Checked) && !n.Pressed {
			continue
		}
		found := readAmounts(plainDigits(n.Name))
		m := p.match(n.Name)
		if len(found) == 1 && !m.has(cuePart|cueHarmless|cueTrial) && !strings.Contains(n.Name, "+") &&
			(found[0].text == tidy(n.Name) || m.has(cueRecurring) || open || len(p.prices) == 0) {
			amounts = append(amounts, found[0])
		}
	}
	return amounts, open
}

// typedAmount takes the currency from the value, the label, a symbol before the
// field or the page's prices. Without one the amount has no value.
func (p *page) typedAmount(i int, label, value string) amount {
	if found := readAmounts(value); len(found) == 1 {
		return found[0]
	}
	if !isDigit(value[0]) || numberEnd(value, 0) < len(value) {
		return amount{}
	}
	symbols := strings.FieldsFunc(label, func(r rune) bool { return !isSymbolRune(r) })
	for _, l := range p.linesBefore(i, 1) {
		symbols = append(symbols, l.text)
	}
	for _, symbol := range symbols {
		if codes := currenciesOf(symbol); codes != nil {
			return amount{value: readNumber(value, codes), currencies: codes, text: value + " " + symbol}
		}
	}
	var codes []string
	for k, pr := range p.prices {
		if k == 0 {
			codes = pr.currencies
		}
		codes = shared(codes, pr.currencies)
	}
	for _, choice := range p.choices {
		if found := readAmounts(plainDigits(p.nodes[choice].Name)); len(p.prices) == 0 && len(found) > 0 {
			codes = found[0].currencies
		}
	}
	if len(codes) == 0 {
		return amount{}
	}
	return amount{value: readNumber(value, codes), currencies: codes, text: value}
}

// pricesBeside lists the prices in the smallest part of the page that holds
// control i and any price. A free trial costs nothing today.
func (p *page) pricesBeside(i int) []amount {
	for around := p.nodes[i].parent; around != none; around = p.nodes[around].parent {
		prices := slices.DeleteFunc(slices.Clone(p.pricesIn(around)), func(pr price) bool {
			return pr.negative || pr.cues.has(cueNotCharged) || p.nodes[p.lines[pr.line].owner].aside
		})
		if len(prices) == 0 {
			continue
		}
		caption := p.caption(i)
		free := caption.has(cueTrial) || slices.ContainsFunc(p.linesIn(around), func(l line) bool { return l.has(cueTrial) && p.nodes[l.owner].control == none }) &&
			slices.ContainsFunc(prices, func(pr price) bool { return pr.cues.has(cueLater) })
		var now []amount
		for _, pr := range prices {
			switch {
			case pr.cues.has(cueLater), free && p.lines[pr.line].has(cueRecurring) && strings.Trim(pr.value, "0.") != "":
			case pr.cues.words > labelWords && !pr.cues.has(totalCues|cuePart|cueAsksToBuy): // prose that mentions a sum
			case pr.cues.has(cuePart), p.quantity(around) != 1:
				return []amount{{}} // the sum is not shown
			default:
				now = append(now, pr.amount)
			}
		}
		if free && len(now) == 0 {
			return []amount{{value: "0", currencies: prices[0].currencies, text: "0"}}
		}
		return now
	}
	return nil
}

// findRecurring quotes the first amount that the page says will be charged again.
func (p *page) findRecurring() string {
	for _, i := range p.choices {
		if n := p.nodes[i]; n.Checked && p.match(n.Name).has(cueRecurring) {
			return clip(n.Name)
		}
	}
	declined := map[string]bool{} // the labels of plans on offer that are not chosen
	for _, i := range p.choices {
		if n := p.nodes[i]; !n.Checked && !n.Selected {
			declined[strings.Join(strings.Fields(n.Name), "")] = true
		}
	}
	for k := range p.prices {
		pr := &p.prices[k]
		l := &p.lines[pr.line]
		var text string
		switch below := pr.line + 1; {
		case p.nodes[l.owner].aside:
		case l.has(cueRecurring):
			text = l.text
		case pr.alone && pr.cues.has(cueRecurring):
			text = pr.label + " " + l.text
		case pr.ends && below < len(p.lines) && p.lines[below].words <= 2 && (k+1 == len(p.prices) || p.prices[k+1].line > below+1) &&
			(p.lines[below].has(cueRecurring) || p.lines[below].text[0] == '/' && p.match(pr.text+p.lines[below].text).has(cueRecurring)):
			text = l.text + " " + p.lines[below].text
		}
		if text != "" && !declined[strings.Join(strings.Fields(text), "")] {
			return clip(text)
		}
	}
	return ""
}
