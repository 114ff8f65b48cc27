package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/trust"
)

// grace is how long past its ask's expiry a yes may still be used, so that one
// given in the last second is not lost.
const grace = time.Minute

var stateEvents = map[approval.State]string{
	approval.Approved:   "payment_approval_approved",
	approval.Denied:     "payment_approval_denied",
	approval.Expired:    "payment_approval_expired",
	approval.Cancelled:  "payment_approval_cancelled",
	approval.Voided:     "payment_approval_voided",
	approval.Processing: "payment_approval_processing",
	approval.Succeeded:  "payment_approval_completed",
	approval.Failed:     "payment_approval_failed",
	approval.Unknown:    "payment_approval_unknown",
}

// change is one write transaction, at one instant.
type change struct {
	ledger.Tx
	now  time.Time
	gate *Gate
	// voided collects the approvals whose wallet must hear, after the commit, that
	// their card is void.
	voided *[]string
}

// refusal is an error that still commits, so that the refusal stays journalled.
type refusal struct{ error }

// write runs step in a transaction in which everything overdue has expired,
// and everything abandoned has ended.
func (g *Gate) write(ctx context.Context, step func(change) error) error {
	var refused refusal
	var abandoned, voided []string
	err := g.ledger.Write(ctx, func(tx ledger.Tx) (err error) {
		c := change{Tx: tx, now: g.now(), gate: g, voided: &voided}
		if err := c.expire(ctx); err != nil {
			return err
		}
		if abandoned, err = c.endAbandoned(ctx); err != nil {
			return err
		}
		if err := step(c); !errors.As(err, &refused) {
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	g.removeLocks(abandoned)
	g.cancelAtWallet(ctx, voided)
	return refused.error
}

// catchUp ends what is overdue or abandoned before a read. It takes the write
// lock only when there is something to end.
func (g *Gate) catchUp(ctx context.Context) error {
	overdue, err := g.ledger.Overdue(ctx, g.now(), grace)
	if err != nil {
		return err
	}
	abandoned, err := g.abandoned(ctx, g.ledger.Reader, g.now())
	if err != nil || len(overdue)+len(abandoned) == 0 {
		return err
	}
	return g.write(ctx, func(change) error { return nil })
}

func (c change) expire(ctx context.Context) error {
	overdue, err := c.Overdue(ctx, c.now, grace)
	if err != nil {
		return err
	}
	for _, rec := range overdue {
		why := "Nobody answered in time."
		if rec.State == approval.Approved {
			why = "The approval was not used in time."
		}
		if err := c.end(ctx, &rec, approval.Expired, why); err != nil {
			return err
		}
	}
	return nil
}

// move is the only place where an approval's state changes. Repeating a move
// does nothing, and of the final states only unknown can be left.
func (c change) move(ctx context.Context, rec *ledger.Record, state approval.State, why string) error {
	if rec.State == state {
		return nil
	}
	if rec.State.Final() && (rec.State != approval.Unknown || state != approval.Succeeded && state != approval.Failed) {
		return fmt.Errorf("%w: approval %s has ended as %s", ErrState, rec.ID, rec.State)
	}
	rec.State, rec.Detail = state, why
	if err := c.Update(ctx, *rec, c.now); err != nil {
		return err
	}
	if state == approval.Approved {
		if err := c.release(ctx, rec.Approval); err != nil {
			return err
		}
	}
	if state == approval.Succeeded {
		if err := c.AddSpending(ctx, rec.Purchase.Currency, rec.Purchase.AmountMinor, c.now); err != nil {
			return err
		}
	}
	entry := entryFor(stateEvents[state], rec.Approval, why)
	if state == approval.Approved || state == approval.Denied {
		entry.Answer = rec.Answer
	}
	return c.journal(ctx, entry)
}

// verify checks an answer against the stored question and the enrolled keys.
func (c change) verify(ctx context.Context, q approval.Question, answer approval.Answer) error {
	signer, err := c.approver(ctx, answer.Approver)
	if err != nil {
		return err
	}
	if signer.Scheme == trust.SchemeChannel {
		return trust.VerifyChannel(q, answer, c.gate.channelSecret(signer))
	}
	return trust.Verify(q, answer, signer)
}

func (c change) approver(ctx context.Context, name string) (trust.Approver, error) {
	approvers, err := c.Approvers(ctx)
	if err != nil {
		return trust.Approver{}, err
	}
	i := slices.IndexFunc(approvers, func(a trust.Approver) bool { return a.Name == name })
	if i < 0 {
		return trust.Approver{}, fmt.Errorf("%w: %.64q is not an enrolled approver", approval.ErrBadAnswer, name)
	}
	return approvers[i], nil
}

// requireYes refuses unless rec is approved, no attempt at its merchant has
// become unknown since, and its stored answer or its mandate is a yes to its
// stored purchase. An approval that fails a later test than the first is voided.
func (c change) requireYes(ctx context.Context, rec *ledger.Record) error {
	if err := c.requireRunning(ctx, ErrState); err != nil {
		return err
	}
	if rec.State != approval.Approved {
		return wrongState(rec.Approval, approval.Approved)
	}
	blocked, err := c.unsettled(ctx, rec.Approval)
	if err != nil {
		return err
	}
	if len(blocked) > 0 {
		if err := c.end(ctx, rec, approval.Voided, blocked[0].Message); err != nil {
			return err
		}
		return wrongState(rec.Approval, approval.Approved)
	}
	if rec.Answer == nil && waivable(rec.Approval) {
		return c.requireWaiver(ctx, rec)
	}
	fault := fmt.Errorf("%w: no signed yes is stored", approval.ErrBadAnswer)
	if rec.Answer != nil && rec.Answer.Decision == approval.Approve {
		fault = c.verify(ctx, rec.Question, *rec.Answer)
	}
	if !errors.Is(fault, approval.ErrBadAnswer) {
		return fault
	}
	if err := c.end(ctx, rec, approval.Voided, "The stored answer no longer verifies."); err != nil {
		return err
	}
	return refusal{fault}
}

func wrongState(a approval.Approval, want approval.State) error {
	return refusal{fmt.Errorf("%w: approval %s is %s, not %s", ErrState, a.ID, a.State, want)}
}

func notFound(id string) error { return fmt.Errorf("%w: %.64q", ErrNotFound, id) }
