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
	// Some shops show the first digits too, so those after the mask come first.
	maskedFour = regexp.MustCompile(`(?i)(?:[` + maskRunes + `]{2}|xx|\.\.\.)[\s-]*(\d{4})(?:$|\D)`)
	longMask   = regexp.MustCompile(`(?i)(?:[` + maskRunes + `x][\s-]?){12}|^[` + maskRunes + `]{4}\s*\d{4}$`)
)

// cardLabel names the stored card that a text shows, if any. The brand may be
// in beside, as with a logo. The label is built, not quoted, so that it never
// holds more than four digits.
func (p *page) cardLabel(text string, m match, beside string) string {
	if m.has(cueOtherCard) && !m.has(cueBrand) {
		return ""
	}
	if m.has(cueLastDigits) || endsInDigits(text, m) {
		digits := maskedFour.FindStringSubmatch(text)
		if digits == nil {
			digits = lastFour.FindStringSubmatch(text)
		}
		brand := brandName.FindString(text + " " + beside)
		switch {
		case digits == nil, isYear(digits[1]) && m.words > labelWords/2 && !m.has(cueCard) && !maskedFour.MatchString(text) && !strings.Contains(text, "/"):
		case brand != "":
			return brand + " ending in " + digits[1]
		case !m.has(cueLastDigits):
		case m.has(cueCard|cueBrand) || p.match(beside).has(cueCard|cueHeading) || longMask.MatchString(text):
			return "Card ending in " + digits[1]
		}
	}
	if m.has(cueStored) && m.words <= 2*labelWords {
		return someCard
	}
	return ""
}

// endsInDigits recognises a card's last digits in any language: they stand
// alone, as beside a logo, or close a few words that name a brand.
func endsInDigits(text string, m match) bool {
	at := len(text) - 4
	if at < 0 || at > 0 && (!m.has(cueBrand) || m.words > labelWords/2 || text[at-1] != ' ') {
		return false
	}
	return strings.Trim(text[at:], "0123456789") == "" && !isYear(text[at:]) && !strings.HasSuffix(text, "00")
}

func isYear(digits string) bool { return digits >= "1990" && digits < "2040" }

// findCardOnFile returns the label of the stored card that would be charged.
func (p *page) findCardOnFile() string {
	var chosen string
	var offered []string
	newCard := false
	for _, i := range p.choices {
		n := p.nodes[i]
		text, on := p.choiceText(i), n.Checked || n.Selected
		switch n.Role {
		case "combobox":
			text, on = n.Value, !n.Editable
		case "checkbox", "switch":
			continue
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
			if m.has(cueOtherMethod) && !m.has(cueCard|cueBrand) {
				p.otherMethod = clip(text)
			}
		}
	}
	shown := p.shownCards()
	if p.otherMethod == "" && chosen == "" {
		p.otherMethod = p.openAccountForm()
	}
	switch {
	case chosen == someCard && len(shown) == 1:
		return shown[0]
	case chosen != "":
		return chosen
	case newCard || p.otherMethod != "" || !p.stored:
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

var bankDetail = regexp.MustCompile(`(?i)\b(iban|routing number|sort code|bsb|transit number|bank account)\b`)

// openAccountForm names the way to pay whose form is open, unless a card's is too.
func (p *page) openAccountForm() string {
	if p.hasPart(CardNumber) || p.hasPart(CardCode) {
		return ""
	}
	for k, i := range p.fields {
		switch n, l := p.nodes[i], p.labels[k]; {
		case !n.Editable || n.Disabled || n.aside || l.borrowed:
		case bankDetail.MatchString(l.text):
			return "Bank account"
		case l.has(cueOtherMethod) && !l.has(cueCard|cueBrand):
			return clip(l.text)
		}
	}
	return ""
}

// shownCards lists the first few different cards whose digits are in the page's text.
func (p *page) shownCards() []string {
	const most = 8
	var labels []string
	for k, l := range p.lines {
		if !l.has(cueLastDigits|cueStored) && !endsInDigits(l.text, l.match) {
			continue
		}
		var beside string
		if k > 0 && p.lines[k-1].words <= labelWords {
			beside = p.lines[k-1].text
		}
		for _, n := range p.nodes[max(l.first-4, 0):l.first] {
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
