package detect

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/bojanz/currency"
	"golang.org/x/text/unicode/norm"
)

// A symbol is a sign, code or word for money.
type symbol struct {
	currencies []string // shared, and never changed
	doubtful   bool     // it is as often something else, as "R" and "pounds" are
}

// longestSymbol is in bytes, and bounds the search beside each number.
const longestSymbol = 40

// symbols is keyed by symbolKey, except that ISO codes also appear in capitals.
var symbols = sync.OnceValue(func() map[string]symbol {
	all := map[string]symbol{}
	for _, row := range currencyNames {
		for name := range strings.FieldsSeq(row.names) {
			key := string(symbolKey(nil, strings.TrimSuffix(name, "?")))
			all[key] = symbol{slices.Concat(all[key].currencies, strings.Fields(row.codes)), strings.HasSuffix(name, "?")}
		}
	}
	written := map[string]symbol{}
	for _, code := range currency.GetCurrencyCodes() {
		word := slices.Contains(codesThatAreWords, code)
		all[code] = symbol{[]string{code}, word}
		written[strings.ToLower(code)] = symbol{[]string{code}, word || !slices.Contains(codesInAnyCase, code)}
		names := []string{code + "$", "$" + code, code[:2] + "$", "$" + code[:2]}
		if !slices.Contains(all["$"].currencies, code) {
			names = nil
		}
		for _, language := range []string{"en", "fr", "es", "pt", "ar"} {
			local, _ := currency.GetSymbol(code, currency.Locale{Language: language, Territory: code[:2]})
			names = append(names, local)
		}
		for _, name := range names {
			if key := string(symbolKey(nil, name)); name != code && !slices.Contains(written[key].currencies, code) {
				written[key] = symbol{append(written[key].currencies, code), !strings.ContainsFunc(name, isSign)}
			}
		}
	}
	for key, s := range written {
		if _, listed := all[key]; !listed {
			all[key] = s
		}
	}
	return all
})

// symbolKey appends text in lower case, without the dots, spaces and quotes that spellings differ in.
func symbolKey(key []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r == '.' || r == ' ' || r == '\t' || r == '_' || r == '\'' || r == '"' || r == '״' || r == '׳' || r == 'ʻ' || r == '‘' || r == 'ـ':
		case r >= 0xfb50: // full-width signs and ligatures
			key = append(key, norm.NFKC.String(string(r))...)
		default:
			key = utf8.AppendRune(key, unicode.ToLower(r))
		}
	}
	return key
}

func lookUpSymbol(text string) (symbol, bool) {
	all := symbols()
	if text == "ft" { // feet, unlike "Ft"
		return symbol{}, false
	}
	if text == "GBp" { // pence
		return symbol{}, true
	}
	if s, ok := all[text]; ok {
		return s, true
	}
	var buf [longestSymbol]byte
	s, ok := all[string(symbolKey(buf[:0], text))]
	if r, size := utf8.DecodeRuneInString(text); !ok && size == len(text) && isSign(r) {
		return symbol{}, true
	}
	return s, ok
}

// currenciesOf lists what a text that is only a symbol can mean.
func currenciesOf(text string) []string {
	if len(text) > longestSymbol || endsInDigit(text) {
		return nil
	}
	if s, _ := lookUpSymbol(text); !s.doubtful {
		return s.currencies
	}
	return nil
}

func isSign(r rune) bool {
	return r == '$' || r >= utf8.RuneSelf && (unicode.Is(unicode.Sc, r) || '₠' <= r && r <= '\u20cf')
}

