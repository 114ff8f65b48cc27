package gate

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"slices"

	"browserbroker/approval"
	"browserbroker/internal/trust"
)

var errOnlyChannels = errors.New("a channel needs a human approver beside it, who can sign for its removal; add the human first, or remove the channel first")

// channelSecret is derived whenever it is needed, and so is stored nowhere.
func (g *Gate) channelSecret(channel trust.Approver) string {
	return hex.EncodeToString(g.derivedKey("channel " + hex.EncodeToString(channel.PublicKey) + " " + channel.Name))
}

// EnrolChannel makes a team's own service an approver, and returns the secret with
// which it signs. Nothing shows that secret again.
func (d *Desk) EnrolChannel(ctx context.Context, name string, by Consent) (Secret, error) {
	channel := trust.Approver{Name: name, Scheme: trust.SchemeChannel, PublicKey: make([]byte, 16)}
	_, _ = rand.Read(channel.PublicKey) // Never fails.
	err := d.gate.write(ctx, func(c change) error {
		if err := checkName(ctx, c.Reader, name); err != nil {
			return err
		}
		if err := c.requireConsent(ctx, ApproverChange{ChangeAdd, name, channel.PublicKey}, by); err != nil {
			return err
		}
		if err := c.AddApprover(ctx, channel); err != nil {
			return err
		}
		if err := c.requireHuman(ctx); err != nil {
			return err
		}
		return c.journal(ctx, Entry{Event: "approver_added", Approver: &channel, Detail: consentNote(by.approver)})
	})
	if err != nil {
		return Secret{}, err
	}
	return NewSecret(d.gate.channelSecret(channel)), nil
}

// requireHuman fails a change that has left only channels, which cannot consent
// to any further change.
func (c change) requireHuman(ctx context.Context) error {
	approvers, err := c.Approvers(ctx)
	if err == nil && len(approvers) > 0 && !slices.ContainsFunc(approvers, func(a trust.Approver) bool { return a.Scheme != trust.SchemeChannel }) {
		return errOnlyChannels
	}
	return err
}

// FromChannel reports whether an enrolled channel signed the answer. It writes
// nothing, so a listener can turn strangers away cheaply; only [Desk.Answer] says
// whether the answer counts.
func (d *Desk) FromChannel(ctx context.Context, answer approval.Answer) (bool, error) {
	approvers, err := d.gate.ledger.Approvers(ctx)
	return slices.ContainsFunc(approvers, func(a trust.Approver) bool {
		return a.Name == answer.Approver && a.Scheme == trust.SchemeChannel && trust.SignedWith(answer, d.gate.channelSecret(a))
	}), err
}
