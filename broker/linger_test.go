package broker

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"browserbroker/a11y"
)

func TestMoreToCome(t *testing.T) {
	const button = "- button \"Save\" [ref=e1]\n"
	a := &action{node: &a11y.Node{Ref: 1}, seen: &sight{rendered: button}}
	for after, want := range map[string]time.Duration{
		"- button \"Save\" [active] [ref=e1]\n":   effectPatience,
		"- button \"Save\" [disabled] [ref=e1]\n": effectPatience,
		"- button \"Save\" [pressed] [ref=e1]\n":  followUpPatience,
		button + "- text: Wird geladen …\n":       effectPatience,
		button + "- status [ref=e2]: Saving\n":    effectPatience,
		button + "- progressbar [ref=e2]\n":       effectPatience,
		button + "- text: Saved\n":                0,
	} {
		assert.Equal(t, want, moreToCome(a, &sight{rendered: after}), after)
	}
}
