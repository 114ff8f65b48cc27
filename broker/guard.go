package broker

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"browserbroker/a11y"
	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

// maxHeld bounds the requests held at once. Past it they are failed.
const maxHeld = 32

// guard decides, for each request and WebSocket of a window, whether it goes
// out now, waits for a human, or is failed. It is called from the browser's
// events, so it never waits for the session.
type guard struct {
	config *Config
	masker *a11y.Masker
	// wake tells the session that something is held.
	wake chan<- struct{}

	mu        sync.Mutex
	pages     map[*chrome.Tab]knownPage
	payLinks  map[string]bool
	suspicion *suspicion
	// goingBack is set while history is walked, which must not repeat a POST.
	goingBack, reposted bool
	asking              bool
	grant               *grant
	// suspended is the grant of a purchase that has not said how it ended.
	suspended *grant
	held      []*held
}

func newGuard(config *Config, masker *a11y.Masker, wake chan<- struct{}) *guard {
	return &guard{config: config, masker: masker, wake: wake, pages: make(map[*chrome.Tab]knownPage), payLinks: make(map[string]bool)}
}

// pageID is one document of one tab.
type pageID struct {
	tab      *chrome.Tab
	document int
}

func pageIn(tab *chrome.Tab) pageID {
	if tab == nil {
		return pageID{}
	}
	return pageID{tab, tab.Documents()}
}

// knownPage is what the last look at a tab showed.
type knownPage struct {
	pageID
	checkout bool
	// password is set while a password that needs a human's yes is in a field.
	password bool
}

// suspicion follows an input that was neither known to buy nor known to be
// harmless. At first it covers every request, since the input may lead through
// other pages. After a harmless input it covers only the page that got it,
// whose timers may still fire.
type suspicion struct {
	page   pageID
	url    string
	latest bool
	// whileShown spares what the page sends as it is left.
	whileShown bool
}

func (s *suspicion) covers(r *chrome.Request, from pageID) bool {
	if s == nil {
		return false
	}
	if s.whileShown {
		return from == s.page && r.Type != "Ping" && !r.TopLevel
	}
	if s.latest || r.Header.Get("Referer") == s.url {
		return true
	}
	if r.Tab == nil {
		return pageIn(s.page.tab) == s.page // a worker, while that page lives
	}
	// A navigation without a referrer is the agent's own.
	return from == s.page && (!r.TopLevel || r.Method != http.MethodGet || r.Header.Get("Referer") != "")
}

