package gate

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/trust"
)

// Desk is the human's face of the gate. It sees every agent's approvals.
type Desk struct{ gate *Gate }

var approverName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN ._@+'-]*$`)

// CheckName says why a new approver could not have this name, or returns nil.
func (d *Desk) CheckName(ctx context.Context, name string) error {
	return checkName(ctx, d.gate.ledger.Reader, name)
}

func checkName(ctx context.Context, from ledger.Reader, name string) error {
	if !approverName.MatchString(name) || len([]rune(name)) > 64 {
		return fmt.Errorf("%.80q cannot name an approver; begin with a letter or digit and use up to 64 letters, digits, spaces and . _ @ + ' -", name)
	}
	approvers, err := from.Approvers(ctx)
	for _, enrolled := range approvers {
		if strings.EqualFold(enrolled.Name, name) {
			return fmt.Errorf("approver %s is already enrolled; choose another name", enrolled.Name)
		}
	}
	return err
}

// Enrol lets an approver answer from now on. It never replaces an enrolled key.
func (d *Desk) Enrol(ctx context.Context, approver trust.Approver, by Consent) error {
	approver.Passkeys = nil // Those come by link.
	if approver.Scheme != trust.SchemeEd25519 || len(approver.PublicKey) != ed25519.PublicKeySize {
		return errors.New("an approver needs an Ed25519 public key")
	}
	return d.gate.write(ctx, func(c change) error {
		if err := checkName(ctx, c.Reader, approver.Name); err != nil {
			return err
		}
		if err := c.requireConsent(ctx, ApproverChange{ChangeAdd, approver.Name, approver.PublicKey}, by); err != nil {
			return err
		}
		if err := c.AddApprover(ctx, approver); err != nil {
			return err
		}
		return c.journal(ctx, Entry{Event: "approver_added", Approver: &approver, Detail: consentNote(by.approver)})
	})
}

// Approvers returns everyone enrolled, by name.
func (d *Desk) Approvers(ctx context.Context) ([]trust.Approver, error) {
	return d.gate.ledger.Approvers(ctx)
}

// List returns up to limit approvals in any state, newest first.
func (d *Desk) List(ctx context.Context, limit int) ([]approval.Approval, error) {
	if err := d.gate.catchUp(ctx); err != nil {
		return nil, err
	}
	return approvalsOf(d.gate.ledger.Newest(ctx, limit))
}

// Pending returns the asks that wait for an answer, the most urgent first.
func (d *Desk) Pending(ctx context.Context) ([]approval.Approval, error) {
	if err := d.gate.catchUp(ctx); err != nil {
		return nil, err
	}
	return approvalsOf(d.gate.ledger.Pending(ctx))
}

func approvalsOf(records []ledger.Record, err error) ([]approval.Approval, error) {
	approvals := make([]approval.Approval, len(records))
	for i, rec := range records {
		approvals[i] = rec.Approval
	}
	return approvals, err
}

// Get returns the question with this id, or the only one whose id begins so.
func (d *Desk) Get(ctx context.Context, id string) (approval.Question, error) {
	if err := d.gate.catchUp(ctx); err != nil {
		return approval.Question{}, err
	}
	prefix := strings.ToLower(strings.TrimSpace(id))
	records, err := d.gate.ledger.WithPrefix(ctx, prefix)
	switch {
	case err != nil:
		return approval.Question{}, err
	case prefix == "" || len(records) == 0:
		return approval.Question{}, notFound(id)
	case len(records) > 1:
		return approval.Question{}, fmt.Errorf("%w %q; give more of the id", ErrAmbiguous, prefix)
	}
	return records[0].Question, nil
}

// Evidence returns the masked tree that was kept with an ask, or nil.
func (d *Desk) Evidence(ctx context.Context, id string) ([]byte, error) {
	tree, err := d.gate.ledger.Evidence(ctx, id)
	if errors.Is(err, ledger.ErrNotFound) {
		return nil, nil
	}
	return tree, err
}

// Answer verifies a signed answer and applies it to its pending ask. A refused
// answer is journalled and changes nothing.
func (d *Desk) Answer(ctx context.Context, answer approval.Answer) (approval.Approval, error) {
	var rec ledger.Record
	err := d.gate.write(ctx, func(c change) (err error) {
		if rec, err = c.stored(ctx, answer.ID); err != nil {
			return err
		}
		fault := c.verifyNew(ctx, rec.Question, answer)
		if fault == nil && rec.State != approval.Pending {
			fault = wrongState(rec.Approval, approval.Pending)
		}
		if fault != nil {
			return c.refuseAnswer(ctx, rec.Approval, fault)
		}
		return c.apply(ctx, &rec, answer)
	})
	if err != nil {
		return approval.Approval{}, err
	}
	return rec.Approval, nil
}

// stored returns any agent's approval.
func (c change) stored(ctx context.Context, id string) (ledger.Record, error) {
	rec, err := c.Record(ctx, id)
	if errors.Is(err, ledger.ErrNotFound) {
		err = notFound(id)
	}
	return rec, err
}

// apply acts on an answer that has been verified.
func (c change) apply(ctx context.Context, rec *ledger.Record, answer approval.Answer) error {
	rec.Answer = &answer
	if answer.Decision == approval.Approve {
		return c.move(ctx, rec, approval.Approved, "Approved by "+answer.Approver+".")
	}
	return c.move(ctx, rec, approval.Denied, "Denied by "+answer.Approver+".")
}

func (c change) refuseAnswer(ctx context.Context, a approval.Approval, fault error) error {
	if err := c.journal(ctx, entryFor("payment_approval_answer_refused", a, fault.Error())); err != nil {
		return err
	}
	if errors.As(fault, new(refusal)) {
		return fault
	}
	return refusal{fault}
}
