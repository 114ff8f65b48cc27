package detect

import "sync"

// tables holds every built-in rule. All of them apply to every page, and where
// two rules give a text the same cue, the earlier match is the one reported.
var tables = [][]rule{
	anyLanguage, english, englishAmounts, measures, blockers,
	german, french, spanish, portuguese, italian, dutch, polish, russian,
	japanese, chinese, korean,
}

var builtin = sync.OnceValue(func() *ruleSet { return compile(tables...) })
