package detect

import (
	"slices"
	"strings"

	"browserbroker/a11y"
)

// fieldCues say what a field takes.
const fieldCues = cardCues | cueOtherCard | cueSideField | cueQuantity | cueAmountField | cueDetail

// A label is the text that says what a field takes.
type label struct {
	match
	text string
	// borrowed text stands near a field that has another name of its own.
	borrowed bool
}

// readLabels labels every field: by its name, or where that says nothing, by
// what stands around it.
func (p *page) readLabels() {
	below := p.labelsFollow()
	p.labels = make([]label, len(p.fields))
	for k := range p.fields {
		p.labels[k] = p.readLabel(k, below)
	}
}

// fieldLabel is the kth field's label.
func (p *page) fieldLabel(k int) (string, match) { return p.labels[k].text, p.labels[k].match }

func (p *page) readLabel(k int, below bool) label {
	i := p.fields[k]
	n := p.nodes[i]
	own := label{match: p.match(n.Name), text: n.Name}
	if len(own.hits) == 0 && !strings.Contains(n.Name, " ") {
		own.match = p.match(splitCamel(n.Name)) // an identifier stands in for the name
	}
	if slices.ContainsFunc(own.hits, func(h hit) bool { return fieldCues.has(h.rule.cue) }) {
		return own
	}
	named := hasLetter(n.Name) && !isNumberShape(n.Name)
	around := [...]label{p.textBefore(k), p.textAfter(k), p.frameLabel(i), {match: p.match(n.Description), text: n.Description}}
	if below {
		around[0], around[1] = around[1], label{}
	} else if !named && (around[0].text != "" || p.fieldFollows(k)) {
		around[1] = label{}
	}
	for _, l := range around {
		if named && l.has(cueNumber|cueExpiry|cueCode|cueLooseCode) || !named && len(l.hits) > 0 {
			l.borrowed = named
			return l
		}
	}
	if named {
		return own
	}
	return around[0]
}

// labelsFollow reports whether this page puts labels after their unnamed fields,
// as floating labels are. The ends of each run of such fields tell.
func (p *page) labelsFollow() bool {
	votes := 0
	for k, i := range p.fields {
		if p.nodes[i].Name == "" && p.nodes[i].Editable {
			if p.textAfter(k).has(fieldCues) {
				votes++
			}
			if p.textBefore(k).has(fieldCues) {
				votes--
			}
		}
	}
	return votes > 0
}

// textBefore is the short text that leads up to the kth field.
func (p *page) textBefore(k int) label {
	for _, l := range slices.Backward(p.linesBefore(p.fields[k], 2)) {
		if k > 0 && l.first < p.nodes[p.fields[k-1]].end || l.words > labelWords {
			break
		}
		if hasLetter(l.text) {
			return label{match: l.match, text: l.text}
		}
	}
	return label{}
}

// textAfter is the short text that comes straight after the kth field.
func (p *page) textAfter(k int) label {
	i := p.fields[k]
	next := p.nodes[i].line + len(p.linesIn(i))
	if next == len(p.lines) {
		return label{}
	}
	l := p.lines[next]
	if n := p.nodes[l.owner]; k+1 < len(p.fields) && l.first > p.fields[k+1] || l.words > labelWords || n.control != none || n.Role == "heading" {
		return label{}
	}
	return label{match: l.match, text: l.text}
}

// fieldFollows reports whether the text after the kth field leads up to another field.
func (p *page) fieldFollows(k int) bool {
	i := p.fields[k]
	return k+1 < len(p.fields) && p.nodes[p.fields[k+1]].line-p.nodes[i].line-len(p.linesIn(i)) <= 2
}

// frameLabel is the name of the frame or group that holds field i and no other.
func (p *page) frameLabel(i int) label {
	const depth = 4
	for at, up := p.nodes[i].parent, 0; at != none && up < depth && len(p.within(at, p.fields)) == 1; at, up = p.nodes[at].parent, up+1 {
		if n := p.nodes[at]; n.Name != "" && (n.Role == a11y.RoleFrame || n.Role == "group") {
			return label{match: p.match(n.Name), text: n.Name}
		}
	}
	return label{}
}
