package detect

import (
	"slices"
	"strconv"
	"strings"

	"browserbroker/a11y"
)

// CardPart is what a card field takes.
type CardPart int

// The parts of a card. CardExpiry is month and year in one field.
const (
	CardNumber CardPart = iota + 1
	CardExpiry
	CardMonth
	CardYear
	CardCode
	CardHolder
)

// CardField is a field for a payment card. A number split over four boxes is
// four CardNumber fields.
type CardField struct {
	Node *a11y.Node
	Part CardPart
}

const (
	cardCues = cueNumber | cueExpiry | cueMonth | cueYear | cueCode | cueLooseCode | cueHolder
	// cardReach is how many fields apart the parts of one card may be.
	cardReach = 5
	// labelWords is the length from which text is prose rather than a label.
	labelWords = 12
)

// A guess is what a field looks like before its neighbours are considered.
type guess struct {
	part  CardPart
	rule  *rule
	label string
}

func (p *page) findCardFields() []CardField {
	p.readLabels()
	guesses := make([]guess, len(p.fields))
	for k := range p.fields {
		guesses[k] = p.guessField(k, guesses[:k])
	}
	p.inferNumber(guesses)
	var found []CardField
	for k, g := range guesses {
		if g.part == 0 {
			continue
		}
		i := p.fields[k]
		why := p.doubt(k, g, guesses[max(k-cardReach, 0):min(k+cardReach+1, len(guesses))])
		if why == "" {
			p.parts[i] = g.part
			found = append(found, CardField{p.nodes[i].Node, g.part})
		}
		if why == "" || g.rule != ruleMonthList {
			p.note(g.rule, i, g.label, why)
		}
	}
	if !p.hasPart(CardNumber) {
		p.findCardFrames()
	}
	return found
}

// findCardFrames notes the frames that take a card by their name or their address,
// since a frame's content may not have loaded.
func (p *page) findCardFrames() {
	for _, i := range p.frames {
		n := p.nodes[i]
		address, _, _ := strings.Cut(n.URL, "?")
		address, _, _ = strings.Cut(address, "#")
		name := p.match(n.Name)
		if r := name.rule(cueCardFrame | cueNumber | cueCode); r != nil {
			p.note(r, i, n.Name, "")
		} else if r := p.match(address).rule(cueCardFrame); r != nil && strings.HasPrefix(address, "http") && !name.has(cueOtherCard) {
			p.note(r, i, address, "")
		}
	}
}

// inferNumber finds a card number by its place: the field without a telling
// label that comes just before an expiry and a security code.
func (p *page) inferNumber(guesses []guess) {
	for k, g := range guesses {
		if g.part != CardExpiry && g.part != CardMonth {
			continue
		}
		near := guesses[max(k-cardReach, 0):min(k+cardReach+1, len(guesses))]
		named := g.part == CardMonth && anyPart(near, CardYear) || g.rule != ruleMonthList
		if anyPart(near, CardNumber) || !anyPart(near, CardCode) && (!named || !p.speaksOfCards(p.fields[k])) {
			continue
		}
		for at := k - 1; at >= max(k-3, 0); at-- {
			n, l := p.nodes[p.fields[at]], p.labels[at]
			excluded := slices.ContainsFunc(l.hits, func(h hit) bool { return h.rule.cue == cueNumber })
			if guesses[at].part == 0 && n.Editable && n.Role != "searchbox" && n.form == p.nodes[p.fields[k]].form && !l.has(fieldCues) && !excluded {
				guesses[at] = guess{CardNumber, ruleNumberPlace, l.text}
				break
			}
		}
	}
}

// speaksOfCards reports whether the text or a logo shortly before node i names payment cards.
func (p *page) speaksOfCards(i int) bool {
	const lines, nodes = 8, 40
	return slices.ContainsFunc(p.linesBefore(i, lines), func(l line) bool { return l.has(cueBrand|cueCard) && !l.has(cueOtherCard) }) ||
		slices.ContainsFunc(p.nodes[max(i-nodes, 0):i], func(n node) bool { return n.Role == "image" && p.match(n.Name).has(cueBrand) })
}

func anyPart(guesses []guess, parts ...CardPart) bool {
	return slices.ContainsFunc(guesses, func(g guess) bool { return slices.Contains(parts, g.part) })
}

func (p *page) hasPart(part CardPart) bool {
	for _, has := range p.parts {
		if has == part {
			return true
		}
	}
	return false
}

func (p *page) guessField(k int, earlier []guess) guess {
	i := p.fields[k]
	n := p.nodes[i]
	label, m := p.fieldLabel(k)
	p.noteExcluded(m, cueNumber|cueExpiry|cueCode|cueLooseCode, i, label)
	excluded := slices.ContainsFunc(m.hits, func(h hit) bool { return h.excludedBy != "" && cardCues.has(h.rule.cue) })
	dated := m.rule(cueExpiry)
	if dated == nil {
		dated = ruleMonthList
	}
	isList := !n.Editable && (n.Role == "combobox" || n.Role == "listbox")
	switch part := listPart(n.Node); {
	case n.Role == "searchbox":
	case part != 0 && !excluded && (m.has(cueExpiry|cueMonth|cueYear) || !hasLetter(n.Name) || !m.has(fieldCues) && hasDigits(n.Node)):
		return guess{part, dated, label}
	case m.has(cueMonth) && m.has(cueYear) && !m.has(cueExpiry) && !isList:
		return guess{CardExpiry, dated, label}
	case m.has(cueMonth) && !m.has(cueYear):
		return guess{CardMonth, dated, label}
	case m.has(cueYear) && !m.has(cueMonth):
		return guess{CardYear, dated, label}
	case m.has(cueExpiry):
		return guess{CardExpiry, dated, label}
	case isList:
	case m.has(cueCode):
		return guess{CardCode, m.rule(cueCode), label}
	case m.has(cueLooseCode):
		return guess{CardCode, m.rule(cueLooseCode), label}
	case m.has(cueNumber):
		return guess{CardNumber, m.rule(cueNumber), label}
	case m.has(cueHolder):
		return guess{CardHolder, m.rule(cueHolder), label}
	case isNumberShape(n.Name) && !excluded:
		return guess{CardNumber, ruleNumberShape, n.Name}
	case n.Editable && !m.has(fieldCues) && !excluded && p.opensNewCard(k):
		return guess{CardNumber, ruleNumberPlace, label}
	case label == "" && k > 0:
		return continuation(earlier)
	}
	return guess{}
}

