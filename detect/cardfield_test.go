package detect

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func numberList(from, to int) tree {
	n := el("combobox")
	for i := from; i <= to; i++ {
		n.Children = append(n.Children, named("option", fmt.Sprintf("%02d", i)))
	}
	return n
}

func TestCardFields(t *testing.T) {
	for name, c := range map[string]struct {
		page tree
		want []CardPart
	}{
		"named": {doc(cardForm(field("Name on card"), field("Postcode"))), []CardPart{CardNumber, CardExpiry, CardCode, CardHolder}},
		"four boxes and lists": {
			doc(para("Card number"), field(""), field(""), field(""), field(""), para("Expires"), numberList(1, 12), numberList(2026, 2036)),
			[]CardPart{CardNumber, CardNumber, CardNumber, CardNumber, CardMonth, CardYear},
		},
		"placeholders": {doc(field("1234 1234 1234 1234"), field("MM / YY")), []CardPart{CardNumber, CardExpiry}},
		"German":       {doc(field("Kartennummer"), field("Gültig bis"), field("Prüfnummer")), []CardPart{CardNumber, CardExpiry, CardCode}},
		"code alone":   {review(field("Security code")), []CardPart{CardCode}},
		"birthday":     {doc(numberList(1, 12), field("Year")), nil},
		"loyalty":      {doc(field("Loyalty card number")), nil},
	} {
		var got []CardPart
		for _, f := range Page("", c.page).CardFields {
			got = append(got, f.Part)
		}
		assert.Equal(t, c.want, got, name)
	}
}
