package detect

import (
	"regexp"
	"strconv"
	"strings"
)

// Item is a line of the order as the page lists it.
type Item struct {
	Name     string
	Quantity int
}

const mostItems = 100

var (
	timesBefore = regexp.MustCompile(`^(\d{1,4})\s*(?:×|x\s)\s*`)
	timesAfter  = regexp.MustCompile(`(?i)(?:×|\sx|^x|\b(?:qty|quantity|menge|anzahl)\b[.:]?)\s*(\d{1,4})\)?(?:\s*$|\t)`)
)

// draftItems lists the priced rows that come before the total and are not part of its arithmetic.
func (p *page) draftItems() []Item {
	if p.total == nil {
		return nil
	}
	var items []Item
	lastRow, lastLine := none, none
	for _, pr := range p.prices {
		if pr.line > p.total.line || pr.cues.has(totalCues) || len(items) == mostItems {
			break
		}
		n := p.nodes[p.lines[pr.line].owner]
		repeat := n.row != none && n.row == lastRow || pr.line == lastLine && pr.label == ""
		lastRow, lastLine = n.row, pr.line
		if repeat || pr.negative || n.aside || n.control != none && p.nodes[n.control].Role != "link" {
			continue
		}
		var item Item
		if n.row != none {
			item = p.rowItem(n.row)
		} else if item = readItem(pr.label); item.Name == "" && item.Quantity > 0 && pr.line > 1 {
			item.Name = readItem(p.lines[pr.line-2].text).Name
		} else if item.Quantity == 0 && !pr.alone && !strings.HasSuffix(tidy(p.lines[pr.line].text), pr.text) {
			continue // a sentence that mentions a price
		}
		m := p.match(item.Name)
		if item.Name == "" || m.has(cueLater|cueLastDigits) || m.has(cuePart) && item.Quantity == 0 {
			continue
		}
		item.Quantity = max(item.Quantity, 1)
		items = append(items, item)
	}
	return items
}

// headlineItem names the one thing that a page without a list of items sells.
func (p *page) headlineItem() []Item {
	for _, l := range p.lines {
		if n := p.nodes[l.owner]; n.Role == "heading" && !n.aside {
			if l.has(cueHeading|cueReview) || len(p.buys) > 1 && len(p.prices) > 1 {
				break
			}
			return []Item{{clip(l.text), p.quantity(0)}}
		}
	}
	return nil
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

// rowItem takes the name from a row's first words, and the quantity from wherever it is.
func (p *page) rowItem(row int) Item {
	const longest = 60
	var item Item
	if p.nodes[row].end-row > longest {
		return item
	}
	for _, l := range p.linesIn(row) {
		part := readItem(l.text)
		if item.Name == "" {
			item.Name = part.Name
		}
		if count, err := strconv.Atoi(l.text); err == nil && count > 0 && len(l.text) <= 3 {
			part.Quantity = count
		}
		if part.Quantity > 0 {
			item.Quantity = part.Quantity
		}
	}
	for _, n := range p.nodes[row:p.nodes[row].end] {
		if count, err := strconv.Atoi(n.Value); err == nil && count > 0 && (n.Role == "spinbutton" || p.match(n.Name).has(cueQuantity)) {
			item.Quantity = count
		}
	}
	return item
}

// readItem splits "2 × Mug $5" or "Mug (qty 2)". The quantity is 0 if the text gives none.
func readItem(text string) Item {
	text = plainDigits(text)
	if amounts := readAmounts(text); len(amounts) > 0 {
		text = text[:amounts[0].start]
	}
	const edges = " \t:,(-—·@"
	text = strings.Trim(text, edges)
	var item Item
	for _, pattern := range []*regexp.Regexp{timesBefore, timesAfter} {
		if at := pattern.FindStringSubmatchIndex(text); at != nil {
			item.Quantity, _ = strconv.Atoi(text[at[2]:at[3]])
			text = text[:at[0]] + " " + text[at[1]:]
			break
		}
	}
	if hasLetter(text) {
		item.Name = clip(strings.Trim(text, edges))
	}
	return item
}
