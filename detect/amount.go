package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// An amount is a number with a currency, found in a text.
type amount struct {
	// value is a decimal in major units, or empty if the digits can be read in more than one way.
	value      string
	currencies []string
	negative   bool
	text       string
	start, end int // in the text after plainDigits
}

// equal compares values, so that "5" is "5.00".
func (a amount) equal(b amount) bool {
	trim := func(v string) string {
		if strings.Contains(v, ".") {
			return strings.TrimSuffix(strings.TrimRight(v, "0"), ".")
		}
		return v
	}
	return a.value != "" && trim(a.value) == trim(b.value) && len(shared(a.currencies, b.currencies)) > 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// plainDigits rewrites full-width and Arabic digits, marks and spaces as ASCII.
func plainDigits(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
		case '！' <= r && r <= '～':
			return r - '！' + '!'
		case '٠' <= r && r <= '٩':
			return r - '٠' + '0'
		case '۰' <= r && r <= '۹':
			return r - '۰' + '0'
		case r == '٫':
			return '.'
		case r == '٬' || r == '’':
			return '\''
		case r == '￥':
			return '¥'
		case r == '−' || r == '–':
			return '-'
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

// readAmounts finds the amounts in a text that has been through plainDigits.
func readAmounts(text string) []amount {
	var found []amount
	taken := 0
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		end := numberEnd(text, i)
		if a, ok := readAmount(text, taken, i, end); ok {
			found = append(found, a)
			taken, end = a.end, a.end
		}
		i = end - 1
	}
	return found
}

func numberEnd(text string, i int) int {
	for {
		i += leadingDigits(text[i:])
		if i == len(text) {
			return i
		}
		next := leadingDigits(text[i+1:])
		if c := text[i]; (c == '.' || c == ',') && next > 0 || (c == ' ' || c == '\'') && next == 3 {
			i++
			continue
		}
		return i
	}
}

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// readAmount looks for a currency on either side of the number text[start:end], not before from.
func readAmount(text string, from, start, end int) (amount, bool) {
	a := amount{start: start, end: end}
	head := strings.TrimSuffix(text[from:start], "-")
	a.negative = len(head) < start-from
	var size int
	if a.currencies, size = symbolBefore(head); a.currencies != nil {
		a.start = from + len(head) - size
		if codes, size := symbolBefore(text[from:a.start]); len(shared(a.currencies, codes)) == 1 && len(a.currencies) > 1 {
			a.currencies, a.start = codes, a.start-size
		}
	}
	tail := text[end:]
	if strings.HasPrefix(tail, ",-") || strings.HasPrefix(tail, ".-") {
		tail = tail[2:]
	}
	if codes, size := symbolAfter(tail); codes != nil {
		both := shared(a.currencies, codes)
		switch {
		case a.currencies == nil:
			a.currencies, a.end = codes, len(text)-len(tail)+size
		case len(both) == 1 && len(a.currencies) > 1:
			a.currencies, a.end = both, len(text)-len(tail)+size
		}
	}
	if a.currencies == nil {
		return a, false
	}
	a.negative = a.negative || strings.HasSuffix(strings.TrimSuffix(text[from:a.start], runBreak), "-")
	a.text = tidy(text[a.start:a.end])
	a.value = readNumber(text[start:end], hasThreeDecimals(a.currencies))

	// Cents set apart with no mark, as in 49⁹⁹, may as well be another number.
	whole := !strings.ContainsAny(text[start:end], ".,")
	centsAfter := whole && a.end == end && len(tail) > 1 && (tail[0] == ' ' || tail[:1] == runBreak) && leadingDigits(tail[1:]) == 2
	centsHere := whole && end-start == 2 && start-from > 1 && a.start == start && isDigit(text[start-2])
	if centsAfter || centsHere || strings.HasSuffix(head, ".") && !hasLetter(text[a.start:start]) && a.start == start {
		a.value = ""
	}
	return a, true
}

func isSymbolRune(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.Sc, r) }

// symbolBefore reads a symbol at the end of text, and says how many bytes it takes.
func symbolBefore(text string) ([]string, int) {
	rest := strings.TrimRight(text, " "+runBreak)
	if dotless := strings.TrimSuffix(rest, "."); strings.HasSuffix(dotless, "r") || strings.HasSuffix(dotless, "Rs") {
		rest = dotless
	}
	start := len(strings.TrimRightFunc(rest, isSymbolRune))
	if codes := currenciesOf(rest[start:]); codes != nil {
		return codes, len(text) - start
	}
	if r, size := utf8.DecodeLastRuneInString(rest); unicode.Is(unicode.Sc, r) {
		return currenciesOf(string(r)), len(text) - len(rest) + size
	}
	return nil, 0
}

// symbolAfter reads a symbol at the start of text, unless it belongs to the next number.
func symbolAfter(text string) ([]string, int) {
	rest := strings.TrimLeft(text, " "+runBreak)
	symbol := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isSymbolRune))]
	if r, size := utf8.DecodeRuneInString(symbol); unspaced(r) {
		symbol = symbol[:size]
	}
	next := rest[len(symbol):]
	if strings.ContainsAny(symbol, "$£¥") {
		next = strings.TrimLeft(next, " "+runBreak)
	}
	if leadingDigits(next) > 0 {
		return nil, 0
	}
	return currenciesOf(symbol), len(text) - len(rest) + len(symbol)
}

// readNumber turns grouped digits into a plain decimal, or "" if they are no well-formed number.
func readNumber(number string, threeDecimals bool) string {
	const mostDigits = 15
	whole, fraction := number, ""
	if at := strings.LastIndexAny(number, ".,"); at >= 0 {
		once := strings.IndexByte(number, number[at]) == at
		mixed := strings.ContainsAny(number[:at], ".,' ")
		switch digits := len(number) - at - 1; {
		case once && (digits < 3 || digits == 3 && threeDecimals && (mixed || number[at] == '.')):
			whole, fraction = number[:at], "."+number[at+1:]
		case digits != 3 || once && (mixed || threeDecimals || number[0] == '0'):
			return ""
		}
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r < '0' || r > '9' })
	for i, group := range groups {
		last := i == len(groups)-1
		if len(groups) > 1 && (len(group) > 3 || i > 0 && len(group) < 2 || last && len(group) != 3) {
			return ""
		}
	}
	whole = strings.TrimLeft(strings.Join(groups, ""), "0")
	switch {
	case len(whole) > mostDigits:
		return ""
	case whole == "":
		whole = "0"
	}
	return whole + fraction
}
