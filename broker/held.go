package broker

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"browserbroker/a11y"
	"browserbroker/approval"
	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

// held is a request, or else a WebSocket, that waits for a decision.
type held struct {
	request  *chrome.Request
	socket   string
	admitted chan bool

	page   pageID
	class  detect.Class
	reason detect.Reason
	// password is set when it is held for a password and not for money.
	password bool
	// ifCheckout is set when it needs a yes only if its page proves to be a checkout.
	ifCheckout bool
	decided    bool
}

func (h *held) words() string {
	if h.request == nil {
		return "a WebSocket to " + h.socket
	}
	return h.request.Method + " " + h.request.URL
}

func (h *held) endpoint() string {
	if h.request == nil {
		return h.words()
	}
	return detect.Endpoint(describeRequest(h.request, false))
}

// sender is the origin that the request comes from. One that the agent began
// has none, and counts as from where it goes.
func (h *held) sender() string {
	if h.request == nil {
		return ""
	}
	header := h.request.Header
	return cmp.Or(originOf(header.Get("Referer")), originOf(header.Get("Origin")), originOf(h.request.URL))
}

func (h *held) fail() {
	if h.decided {
		return
	}
	if h.decided = true; h.request == nil {
		h.admitted <- false
	} else {
		h.request.Fail()
	}
}

func (h *held) release(ctx context.Context) error {
	if h.decided = true; h.request == nil {
		h.admitted <- true
		return nil
	}
	return h.request.Release(ctx)
}

func failAll(batch []*held) {
	for _, h := range batch {
		h.fail()
	}
}

// release sends an approved batch, less its repeats and any second order.
func (s *Session) release(ctx context.Context, batch []*held) error {
	var sent, ordered bool
	var failure error
	for _, h := range batch {
		if ordered && h.class == detect.Order || !s.guard.spend(h) {
			h.fail()
			continue
		}
		err := h.release(ctx)
		sent, ordered, failure = sent || err == nil, ordered || err == nil && h.class == detect.Order, cmp.Or(err, failure)
	}
	if sent {
		return nil
	}
	return failure
}

// watchGuard turns what is held between calls into an ask.
func (s *Session) watchGuard() {
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.wake:
		}
		if s.takeTurn(s.life) != nil {
			return
		}
		ctx, cancel := context.WithTimeout(s.life, callLimit)
		s.reviewForNextReply(ctx)
		cancel()
		s.endTurn()
	}
}

// reviewForNextReply is review, for what no action is waiting on.
func (s *Session) reviewForNextReply(ctx context.Context) {
	data, err := s.review(ctx, nil)
	if err != nil {
		s.notes = append(s.notes, "A request that may buy was stopped and not sent: "+s.clean(asError(err).Message))
	} else if data != nil && data.Approval == nil {
		s.refused = data.Reasons
	}
}

// review asks about whatever is held, and returns nil if nothing is. cause is
// the input that has just run, if any.
func (s *Session) review(ctx context.Context, cause *intent) (*Data, error) {
	if s.window == nil {
		return nil, nil
	}
	batch := s.guard.take()
	if len(batch) == 0 {
		return nil, nil
	}
	gravest := slices.MinFunc(batch, func(a, b *held) int { return cmp.Compare(a.rank(), b.rank()) })
	fresh := s.lookForEvidence(ctx, gravest)
	if gravest.ifCheckout && fresh != nil && !fresh.IsCheckout {
		s.window.Watch()
		for _, h := range batch {
			_ = h.release(ctx) // one that the page gave up needs nothing
		}
		s.window.current.Settle(ctx, actionPatience)
		return s.review(ctx, nil)
	}
	if cause != nil && fresh != nil && fresh.NeedsCard && !gravest.password {
		// What is held has no card in it. Ask for the input, to be given again with one.
		if again, err := cause.again(ctx); err == nil && again.terms.change(cause.terms) == "" {
			failAll(batch)
			again.action.reason = gravest.reason
			return s.ask(ctx, again, nil)
		}
	}
	return s.ask(ctx, s.requestIntent(batch, gravest, fresh), nil)
}

