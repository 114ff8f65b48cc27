package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"browserbroker/approval"
	"browserbroker/gate/internal/ledger"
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
	now time.Time
}

// refusal is an error that still commits, so that the refusal stays journalled.
type refusal struct{ error }

// write runs step in a transaction in which everything overdue has expired.
func (g *Gate) write(ctx context.Context, step func(change) error) error {
	var refused refusal
	err := g.ledger.Write(ctx, func(tx ledger.Tx) error {
		c := change{tx, g.now()}
		if err := c.expire(ctx); err != nil {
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
	return refused.error
}

// catchUp expires what is overdue before a read. It takes the write lock only
// when there is something to expire.
func (g *Gate) catchUp(ctx context.Context) error {
	overdue, err := g.ledger.Overdue(ctx, g.now(), grace)
	if err != nil || len(overdue) == 0 {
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

// move is the only place where an approval's state changes.
func (c change) move(ctx context.Context, rec *ledger.Record, state approval.State, why string) error {
	rec.State, rec.Detail = state, why
	if err := c.Update(ctx, *rec, c.now); err != nil {
		return err
	}
	entry := entryFor(stateEvents[state], rec.Approval, why)
	if state == approval.Approved || state == approval.Denied {
		entry.Answer = rec.Answer
	}
	return c.journal(ctx, entry)
}

// verify checks an answer against the stored question and the enrolled keys.
func (c change) verify(ctx context.Context, q approval.Question, answer approval.Answer) error {
	approvers, err := c.Approvers(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(approvers, func(a approval.Approver) bool { return a.Name == answer.Approver })
	if i < 0 {
		return fmt.Errorf("%w: %.64q is not an enrolled approver", approval.ErrBadAnswer, answer.Approver)
	}
	return q.Verify(answer, approvers[i])
}

// requireYes refuses unless rec is approved and its stored answer is a yes to
// its stored purchase. An approval that fails the second test is voided.
func (c change) requireYes(ctx context.Context, rec *ledger.Record) error {
	if rec.State != approval.Approved {
		return wrongState(rec.Approval, approval.Approved)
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
