package gate

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/gate/internal/mandate"
)

// maxToken is far above the longest token, in bytes.
const maxToken = 8 << 10

// ErrBadAuthorization is wrapped by every refusal to verify or redeem a token.
var ErrBadAuthorization = errors.New("authorization refused")

// Authorization is what a token says, under the names of its JWT claims.
type Authorization struct {
	// ID is the approval's.
	ID    string `json:"jti"`
	Agent string `json:"sub"`
	// Merchant is the agent's claim, in lower case.
	Merchant    string `json:"merchant"`
	Amount      string `json:"amount"`
	AmountMinor int64  `json:"amount_minor"`
	Currency    string `json:"currency"`
	// Expires is in Unix seconds.
	Expires int64 `json:"exp"`
}

func authorizationOf(a approval.Approval) Authorization {
	p := a.Purchase
	return Authorization{a.ID, a.Agent, p.Merchant, p.Amount, p.AmountMinor, p.Currency, a.ExpiresAt.Add(grace).Unix()}
}

func (g *Gate) authorizationKey() ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(g.derivedKey("authorizations"))
}

// AuthorizationKey returns the public key that verifies this home's tokens,
// and the kid that they name it by.
func (g *Gate) AuthorizationKey() (key ed25519.PublicKey, id string) {
	key = g.authorizationKey().Public().(ed25519.PublicKey)
	sum := sha256.Sum256(key)
	return key, hex.EncodeToString(sum[:8])
}

// Authorization returns the token for a payment that [Spender.Authorize] allowed
// or a human has since approved. It is the same each time, even once redeemed.
// For any other approval it is "".
func (s *Spender) Authorization(ctx context.Context, id string) (token string, err error) {
	if _, err := s.gate.ledger.AuthorizationToken(ctx, id); errors.Is(err, ledger.ErrNotFound) {
		_, err = s.record(ctx, s.gate.ledger.Reader, id)
		return "", err
	}
	_, err = s.update(ctx, id, func(c change, rec *ledger.Record) error {
		stored, err := c.AuthorizationToken(ctx, id)
		if err != nil || rec.State != approval.Approved {
			if rec.State == approval.Succeeded {
				token = stored
			}
			return err
		}
		if err := c.requireYes(ctx, rec); err != nil {
			return err
		}
		if token = stored; token != "" {
			return nil
		}
		_, keyID := s.gate.AuthorizationKey()
		if token, err = mandate.Sign(mandate.TypeAuthorization, authorizationOf(rec.Approval), keyID, s.gate.authorizationKey()); err != nil {
			return err
		}
		if err := c.SetAuthorizationToken(ctx, id, token); err != nil {
			return err
		}
		return c.journal(ctx, entryFor("payment_authorization_issued", rec.Approval, ""))
	})
	if errors.Is(err, approval.ErrBadAnswer) || errors.Is(err, ErrState) {
		return "", nil // The approval is voided now, and says why.
	} else if err != nil {
		return "", err
	}
	return token, nil
}

// VerifyAuthorization returns what a token says if [Gate.Redeem] would take it
// now. It does not use the token up.
func (g *Gate) VerifyAuthorization(ctx context.Context, token string) (Authorization, error) {
	return g.withAuthorization(ctx, token, func(change, *ledger.Record) error { return nil })
}

// Redeem uses a token up and records its payment as succeeded. The error is nil
// at most once for a token, however many processes share the ledger.
func (g *Gate) Redeem(ctx context.Context, token string) (Authorization, error) {
	return g.withAuthorization(ctx, token, func(c change, rec *ledger.Record) error {
		if err := c.move(ctx, rec, approval.Processing, ""); err != nil {
			return err
		}
		return c.end(ctx, rec, approval.Succeeded, "A provider redeemed the authorization.")
	})
}

// withAuthorization runs step if the token is good. The refusal of a token that
// this home did sign is journalled.
func (g *Gate) withAuthorization(ctx context.Context, token string, step func(change, *ledger.Record) error) (Authorization, error) {
	if len(token) > maxToken {
		return Authorization{}, fmt.Errorf("%w: a token may have %d bytes", ErrBadAuthorization, maxToken)
	}
	key, _ := g.AuthorizationKey()
	claims, err := mandate.Verify[Authorization](mandate.TypeAuthorization, strings.TrimSpace(token), key)
	if err != nil {
		return Authorization{}, fmt.Errorf("%w: %w; give the whole token, to the home that issued it", ErrBadAuthorization, err)
	}
	err = g.write(ctx, func(c change) error {
		rec, err := c.Record(ctx, claims.ID)
		if errors.Is(err, ledger.ErrNotFound) {
			return fmt.Errorf("%w: this ledger has no approval %s", ErrBadAuthorization, claims.ID)
		} else if err != nil {
			return err
		}
		if halt := c.requireRunning(ctx, ErrBadAuthorization); halt != nil {
			return cmp.Or(c.journal(ctx, entryFor("payment_authorization_refused", rec.Approval, "everything is stopped")), halt)
		}
		var fault string
		switch {
		case authorizationOf(rec.Approval) != claims:
			fault = "it does not match the stored approval"
		case rec.State == approval.Succeeded:
			fault = "it was already redeemed"
		case !c.now.Before(time.Unix(claims.Expires, 0)):
			fault = "it has expired"
		case rec.State != approval.Approved:
			fault = "its approval is " + string(rec.State)
		default:
			if err := c.requireYes(ctx, &rec); err == nil {
				return step(c, &rec)
			} else if !errors.As(err, new(refusal)) {
				return err
			}
			fault = "its approval is voided. " + rec.Detail
		}
		if err := c.journal(ctx, entryFor("payment_authorization_refused", rec.Approval, fault)); err != nil {
			return err
		}
		return refusal{fmt.Errorf("%w: %s", ErrBadAuthorization, fault)}
	})
	if err != nil {
		return Authorization{}, err
	}
	return claims, nil
}
