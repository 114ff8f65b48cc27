package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"browserbroker/a11y"
)

const fewestCardDigits = 13

// carriesCard looks for a card number in the whole address and body, whatever their format.
func (c *call) carriesCard() bool {
	var boxes strings.Builder // a number may come in four fields
	for _, p := range c.params {
		if p.cues.has(keyCard) && len(p.value) >= 4 && len(p.value) <= 6 && boxes.Len() < 15 {
			boxes.WriteString(p.value)
		}
	}
	return a11y.HasCardNumber(boxes.String()) || c.cardIn(c.URL) || c.cardIn(string(c.Body))
}

func (c *call) cardIn(text string) bool {
	text = unescape(unescape(text)) // a form may be a value of another
	start, end, digits := 0, 0, 0
	for i, r := range text {
		switch {
		case unicode.IsDigit(r):
			if digits == 0 {
				start = i
			}
			end, digits = i+utf8.RuneLen(r), digits+1
		case digits == 0, r == ' ', r == '-', r == '+', r == '.', r == '_', r >= utf8.RuneSelf && !unicode.IsLetter(r):
		case digits >= fewestCardDigits && c.isCard(text, start, end):
			return true
		default:
			digits = 0
		}
	}
	return digits >= fewestCardDigits && c.isCard(text, start, end)
}

// isCard judges a run of digits by the key before it, since one long number
// in ten passes the Luhn check by chance.
func (c *call) isCard(text string, start, end int) bool {
	number := text[start:end]
	if !a11y.HasCardNumber(number) {
		return false
	}
	isLetter := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	before := strings.TrimRightFunc(text[max(start-longestName, 0):start], func(r rune) bool { return !isLetter(r) })
	key := before[strings.LastIndexFunc(before, func(r rune) bool { return r < utf8.RuneSelf && !isLetter(r) && r != '_' && r != '-' })+1:]
	cues := c.keyCues(key)
	inToken := start > 0 && isLetter(rune(text[start-1])) || end < len(text) && isLetter(rune(text[end]))
	switch {
	case cues.has(keyCard):
		return true
	case cues.has(keyIdentifier), inToken:
		return false
	case leadingDigits(number) < len(number):
		return true
	}
	// Product codes have 13 digits and database ids 17 or more.
	return len(number) > fewestCardDigits && len(number) <= 16 && c.telemetry() != ruleTelemetryHost
}
