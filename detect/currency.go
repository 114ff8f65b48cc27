package detect

import (
	"slices"
	"strings"

	"github.com/bojanz/currency"
)

// symbols maps a symbol, in lower case, to the currencies it can mean.
var symbols = map[string]string{
	"$":   "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP CUP BBD BMD BND BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD",
	"us$": "USD", "u$s": "USD", "ca$": "CAD", "can$": "CAD", "cdn$": "CAD", "c$": "CAD NIO", "a$": "AUD", "au$": "AUD",
	"nz$": "NZD", "s$": "SGD", "sg$": "SGD", "hk$": "HKD", "nt$": "TWD", "mx$": "MXN", "r$": "BRL", "rd$": "DOP",
	"€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "e£": "EGP",
	"¥": "JPY CNY", "jp¥": "JPY", "cn¥": "CNY", "円": "JPY", "元": "CNY TWD", "₩": "KRW", "원": "KRW",
	"kr": "SEK NOK DKK ISK", "zł": "PLN", "kč": "CZK", "ft": "HUF", "lei": "RON MDL", "лв": "BGN", "fr": "CHF",
	"₽": "RUB", "руб": "RUB", "₴": "UAH", "грн": "UAH", "₺": "TRY", "tl": "TRY", "₸": "KZT", "₪": "ILS",
	"₹": "INR", "rs": "INR PKR LKR NPR", "rp": "IDR", "rm": "MYR", "฿": "THB", "₫": "VND", "₱": "PHP", "₦": "NGN",
}

// currenciesOf lists what a symbol or an ISO code can mean.
func currenciesOf(symbol string) []string {
	if len(symbol) == 3 && symbol == strings.ToUpper(symbol) && currency.IsValid(symbol) {
		return []string{symbol}
	}
	if codes, ok := symbols[strings.ToLower(symbol)]; ok {
		return strings.Fields(codes)
	}
	return nil
}

// shared returns the currencies that are in both lists.
func shared(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(code string) bool { return !slices.Contains(b, code) })
}

func hasThreeDecimals(codes []string) bool {
	return slices.ContainsFunc(codes, func(code string) bool {
		digits, _ := currency.GetDigits(code)
		return digits == 3
	})
}
