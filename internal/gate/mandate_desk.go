package gate

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/gate/internal/mandate"
	"browserbroker/internal/oneline"
)

// IssueMandate signs terms with an enrolled approver's key, which is not kept.
// The mandate replaces any that the agent had, and its spend starts at zero.
func (d *Desk) IssueMandate(ctx context.Context, terms MandateTerms, approver string, key ed25519.PrivateKey) (Mandate, error) {
	signed := signedMandate{newMandateID(), terms}
	return d.issue(ctx, signed, approver, func(change) (string, error) {
		return mandate.Sign(mandate.TypeMandate, signed, approver, key)
	})
}

func newMandateID() string {
	var id [8]byte
	_, _ = rand.Read(id[:]) // Never fails.
	return hex.EncodeToString(id[:])
}

// issue stores what sign returns, if that verifies.
func (d *Desk) issue(ctx context.Context, signed signedMandate, approver string, sign func(change) (string, error)) (Mandate, error) {
	terms := signed.Terms
	stored := ledger.Mandate{ID: signed.ID, Agent: terms.Agent, Approver: approver}
	var issued Mandate
	err := d.gate.write(ctx, func(c change) (err error) {
		if stored.JWS, err = sign(c); err != nil {
			return err
		}
		if err := c.AddMandate(ctx, stored); err != nil {
			return err
		}
		switch issued, err = c.mandateOf(ctx, terms.Agent); {
		case err != nil:
			return err
		case issued.State == MandateInvalid:
			return fmt.Errorf("the key is not that of an enrolled approver named %.64q", approver)
		case issued.State == MandateExpired:
			return fmt.Errorf("it expired at %s; give a later date", terms.ExpiresAt.Format(time.RFC3339))
		}
		text, err := json.Marshal(terms)
		if err != nil {
			return err
		}
		digest := sha256.Sum256([]byte(stored.JWS))
		return c.journal(ctx, Entry{Event: "mandate_issued", Agent: terms.Agent, Mandate: stored.ID, Digest: hex.EncodeToString(digest[:]),
			Detail: oneline.Clean(fmt.Sprintf("Signed by %s: %s", approver, text), maxMessage)})
	})
	if err != nil {
		return Mandate{}, fmt.Errorf("issue the mandate: %w", err)
	}
	return issued, nil
}

// Mandates returns every mandate ever issued, newest first.
func (d *Desk) Mandates(ctx context.Context) ([]Mandate, error) {
	if err := d.gate.catchUp(ctx); err != nil {
		return nil, err
	}
	approvers, err := d.gate.ledger.Approvers(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := d.gate.ledger.Mandates(ctx)
	mandates := make([]Mandate, len(stored))
	for i := range stored {
		mandates[i] = judgeMandate(stored[i], approvers, d.gate.now())
	}
	return mandates, err
}

// RevokeMandate ends the mandate with this id, or the only one whose id begins
// so, and voids the pending and approved purchases that it governs. Revoking
// twice is harmless.
func (d *Desk) RevokeMandate(ctx context.Context, id string) (Mandate, error) {
	prefix := strings.ToLower(oneline.Clean(id, maxLabel))
	var revoked Mandate
	err := d.gate.write(ctx, func(c change) error {
		found, err := c.MandatesWithPrefix(ctx, prefix)
		switch {
		case err != nil:
			return err
		case prefix == "" || len(found) == 0:
			return fmt.Errorf("no mandate has the id %q; `browserbroker mandate list` shows them", prefix)
		case len(found) > 1:
			return fmt.Errorf("several mandates begin with %q; give more of the id", prefix)
		}
		stored := found[0]
		if !stored.Revoked {
			stored.Revoked = true
			if err := c.revoke(ctx, stored); err != nil {
				return err
			}
		}
		approvers, err := c.Approvers(ctx)
		revoked = judgeMandate(stored, approvers, c.now)
		return err
	})
	return revoked, err
}

func (c change) revoke(ctx context.Context, m ledger.Mandate) error {
	if err := c.UpdateMandate(ctx, m); err != nil {
		return err
	}
	if err := c.journal(ctx, Entry{Event: "mandate_revoked", Agent: m.Agent, Mandate: m.ID}); err != nil {
		return err
	}
	unused, err := c.UnusedPurchases(ctx, m.Agent)
	for _, rec := range unused {
		// Losing its latest mandate stops the agent, whenever it asked.
		if err == nil && (!m.Replaced || rec.Purchase.Mandate == m.ID) {
			err = c.end(ctx, &rec, approval.Voided, "Mandate "+m.ID+" was revoked.")
		}
	}
	return err
}
