package detect

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMatch(t *testing.T) {
	m := matcher{ruleSet: compile([]rule{{id: "t", cue: cueCommit, phrases: "注文を確定, ^ payé (vite|) # $", unless: "方法"}})}
	for text, want := range map[string]bool{
		"ご注文を確定する": true, "注文を確定する方法": false, "PAYE 1.049,99 €": true, "pa\u200byé vite 5": true, "repayé 5": false, "payé 5 fois": false,
	} {
		assert.Equal(t, want, m.match(text).has(cueCommit), text)
	}
}

func TestRuleIDsAreUnique(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range slices.Concat(anyLanguage, english, german) {
		assert.False(t, seen[r.id], r.id)
		seen[r.id] = true
	}
}

// Quotes are masked after they are cut, and most of a card number is not recognised as one.
func TestClipNeverEndsWithinANumber(t *testing.T) {
	words := strings.Repeat("word ", 21)
	assert.Equal(t, strings.TrimSpace(words)+"…", clip(words+"4000 0566 5566 5556"))
}
