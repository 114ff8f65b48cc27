// Package detect tells from a page's address and accessibility tree whether
// money can be spent there, how much, and by which control. It does no I/O,
// and the same input always gives the same result.
//
// [Page] reads a page. [Result.Judge] says what an input would do on it,
// [Result.TotalFor] what a control would charge, and [Outcome] how a purchase
// ended. [Classify] says what a request would do, and [Endpoint] whether it
// repeats another. All of it is heuristic, and every verdict names its rule.
//
// Wordings live in one table per language. Each rule there turns phrases into
// a cue, such as "names a card number"; the code reasons about cues and the
// tree's structure and knows no language. All tables apply to every page.
package detect

import (
	"math"

	"browserbroker/a11y"
)

// Threshold is the confidence from which a page is a checkout.
const Threshold = 0.5

// The values of [Result.FormRisk].
const (
	RiskPayment  = "payment"
	RiskPassword = "password"
	RiskNone     = "none"
)

// Result is what was read from one page. It points into the tree, which must
// not change while the result is in use.
type Result struct {
	// IsCheckout means that payment details can be entered or a purchase committed here.
	IsCheckout bool    `json:"is_checkout"`
	Confidence float64 `json:"confidence"`
	FormRisk   string  `json:"form_risk"`
	// AmountText is the total as the page writes it.
	AmountText string `json:"amount_text"`
	// Total is nil when no single total can be told.
	Total   *Total   `json:"total"`
	Reasons []Reason `json:"reasons"`
	// Blocker is what keeps a visitor from the page, if anything does.
	Blocker string `json:"blocker"`

	Items []Item `json:"-"`
	// Recurring is the page's wording of a charge that repeats.
	Recurring string `json:"-"`
	// CardOnFile labels the chosen stored card, as in "Visa ending in 4242".
	CardOnFile string `json:"-"`
	// OtherMethod is the chosen way to pay if that is not a card, as in "PayPal".
	OtherMethod string `json:"-"`
	// CardFields are in reading order, and are reported on any page.
	CardFields []CardField `json:"-"`
	// NeedsCard means that a card number is asked for and no other way to pay is chosen.
	NeedsCard bool `json:"-"`
	// Buys holds the controls that would buy, in reading order, disabled ones included.
	Buys    []*a11y.Node `json:"-"`
	Signals []Signal     `json:"-"`

	page *page
}

// Reason names a rule and the text that it applied to.
type Reason struct {
	Rule string `json:"rule"`
	Text string `json:"text"`
}

// Signal is one piece of evidence, or a near miss. Confidence is the sum of
// the weights that fired, kept between 0 and 1.
type Signal struct {
	Rule, Text string
	// Node is nil for a signal from the address.
	Node   *a11y.Node
	Weight float64
	Fired  bool
	// Why says why the signal did not count.
	Why string
}

// Page reads a page with the built-in rules. The address may be empty.
func Page(url string, tree *a11y.Node) *Result {
	return builtin().page(url, tree)
}

func (rs *ruleSet) page(url string, tree *a11y.Node) *Result {
	p := newPage(rs, tree)
	r := &Result{FormRisk: RiskNone, Reasons: []Reason{}, page: p}

	r.CardFields = p.findCardFields()
	r.CardOnFile = p.findCardOnFile()
	r.NeedsCard = p.hasPart(CardNumber) && r.CardOnFile == "" && p.otherMethod == ""
	r.OtherMethod = p.otherMethod
	p.findTotal()
	p.findContext(url)
	p.readOrderForm()
	for _, i := range p.findBuys() {
		r.Buys = append(r.Buys, p.nodes[i].Node)
	}

	r.Signals = p.signals
	for _, s := range r.Signals {
		if s.Fired {
			r.Confidence += s.Weight
			r.Reasons = append(r.Reasons, Reason{s.Rule, s.Text})
		}
	}
	r.Confidence = math.Round(min(max(r.Confidence, 0), 1)*100) / 100
	r.IsCheckout = r.Confidence >= Threshold

	if r.IsCheckout || len(r.Buys) > 0 {
		if r.Items = p.draftItems(); len(r.Items) == 0 && len(r.Buys) > 0 {
			r.Items = p.headlineItem()
		}
		r.Recurring = p.findRecurring()
	}
	if blocker, reason := p.findBlocker(r.IsCheckout); blocker != "" {
		r.Blocker, r.Reasons = blocker, append(r.Reasons, reason)
	}
	switch {
	case r.IsCheckout:
		r.FormRisk = RiskPayment
	case p.password != none:
		r.FormRisk = RiskPassword
		r.Reasons = append(r.Reasons, Reason{"field.password", clip(p.nodes[p.password].Name)})
	}
	r.AmountText, r.Total = r.TotalFor(nil)
	return r
}

// note records evidence. It counts unless why says otherwise or its cue has
// counted already.
func (p *page) note(r *rule, i int, text, why string) {
	if why == "" && p.counted.has(r.cue) {
		why = "this kind of signal has counted already"
	}
	s := Signal{Rule: r.id, Text: clip(text), Weight: r.weight, Fired: why == "", Why: why}
	if i != none {
		s.Node = p.nodes[i].Node
	}
	if s.Fired {
		p.counted |= r.cue
	}
	p.signals = append(p.signals, s)
}

// noteExcluded records the rules of the cues that an exclusion stopped.
func (p *page) noteExcluded(m match, cues cue, i int, text string) {
	for _, h := range m.hits {
		if h.excludedBy != "" && cues.has(h.rule.cue) {
			p.note(h.rule, i, text, `excluded by "`+h.excludedBy+`"`)
		}
	}
}
