package detect

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Phrases are kept in a trie of words, so matching costs the same however many
// languages are loaded.
type (
	word  int32 // 0 is any word that no phrase uses
	state int32 // 0 is the root
	edge  struct {
		from state
		on   word
	}
	phraseEnd struct {
		rule      *rule
		exclusion string // the phrase, if it is one of the rule's exclusions
		next      int32
	}
)

// A match is what the rules made of one text.
type match struct {
	cues  cue
	words int
	hits  []hit
}

type hit struct {
	rule       *rule
	excludedBy string
}

// rule returns the first rule that gave one of the cues, or nil.
func (m match) rule(cues cue) *rule {
	for _, h := range m.hits {
		if h.excludedBy == "" && cues.has(h.rule.cue) {
			return h.rule
		}
	}
	return nil
}

func (m match) has(cues cue) bool { return m.cues.has(cues) }

func compile(tables ...[]rule) *ruleSet {
	rs := &ruleSet{words: map[string]word{}, edges: map[edge]state{}, firstEnd: make([]int32, 1), ends: make([]phraseEnd, 1)}
	for _, table := range tables {
		for i := range table {
			r := &table[i]
			for _, phrase := range expandList(r.phrases) {
				rs.add(phrase, phraseEnd{rule: r})
			}
			for _, phrase := range expandList(r.unless) {
				rs.add(phrase, phraseEnd{rule: r, exclusion: phrase})
			}
		}
	}
	rs.first = make([]state, len(rs.words)+1)
	for e, to := range rs.edges {
		if e.from == 0 {
			rs.first[e.on] = to
		}
	}
	return rs
}

func expandList(list string) []string {
	var phrases []string
	for pattern := range strings.SplitSeq(list, ",") {
		phrases = append(phrases, expand(pattern)...)
	}
	return slices.DeleteFunc(phrases, func(s string) bool { return s == "" })
}

// expand spells out a pattern's alternatives.
func expand(pattern string) []string {
	head, rest, found := strings.Cut(pattern, "(")
	if !found {
		return []string{tidy(pattern)}
	}
	choices, tail, _ := strings.Cut(rest, ")")
	var phrases []string
	for choice := range strings.SplitSeq(choices, "|") {
		phrases = append(phrases, expand(head+choice+tail)...)
	}
	return phrases
}

func (rs *ruleSet) add(phrase string, end phraseEnd) {
	var at state
	step := func(w []byte) {
		id, known := rs.words[string(w)]
		if !known {
			id = word(len(rs.words) + 1)
			rs.words[string(w)] = id
		}
		next, known := rs.edges[edge{at, id}]
		if !known {
			next = state(len(rs.firstEnd))
			rs.firstEnd = append(rs.firstEnd, 0)
			rs.edges[edge{at, id}] = next
		}
		at = next
	}
	for part := range strings.FieldsSeq(phrase) {
		if part == "^" || part == "$" || part == "#" {
			step([]byte(part))
		} else {
			eachWord(part, nil, step)
		}
	}
	rs.ends = append(rs.ends, end)
	link := &rs.firstEnd[at]
	for *link != 0 {
		link = &rs.ends[*link].next
	}
	*link = int32(len(rs.ends) - 1)
}

// A matcher holds the buffers that matching reuses from text to text.
type matcher struct {
	*ruleSet
	buf  [64]byte
	text []word
	out  []phraseEnd
	hits []hit // room for the hits of later matches
	// recent spares matching again the short texts that a page repeats.
	recent [64]struct {
		text string
		match
	}
}

func (mr *matcher) match(text string) match {
	if text == "" {
		return match{}
	}
	const short = 32
	if len(text) > short {
		return mr.scan(text)
	}
	slot := &mr.recent[(len(text)*31+int(text[0])*7+int(text[len(text)-1]))%len(mr.recent)]
	if slot.text != text {
		slot.text, slot.match = text, mr.scan(text)
	}
	return slot.match
}

