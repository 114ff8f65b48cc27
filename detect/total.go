package detect

import "slices"

// Total is an amount due.
type Total struct {
	// Amount is a decimal in major units, such as "1049.99". It is never empty.
	Amount string `json:"amount"`
	// Currencies lists the ISO codes that the page's symbol can mean. It is
	// empty, and not nil, for a symbol that we do not know.
	Currencies []string `json:"currencies"`
}

// totalRanks orders the labels of a total: what is due outranks what it was computed from.
var totalRanks = []cue{cueDue, cueGrandTotal, cueTotal}

const totalCues = cueDue | cueGrandTotal | cueTotal

// mostTerms bounds the lines of a sum: subtotal, shipping, taxes, discounts and the like.
const mostTerms = 8

func (pr *price) isTotal(ranks cue) bool {
	return pr.cues.has(ranks) && !pr.cues.has(cueLater) && !pr.negative && pr.cues.words <= labelWords
}

// findTotal takes the best-labelled amount, provided that its equals in rank
// agree with it or the page's own arithmetic leads to it.
func (p *page) findTotal() {
	p.readPrices()
	for _, rank := range totalRanks {
		var totals []int
		for k := range p.prices {
			if p.prices[k].isTotal(rank) {
				totals = append(totals, k)
			}
		}
		if len(totals) == 0 {
			continue
		}
		inSentence := func(k int) bool { return !p.prices[k].ends && p.prices[k].cues.words > labelWords/2 }
		if plain := slices.DeleteFunc(slices.Clone(totals), inSentence); len(plain) > 0 {
			totals = plain
		}
		for _, k := range totals[:min(len(totals), mostTerms)] {
			if pr := &p.prices[k]; !pr.guessed {
				p.hasTotal = true
				p.note(pr.cues.rule(rank), p.lines[pr.line].owner, pr.label+" "+pr.text, "")
			}
		}
		if last := totals[len(totals)-1]; rank == cueGrandTotal {
			if k := p.totalBelow(last); k != none {
				totals = append(totals, k)
			}
		}
		p.total = p.settle(totals)
		return
	}
}

// totalBelow finds a plain total that carries the sum on from price k, as after a gift card.
func (p *page) totalBelow(k int) int {
	for next := k + 1; next < min(len(p.prices), k+mostTerms) && p.prices[next].line <= p.prices[next-1].line+labelReach; next++ {
		if pr := &p.prices[next]; pr.isTotal(cueTotal) && next > k+1 && p.prices[next-1].line > p.prices[k].line {
			return next
		} else if !pr.negative && !pr.cues.has(cuePart) {
			break
		}
	}
	return none
}

// settle returns the one amount that the totals come to, or nil.
func (p *page) settle(totals []int) *price {
	due := make([]amount, len(totals))
	for n, k := range totals {
		if due[n] = p.prices[k].amount; p.hasRival(k) {
			due[n] = p.current(k, totals)
		}
	}
	// What comes before a sum is dropped if it is a term of that sum, or a smaller figure such as one item's total.
	from := len(due) - 1
	for from > 0 && due[from-1].equal(due[from]) {
		from--
	}
	if from > 0 {
		first := none
		for _, k := range totals[from:] {
			if first = p.firstTerm(k); first != none {
				break
			}
		}
		for n, k := range totals[:from] {
			smaller := due[n].value != "" && thousandths(due[n].value) < thousandths(due[from].value) && p.firstTerm(k) == none
			if first == none || k < first && !smaller && !due[n].equal(due[from]) {
				return nil
			}
		}
	}
	a, ok := agree(due[from:])
	if !ok || p.isConversion(totals[from]) && p.isConversion(totals[len(totals)-1]) {
		return nil
	}
	total := p.prices[totals[len(totals)-1]]
	total.amount = a
	return &total
}

// isConversion reports whether price k is in another currency than the part of the sum just above it.
func (p *page) isConversion(k int) bool {
	for above := k - 1; above >= max(k-2, 0); above-- {
		if pr := &p.prices[above]; pr.cues.has(cuePart) && pr.line >= p.prices[k].line-mostTerms {
			return !pr.mayShareCurrency(p.prices[k].amount)
		}
	}
	return false
}

// firstTerm returns the first of the two or more prices just above price k that add up to it, or none.
func (p *page) firstTerm(k int) int {
	return p.firstTermOf(k, p.prices[k].amount)
}

func (p *page) firstTermOf(k int, total amount) int {
	want, sum := thousandths(total.value), int64(0)
	for first := k - 1; first >= max(k-mostTerms, 0) && p.prices[first].value != ""; first-- {
		pr := &p.prices[first]
		if pr.negative || pr.cues.has(cueNotCharged) {
			sum -= thousandths(pr.value)
		} else {
			sum += thousandths(pr.value)
		}
		if sum == want && first < k-1 {
			return first
		}
	}
	return none
}

// hasRival reports whether the next amount shares the label of price k, as
// with an old price that only style strikes out.
func (p *page) hasRival(k int) bool {
	if k+1 == len(p.prices) {
		return false
	}
	pr, next := &p.prices[k], &p.prices[k+1]
	if next.negative || next.aside || next.equal(pr.amount) {
		return false
	}
	if next.line == pr.line {
		return next.label == "" || next.ends && next.cues.words <= 2 && !next.cues.has(totalCues|cuePart|cueLater|cueNotCharged)
	}
	return next.line == pr.line+1 && next.label == "" && next.alone
}

// current tells which of price k and its rival holds, where the page says so
// in another way: in words, by repeating it, or by a saving or a sum that fits.
func (p *page) current(k int, totals []int) amount {
	a, b := p.prices[k].amount, p.prices[k+1].amount
	if a.value == "" || b.value == "" || p.hasRival(k+1) || len(totals) > mostTerms {
		return amount{}
	}
	if p.prices[k].cues.has(cueNotCharged) {
		return b
	}
	repeated := func(x amount) bool {
		return slices.ContainsFunc(totals, func(other int) bool { return other > k+1 && !p.hasRival(other) && p.prices[other].equal(x) }) ||
			slices.ContainsFunc(p.prices, func(pr price) bool { return p.lines[pr.line].has(cueCommit) && pr.equal(x) })
	}
	if first, second := repeated(a), repeated(b); first != second {
		if first {
			return a
		}
		return b
	}
	if !a.mayShareCurrency(b) {
		return amount{}
	}
	if first, second := p.firstTermOf(k, a) != none, p.firstTermOf(k, b) != none; second && !first && thousandths(b.value) < thousandths(a.value) {
		return b
	}
	low, saved := b, thousandths(a.value)-thousandths(b.value)
	if saved < 0 {
		low, saved = a, -saved
	}
	for _, pr := range p.prices[max(k-mostTerms, 0):min(k+mostTerms, len(p.prices))] {
		if (pr.negative || pr.cues.has(cueNotCharged)) && thousandths(pr.value) == saved {
			return low
		}
	}
	return amount{}
}

// agree returns the one amount that all of a non-empty list are.
func agree(amounts []amount) (amount, bool) {
	one := amounts[0]
	for _, a := range amounts {
		switch {
		case !one.equal(a):
			return amount{}, false
		case len(one.currencies) == 0:
			one = a
		case len(a.currencies) > 0:
			one.currencies = shared(one.currencies, a.currencies)
		}
	}
	return one, true
}
