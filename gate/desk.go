package gate

import (
	"context"
	"crypto/ed25519"
	"io"

	"browserbroker/approval"
	engine "browserbroker/internal/gate"
	"browserbroker/internal/trust"
)

// Desk is the human's face of the gate. It sees every agent's approvals.
type Desk struct{ engine *engine.Desk }

// Enrol makes the holder of a key the home's first approver, who then signs with
// [approval.Question.Sign]. It fails once the home has one.
func (d *Desk) Enrol(ctx context.Context, name string, key ed25519.PublicKey) error {
	return d.engine.Enrol(ctx, trust.Approver{Name: name, Scheme: trust.SchemeEd25519, PublicKey: key}, engine.Consent{})
}

// Pending returns the asks that wait for an answer, the most urgent first.
func (d *Desk) Pending(ctx context.Context) ([]approval.Approval, error) {
	return d.engine.Pending(ctx)
}

// List returns up to limit approvals in any state, newest first.
func (d *Desk) List(ctx context.Context, limit int) ([]approval.Approval, error) {
	return d.engine.List(ctx, limit)
}

// Get returns the question with this id, or the only one whose id begins so.
func (d *Desk) Get(ctx context.Context, id string) (approval.Question, error) {
	return d.engine.Get(ctx, id)
}

// Screenshot returns the masked JPEG that is kept with an ask, or nil.
func (d *Desk) Screenshot(ctx context.Context, id string) ([]byte, error) {
	return d.engine.Screenshot(ctx, id)
}

// Answer verifies a signed answer and applies it to its pending ask. A refused
// answer is journalled and changes nothing.
func (d *Desk) Answer(ctx context.Context, answer approval.Answer) (approval.Approval, error) {
	return d.engine.Answer(ctx, answer)
}

// Unsettled returns every approval whose outcome is unknown, oldest first. Each
// blocks its merchant until the wallet or [Desk.Resolve] settles it.
func (d *Desk) Unsettled(ctx context.Context) ([]approval.Approval, error) {
	return d.engine.Unsettled(ctx)
}

// Resolve applies a human's signed word on a purchase: [approval.Paid] or
// [approval.NotPaid] settles an unknown one, unless the wallet knows better, and
// [approval.Refunded] records the refund of one that succeeded.
func (d *Desk) Resolve(ctx context.Context, answer approval.Answer) (approval.Approval, error) {
	return d.engine.Resolve(ctx, answer)
}

// Stop voids every pending and approved ask, and has every process refuse to ask
// or spend until [Desk.Resume]. by is the name that the journal gives.
func (d *Desk) Stop(ctx context.Context, by string) error { return d.engine.Stop(ctx, by) }

// Resume lifts the stop if sign returns an approver's yes to the question that it
// is given. If nothing is stopped, the error is [ErrState].
func (d *Desk) Resume(ctx context.Context, sign func(approval.Question) approval.Answer) error {
	question, err := d.engine.ResumeQuestion(ctx)
	if err != nil {
		return err
	}
	return d.engine.ResumeSigned(ctx, sign(question))
}

// Verify checks the stored journal for edits, gaps and reordering, and counts its
// entries.
func (d *Desk) Verify(ctx context.Context) (entries int64, err error) {
	chain, err := d.engine.Verify(ctx)
	return chain.Entries, err
}

// Export writes the journal as JSON Lines, ending in the signed checkpoint that
// `browserbroker audit verify` checks.
func (d *Desk) Export(ctx context.Context, w io.Writer) error { return d.engine.Export(ctx, w) }

// Signer is an approver whose private key lives only in this process, so it suits
// a home that ends with the process. For one that lasts, see [Desk.Enrol].
type Signer struct{ engine *engine.Signer }

// NewSigner makes a key and enrols it as the home's first approver.
func (d *Desk) NewSigner(ctx context.Context, name string) (*Signer, error) {
	signer, err := d.engine.NewSigner(ctx, name)
	if err != nil {
		return nil, err
	}
	return &Signer{signer}, nil
}

// Sign answers a question without submitting the answer.
func (s *Signer) Sign(q approval.Question, decision approval.Decision) approval.Answer {
	return s.engine.Sign(q, decision)
}

// Answer signs a decision on the ask with this id and submits it.
func (s *Signer) Answer(ctx context.Context, id string, decision approval.Decision) (approval.Approval, error) {
	return s.engine.Answer(ctx, id, decision)
}