// opensNewCard reports whether the kth field has no name and is the first under a heading about a new card.
func (p *page) opensNewCard(k int) bool {
	i := p.fields[k]
	return p.nodes[i].Name == "" && slices.ContainsFunc(p.linesBefore(i, 4), func(l line) bool {
		return l.has(cueNewCard) && !l.has(cueOtherCard) && p.nodes[l.owner].Role == "heading" && (k == 0 || l.first > p.fields[k-1])
	})
}

// continuation reads a field without any label as the next box of the one before.
func continuation(earlier []guess) guess {
	const boxes = 4
	last := &earlier[len(earlier)-1]
	switch {
	case last.part == CardNumber && (len(earlier) < boxes || earlier[len(earlier)-boxes].part != CardNumber):
		return *last
	case last.part == CardExpiry || last.part == CardMonth:
		last.part = CardMonth
		return guess{CardYear, last.rule, last.label}
	}
	return guess{}
}

// doubt says why a guess does not hold among the fields near it, if it does not.
func (p *page) doubt(k int, g guess, near []guess) string {
	i := p.fields[k]
	beside := func(parts ...CardPart) bool { return anyPart(near, parts...) }
	switch {
	case g.part == CardNumber:
		otherCard := slices.ContainsFunc(p.linesBefore(i, 2), func(l line) bool { return l.has(cueOtherCard) })
		switch dated := beside(CardExpiry, CardMonth); {
		case otherCard && (!dated || p.pinFollows(i)):
			return "it is under a gift or loyalty card's heading"
		case dated || beside(CardCode):
		case p.password != none && p.nodes[p.password].form == p.nodes[i].form:
			return "it signs in: there is a password, and no expiry or security code"
		case g.rule == ruleNumberShape, p.labels[k].borrowed, !beside(CardHolder) && p.amongDetails(k) && !p.labels[k].has(cueBrand):
			return "no expiry or security code is near"
		}
	case g.rule.cue == cueCode, g.part == CardHolder, beside(CardNumber):
	case g.part == CardCode && (beside(CardExpiry, CardMonth) || p.followsMaskedCard(i)):
	case g.part != CardCode && beside(CardCode, CardHolder):
	default:
		return "no other card field is near"
	}
	return ""
}

// amongDetails reports whether the kth field stands in a long form with nothing
// after it that could be the rest of a card, as a shop's own club card does.
func (p *page) amongDetails(k int) bool {
	last := k+1 == len(p.fields) || p.nodes[p.fields[k+1]].form != p.nodes[p.fields[k]].form
	return len(p.fields) > cardReach && (last || p.labels[k+1].has(cueDetail|cueSideField))
}

func (p *page) followsMaskedCard(i int) bool {
	return slices.ContainsFunc(p.linesBefore(i, 4), func(l line) bool { return l.has(cueLastDigits) }) && p.speaksOfCards(i)
}

// pinFollows reports whether the field after node i is a PIN, which gift cards have and card payments do not.
func (p *page) pinFollows(i int) bool {
	k, _ := slices.BinarySearch(p.fields, i)
	return k+1 < len(p.fields) && strings.Contains(strings.ToUpper(p.nodes[p.fields[k+1]].Name), "PIN")
}

// listPart tells a list of months or of years by its options.
func listPart(n *a11y.Node) CardPart {
	const longest = 40
	if len(n.Children) == 0 || n.Role != "combobox" {
		return 0
	}
	var numbers []int
	options := 0
	for option := range n.All() {
		if option.Role != "option" {
			continue
		}
		if options++; options > longest {
			return 0
		}
		first, _, _ := strings.Cut(strings.TrimSpace(option.Name), " ")
		if v, err := strconv.Atoi(first); err == nil {
			numbers = append(numbers, v)
		}
	}
	switch {
	case len(numbers) == 12 && numbers[0] == 1 && numbers[11] == 12:
		return CardMonth
	case len(numbers) > 2 && numbers[1] == numbers[0]+1 && numbers[0]%2000 >= 10 && numbers[0]%2000 < 100:
		return CardYear
	case len(numbers) == 0 && (options == 12 || options == 13):
		return CardMonth
	}
	return 0
}

// hasDigits reports whether a list's last option is a number.
func hasDigits(n *a11y.Node) bool {
	for len(n.Children) > 0 && n.Role != "option" {
		n = n.Children[len(n.Children)-1]
	}
	return n.Name != "" && isDigit(n.Name[0])
}

// isNumberShape recognises a placeholder such as "1234 1234 1234 1234".
func isNumberShape(name string) bool {
	groups := strings.Fields(strings.ReplaceAll(name, "-", " "))
	return len(groups) == 4 && !slices.ContainsFunc(groups, func(g string) bool {
		return len([]rune(g)) != 4 || strings.Trim(g, "0123456789xX"+maskRunes) != ""
	})
}
