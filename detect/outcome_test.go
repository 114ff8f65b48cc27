package detect

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOutcome(t *testing.T) {
	before := doc(para("Payment received"))
	for text, want := range map[string]Ending{
		"Thank you for your order! We will write when it ships.": Confirmed,
		"Order #A-1001 placed":                       Confirmed,
		"Payment successful":                         Confirmed,
		"Subscribed":                                 Confirmed,
		"Vielen Dank für Ihre Bestellung":            Confirmed,
		"Your card was declined.":                    Declined,
		"Payment received":                           Unclear,
		"Once your order is confirmed we will write": Unclear,
		"If your card is declined, call us":          Unclear,
		"Order placed. Payment failed.":              Unclear,
		"Something went wrong":                       Unclear,
	} {
		got, _ := Outcome(before, doc(para(text)))
		assert.Equal(t, want, got, text)
	}
}
