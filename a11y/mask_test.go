package a11y_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"browserbroker/a11y"
)

func TestHasCardNumber(t *testing.T) {
	for text, want := range map[string]bool{
		"4242424242424242":               true,
		"pay with 4242 4242 4242 4242.":  true,
		"4242-4242-4242-4242 12/30 123":  true,
		"42 42 42 42 42 42 42 42":        true,
		"4242.4242.4242.4242":            true,
		"３７８２ ８２２４６３ １０００５":              true,
		"n=5555555555554444&m=12":        true,
		"4242424242424241":               false, // fails Luhn
		"1234567812345670":               false, // passes Luhn, no issuer
		"00340434161094042557":           false, // a parcel number
		"9400 4242 4242 4242 4242 11":    false, // a parcel number in groups
		"0.4242424242424242":             false,
		"42.42 42.42 42.42 42.42":        false,
		"call 4242 4242 or 4242 4242 ok": false,
	} {
		assert.Equal(t, want, a11y.HasCardNumber(text), text)
	}
}

func TestMaskerText(t *testing.T) {
	var m a11y.Masker
	m.LearnCode("737")
	m.LearnPassword("open sesame!")
	for text, want := range map[string]string{
		"Card 4242 4242 4242 4242":        "Card •••• •••• •••• 4242",
		"/?n=4242%204242%204242%204242":   "/?n=••••+••••+••••+4242",
		"code 737.":                       "code •••.",
		"$737 or 737.50 or 17370":         "$737 or 737.50 or 17370",
		"open sesame! /?p=open+sesame%21": "•••• /?p=••••",
		"/a%20b/2026":                     "/a%20b/2026",
	} {
		assert.Equal(t, want, m.Text(text))
	}
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v", &m, &m, &m), "737")
}

func TestKnownNumberIsMaskedHoweverItIsSplit(t *testing.T) {
	const number = "4000056655665556"
	random := rand.New(rand.NewPCG(1, 2))
	separators := []string{"", "", " ", "-", " x ", "|", "\u200b"}
	for range 500 {
		var m a11y.Masker
		m.LearnCardNumber(number)
		tree, run := node(a11y.RoleDocument, "", 0), ""
		for _, digit := range number {
			run += string(digit) + separators[random.IntN(len(separators))]
			if random.IntN(4) == 0 {
				tree.Children, run = append(tree.Children, node(a11y.RoleGeneric, "", 0, text(run))), ""
			}
		}
		tree.Children = append(tree.Children, text(run))
		assert.NotEmpty(t, m.Tree(tree, nil))
		assert.Equal(t, 12, strings.Count(tree.Text(), "•"), tree.Text())
	}
}

func TestMaskerTree(t *testing.T) {
	code := &a11y.Node{Role: "textbox", Name: "CVC", Value: "12"}
	password := &a11y.Node{Role: "textbox", Password: true, Value: "shown in clear"}
	tree := node(a11y.RoleDocument, "Paid by 5555555555554444", 0, code, password,
		text("4242"), text("4242"), text("4242"), text("4242"))
	new(a11y.Masker).Tree(tree, []*a11y.Node{code})
	assert.Equal(t, "••••", code.Value)
	assert.Equal(t, "••••", password.Value)
	assert.Equal(t, "Paid by ••••••••••••4444", tree.Name)
	assert.Equal(t, "•••• •••• •••• 4242", tree.Text())
}
