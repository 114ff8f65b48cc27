package broker

import (
	"slices"
	"time"

	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

// grant lets through the requests of one approved action. A checkout may
// tokenise, order and authenticate for one click, so it covers any number of
// endpoints, and each of them once. It is used under the guard's lock.
type grant struct {
	// orders is false for a yes that was not about money.
	orders bool
	// others are the tabs that were open beside the approved one.
	others []*chrome.Tab
	// begun is set once the approval is consumed. Until then, while the card is
	// being typed, an order waits in early.
	begun bool
	early []*held
	used  map[string]bool
	// lastSent is when a request that may be the order last went out.
	lastSent time.Time
}

func (gr *grant) covers(h *held) bool {
	if gr == nil || slices.Contains(gr.others, h.page.tab) {
		return false
	}
	return gr.orders || h.class != detect.Order && h.class != detect.Card
}

func (gr *grant) apply(h *held) {
	switch {
	case h.class == detect.Order && !gr.begun:
		h.request.Hold()
		gr.early = append(gr.early, h)
	case !gr.begun || gr.spend(h):
		h.request.Allow()
	default:
		h.request.Fail()
	}
}

// spend reports whether h may go out, which a repeat may not.
func (gr *grant) spend(h *held) bool {
	if h.class != detect.Order && h.class != detect.Card && h.class != detect.Write {
		return true
	}
	endpoint := h.endpoint()
	if gr.used[endpoint] && (h.request == nil || !h.request.Redirected) {
		return false
	}
	gr.used[endpoint], gr.lastSent = true, time.Now()
	return true
}

// prepareGrant starts a grant for an action in tab.
func (g *guard) prepareGrant(orders bool, tab *chrome.Tab, open []*chrome.Tab) {
	g.mu.Lock()
	defer g.mu.Unlock()
	others := slices.DeleteFunc(open, func(t *chrome.Tab) bool { return t == tab || t == tab.Opener() })
	g.grant = &grant{orders: orders, others: others, used: make(map[string]bool)}
}

func (g *guard) hasEarlyOrder() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.grant.early) > 0
}

// beginGrant marks the approval consumed. It returns the order that the page
// has already sent by itself, as some do once the card is complete.
func (g *guard) beginGrant() []*held {
	g.mu.Lock()
	defer g.mu.Unlock()
	early := g.grant.early
	g.grant.begun, g.grant.early = true, nil
	return early
}

// renewGrant covers the click that confirms a review page, which may use the
// same endpoint as the card step did.
func (g *guard) renewGrant() {
	g.mu.Lock()
	defer g.mu.Unlock()
	clear(g.grant.used)
	g.grant.lastSent = time.Time{}
}

// spend charges a held request to the grant, and reports whether it may go.
func (g *guard) spend(h *held) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.grant.spend(h)
}

func (g *guard) lastSent() time.Time {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.grant.lastSent
}

func (g *guard) predatesGrant(tab *chrome.Tab) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Contains(g.grant.others, tab)
}

// A purchase may stall at a 3-D Secure step. If the agent then hands over
// without giving any input, the yes covers what the human's step sends, and
// still no endpoint twice.

func (g *guard) suspendGrant() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.suspended = g.grant
}

func (g *guard) resumeGrant() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.grant, g.suspended = g.suspended, nil
}

func (g *guard) endResumedGrant() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.asking {
		g.grant = nil
	}
}
