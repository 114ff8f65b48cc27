package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// gaps may stand between a number and its symbol.
const gaps = " " + runBreak

// An amount is a number with a currency, found in a text.
type amount struct {
	// value is a decimal in major units, or empty if the digits can be read in more than one way.
	value string
	// currencies is empty for a symbol that stands for no ISO code we know.
	currencies []string
	negative   bool
	text       string
	start, end int // in the text after plainDigits
}

// equal compares values, so that "5" is "5.00". An unknown currency may be any.
func (a amount) equal(b amount) bool {
	trim := func(v string) string {
		if strings.Contains(v, ".") {
			return strings.TrimSuffix(strings.TrimRight(v, "0"), ".")
		}
		return v
	}
	return a.value != "" && trim(a.value) == trim(b.value) && a.mayShareCurrency(b)
}

func (a amount) mayShareCurrency(b amount) bool {
	return len(a.currencies) == 0 || len(b.currencies) == 0 || len(shared(a.currencies, b.currencies)) > 0
}

// readAmounts finds the amounts in a text that has been through plainDigits.
func readAmounts(text string) []amount { return appendAmounts(nil, text, false) }

// appendAmounts takes doubtful symbols at their word if an amount is expected.
func appendAmounts(found []amount, text string, expected bool) []amount {
	taken := 0
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		end := numberEnd(text, i)
		if a, ok := readAmount(text, taken, i, end, expected); ok {
			found = append(found, a)
			taken, end = a.end, a.end
		}
		i = end - 1
	}
	return found
}

// readAmount looks for a currency on either side of the number text[start:end], not before from.
func readAmount(text string, from, start, end int, expected bool) (amount, bool) {
	a := amount{start: start, end: end}
	number, head := text[start:end], text[from:start]
	if bare, ok := strings.CutSuffix(head, "."); ok && leadingDigits(number) == len(number) && len(number) <= 2 {
		if r, _ := utf8.DecodeLastRuneInString(bare); bare == "" || r == ' ' || isSign(r) { // $.99
			number, head, a.start = "0."+number, bare, start-1
		}
	}
	head, a.negative = strings.CutSuffix(head, "-")

	cents, size := raisedCents(text[end:])
	a.end += size + dashedCents(text[end:])
	exact := hasCents(number) || a.end > end

	before, size := symbolBefore(head)
	leads := size > 0 && (!before.doubtful || expected || exact)
	if leads {
		a.currencies, a.start = before.currencies, from+len(head)-size
		if code, size := symbolBefore(text[from:a.start]); narrows(code, a.currencies) {
			a.currencies, a.start = code.currencies, a.start-size
		}
	}
	after, size := symbolAfter(text[a.end:])
	if rest := text[a.end+size:]; size > 0 && !leads && !exact {
		if n := centsAfterSymbol(text[a.end:a.end+size], rest); n > 0 {
			cents, size = strings.TrimLeft(rest[:n], runBreak), size+n
		} else if raised, n := raisedCents(rest); n > 0 {
			cents, size = raised, size+n
		}
	}
	switch {
	case size == 0 || cents == "" && leadsNext(text[a.end:a.end+size], text[a.end+size:], exact):
		if !leads {
			return a, false
		}
	case !leads || before.doubtful && !after.doubtful:
		if after.doubtful && !expected && (!exact || len(strings.Trim(text[a.end:a.end+size], gaps)) == 1) {
			return a, false
		}
		a.currencies, a.start, a.end = after.currencies, start, a.end+size
		if code, size := symbolAfter(text[a.end:]); narrows(code, a.currencies) {
			a.currencies, a.end = code.currencies, a.end+size
		}
	case narrows(after, a.currencies):
		a.currencies, a.end = after.currencies, a.end+size
	}

	a.value = readNumber(number, a.currencies)
	if a.value != "" && !strings.Contains(a.value, ".") {
		if cents == "" && !exact && hasMinorUnits(a.currencies) {
			cents = a.looseCents(text, from, start, end)
		}
		if cents != "" && a.value != "" {
			a.value += "." + cents
		}
	}
	if isFragment(text[:a.start], text[a.end:], a.end == end) {
		a.value = ""
	}
	sign := strings.TrimSuffix(text[from:a.start], runBreak)
	a.negative = a.negative && !endsInDigit(head) || strings.HasSuffix(sign, "-") && (sign != "-" || from == 0)
	if a.text = text[a.start:a.end]; strings.Contains(a.text, runBreak) || strings.Contains(a.text, "  ") {
		a.text = tidy(a.text)
	}
	return a, true
}

