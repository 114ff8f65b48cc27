package detect

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestReadAmounts(t *testing.T) {
	for text, want := range map[string]string{
		"1.049,99 €": "1049.99 EUR", "US$1,049.99": "1049.99 USD", "$49.99 USD": "49.99 USD", "CAD $5": "5 CAD",
		"￥５，０００": "5000 JPY CNY", "1\u00a0299,- kr": "1299 SEK NOK DKK ISK", "CHF 1’200.50": "1200.50 CHF",
		"KWD 12.500": "12.500 KWD", "₹1,23,456.00": "123456.00 INR", "5000円です": "5000 JPY", "2 £7": "7 GBP",
		"€1.2.3": " EUR", "£49\t99": "49.99 GBP", "order 12345": "",
	} {
		var got []string
		for _, a := range readAmounts(plainDigits(text)) {
			got = append(append(got, a.value), a.currencies...)
		}
		assert.Equal(t, want, strings.Join(got, " "), text)
	}
}
