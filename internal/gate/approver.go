package gate

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"

	"browserbroker/internal/gate/internal/mandate"
	"browserbroker/internal/trust"
)

func (c change) approverNamed(ctx context.Context, name string) (trust.Approver, error) {
	approvers, err := c.Approvers(ctx)
	if err != nil {
		return trust.Approver{}, err
	}
	for _, approver := range approvers {
		if strings.EqualFold(approver.Name, name) {
			return approver, nil
		}
	}
	return trust.Approver{}, fmt.Errorf("%.64q is not an approver; `browserbroker approver list` shows them", name)
}

// RotateApprover replaces an approver's key and signs their mandates again with
// the new one, so that ids and spend carry on. Nothing that the old key signed
// verifies afterwards, an unused yes included. The approver's passkeys go too,
// since the old key could have enrolled them. Neither key is kept.
func (d *Desk) RotateApprover(ctx context.Context, name string, old, next ed25519.PrivateKey) error {
	if len(old) != ed25519.PrivateKeySize || len(next) != ed25519.PrivateKeySize {
		return errors.New("rotating needs two Ed25519 private keys")
	}
	return d.gate.write(ctx, func(c change) error {
		approver, err := c.approverNamed(ctx, name)
		if err != nil {
			return err
		}
		if !ed25519.PublicKey(approver.PublicKey).Equal(old.Public()) {
			return fmt.Errorf("the old key is not the one enrolled for %s", approver.Name)
		}
		if err := c.signAgain(ctx, approver, next); err != nil {
			return err
		}
		approver.Passkeys = nil
		approver.PublicKey = next.Public().(ed25519.PublicKey)
		if err := c.RemoveApprover(ctx, approver.Name); err != nil {
			return err
		}
		if err := c.AddApprover(ctx, approver); err != nil {
			return err
		}
		return c.journal(ctx, Entry{Event: "approver_rotated", Approver: &approver})
	})
}

// signAgain passes over mandates that do not verify, which so stay invalid.
func (c change) signAgain(ctx context.Context, approver trust.Approver, next ed25519.PrivateKey) error {
	mandates, err := c.Mandates(ctx)
	if err != nil {
		return err
	}
	for _, stored := range mandates {
		m := judgeMandate(stored, []trust.Approver{approver}, c.now)
		if m.Detail != "" {
			continue
		}
		if stored.JWS, err = mandate.Sign(mandate.TypeMandate, signedMandate{m.ID, m.MandateTerms}, approver.Name, next); err != nil {
			return err
		}
		if err := c.UpdateMandate(ctx, stored); err != nil {
			return err
		}
	}
	return nil
}

// RemoveApprover revokes an approver's key and returns who was removed. Their
// mandates and unused answers stop verifying, even if the name is enrolled again.
// The last approver must consent too, since anyone may enrol in an empty home.
func (d *Desk) RemoveApprover(ctx context.Context, name string, by Consent) (approver trust.Approver, err error) {
	err = d.gate.write(ctx, func(c change) error {
		if approver, err = c.approverNamed(ctx, name); err != nil {
			return err
		}
		if err := c.requireConsent(ctx, ApproverChange{Action: ChangeRemove, Name: approver.Name}, by); err != nil {
			return err
		}
		if err := c.RemoveApprover(ctx, approver.Name); err != nil {
			return err
		}
		if err := c.requireHuman(ctx); err != nil {
			return err
		}
		return c.journal(ctx, Entry{Event: "approver_removed", Approver: &approver, Detail: consentNote(by.approver)})
	})
	return approver, err
}