// observe records what a look at a tab showed.
func (g *guard) observe(seen *sight) {
	known := knownPage{pageID: seen.page, checkout: seen.IsCheckout}
	if g.config.Passwords == PasswordsAsk {
		for n := range seen.Tree.All() {
			known.password = known.password || n.Password && n.Value != ""
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pages[seen.page.tab] = known
	for _, n := range seen.Buys {
		if link := withoutFragment(n.URL); strings.HasPrefix(link, "http") && link != withoutFragment(seen.Tree.URL) && len(g.payLinks) < 1000 {
			g.payLinks[link] = true
		}
	}
}

func withoutFragment(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}

// expect tells the guard of the input that is about to be given.
func (g *guard) expect(a *action, tab *chrome.Tab) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.goingBack, g.reposted = a.goesBack, false
	if a.run != nil {
		g.suspended = nil
	}
	if a.password {
		g.pages[tab] = knownPage{pageID: pageIn(tab), checkout: g.pages[tab].checkout, password: true}
	}
	switch s := g.suspicion; {
	case a.effect != detect.Harmless:
		g.suspicion = &suspicion{page: pageIn(tab), url: withoutFragment(tab.URL()), latest: true}
	case a.goesBack && (s == nil || s.page != pageIn(tab)) && g.onCheckout(pageIn(tab)):
		// The page may stay, and hear of it. If it goes, its farewell is not in doubt.
		g.suspicion = &suspicion{page: pageIn(tab), whileShown: true}
	case s == nil:
	case !s.latest && (pageIn(s.page.tab) != s.page || s.page.tab.Closed()):
		g.suspicion = nil
	default:
		s.latest = false
	}
}

// cameBack ends a walk through history, and reports whether it met a POST.
func (g *guard) cameBack() (reposted bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.goingBack = false
	return g.reposted
}

func (g *guard) intercept(r *chrome.Request) {
	if g.config.unguarded {
		r.Allow()
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	from := pageIn(r.Tab)
	h := &held{request: r, page: from}
	suspect := g.suspicion.covers(r, from)
	h.class, h.reason = detect.Classify(describeRequest(r, suspect))
	if g.payLinks[r.URL] {
		h.class, h.reason = detect.Order, detect.Reason{Rule: "request.pay-link", Text: "it is the address of a link that buys"}
	}
	known := g.pages[r.Tab]
	h.password = h.class != detect.Order && h.class != detect.Card && known.password && known.pageID == from &&
		(h.class != detect.Fetch && h.class != detect.Telemetry || g.masker.HasPassword(afterHost(r.URL)+string(r.Body)))
	risky := h.class == detect.Order || h.class == detect.Card || h.password || h.class == detect.Write && suspect

	g.grant.notice(h)
	switch {
	case g.grant.covers(h):
		g.grant.apply(h)
	case g.goingBack && r.TopLevel && r.Method != http.MethodGet:
		g.reposted = true
		r.Fail()
	case risky:
		g.hold(h)
	case !g.config.Strict || h.class == detect.Fetch:
		r.Allow()
	case g.onCheckout(from):
		h.reason = strictReason
		g.hold(h)
	case r.Tab != nil && known.pageID != from && !g.asking:
		h.reason, h.ifCheckout = strictReason, true // nobody has looked at this page yet
		g.hold(h)
	default:
		r.Allow()
	}
}

var strictReason = detect.Reason{Rule: "request.strict", Text: "it changes state on a payment page"}

func afterHost(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	_, rest, _ = strings.Cut(rest, "/")
	return rest
}

// onCheckout takes a worker to be on a checkout when any tab is.
func (g *guard) onCheckout(from pageID) bool {
	for tab, known := range g.pages {
		if known.checkout && (known.pageID == from || from.tab == nil && known.pageID == pageIn(tab) && !tab.Closed()) {
			return true
		}
	}
	return false
}

func describeRequest(r *chrome.Request, suspect bool) detect.Request {
	return detect.Request{
		Method: r.Method, URL: r.URL, ContentType: r.Header.Get("Content-Type"), Body: r.Body, Opaque: r.Opaque,
		Navigation: r.Type == "Document", Suspect: suspect,
		Asset: isAsset(r.Type),
	}
}

func isAsset(resourceType string) bool {
	return slices.Contains([]string{"Image", "Script", "Stylesheet", "Font", "Media", "TextTrack", "Manifest", "Prefetch"}, resourceType)
}

// admitSocket holds a WebSocket that opens under suspicion: once it is open,
// nothing that it carries can be seen.
func (g *guard) admitSocket(ctx context.Context, address string) bool {
	g.mu.Lock()
	if g.grant != nil {
		g.grant.stirred = true
		g.mu.Unlock()
		return true
	}
	s := g.suspicion
	if g.config.unguarded || s == nil || !s.latest && pageIn(s.page.tab) != s.page {
		g.mu.Unlock()
		return true
	}
	h := &held{
		socket: address, admitted: make(chan bool, 1), page: s.page, class: detect.Write,
		reason: detect.Reason{Rule: "request.socket", Text: "what a WebSocket carries cannot be seen"},
	}
	g.hold(h)
	g.mu.Unlock()
	select {
	case admitted := <-h.admitted:
		return admitted
	case <-ctx.Done():
		return false
	}
}

// hold keeps h for the session. While a question is open, nothing joins it:
// a yes releases only what was held when the human was asked.
func (g *guard) hold(h *held) {
	if g.asking || len(g.held) >= maxHeld {
		h.fail()
		return
	}
	g.held = append(g.held, h)
	if h.request != nil {
		h.request.Hold()
	} else {
		h.page.tab.StopWaiting()
	}
	select {
	case g.wake <- struct{}{}:
	default:
	}
}

// take returns what has been held since the last call.
func (g *guard) take() []*held {
	g.mu.Lock()
	defer g.mu.Unlock()
	held := g.held
	g.held = nil
	return held
}

func (g *guard) holds() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.held) > 0
}

// setAsking marks the opening and the end of a question. Either ends a grant.
func (g *guard) setAsking(asking bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.grant != nil {
		failAll(g.grant.early)
		if g.suspicion != nil {
			g.suspicion.latest = false // the pages after an order are not in doubt
		}
	}
	failAll(g.held)
	g.asking, g.grant, g.held = asking, nil, nil
}