func (mr *matcher) scan(text string) match {
	mr.text = append(mr.text[:0], mr.words["^"])
	jamo := 0
	eachWord(text, mr.buf[:0], func(w []byte) {
		mr.text = append(mr.text, mr.words[string(w)])
		if w[0] == 0xe1 && w[1] >= 0x85 && w[1] <= 0x87 { // a Hangul vowel or final, which begins no syllable
			jamo++
		}
	})
	mr.text = append(mr.text, mr.words["$"])

	if cap(mr.hits) < 16 {
		mr.hits = make([]hit, 0, 256)
	}
	m := match{words: len(mr.text) - 2 - jamo, hits: mr.hits}
	mr.out = mr.out[:0]
	for start := range mr.text {
		for next, at := start+1, mr.first[mr.text[start]]; at != 0; next++ {
			for k := mr.firstEnd[at]; k != 0; k = mr.ends[k].next {
				if end := mr.ends[k]; end.exclusion != "" {
					mr.out = append(mr.out, end)
				} else if !slices.Contains(m.hits, hit{rule: end.rule}) {
					m.hits = append(m.hits, hit{rule: end.rule})
				}
			}
			if next == len(mr.text) || mr.text[next] == 0 {
				break
			}
			at = mr.edges[edge{at, mr.text[next]}]
		}
	}
	mr.hits, m.hits = m.hits[len(m.hits):], slices.Clip(m.hits)
	for i, h := range m.hits {
		if at := slices.IndexFunc(mr.out, func(e phraseEnd) bool { return e.rule == h.rule }); at >= 0 {
			m.hits[i].excludedBy = mr.out[at].exclusion
		} else {
			m.cues |= h.rule.cue
		}
	}
	return m
}

const maskRunes = "•*●·∙×…"

// eachWord yields the text's words in lower case and without accents. Numbers
// in a row become one "#", and masking characters before a number one "•".
func eachWord(text string, buf []byte, yield func([]byte)) {
	text = norm.NFKD.String(text)
	inNumber, masked := false, false
	flush := func() {
		switch {
		case len(buf) == 0:
		case len(buf) > 1 && buf[0] == 'x' && len(strings.Trim(string(buf), "x")) == 0:
			masked = true
		default:
			yield(buf)
			inNumber, masked = false, false
		}
		buf = buf[:0]
	}
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			buf = append(buf, byte(r))
		case 'A' <= r && r <= 'Z':
			buf = append(buf, byte(r)+'a'-'A')
		case r == ' ':
			flush()
		case unicode.IsDigit(r):
			flush()
			if masked {
				yield(append(buf, "•"...))
			}
			if masked || !inNumber {
				yield(append(buf, '#'))
			}
			inNumber, masked = true, false
		case r == 'ß':
			buf = append(buf, "ss"...)
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf):
		case unicode.IsLetter(r) && unspaced(r):
			flush()
			buf = utf8.AppendRune(buf, r)
			flush()
		case unicode.IsLetter(r):
			buf = utf8.AppendRune(buf, unicode.ToLower(r))
		default:
			flush()
			masked = masked || strings.ContainsRune(maskRunes, r)
		}
	}
	flush()
	if masked && !inNumber && strings.Trim(text, maskRunes) == "" {
		yield(append(buf, "•"...))
	}
}

// unspaced reports whether r's script does not set its words apart. Korean
// does, but joins endings to them.
func unspaced(r rune) bool {
	return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

func inNumber(r rune) bool { return unicode.IsDigit(r) || r == ' ' || r == '-' || r == '.' }

// clip makes page text fit to quote. It leaves no part of a number, which could not be masked.
func clip(text string) string {
	const most = 120
	text = tidy(text)
	if utf8.RuneCountInString(text) > most {
		return strings.TrimRightFunc(string([]rune(text)[:most]), inNumber) + "…"
	}
	return text
}
