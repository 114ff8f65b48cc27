package broker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"browserbroker/approval"
	"browserbroker/broker/internal/chrome"
)

const (
	// payLimit bounds all that follows a yes, a wallet's own approval included.
	payLimit = 10 * time.Minute
	// orderPatience is how long the requests of an approved action may take.
	orderPatience = 30 * time.Second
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
	state, why := s.carryOut(ctx, pending, i)
	return s.spender.Finish(record, pending.id, state, s.clean(why))
}

// carryOut gives the approved input, unless the page has ordered without it.
func (s *Session) carryOut(ctx context.Context, pending *ask, i *intent) (approval.State, string) {
	early := s.guard.beginGrant()
	if len(early) > 0 || i.submitted {
		sending := *i.action
		sending.run = func(ctx context.Context) error { return s.release(ctx, early) }
		if err := s.run(ctx, &sending, orderPatience); err != nil && !errors.Is(err, chrome.ErrAbandoned) {
			return approval.Unknown, asError(err).Message
		}
		if i.submitted || slices.ContainsFunc(early, (*held).endsTheForm) || s.tellsOutcome(ctx, i) {
			return s.outcome(ctx, i, pending)
		}
		next, err := s.awaitControl(ctx, pending, i)
		if err != nil || next.submitted {
			return s.outcome(ctx, i, pending)
		}
		i = next
		s.guard.restartClock()
	}
	switch err := s.run(ctx, i.action, orderPatience); {
	case errors.Is(err, chrome.ErrStale), errors.Is(err, chrome.ErrNoFocus), errors.Is(err, chrome.ErrAbandoned):
		if _, sent := s.guard.whileTyping(); len(early) == 0 && !sent {
			return approval.Failed, "nothing was sent: " + err.Error()
		}
	case err != nil:
		return approval.Unknown, asError(err).Message
	case i.kind == approval.KindFormSubmit:
		return approval.Succeeded, "the form was sent"
	}
	return s.outcome(ctx, i, pending)
}

// prepare reads the page again, fills in the card, and returns the intent as
// it must now be carried out.
func (s *Session) prepare(ctx context.Context, pending *ask) (*intent, error) {
	i, err := recheck(ctx, pending.intent, false)
	if err != nil {
		return nil, err
	}
	if refusal := s.profile.checkAccount(i.terms.origin, i.action.seen); refusal != nil {
		return nil, errors.New(refusal.Message)
	}
	tab := s.window.current
	if i.action.seen != nil {
		tab = i.action.seen.page.tab
	}
	others := s.window.Tabs()
	for _, h := range i.held {
		others = slices.DeleteFunc(others, func(t *chrome.Tab) bool { return t == h.page.tab })
	}
	s.guard.prepareGrant(i.kind == approval.KindPurchase, tab, others, s.window.proxy.OpenSockets())
	if !i.terms.needsCard {
		return i, nil
	}
	card, err := s.spender.Card(ctx, pending.id)
	if err != nil {
		return nil, err
	}
	number := card.Number.Reveal()
	pending.lastFour = number[len(number)-4:]
	if i, err = recheck(ctx, pending.intent, false); err != nil { // the wallet may have taken minutes
		return nil, err
	}
	if err := s.fillCard(ctx, i.action.seen, card); err != nil {
		if _, sent := s.guard.whileTyping(); !sent || !s.tellsOutcome(ctx, i) {
			return nil, err
		}
	}
	if s.guard.hasEarlyOrder() {
		return i, nil // a paused navigation may keep the page from being read
	}
	return s.awaitControl(ctx, pending, i)
}

// awaitControl returns the intent once the card is in and its control is
// enabled. If the page submits by itself, it returns the intent as it was before.
func (s *Session) awaitControl(ctx context.Context, pending *ask, before *intent) (*intent, error) {
	for deadline := time.Now().Add(enablePatience); ; time.Sleep(pollInterval) {
		i, err := recheck(ctx, pending.intent, true)
		switch waiting, sent := s.guard.whileTyping(); {
		case waiting && (err == nil || s.guard.hasEarlyOrder() || errors.Is(err, errPageChanged)):
			return before, nil
		case sent && (errors.Is(err, errPageChanged) || s.tellsOutcome(ctx, before)):
			before.submitted = true
			return before, nil
		case err != nil || i.action.node == nil || !i.action.node.Disabled:
			return i, err
		case time.Now().After(deadline):
			return nil, errors.New(i.action.node.Label() + " stayed disabled once the card was in; the form may want something else first")
		}
	}
}

var errPageChanged = errors.New("the page changed")

// recheck returns an intent as it stands now, and fails if its terms have changed.
func recheck(ctx context.Context, approved *intent, cardIsIn bool) (*intent, error) {
	i, err := approved.again(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", errPageChanged, asError(err).Message)
	}
	if cardIsIn {
		i.terms.needsCard, i.terms.method = approved.terms.needsCard, approved.terms.method
	}
	if change := approved.terms.change(i.terms); change != "" {
		return nil, errors.New(change)
	}
	return i, nil
}
