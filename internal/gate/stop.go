package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/oneline"
)

// ErrStopped says that a human has stopped everything. It comes along with
// [ErrState] or [ErrBadAuthorization].
var ErrStopped = errors.New("stopped")

// kindResume keeps a signed resume from fitting any purchase.
const kindResume approval.Kind = "resume"

func stopped(ctx context.Context, from ledger.Reader) (bool, error) {
	_, err := from.Stop(ctx)
	if errors.Is(err, ledger.ErrNotFound) {
		return false, nil
	}
	return true, err
}

// Stopped reports, with one read, whether the stop switch is on. With an error
// it reports true.
func (s *Spender) Stopped(ctx context.Context) (bool, error) {
	return stopped(ctx, s.gate.ledger.Reader)
}

// Stopped is as [Spender.Stopped].
func (d *Desk) Stopped(ctx context.Context) (bool, error) { return stopped(ctx, d.gate.ledger.Reader) }

// StopReason is what an agent is told while the stop switch is on.
func (s *Spender) StopReason() approval.Reason {
	return approval.Reason{Code: "stopped", Message: fmt.Sprintf(
		"A human has stopped everything, so this was not done. Do not retry; the user can lift the stop with `%s`.", s.Command("resume"))}
}

func (s *Spender) stopObjections(ctx context.Context, c change) ([]approval.Reason, error) {
	if on, err := stopped(ctx, c.Reader); !on || err != nil {
		return nil, err
	}
	return []approval.Reason{s.StopReason()}, nil
}

// requireRunning refuses with kind and ErrStopped while the stop switch is on.
func (c change) requireRunning(ctx context.Context, kind error) error {
	if on, err := stopped(ctx, c.Reader); !on || err != nil {
		return err
	}
	return refusal{fmt.Errorf("%w: everything is %w until a human runs `%s`", kind, ErrStopped, c.gate.command("resume"))}
}

// Stop voids every pending and approved ask, and has every process refuse to ask
// or spend until a resume. What is already processing cannot be called back.
// It needs no signature, as it only takes authority away. Stopping again
// outdates any resume that was signed before.
func (d *Desk) Stop(ctx context.Context, by string) error {
	by = oneline.Clean(by, maxLabel)
	err := d.gate.write(ctx, func(c change) error {
		if err := c.SetStop(ctx, ledger.Stop{ID: randomHex(16), By: by, At: c.now}); err != nil {
			return err
		}
		if err := c.journal(ctx, Entry{Event: "stopped", Detail: "Stopped by " + by + "."}); err != nil {
			return err
		}
		unused, err := c.Unused(ctx)
		if err != nil {
			return err
		}
		for _, rec := range unused {
			if err := c.end(ctx, &rec, approval.Voided, "Everything was stopped by "+by+"."); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("stop: %w", err)
	}
	return nil
}

// Resume lifts the stop in a home that has no approver to sign for it. Voided asks
// stay voided.
func (d *Desk) Resume(ctx context.Context, by string) error {
	return d.gate.write(ctx, func(c change) error {
		if on, err := stopped(ctx, c.Reader); !on || err != nil {
			return err
		}
		approvers, err := c.Approvers(ctx)
		if err != nil {
			return err
		}
		if len(approvers) > 0 {
			return ErrConsent
		}
		return c.resume(ctx, by, nil)
	})
}

// ResumeQuestion returns what an approver signs, with [approval.Approve], to lift
// the stop in force. Its Detail says who stopped, and its CreatedAt when. If
// nothing is stopped, the error is [ErrState].
func (d *Desk) ResumeQuestion(ctx context.Context) (approval.Question, error) {
	return resumeQuestion(ctx, d.gate.ledger.Reader)
}

func resumeQuestion(ctx context.Context, from ledger.Reader) (approval.Question, error) {
	stop, err := from.Stop(ctx)
	if errors.Is(err, ledger.ErrNotFound) {
		err = fmt.Errorf("%w: nothing is stopped", ErrState)
	}
	return approval.Question{Nonce: stop.ID, Approval: approval.Approval{
		ID: string(kindResume), Kind: kindResume, CreatedAt: stop.At, ExpiresAt: stop.At, Detail: "Stopped by " + stop.By + ".",
	}}, err
}

// ResumeSigned lifts the stop that a signed yes to [Desk.ResumeQuestion] names.
// A refusal is journalled.
func (d *Desk) ResumeSigned(ctx context.Context, answer approval.Answer) error {
	return d.gate.write(ctx, func(c change) error {
		question, err := resumeQuestion(ctx, c.Reader)
		if err != nil {
			return err
		}
		fault := c.verifyNew(ctx, question, answer)
		if fault == nil && answer.Decision != approval.Approve {
			fault = fmt.Errorf("%w: it is not a yes", approval.ErrBadAnswer)
		}
		if fault != nil {
			return cmp.Or(c.journal(ctx, Entry{Event: "resume_refused", Detail: fault.Error()}), error(refusal{fault}))
		}
		return c.resume(ctx, answer.Approver, &answer)
	})
}

func (c change) resume(ctx context.Context, by string, answer *approval.Answer) error {
	if err := c.ClearStop(ctx); err != nil {
		return err
	}
	return c.journal(ctx, Entry{Event: "resumed", Detail: "Resumed by " + oneline.Clean(by, maxLabel) + ".", Answer: answer})
}
