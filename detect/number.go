package detect

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	mostDigits   = 15
	raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isMark(c byte) bool { return c == '.' || c == ',' }

func hasDigit(text string) bool {
	for _, r := range text {
		if '0' <= r && r <= '9' || r >= '٠' && unicode.IsDigit(r) {
			return true
		}
	}
	return false
}

func endsInDigit(text string) bool { return text != "" && isDigit(text[len(text)-1]) }

// plainDigits rewrites the digits of every script, and their marks and spaces, as ASCII.
func plainDigits(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r':
			return ' '
		case r < utf8.RuneSelf || r == '€':
		case '！' <= r && r <= '～':
			return r - '！' + '!'
		case r == '٫':
			return '.'
		case r == '٬' || r == '’' || r == 'ʼ' || r == '´':
			return '\''
		case r == '،':
			return ','
		case r == '−' || r == '–' || r == '—':
			return '-'
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsDigit(r):
			zero := r // Unicode keeps each script's digits in a row, from zero
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
}

// numberEnd finds the end of the number that starts at text[i].
func numberEnd(text string, i int) int {
	for marked := false; ; i++ {
		i += leadingDigits(text[i:])
		if i == len(text) {
			return i
		}
		switch c, next := text[i], leadingDigits(text[i+1:]); {
		case isMark(c) && next > 0:
			marked = true
		case (c == ' ' || c == '\'') && next == 3 && !marked:
		case c == ' ' && next == 2 && i+3 < len(text) && text[i+3] == ' ' && leadingDigits(text[i+4:]) == 3 && !marked: // 1 23 456
		default:
			return i
		}
	}
}

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// hasCents reports whether a number ends in a mark and two digits.
func hasCents(number string) bool { return len(number) > 3 && isMark(number[len(number)-3]) }

// raisedCents reads two superscript digits at the start of text, and says how many bytes they take.
func raisedCents(text string) (string, int) {
	rest := strings.TrimLeft(text, runBreak)
	if rest == "" || rest[0] < utf8.RuneSelf {
		return "", 0
	}
	raised := rest[:len(rest)-len(strings.TrimLeft(rest, raisedDigits))]
	if utf8.RuneCountInString(raised) != 2 {
		return "", 0
	}
	return strings.Map(func(r rune) rune {
		return '0' + rune(utf8.RuneCountInString(raisedDigits[:strings.IndexRune(raisedDigits, r)]))
	}, raised), len(text) - len(rest) + len(raised)
}

// readNumber turns grouped digits into a plain decimal. It gives "" if they are
// no well-formed number, or can be read in two ways in these currencies.
func readNumber(number string, currencies []string) string {
	whole, fraction := number, ""
	if at := strings.LastIndexAny(number, ".,"); at >= 0 {
		once := strings.IndexByte(number, number[at]) == at
		decimal := true
		switch digits := len(number) - at - 1; {
		case !once && digits != 2 && digits != 3:
			return ""
		case !once:
			decimal = digits == 2
		case digits == 3 && at <= 3 && leadingDigits(number) == at && number[0] != '0':
			var sure bool
			if decimal, sure = marksThousandths(number[at], currencies); !sure {
				return ""
			}
		}
		if decimal {
			whole, fraction = number[:at], "."+number[at+1:]
		}
	}
	var buf [2 * mostDigits]byte
	digits := buf[:0]
	for rest := whole; rest != ""; {
		n := leadingDigits(rest)
		first, last := len(rest) == len(whole), n == len(rest)
		if (!first || !last) && (n > 3 || !first && n < 2 || last && n != 3) {
			return ""
		}
		digits, rest = append(digits, rest[:n]...), rest[min(n+1, len(rest)):]
	}
	switch digits = bytes.TrimLeft(digits, "0"); {
	case len(digits) > mostDigits:
		return ""
	case len(digits) == 0:
		return "0" + fraction
	}
	return string(digits) + fraction
}

// thousandths gives a plain decimal as an integer fit for sums. Finer digits are dropped.
func thousandths(value string) int64 {
	whole, fraction, _ := strings.Cut(value, ".")
	n, _ := strconv.ParseInt(whole+(fraction + "000")[:3], 10, 64)
	return n
}
