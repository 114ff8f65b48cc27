package detect

import (
	"strings"
	"sync"
)

// tables holds every built-in rule. All of them apply to every page, and where
// two rules give a text the same cue, the earlier match is the one reported.
var tables = [][]rule{
	anyLanguage, english, englishAmounts, measures, blockers,
	german, french, spanish, portuguese, italian, dutch, polish, russian,
	japanese, chinese, korean, romanian, czech, slovak, hungarian, swedish,
	danish, norwegian, finnish, greek, turkish, ukrainian, bulgarian, arabic,
	hebrew, croatian, slovene, lithuanian, latvian, estonian, vietnamese, thai,
	indonesian, persian, hindi,
}

var builtin = sync.OnceValue(func() *ruleSet { return compile(tables...) })

// alsoSpelled gives a table's phrases a second spelling, for a letter that
// comes back from upper case as another: Turkish ı as i, Greek ς as σ.
func alsoSpelled(letter, other string, table []rule) []rule {
	both := func(list string) string {
		if !strings.Contains(list, letter) {
			return list
		}
		return list + ", " + strings.ReplaceAll(list, letter, other)
	}
	for i := range table {
		table[i].phrases, table[i].unless = both(table[i].phrases), both(table[i].unless)
	}
	return table
}