func (h *held) rank() int {
	switch {
	case h.ifCheckout:
		return 11
	case h.password:
		return 10
	}
	return int(h.class)
}

// lookForEvidence reads the page that h came from, or returns nil.
func (s *Session) lookForEvidence(ctx context.Context, h *held) *sight {
	tab := h.page.tab
	if tab == nil || tab.Closed() || originOf(tab.URL()) == "" {
		tab = s.window.current
	}
	if s.stalled() || h.request != nil && h.request.Type == "XHR" && tab.Stalled(ctx) {
		s.stalledBy = h
		return nil
	}
	seen, err := s.lookAt(ctx, tab, 0)
	if err != nil {
		return nil
	}
	return seen
}

func (s *Session) stalled() bool { return s.stalledBy != nil && !s.stalledBy.decided }

// requestIntent states a batch as a purchase. The evidence is the page as it is
// now or, if that has lost its total or moved on, as it was before the last
// input. A page that did not send the request is no evidence for it.
func (s *Session) requestIntent(batch []*held, gravest *held, fresh *sight) *intent {
	var binding []string
	for _, h := range batch {
		if binding = append(binding, h.words()); h.request != nil {
			binding = append(binding, string(h.request.Body))
		}
	}
	a := &action{words: gravest.words(), effect: detect.Buys, reason: gravest.reason, run: func(ctx context.Context) error { return s.release(ctx, batch) }}
	i := &intent{kind: approval.KindPurchase, action: a, held: batch, terms: terms{origin: gravest.sender()}}
	if gravest.password {
		i.kind = approval.KindFormSubmit
	}
	var control *a11y.Node
	if s.lastInput != nil {
		control = s.lastInput.node
	}
	for _, seen := range []*sight{fresh, s.beforeInput} {
		if seen == nil || !seen.sent(gravest) || a.seen != nil && i.terms.total != nil {
			continue
		}
		if t := termsOf(seen, seen.same(control)); a.seen == nil || t.total != nil {
			a.seen, i.terms, i.control = seen, t, seen.same(control)
		}
	}
	i.terms.binding, i.terms.needsCard = digest(binding...), false
	if r := gravest.request; r != nil && r.TopLevel && r.Header.Get("Referer") == "" && i.terms.total != nil {
		i.warnings = append(i.warnings, approval.Reason{
			Code:    "address_from_agent",
			Message: "The agent gave this address itself. The total is from the page it was on, and may not be what the address charges.",
		})
	}
	i.again = func(ctx context.Context) (*intent, error) {
		if s.window == nil || s.window.Crashed() {
			return nil, chrome.ErrCrashed
		}
		now := s.lookForEvidence(ctx, gravest)
		if now == nil && fresh != nil {
			return nil, errors.New("the page can no longer be read")
		}
		// The request cannot change, so only a page that contradicts it counts.
		updated := *i
		if now != nil && fresh != nil && now.origin != fresh.origin {
			updated.terms.origin = now.origin
		} else if now != nil && a.seen != nil && now.page == a.seen.page {
			if text, total := now.TotalFor(now.same(control)); total != nil {
				updated.terms.totalText, updated.terms.total = text, total
			}
		}
		return &updated, nil
	}
	return i
}

// sent reports whether h can have come from this page or one of its frames.
func (seen *sight) sent(h *held) bool {
	if seen.origin == "" {
		return false
	}
	if h.request == nil || h.sender() == seen.origin || h.page == seen.page && !h.request.TopLevel && h.request.Header.Get("Referer") == "" {
		return true
	}
	for n := range seen.Tree.All() {
		if n.Role == a11y.RoleFrame && originOf(n.URL) == h.sender() {
			return true
		}
	}
	return false
}

// same returns this sight's node for one of another sight, or nil.
func (seen *sight) same(n *a11y.Node) *a11y.Node {
	if n == nil {
		return nil
	}
	return seen.Tree.Find(n.Ref)
}
