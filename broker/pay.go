package broker

import (
	"context"
	"errors"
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
	a := i.action
	if early := s.guard.beginGrant(); len(early) > 0 {
		a.run = func(ctx context.Context) error { return s.release(ctx, early) }
	}
	state, why := approval.Unknown, ""
	switch err := s.run(ctx, a, orderPatience); {
	case errors.Is(err, chrome.ErrStale), errors.Is(err, chrome.ErrNoFocus), errors.Is(err, chrome.ErrAbandoned):
		state, why = approval.Failed, "nothing was sent: "+err.Error()
	case err != nil:
		why = asError(err).Message
	case i.kind == approval.KindFormSubmit:
		state, why = approval.Succeeded, "the form was sent"
	default:
		state, why = s.outcome(ctx, i, pending)
	}
	return s.spender.Finish(record, pending.id, state, s.clean(why))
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
	s.guard.prepareGrant(i.kind == approval.KindPurchase, tab, others)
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
		return nil, err
	}
	for deadline := time.Now().Add(enablePatience); ; time.Sleep(pollInterval) {
		if s.guard.hasEarlyOrder() {
			return i, nil
		}
		if i, err = recheck(ctx, pending.intent, true); err != nil || i.action.node == nil || !i.action.node.Disabled {
			return i, err
		}
		if time.Now().After(deadline) {
			return nil, errors.New(i.action.node.Label() + " stayed disabled once the card was in; the form may want something else first")
		}
	}
}

// recheck returns an intent as it stands now, and fails if its terms have changed.
func recheck(ctx context.Context, approved *intent, cardIsIn bool) (*intent, error) {
	i, err := approved.again(ctx)
	if err != nil {
		return nil, errors.New("the page changed: " + asError(err).Message)
	}
	if cardIsIn {
		i.terms.needsCard, i.terms.cardOnFile = approved.terms.needsCard, approved.terms.cardOnFile
	}
	if change := approved.terms.change(i.terms); change != "" {
		return nil, errors.New(change)
	}
	return i, nil
}
