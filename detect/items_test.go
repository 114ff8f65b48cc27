package detect

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestItems(t *testing.T) {
	r := Page("", doc(row("Mug", "2", "$5", "$10"), el("listitem", txt("3 × Tea towel $9")), para("Kettle × 1", "$20"),
		row("Shipping", "$4"), row("Total", "$43"), button("Place order"), row("You may like", "$8")))
	assert.Equal(t, []Item{{"Mug", 2}, {"Tea towel", 3}, {"Kettle", 1}}, r.Items)
}
