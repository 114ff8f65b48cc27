package broker

import (
	"context"
	"errors"
	"time"

	"browserbroker/a11y"
	"browserbroker/approval"
	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

const (
	// payLimit bounds all that follows a yes.
	payLimit = 90 * time.Second
	// orderPatience is how long the requests of an approved action may take.
	orderPatience = 30 * time.Second
	// outcomePatience is how long a quiet page gets to say how the order ended.
	outcomePatience = 4 * time.Second
	// enablePatience is how long a pay button may stay disabled once the card is in.
	enablePatience = 3 * time.Second
	pollInterval   = 50 * time.Millisecond
)

// pay carries out an approved purchase. Up to Begin nothing has been sent, and
// any doubt voids the approval. After it there is no second attempt. record
// outlives the session, so that what was begun is always written down.
func (s *Session) pay(record context.Context, pending *ask) (approval.Approval, error) {
	ctx, cancel := context.WithTimeout(s.life, payLimit)
	defer cancel()
	i, err := s.prepare(ctx, pending)
	if err != nil {
		return s.spender.Void(record, pending.id, s.clean(asError(err).Message))
	}
	if _, err := s.spender.Begin(record, pending.id); err != nil {
		return s.spender.Void(record, pending.id, "the approval could not be used: "+s.clean(err.Error()))
	}
	state, why := approval.Unknown, ""
	if err := s.run(ctx, i.action, orderPatience); errors.Is(err, chrome.ErrStale) || errors.Is(err, chrome.ErrNoFocus) {
		state, why = approval.Failed, "no input was given: "+err.Error()
	} else if err != nil {
		why = asError(err).Message
	} else {
		state, why = s.outcome(ctx, i.seen.Tree)
	}
	return s.spender.Finish(record, pending.id, state, s.clean(why))
}

// prepare reads the page again, fills in the card, and returns the action as
// it must now be given.
func (s *Session) prepare(ctx context.Context, pending *ask) (*intent, error) {
	i, err := s.replan(ctx, pending, false)
	if err != nil || !pending.terms.needsCard {
		return i, err
	}
	card, err := s.spender.Card(ctx, pending.id)
	if err != nil {
		return nil, err
	}
	if err := s.fillCard(ctx, i.seen, card); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(enablePatience); ; time.Sleep(pollInterval) {
		if i, err = s.replan(ctx, pending, true); err != nil || i.action.node == nil || !i.action.node.Disabled {
			return i, err
		}
		if time.Now().After(deadline) {
			return nil, errors.New(i.action.node.Label() + " stayed disabled once the card was in; the form may want something else first")
		}
	}
}

// replan plans the ask's action anew, and fails if the terms have changed.
func (s *Session) replan(ctx context.Context, pending *ask, cardIsIn bool) (*intent, error) {
	a, seen, err := s.plan(ctx, pending.intent.step)
	if err != nil {
		return nil, errors.New("the page changed: " + asError(err).Message)
	}
	i := &intent{step: pending.intent.step, action: a, seen: seen}
	now := i.terms()
	if cardIsIn {
		now.needsCard, now.cardOnFile = pending.terms.needsCard, pending.terms.cardOnFile
	}
	if change := pending.terms.change(now); change != "" {
		return nil, errors.New(change)
	}
	return i, nil
}

// outcome watches the page for word of how the order ended.
func (s *Session) outcome(ctx context.Context, before *a11y.Node) (approval.State, string) {
	for deadline := time.Now().Add(outcomePatience); time.Now().Before(deadline); time.Sleep(pollInterval) {
		seen, err := s.look(ctx)
		if err != nil {
			return approval.Unknown, "the page could not be read afterwards: " + asError(err).Message
		}
		switch ending, reason := detect.Outcome(before, seen.Tree); ending {
		case detect.Confirmed:
			return approval.Succeeded, "the page says: " + reason.Text
		case detect.Declined:
			return approval.Failed, "the page says: " + reason.Text
		}
	}
	return approval.Unknown, "the page does not say how the order ended"
}
