package detect

import (
	"slices"
	"strings"
)

// pricesIn returns the prices inside node i.
func (p *page) pricesIn(i int) []price {
	at := func(line int) int {
		k, _ := slices.BinarySearchFunc(p.prices, line, func(pr price, line int) int { return pr.line - line })
		return k
	}
	first := p.nodes[i].line
	return p.prices[at(first):at(first+len(p.linesIn(i)))]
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
			return amount{value: readNumber(value, hasThreeDecimals(codes)), currencies: codes, text: value + " " + symbol}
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
	return amount{value: readNumber(value, hasThreeDecimals(codes)), currencies: codes, text: value}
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
