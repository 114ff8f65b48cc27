package detect

import (
	"slices"
	"strings"
)

// Item is a line of the order as the page lists it.
type Item struct {
	Name     string
	Quantity int
}

const (
	mostItems = 100
	// mostListings bounds the search on a page that is a catalogue too.
	mostListings = 3 * mostItems / 2
	// itemReach is how many lines an item's name, details and price may take.
	itemReach = 10
)

// A listing is a name with a price, which may or may not be in the order.
type listing struct {
	Item           // the quantity is 0 if the page gives none
	prices []int64 // in thousandths: unit, old and line prices alike
	line   int
	inRow  bool
}

// draftItems lists what the order holds: the listings that add up to a figure
// of its sum, or failing that those before the total that have a quantity or a row.
func (p *page) draftItems() []Item {
	if p.total == nil {
		return nil
	}
	listings := p.listings()
	chosen := p.addingUp(listings)
	if chosen == nil {
		chosen = slices.DeleteFunc(listings, func(l listing) bool { return l.line > p.total.line || l.Quantity == 0 && !l.inRow })
	}
	var items []Item
	for _, l := range chosen[:min(len(chosen), mostItems)] {
		items = append(items, Item{clip(l.Name), max(l.Quantity, 1)})
	}
	return items
}

// addingUp returns the longest run of listings that comes to the subtotal, or else to the total.
func (p *page) addingUp(listings []listing) []listing {
	var sums []int64
	at := slices.IndexFunc(p.prices, func(pr price) bool { return pr.line == p.total.line })
	for _, pr := range p.prices[max(at-mostTerms, 0):at] {
		if pr.cues.has(cuePart|totalCues) && !pr.negative {
			sums = append(sums, thousandths(pr.value))
		}
	}
	total := thousandths(p.total.value)
	if len(sums) > 0 && 2*slices.Max(sums) >= total {
		sums = []int64{slices.Max(sums), total}
	} else {
		sums = []int64{total}
	}
	for _, want := range sums {
		var best []listing
		for first := range listings {
			var highest, lowest, multiplied int64
			for n, l := range listings[first:min(len(listings), first+mostItems)] {
				highest += slices.Max(l.prices)
				lowest += slices.Min(l.prices)
				multiplied += slices.Min(l.prices) * int64(max(l.Quantity, 1))
				if lowest > want {
					break
				}
				if (highest == want || lowest == want || multiplied == want) && (n >= len(best) || n+1 == len(best) && l.Quantity > best[n].Quantity) {
					best = listings[first : first+n+1]
				}
			}
		}
		if best != nil {
			return best
		}
	}
	return nil
}

func (p *page) listings() []listing {
	var found []listing
	floor, lastRow, open := 0, none, false // open: the last price was a listing's
	for k := 0; k < len(p.prices) && k < 3*mostListings && len(found) < mostListings; k++ {
		pr := &p.prices[k]
		n := &p.nodes[p.lines[pr.line].owner]
		from := floor
		floor = pr.line + 1
		if pr.negative || pr.value == "" || n.aside || n.control != none && p.nodes[n.control].Role != "link" || n.Role == "label" {
			continue
		}
		inRow := n.row != none && len(p.linesIn(n.row)) <= 2*itemReach
		var l listing
		if !open || !inRow || n.row != lastRow {
			l = p.listingAt(pr, from, inRow)
		}
		switch {
		case l.Name != "":
			found, open, lastRow = append(found, l), true, n.row
		case !open || pr.line > found[len(found)-1].line+itemReach || pr.cues.has(cuePart|totalCues) && (!inRow || n.row != lastRow):
			open = false
			continue
		}
		last := &found[len(found)-1]
		last.prices = append(last.prices, thousandths(pr.value))
		if last.Quantity == 0 {
			last.Quantity = l.Quantity
		}
	}
	return found
}

