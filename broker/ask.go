package broker

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"browserbroker/approval"
	"browserbroker/gate"
)

// ask is the session's one open question. While it stands the session can
// read but not act.
type ask struct {
	id      string
	intent  *intent
	terms   terms
	reasons []approval.Reason
	// done is closed when the approval has ended and its action, if any, has run.
	done chan struct{}
}

// ask puts an intent to the gate. Whatever it returns, the page has had no input.
func (s *Session) ask(ctx context.Context, i *intent, declared *declaration) (*Data, error) {
	t := i.terms()
	purchase, refusal := s.draft(t, declared)
	if refusal != nil {
		s.undrafted = i
		return s.deny(ctx, t.origin, *refusal)
	}
	purchase.Action = s.clean(i.action.words)
	evidence, err := json.Marshal(i.seen.Tree)
	if err != nil {
		return nil, err
	}
	why := fmt.Sprintf("Stopped: %s would buy (rule %s). Nothing was sent.", purchase.Action, i.action.reason.Rule)
	decision, err := s.spender.Ask(ctx, gate.Request{
		Kind: approval.KindPurchase, Purchase: purchase, NeedsCard: t.needsCard, Evidence: evidence,
		Reasons: []approval.Reason{{Code: "checkout_detected", Message: why}},
	})
	if err != nil {
		return nil, err
	}
	data := &Data{Verdict: decision.Verdict, Reasons: decision.Reasons, Approval: decision.Approval}
	if decision.Verdict == gate.Deny {
		return data, nil
	}
	pending := &ask{id: decision.Approval.ID, intent: i, terms: t, reasons: decision.Reasons, done: make(chan struct{})}
	s.mu.Lock()
	s.pending, s.undrafted = pending, nil
	s.mu.Unlock()
	s.work.Go(func() { s.await(pending) })
	data.Notes = []string{"A human must answer, outside this conversation, with: " + s.spender.Command("approvals watch") +
		". Call approval_wait: after a yes the broker acts by itself, so do not repeat the action."}
	return data, nil
}

// stillPending is the reply to any action while an ask is open.
func (s *Session) stillPending(ctx context.Context) (*Data, error) {
	a, err := s.spender.Get(ctx, s.pending.id)
	if err != nil {
		return nil, err
	}
	reasons := append([]approval.Reason{{
		Code:    "approval_pending",
		Message: "The session can read but not act until this ask ends. Call approval_wait, or approval_cancel to go on without it.",
	}}, s.pending.reasons...)
	return &Data{Verdict: gate.Ask, Reasons: reasons, Approval: &a}, nil
}

// await follows an ask to its end, and acts on a yes.
func (s *Session) await(pending *ask) {
	a, err := s.spender.Wait(s.life, pending.id)
	s.turn <- struct{}{}
	defer s.endTurn()
	if s.pending != pending {
		return
	}
	// What has begun must be recorded, even if the session is closing.
	record, cancel := context.WithTimeout(context.WithoutCancel(s.life), 2*time.Minute)
	defer cancel()
	if err != nil || s.life.Err() != nil {
		a, err = s.spender.Cancel(record, pending.id)
	} else if a.State == approval.Approved {
		a, err = s.pay(record, pending)
	}
	if err != nil {
		s.broker.config.Log.Error("end approval", "approval", pending.id, "error", s.clean(err.Error()))
		a, _ = s.spender.Get(record, pending.id)
	}
	s.finish(pending, a)
}

// finish frees the session once its ask has ended as a says.
func (s *Session) finish(pending *ask, a approval.Approval) {
	s.mu.Lock()
	s.pending = nil
	s.mu.Unlock()
	s.notes = append(s.notes, fmt.Sprintf("Approval %s has ended: %s.", pending.id, a.State))
	s.broker.config.Log.Info("approval ended", "approval", pending.id, "state", a.State)
	close(pending.done)
}

// doneWith returns what is closed when the session's ask id has ended, or nil
// if that is not the session's open ask.
func (s *Session) doneWith(id string) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pending == nil || s.pending.id != id {
		return nil
	}
	return s.pending.done
}
