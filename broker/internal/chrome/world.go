package chrome

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// ownScript is all that our world keeps of a document. It tells when things
// happen there, and never what.
//
// The timers of all worlds take their ids from one counter, so a gap in the ids
// is a timer that the page has set.
const ownScript = `const own = {
	lastTimer: NaN, changed: false, wake: null,
	observer: new MutationObserver(() => { own.changed = true; own.observer.disconnect(); own.wake?.() }),
	later(then, ms) { own.lastTimer++; return setTimeout(then, ms) },
	count: () => document.getElementsByTagName('*').length,
	mark() {
		clearTimeout(own.lastTimer = setTimeout(Object))
		own.changed = false
		own.observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true})
		return own.count()
	},
	stir() {
		const id = own.later(Object)
		clearTimeout(id)
		return {timers: id > own.lastTimer, elements: own.count()}
	},
	nextTask: () => new Promise(done => own.later(() => done(own.stir()))),
	nextPaint: () => new Promise(done => { requestAnimationFrame(() => requestAnimationFrame(() => done())); own.later(done, 200) }),
	nextChange: () => new Promise(done => { own.wake?.(); own.wake = done; if (own.changed) done() }),
}`

// Promises for [place.pass].
const (
	nextTask   = `own.nextTask()`
	nextPaint  = `own.nextPaint()`
	nextChange = `own.nextChange()`
)

// stir is what a page has done since it was last read.
type stir struct {
	Timers bool `json:"timers"`
	// Elements is how many it has now.
	Elements int `json:"elements"`
}

// world returns the document's context for our own few scripts, which the
// page can neither see nor alter.
func (p *place) world(ctx context.Context) (runtime.ExecutionContextID, error) {
	if p.document == nil {
		return 0, ErrGone
	}
	mu := &p.browser().mu
	mu.Lock()
	world, creating := p.document.world, p.document.creating
	p.document.creating = nil
	mu.Unlock()
	if world != 0 {
		return world, nil
	}
	if creating == nil {
		creating = new(p.createWorld())
	}
	created, err := creating.wait(ctx)
	if err != nil {
		return 0, err
	}
	send(p.session, runtime.Evaluate, runtime.EvaluateParams{Expression: ownScript, ContextID: created.ExecutionContextID, Silent: new(true)})
	mu.Lock()
	defer mu.Unlock()
	p.document.world = created.ExecutionContextID
	return created.ExecutionContextID, nil
}

func (p *place) createWorld() future[page.CreateIsolatedWorldResult] {
	return start(p.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: p.frame.id, WorldName: "browserbroker"})
}

type evaluated[T any] struct {
	Result struct {
		Value T `json:"value"`
	} `json:"result"`
}

// evaluate starts an expression in the place's world. It may be a promise.
func evaluate[T any](ctx context.Context, p *place, expression string) future[evaluated[T]] {
	world, err := p.world(ctx)
	if err != nil {
		return future[evaluated[T]]{method: runtime.CommandEvaluate, err: err}
	}
	return start(p.session, cdp.Command[runtime.EvaluateParams, evaluated[T]]{Method: runtime.CommandEvaluate}, runtime.EvaluateParams{
		Expression: expression, ContextID: world, AwaitPromise: new(true), ReturnByValue: new(true), Silent: new(true),
	})
}

func (p *place) scriptless() bool { return p.frame.tab.context.options.NoScripts }

// pass waits for a promise in the frame, and so for all that was queued before it.
func (p *place) pass(ctx context.Context, promise string) error {
	if p.scriptless() {
		return nil
	}
	_, err := evaluate[stir](ctx, p, promise).wait(ctx)
	return err
}
