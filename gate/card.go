package gate

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"browserbroker/approval"
	"browserbroker/gate/internal/ledger"
	"browserbroker/gate/internal/sandbox"
)

// cardLife is how long a one-time card can be charged, whatever date it shows.
const cardLife = 5 * time.Minute

// ErrDeclined is wrapped by every refusal of [Gate.ChargeSandbox].
var ErrDeclined = errors.New("card declined")

// Card is a one-time test card. It exists only in memory, and only its Label
// may be shown to an agent.
type Card struct {
	Number, CVC Secret
	// ExpYear has four digits.
	ExpMonth, ExpYear int
	Holder, Label     string
}

// Card verifies the stored answer again and mints the card for an approved
// wallet purchase. There is no second card for the same approval.
func (s *Spender) Card(ctx context.Context, id string) (Card, error) {
	var card Card
	_, err := s.update(ctx, id, func(c change, rec *ledger.Record) error {
		if err := c.requireYes(ctx, rec); err != nil {
			return err
		}
		if rec.Purchase.Wallet != approval.WalletSandbox {
			return fmt.Errorf("approval %s is not paid from a wallet, so it has no card", id)
		}
		if _, err := c.CardFor(ctx, id); err == nil {
			return fmt.Errorf("%w: the card for approval %s was already issued", ErrState, id)
		} else if !errors.Is(err, ledger.ErrNotFound) {
			return err
		}
		number, fingerprint, err := s.gate.unusedNumber(ctx, c)
		if err != nil {
			return err
		}
		card = Card{
			Number: Secret{&number}, CVC: Secret{new(sandbox.CVC())},
			ExpMonth: int(c.now.Month()), ExpYear: c.now.Year() + 2,
			Holder: "Sandbox Cardholder", Label: "Test Visa •••• " + number[len(number)-4:],
		}
		err = c.AddCard(ctx, ledger.Card{ApprovalID: id, Fingerprint: fingerprint, State: ledger.CardOpen, ExpiresAt: c.now.Add(cardLife)})
		if err != nil {
			return err
		}
		return c.journal(ctx, entryFor("payment_approval_card_issued", rec.Approval, card.Label))
	})
	if err != nil {
		return Card{}, err
	}
	return card, nil
}

func (g *Gate) unusedNumber(ctx context.Context, c change) (number, fingerprint string, err error) {
	for err == nil {
		number = sandbox.Number()
		fingerprint = sandbox.Fingerprint(g.cardKey, number)
		_, err = c.CardByFingerprint(ctx, fingerprint)
	}
	if !errors.Is(err, ledger.ErrNotFound) {
		return "", "", err
	}
	return number, fingerprint, nil
}

// Charge is a merchant's attempt to take money from a sandbox card.
type Charge struct {
	Number string `json:"-"`
	// Merchant is the shop's host[:port].
	Merchant    string
	AmountMinor int64
	Currency    string
}

// Format prints the charge without its number.
func (c Charge) Format(f fmt.State, _ rune) {
	_, _ = fmt.Fprintf(f, "%s %s at %s", approval.FormatAmount(c.AmountMinor, c.Currency), c.Currency, c.Merchant)
}

// ChargeSandbox is the simulated card network, which a test shop calls from any
// process on the same home. It journals the charge, or else the decline.
func (g *Gate) ChargeSandbox(ctx context.Context, charge Charge) error {
	attempt := Entry{
		Event:    "payment_approval_card_declined",
		Merchant: approval.Clean(charge.Merchant, maxText),
		Amount:   approval.FormatAmount(charge.AmountMinor, charge.Currency),
		Currency: approval.Clean(strings.ToUpper(charge.Currency), maxLabel),
	}
	return g.write(ctx, func(c change) error {
		card, err := c.CardByFingerprint(ctx, sandbox.Fingerprint(g.cardKey, charge.Number))
		if errors.Is(err, ledger.ErrNotFound) {
			attempt.Reasons = []approval.Reason{{Code: "unknown_card", Message: "this wallet did not issue the card"}}
			return c.decline(ctx, attempt)
		}
		if err != nil {
			return err
		}
		rec, err := c.Record(ctx, card.ApprovalID)
		if err != nil {
			return err
		}
		attempt.ApprovalID, attempt.Agent = rec.ID, rec.Agent
		attempt.Reasons = charge.faults(card, rec.Purchase, c.now)
		if card.Decline = joinMessages(attempt.Reasons); card.Decline == "" {
			card.State, attempt.Event = ledger.CardCharged, "payment_approval_card_charged"
		}
		if err := c.UpdateCard(ctx, card); err != nil {
			return err
		}
		if card.Decline != "" {
			return c.decline(ctx, attempt)
		}
		return c.journal(ctx, attempt)
	})
}

func (c change) decline(ctx context.Context, attempt Entry) error {
	if err := c.journal(ctx, attempt); err != nil {
		return err
	}
	return refusal{fmt.Errorf("%w: %s", ErrDeclined, joinMessages(attempt.Reasons))}
}

// faults lists every way in which the charge oversteps what was approved.
func (c Charge) faults(card ledger.Card, approved approval.Purchase, now time.Time) []approval.Reason {
	var faults []approval.Reason
	check := func(broken bool, code, message string) {
		if broken {
			faults = append(faults, approval.Reason{Code: code, Message: message})
		}
	}
	check(card.State == ledger.CardCharged, "card_used", "the card was already charged")
	check(card.State == ledger.CardVoided, "card_voided", "the card was voided")
	check(!now.Before(card.ExpiresAt), "card_expired", "the card has expired")
	check(!strings.EqualFold(c.Merchant, approved.Merchant), "wrong_merchant", "the card is for another merchant")
	check(!strings.EqualFold(c.Currency, approved.Currency), "wrong_currency", "the card is for another currency")
	check(c.AmountMinor > approved.AmountMinor, "over_amount", "the amount is above the one approved")
	check(c.AmountMinor < 0 || c.AmountMinor == 0 && approved.AmountMinor > 0, "bad_amount", "the amount is not positive")
	return faults
}

func joinMessages(reasons []approval.Reason) string {
	var messages []string
	for _, reason := range reasons {
		messages = append(messages, reason.Message)
	}
	return strings.Join(messages, "; ")
}
