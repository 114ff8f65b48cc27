package gate

import (
	"context"
	"crypto/ed25519"

	"browserbroker/approval"
	"browserbroker/internal/trust"
)

// Signer is an approver whose private key lives only in this process. Its
// answers are verified like any other.
type Signer struct {
	desk *Desk
	// sign and issue hold the key where printing cannot reach it.
	sign    func(approval.Question, approval.Decision) approval.Answer
	issue   func(context.Context, MandateTerms) (Mandate, error)
	consent Consent
}

// NewSigner makes a key and enrols it as the home's first approver.
func (d *Desk) NewSigner(ctx context.Context, name string) (*Signer, error) {
	return d.newSigner(ctx, name, Consent{})
}

// NewSigner makes a key and enrols it as a further approver, with s's consent.
func (s *Signer) NewSigner(ctx context.Context, name string) (*Signer, error) {
	return s.desk.newSigner(ctx, name, s.consent)
}

// Consent signs a change to who may answer.
func (s *Signer) Consent() Consent { return s.consent }

func (d *Desk) newSigner(ctx context.Context, name string, by Consent) (*Signer, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	if err := d.Enrol(ctx, trust.Approver{Name: name, Scheme: trust.SchemeEd25519, PublicKey: public}, by); err != nil {
		return nil, err
	}
	return &Signer{d, func(q approval.Question, decision approval.Decision) approval.Answer {
		return q.Sign(decision, name, private)
	}, func(ctx context.Context, terms MandateTerms) (Mandate, error) {
		return d.IssueMandate(ctx, terms, name, private)
	}, KeyConsent(name, private)}, nil
}

// Sign answers a question without submitting the answer.
func (s *Signer) Sign(q approval.Question, decision approval.Decision) approval.Answer {
	return s.sign(q, decision)
}

// Answer signs a decision on the ask with this id and submits it.
func (s *Signer) Answer(ctx context.Context, id string, decision approval.Decision) (approval.Approval, error) {
	question, err := s.desk.Get(ctx, id)
	if err != nil {
		return approval.Approval{}, err
	}
	return s.desk.Answer(ctx, s.Sign(question, decision))
}

// IssueMandate signs terms as [Desk.IssueMandate] does.
func (s *Signer) IssueMandate(ctx context.Context, terms MandateTerms) (Mandate, error) {
	return s.issue(ctx, terms)
}