func isSymbolRune(r rune) bool {
	return unicode.IsLetter(r) || isSign(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// joins reports whether two runes in a row are part of one word.
func joins(a, b rune) bool {
	return isSymbolRune(a) && isSymbolRune(b) && !isSign(a) && !isSign(b) && !unspaced(a) && !unspaced(b)
}

// inSymbol reports whether r can be part of a symbol, as in "B/." and "ש"ח".
func inSymbol(r rune) bool { return isSymbolRune(r) || strings.ContainsRune(gaps+"./'\"״׳‘", r) }

// symbolBefore reads the longest symbol at the end of text, and says how many bytes it takes.
func symbolBefore(text string) (found symbol, size int) {
	rest := strings.TrimRight(text, gaps)
	if bare, ok := strings.CutSuffix(rest, ":"); ok {
		if r, _ := utf8.DecodeLastRuneInString(bare); isSign(r) {
			rest = bare
		}
	}
	for at, spaces := len(rest), 0; at > 0 && len(rest)-at < longestSymbol && spaces < 2; {
		r, n := utf8.DecodeLastRuneInString(rest[:at])
		if !inSymbol(r) {
			break
		}
		at -= n
		if r == ' ' || r == '\t' {
			spaces++
		}
		if previous, _ := utf8.DecodeLastRuneInString(rest[:at]); !isSymbolRune(r) || joins(previous, r) || isSymbolRune(previous) && !unspaced(previous) && !isSign(r) && !unspaced(r) {
			continue
		}
		if s, ok := lookUpSymbol(rest[at:]); ok && !isArticle(rest[at:]) && (!unspaced(r) || at == 0 || len(rest)-at > n) {
			found, size = s, len(text)-at
		}
	}
	return found, size
}

// isArticle tells "a $5 fee" and "it's $5" from "A$5" and "AU $5".
func isArticle(text string) bool {
	word, _, apart := strings.Cut(strings.Replace(text, runBreak, " ", 1), " ")
	return apart && word[0] < utf8.RuneSelf && strings.ContainsFunc(text, isSign) && (len(word) == 1 || word != strings.ToUpper(word))
}

// symbolAfter reads the longest symbol at the start of text, and says how many bytes it takes.
func symbolAfter(text string) (found symbol, size int) {
	rest := strings.TrimLeft(text, gaps)
	for at, spaces := 0, 0; at < len(rest) && at < longestSymbol && spaces < 2; {
		r, n := utf8.DecodeRuneInString(rest[at:])
		if !inSymbol(r) || at == 0 && !isSymbolRune(r) {
			break
		}
		at += n
		if r == ' ' || r == '\t' {
			spaces++
		}
		if next, _ := utf8.DecodeRuneInString(rest[at:]); !isSymbolRune(r) && r != '/' || joins(r, next) {
			continue
		}
		if s, ok := lookUpSymbol(rest[:at]); ok && (size == 0 || leadingDigits(rest[at:]) == 0) {
			found, size = s, len(text)-len(rest)+at
		}
	}
	return found, size
}

// shared returns the currencies that are in both lists. It may be one of them.
func shared(a, b []string) []string {
	if len(a) > 0 && len(a) == len(b) && &a[0] == &b[0] {
		return a
	}
	var both []string
	for _, code := range b {
		if slices.Contains(a, code) {
			both = append(both, code)
		}
	}
	return both
}

// hasMinorUnits reports whether any of the currencies can have decimals.
func hasMinorUnits(codes []string) bool {
	return len(codes) == 0 || slices.ContainsFunc(codes, func(code string) bool {
		digits, _ := currency.GetDigits(code)
		return digits > 0
	})
}

// marksThousandths says whether the one mark in "12.500" or "12,500" begins decimals.
func marksThousandths(mark byte, codes []string) (decimal, sure bool) {
	fine := 0
	for _, code := range codes {
		// Iraq's fils exist only on paper.
		if digits, _ := currency.GetDigits(code); digits == 3 && code != "IQD" {
			fine++
		}
	}
	switch {
	case fine == 0:
		return false, true
	case fine < len(codes):
		return false, mark == ','
	}
	return true, mark == '.' || codes[0] == "TND" // Tunisia writes a decimal comma
}
