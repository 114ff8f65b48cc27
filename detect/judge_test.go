package detect

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestJudge(t *testing.T) {
	icon, shared, email := el("image"), field("Promo code"), field("Email")
	hidden := named("button", "Close", txt("Place order"))
	coupon, apply, news := field("Coupon"), button("Apply"), button("Subscribe")
	terms, express, odd := link("Terms", "https://shop.example/terms"), radio("Express delivery", false), button("Surprise me")
	r := Page("", doc(cardForm(email, shared, named("button", "Pay $5", icon)), hidden,
		el("form", coupon, apply), terms, express, odd, el("contentinfo", news)))

	for name, c := range map[string]struct {
		node  tree
		input Input
		want  Effect
	}{
		"icon in the pay button":   {icon, Activate, Buys},
		"hover on the pay button":  {icon, Touch, Harmless},
		"label hides the text":     {hidden, Activate, Buys},
		"Enter in the pay form":    {email, Submit, Buys},
		"focus a field":            {email, Activate, Harmless},
		"type":                     {email, Edit, Harmless},
		"coupon in the pay form":   {shared, Submit, Unsure},
		"coupon in its own form":   {coupon, Submit, Harmless},
		"apply":                    {apply, Activate, Harmless},
		"link that leaves":         {terms, Activate, Harmless},
		"delivery":                 {express, Change, Harmless},
		"newsletter":               {news, Activate, Harmless},
		"unknown button":           {odd, Activate, Unsure},
		"Enter with nothing there": {nil, Submit, Unsure},
	} {
		got, reason := r.Judge(c.node, c.input)
		assert.Equal(t, c.want, got, "%s: %v", name, reason)
		assert.NotEmpty(t, reason.Rule, name)
	}

	got, _ := Page("", doc(odd)).Judge(odd, Activate)
	assert.Equal(t, Harmless, got, "only a checkout is unsure")
}
