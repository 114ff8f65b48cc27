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

var symbolCurrencies = func() map[string][]string {
	lists := make(map[string][]string, len(symbols))
	for symbol, codes := range symbols {
		lists[symbol] = strings.Fields(codes)
	}
	return lists
}()

// currenciesOf lists what a symbol or an ISO code can mean. The list must not be changed.
func currenciesOf(symbol string) []string {
	if len(symbol) == 3 && symbol == strings.ToUpper(symbol) && currency.IsValid(symbol) {
		return []string{symbol}
	}
	return symbolCurrencies[strings.ToLower(symbol)]
}

// shared returns the currencies that are in both lists.
func shared(a, b []string) []string {
	var both []string
	for _, code := range b {
		if slices.Contains(a, code) {
			both = append(both, code)
		}
	}
	return both
}

// hasThreeDecimals asks the first currency only: none that shares a symbol differs in this.
func hasThreeDecimals(codes []string) bool {
	digits, _ := currency.GetDigits(codes[0])
	return digits == 3
}