// listingAt names a price from its own words or the lines above it, back to line from.
func (p *page) listingAt(pr *price, from int, inRow bool) listing {
	l := listing{line: pr.line, inRow: inRow}
	if from > pr.line {
		return l
	}
	own := plainDigits(p.lines[pr.line].text)
	if !pr.alone && pr.end <= len(own) {
		l.Item = p.splitQuantity(own[:pr.start])
		if tail := p.splitQuantity(own[pr.end:]); tail.Quantity > 0 {
			l.Quantity = tail.Quantity
		} else if !pr.ends && l.Quantity == 0 && !inRow {
			return listing{} // a sentence that mentions a price
		}
	}
	if l.Quantity == 0 && pr.cues.has(cueLater|totalCues) {
		return listing{}
	}
	from, to := max(from, pr.line-itemReach), pr.line+1
	firstNode, endNode := p.lines[pr.line].first, p.lines[pr.line].first
	if inRow {
		row := p.nodes[p.lines[pr.line].owner].row
		if rowStart := p.nodes[row].line; rowStart < pr.line || l.Name != "" {
			from, to = max(from, rowStart), rowStart+len(p.linesIn(row))
			firstNode, endNode = row, p.nodes[row].end
		}
	}
	distant := false // the name does not lead straight up to the price
	if !p.isItemName(l.Name) {
		distant, l.Name = l.Name != "", ""
		if k := p.nameLine(from, pr.line); k != none {
			l.Name, firstNode, from = p.splitQuantity(plainDigits(p.lines[k].text)).Name, min(firstNode, p.lines[k].first), k
			distant = distant || k < pr.line-2 || k < pr.line-1 && pr.cues.has(cueItemDetail|cueNotCharged)
		}
	} else if !inRow {
		from = pr.line
	}
	if l.Quantity == 0 {
		l.Quantity = p.fieldQuantity(firstNode, endNode)
	}
	for k := from; k < to && l.Quantity == 0; k++ {
		if k != pr.line && p.nodes[p.lines[k].owner].Role != "option" && (p.lines[k].words != 1 || k == 0 || !p.lines[k-1].has(cueItemDetail)) {
			l.Quantity = p.lineQuantity(k, pr.line)
		}
	}
	if l.Quantity == 0 && to < len(p.lines) && !inRow && p.lines[to].has(cueQuantity) {
		l.Quantity = p.lineQuantity(to, pr.line)
	}
	if l.Quantity == 0 && (pr.cues.has(cuePart) || distant && !inRow || thousandths(pr.value) == 0) {
		return listing{}
	}
	return l
}

// lineQuantity reads a count on line k. A bare number is one only next to the
// price or under a word for quantity, since elsewhere it is as often a size.
func (p *page) lineQuantity(k, priceLine int) int {
	text := plainDigits(p.lines[k].text)
	if count(text) > 0 && k != priceLine-1 && k != priceLine+1 && (k == 0 || !p.lines[k-1].has(cueQuantity)) {
		return 0
	}
	return p.splitQuantity(text).Quantity
}

// nameLine picks an item's name among lines from to to: the nearest link or
// heading, or else the longest of the texts that lead up to the price.
func (p *page) nameLine(from, to int) int {
	best := none
	for k := to - 1; k >= from; k-- {
		l := &p.lines[k]
		n := &p.nodes[l.owner]
		linked := n.control != none && p.nodes[n.control].Role == "link"
		switch {
		case n.Role == "columnheader" || n.Role == "label" || l.has(cueHeading|cueReview) || best != none && n.Role == "heading" && n.Level < 3:
			return best
		case n.control != none && !linked || !p.isItemName(p.splitQuantity(plainDigits(l.text)).Name):
		case linked || n.Role == "heading" || strings.Contains(l.text, "×"):
			return k
		case best == none || len(l.text) > len(p.lines[best].text) && k >= best-2 && l.words <= 2*labelWords:
			best = k
		}
	}
	return best
}

// isItemName rejects details such as "Size: M", and the words of the checkout around the items.
func (p *page) isItemName(text string) bool {
	if !hasLetter(text) || strings.HasSuffix(text, "?") {
		return false
	}
	const shortLabel = 3
	if label, _, found := strings.Cut(text, ":"); found && strings.Count(label, " ") < 2 {
		return false
	}
	m := p.match(text)
	return !m.has(cueItemDetail|cueLastDigits|cueLater) && (m.words > shortLabel || !m.has(cuePart|cueQuantity|cueNotCharged|totalCues))
}

// headlineItem names the one thing that a page without a list of items sells:
// its first heading, if a price follows closely or the page asks for little else.
func (p *page) headlineItem() []Item {
	for k, l := range p.lines {
		if n := p.nodes[l.owner]; n.Role != "heading" || n.aside {
			continue
		}
		priced := slices.ContainsFunc(p.prices, func(pr price) bool { return pr.line >= k && pr.line <= k+labelReach && !pr.cues.has(cuePart) })
		if l.has(cueHeading|cueReview|cueURL|cueDetail|cueCard|cueHarmless) || len(p.buys) > 1 && len(p.prices) > 1 || !priced && len(p.fields) > 2 {
			break
		}
		if l.text == p.nodes[0].Name && !slices.ContainsFunc(p.prices, func(pr price) bool { return p.nodes[p.lines[pr.line].owner].control == none }) {
			break // the shop's name, over a bare payment form
		}
		return []Item{{clip(l.text), p.quantity(0)}}
	}
	return nil
}
