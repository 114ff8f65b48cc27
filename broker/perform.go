package broker

import (
	"context"
	"errors"
	"time"

	"browserbroker/a11y"
	"browserbroker/approval"
	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
	"browserbroker/gate"
)

// actionPatience is how long an action waits for the requests that it caused.
const actionPatience = 2 * time.Second

// step is one input of an operation. Exactly one of its fields is set.
type step struct {
	// onPage plans input against a fresh look at the page. It sends none, and
	// is called again after a yes.
	onPage func(context.Context, *Session, *sight) (*action, error)
	// onBrowser plans what needs no page, and must work when the page is stuck.
	onBrowser func(context.Context, *Session) (*action, error)
}

// action is input that is ready to be given.
type action struct {
	// words say what it is, for a human: click on button "Pay now".
	words string
	// node is the element that gets it, if there is one.
	node   *a11y.Node
	effect detect.Effect
	reason detect.Reason
	run    func(context.Context) error
}

// judged returns the action of giving input to node.
func judged(seen *sight, verb string, node *a11y.Node, input detect.Input, run func(context.Context) error) *action {
	a := &action{words: verb + " the page", node: node, run: run}
	if node != nil {
		a.words = verb + " " + node.Label()
	}
	a.effect, a.reason = seen.Judge(node, input)
	return a
}

// orWorse gives a the effect of b, if that is the graver one.
func (a *action) orWorse(b *action) *action {
	if b.effect < a.effect {
		a.node, a.effect, a.reason = b.node, b.effect, b.reason
	}
	return a
}

// perform is the one path of every action. It stops at the first step that may not run.
func (s *Session) perform(ctx context.Context, steps []step) (*Data, error) {
	for _, step := range steps {
		if s.pending != nil {
			return s.stillPending(ctx)
		}
		s.undrafted = nil
		a, seen, err := s.plan(ctx, step)
		if err != nil {
			return nil, err
		}
		if a.effect == detect.Buys {
			return s.ask(ctx, &intent{step: step, action: a, seen: seen}, nil)
		}
		if err := s.run(ctx, a, actionPatience); err != nil {
			return nil, err
		}
	}
	return s.show(ctx, allow())
}

// plan returns a step's action, and the sight that it was planned on, if any.
func (s *Session) plan(ctx context.Context, step step) (*action, *sight, error) {
	if step.onBrowser != nil {
		a, err := step.onBrowser(ctx, s)
		return a, nil, err
	}
	seen, err := s.look(ctx)
	if err != nil {
		return nil, nil, err
	}
	a, err := step.onPage(ctx, s, seen)
	return a, seen, err
}

// run gives the input and waits for its effects.
func (s *Session) run(ctx context.Context, a *action, patience time.Duration) error {
	w := s.window
	w.Watch()
	if err := a.run(ctx); err != nil && !errors.Is(err, chrome.ErrDialog) {
		return err
	}
	if !w.current.Settle(ctx, patience) {
		s.notes = append(s.notes, "The page is still loading.")
	}
	return nil
}

// deny journals a refusal of the broker's own.
func (s *Session) deny(ctx context.Context, origin string, reasons ...approval.Reason) (*Data, error) {
	for i := range reasons {
		reasons[i].Message = s.clean(reasons[i].Message)
	}
	if err := s.spender.Refuse(ctx, merchantOf(origin), reasons); err != nil {
		return nil, err
	}
	return &Data{Verdict: gate.Deny, Reasons: reasons}, nil
}
