package detect

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTotal(t *testing.T) {
	for name, c := range map[string]struct {
		page tree
		want string
	}{
		"table":           {doc(row("Subtotal", "$40"), row("Total savings", "$3"), row("Total", "$45.00")), "45.00"},
		"split runs":      {doc(para("Subtotal", "$40", "Total", "$", "49", ".99")), "49.99"},
		"struck out":      {doc(el("paragraph", txt("Total"), el("deletion", txt("$60")), txt("$50"))), "50"},
		"struck by style": {doc(para("Total", "$60", "$50")), ""},
		"due today":       {doc(row("Total", "$100"), row("Due today", "$20")), "20"},
		"tax note":        {doc(row("Gesamtsumme", "inkl. MwSt.", "1.049,99 €")), "1049.99"},
		"button":          {doc(button("Pay $49.99")), "49.99"},
		"two totals":      {doc(row("Total", "$1"), row("Total", "$2")), ""},
		"button differs":  {review(button("Pay $499.99")), ""},
		"subtotal only":   {doc(row("Subtotal", "$40"), button("Place order")), ""},
	} {
		var got string
		if total := Page("", c.page).Total; total != nil {
			got = total.Amount
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestTotalForTellsControlsApart(t *testing.T) {
	small, large := button("Donate €5"), button("Donate €50")
	r := Page("", doc(para("Visa ending in 4242"), small, large))
	assert.Nil(t, r.Total)
	text, total := r.TotalFor(large)
	assert.Equal(t, "€50", text)
	assert.Equal(t, &Total{"50", []string{"EUR"}}, total)
}

func TestRecurring(t *testing.T) {
	r := Page("", doc(row("Due today", "$0.00"), para("Then $9.99/month"), cardForm(button("Start trial"))))
	assert.Equal(t, "$0.00", r.AmountText)
	assert.Equal(t, "Then $9.99/month", r.Recurring)
}
