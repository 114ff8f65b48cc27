package broker

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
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
	// being typed, what may be the order waits in early, and what else changes
	// state is noted in whileTyping.
	begun       bool
	early       []*held
	whileTyping map[string]bool
	used        map[string]bool
	// lastSent is when a request that may be the order last went out.
	lastSent time.Time
	// stirred is set once any tab may have sent anything but files and reports.
	stirred bool
}

func (gr *grant) notice(h *held) {
	if gr == nil || h.class == detect.Telemetry {
		return
	}
	isFile := h.class == detect.Fetch && isAsset(h.request.Type) && staticFile.MatchString(h.request.URL)
	gr.stirred = gr.stirred || !isFile
}

func (gr *grant) covers(h *held) bool {
	if gr == nil || slices.Contains(gr.others, h.page.tab) {
		return false
	}
	return gr.orders || h.class != detect.Order && h.class != detect.Card
}

func (gr *grant) apply(h *held) {
	switch {
	case gr.begun && !gr.spend(h):
		h.request.Fail()
	case !gr.begun && h.mayBeTheOrder():
		h.request.Hold()
		gr.early = append(gr.early, h)
	default:
		if !gr.begun && h.class == detect.Write {
			gr.whileTyping[h.content()] = true
		}
		h.request.Allow()
	}
}

var (
	tokenising = regexp.MustCompile(`(?i)token|vault|lookup|payment.?methods|/(bin|sources)\b`)
	staticFile = regexp.MustCompile(`^[^?]*\.(css|m?js|woff2?|ttf|png|jpe?g|gif|webp|avif|svg|ico)$`)
)

// mayBeTheOrder is for what a page sends while the card is typed. Many check or
// tokenise it then, and a few submit by themselves.
func (h *held) mayBeTheOrder() bool {
	if h.class != detect.Card {
		return h.class == detect.Order || h.class == detect.Write && h.request.TopLevel
	}
	address, _, _ := strings.Cut(h.request.URL, "?")
	named, _ := detect.Classify(detect.Request{Method: http.MethodPost, URL: address})
	return h.request.TopLevel || named != detect.Routine && !tokenising.MatchString("/"+afterHost(address))
}

func (h *held) content() string { return digest(h.endpoint(), string(h.request.Body)) }

// spend reports whether h may go out, which a repeat may not.
func (gr *grant) spend(h *held) bool {
	if h.class != detect.Order && h.class != detect.Card && h.class != detect.Write {
		return true
	}
	endpoint := h.endpoint()
	if gr.used[endpoint] && (h.request == nil || !h.request.Redirected) || h.request != nil && gr.whileTyping[h.content()] {
		return false
	}
	gr.used[endpoint], gr.lastSent, gr.stirred = true, time.Now(), true
	return true
}

// prepareGrant starts a grant for an action in tab. What open sockets carry cannot be seen.
func (g *guard) prepareGrant(orders bool, tab *chrome.Tab, open []*chrome.Tab, sockets int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	others := slices.DeleteFunc(open, func(t *chrome.Tab) bool { return t == tab || t == tab.Opener() })
	g.grant = &grant{orders: orders, others: others, stirred: sockets > 0, used: make(map[string]bool), whileTyping: make(map[string]bool)}
}

// whileTyping reports what the page has tried to send since the card began to go in.
func (g *guard) whileTyping() (waiting, sent bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.grant.early) > 0, len(g.grant.whileTyping) > 0
}

func (g *guard) hasEarlyOrder() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.ContainsFunc(g.grant.early, (*held).endsTheForm)
}

// endsTheForm tells an early request after which no click is needed.
func (h *held) endsTheForm() bool { return h.class == detect.Order || h.request.TopLevel }

// beginGrant marks the approval consumed. It returns what the page has
// already submitted by itself, as some do once the card is complete.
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

// restartClock makes what has been sent so far no evidence of the next input's order.
func (g *guard) restartClock() {
	g.mu.Lock()
	defer g.mu.Unlock()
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

func (g *guard) stirred() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.grant.stirred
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