// narrows reports whether s says which of several currencies is meant, as in "CAD $5".
func narrows(s symbol, currencies []string) bool {
	return !s.doubtful && len(s.currencies) == 1 && len(currencies) > 1 && len(shared(currencies, s.currencies)) == 1
}

// dashedCents measures the dash that stands for no cents, as in "1.299,-".
func dashedCents(text string) int {
	if len(text) < 2 || !isMark(text[0]) && text[0] != ':' && text[0] != '/' || text[1] != '-' && text[1] != '=' {
		return 0
	}
	return len(text) - len(strings.TrimLeft(text[1:], "-="))
}

// centsAfterSymbol measures the "50" of "12€50".
func centsAfterSymbol(symbol, rest string) int {
	digits := strings.TrimPrefix(rest, runBreak)
	if strings.TrimLeft(symbol, runBreak) != "€" || leadingDigits(digits) != 2 || numberEnd(digits, 0) != 2 {
		return 0
	}
	return len(rest) - len(digits) + 2
}

// leadsNext reports whether a symbol belongs to the number after it, as in "2 £7".
func leadsNext(symbol, rest string, exact bool) bool {
	if r, _ := utf8.DecodeLastRuneInString(symbol); unspaced(r) {
		return false
	}
	if !exact && strings.ContainsAny(symbol, "$£¥") {
		rest = strings.TrimLeft(rest, gaps)
	} else if next := strings.TrimLeft(rest, gaps); !exact && leadingDigits(next) > 0 {
		end := numberEnd(next, 0)
		_, size := symbolAfter(next[end:])
		return next == rest || size == 0 && hasCents(next[:end])
	}
	return leadingDigits(rest) > 0
}

// looseCents reads two digits that markup alone sets apart from the whole
// number text[start:end]. Where they may as well be another number, the amount loses its value.
func (a *amount) looseCents(text string, from, start, end int) string {
	tail := text[end:]
	switch {
	case a.end == end && len(tail) > 2 && strings.Contains(gaps, tail[:1]) && leadingDigits(tail[1:]) == 2:
		if tail[:1] == runBreak && (len(tail) == 3 || tail[3:4] == runBreak) {
			a.end += 3
			return tail[1:3]
		}
		a.value = ""
	case a.start == start && end-start == 2 && start-from > 1 && endsInDigit(strings.TrimRight(text[:start-1], ".,")):
		a.value = ""
	}
	return ""
}

// isFragment reports whether the text around an amount makes it one end of a
// range, a lower bound, or a count of thousands. open means that the amount ends in its digits.
func isFragment(before, after string, open bool) bool {
	const multiples = "万萬千億亿만천억"
	if r, size := utf8.DecodeLastRuneInString(strings.TrimRight(before, " ")); strings.ContainsRune(multiples+"~〜", r) && size > 0 {
		return endsInDigit(strings.TrimRight(before, " "+multiples+"~〜"))
	}
	if low, ok := strings.CutSuffix(before, "-"); ok && endsInDigit(low) {
		return true
	}
	if !open || after == "" {
		return false
	}
	if r, _ := utf8.DecodeRuneInString(after); strings.ContainsRune(multiples, r) || r == '+' || r == '-' && leadingDigits(after[1:]) > 0 {
		return true
	}
	rest := strings.TrimPrefix(after, " ")
	switch strings.ToLower(rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]) {
	case "k", "m", "bn", "mio", "mln", "million", "billion", "lakh", "crore":
		return true
	}
	return false
}

// guessAmount reads a text that is one number with at most a short word or sign
// on one side, which is taken for a currency that we do not know.
func guessAmount(text string, from int) (a amount, unit string, ok bool) {
	const longest = 16
	at := strings.IndexAny(text[from:], "0123456789")
	if at < 0 {
		return a, "", false
	}
	start := from + at
	end := numberEnd(text, start)
	head := strings.TrimLeft(text[from:start], gaps)
	tail := strings.TrimRight(text[end+dashedCents(text[end:]):], gaps+"*")
	unit = strings.Trim(head+tail, gaps)
	if head != "" && tail != "" || utf8.RuneCountInString(unit) > longest || strings.Count(unit, " ") > 1 ||
		strings.ContainsAny(unit, "0123456789%‰°#()[]+-×:,"+runBreak) {
		return a, "", false
	}
	a = amount{value: readNumber(text[start:end], nil), start: start - len(head), end: end + dashedCents(text[end:]) + len(tail)}
	a.text = tidy(text[a.start:a.end])
	return a, unit, a.value != ""
}
