package detect

import (
	"regexp"
	"slices"
	"strings"
)

// someCard labels a card on file whose digits cannot be told.
const someCard = "Saved card"

var (
	brandName = regexp.MustCompile(`(?i)\b(visa|master ?card|amex|american express|discover|diners|jcb|unionpay|maestro)\b`)
	// An expiry's year follows a slash and an amount has a decimal mark, so neither fits.
	lastFour = regexp.MustCompile(`(?:^|[^\d/$€£#])(\d{4})(?:$|[^\d.,/]|[.,](?:$|\D))`)
)

// cardLabel names the stored card that a text shows, if any. The brand may be
// in beside, as with a logo. The label is built, not quoted, so that it never
// holds more than four digits.
func (p *page) cardLabel(text string, m match, beside string) string {
	if m.has(cueOtherCard) && !m.has(cueBrand) {
		return ""
	}
	if m.has(cueLastDigits) {
		digits := lastFour.FindStringSubmatch(text)
		brand := brandName.FindString(text + " " + beside)
		masked := strings.Contains(text, "••••") || strings.Contains(text, "****")
		switch {
		case digits == nil:
		case brand != "":
			return brand + " ending in " + digits[1]
		case m.has(cueCard) || p.match(beside).has(cueCard|cueHeading) || masked && m.words == 2:
			return "Card ending in " + digits[1]
		}
	}
	if m.has(cueStored) && m.words <= 2*labelWords {
		return someCard
	}
	return ""
}

// findCardOnFile returns the label of the stored card that would be charged.
func (p *page) findCardOnFile() string {
	var chosen string
	var offered []string
	newCard := false
	for _, i := range p.choices {
		n := p.nodes[i]
		text, on := n.Name, n.Checked || n.Selected
		switch {
		case n.Role == "combobox":
			text, on = n.Value, !n.Editable
		case n.Role == "checkbox" || n.Role == "switch":
			continue
		case text == "" && n.line < len(p.lines):
			text = p.lines[n.line].text
		}
		m := p.match(text)
		if label := p.cardLabel(text, m, ""); label != "" && !n.Editable {
			p.stored = true
			p.note(ruleCardOnFile, i, label, "")
			offered = append(offered, label)
			if on {
				chosen = label
			}
		} else if on {
			newCard = newCard || m.has(cueNewCard)
			p.otherMethod = p.otherMethod || m.has(cueOtherMethod) && !m.has(cueCard|cueBrand)
		}
	}
	shown := p.shownCards()
	switch {
	case chosen == someCard && len(shown) == 1:
		return shown[0]
	case chosen != "":
		return chosen
	case newCard || p.otherMethod || !p.stored:
		return ""
	case len(offered) > 0 && p.hasPart(CardNumber):
		return ""
	case len(offered) == 0 && len(shown) == 1:
		return shown[0]
	case len(shown) == 0 && p.hasPart(CardNumber):
		return "" // small print about keeping the card that is being entered
	}
	return someCard
}

// shownCards lists the first few different cards whose digits are in the page's text.
func (p *page) shownCards() []string {
	const most = 8
	var labels []string
	for k, l := range p.lines {
		if !l.has(cueLastDigits | cueStored) {
			continue
		}
		var beside string
		if k > 0 && p.lines[k-1].words <= labelWords {
			beside = p.lines[k-1].text
		}
		for _, n := range p.nodes[max(l.first-3, 0):l.first] {
			if n.Role == "image" {
				beside += " " + n.Name
			}
		}
		label := p.cardLabel(l.text, l.match, beside)
		if label == "" {
			continue
		}
		p.stored = true
		p.note(ruleCardOnFile, l.owner, label, "")
		if label != someCard && len(labels) < most && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}
