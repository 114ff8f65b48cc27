package gate

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/gate/internal/sandbox"
)

// Behaviour is what the sandbox wallet does with the purchases that follow.
type Behaviour string

// The first four act on a charge, and the others on the request for a card.
const (
	Succeed        Behaviour = "succeed"
	Decline        Behaviour = "decline"
	StayProcessing Behaviour = "processing"
	// TimeOut takes the charge and leaves both merchant and gate without an answer.
	TimeOut        Behaviour = "timeout"
	RateLimit      Behaviour = "429"
	ServerError    Behaviour = "500"
	DemandIdentity Behaviour = "verify-identity"
)

// Delivery is how the sandbox wallet sends its webhooks.
type Delivery string

// Late ones wait for [Sandbox.DeliverLate].
const (
	OnTime      Delivery = "on-time"
	Late        Delivery = "late"
	Repeated    Delivery = "repeated"
	BadlySigned Delivery = "badly-signed"
)

// Sandbox is the simulated wallet. Its settings are in the ledger, so they hold
// for every process on the home.
type Sandbox struct{ gate *Gate }

// Sandbox returns the simulated wallet's controls.
func (g *Gate) Sandbox() *Sandbox { return &Sandbox{g} }

// Set chooses the wallet's behaviour.
func (s *Sandbox) Set(ctx context.Context, behaviour Behaviour) error {
	return setSandbox(ctx, s.gate, "behaviour", behaviour, Succeed, Decline, StayProcessing, TimeOut, RateLimit, ServerError, DemandIdentity)
}

// SetWebhooks chooses how webhooks are sent.
func (s *Sandbox) SetWebhooks(ctx context.Context, delivery Delivery) error {
	return setSandbox(ctx, s.gate, "delivery", delivery, OnTime, Late, Repeated, BadlySigned)
}

func setSandbox[T ~string](ctx context.Context, g *Gate, name string, value T, known ...T) error {
	if !slices.Contains(known, value) {
		return fmt.Errorf("the sandbox's %s is one of %v, not %.40q", name, known, value)
	}
	return g.write(ctx, func(c change) error { return c.SetSandboxSetting(ctx, name, string(value)) })
}

func sandboxBehaviour(ctx context.Context, from ledger.Reader) (Behaviour, error) {
	behaviour, err := from.SandboxSetting(ctx, "behaviour")
	return cmp.Or(Behaviour(behaviour), Succeed), err
}

func (s *Sandbox) issue(ctx context.Context, _ approval.Approval, _ string) (Card, string, error) {
	switch behaviour, err := sandboxBehaviour(ctx, s.gate.ledger.Reader); {
	case err != nil:
		return Card{}, "", err
	case behaviour == RateLimit:
		return Card{}, "", errors.New("the sandbox wallet answered 429, too many requests; try again later")
	case behaviour == ServerError:
		return Card{}, "", errors.New("the sandbox wallet answered 500, a fault of its own; try again later")
	case behaviour == DemandIdentity:
		return Card{}, "", errors.New("the sandbox wallet wants its holder to verify their identity first")
	}
	now := s.gate.now()
	card := Card{CVC: NewSecret(sandbox.CVC()), ExpMonth: int(now.Month()), ExpYear: now.Year() + 2, Holder: "Sandbox Cardholder"}
	for {
		card.Number = NewSecret(sandbox.Number())
		if _, err := s.gate.ledger.CardByFingerprint(ctx, s.gate.fingerprint(card.Number.Reveal())); errors.Is(err, ledger.ErrNotFound) {
			return card, "", nil
		} else if err != nil {
			return Card{}, "", err
		}
	}
}

// news acts out a fault for a shop that never calls [Gate.ChargeSandbox].
func (s *Sandbox) news(ctx context.Context, card ledger.Card) (walletEvent, error) {
	behaviour, err := sandboxBehaviour(ctx, s.gate.ledger.Reader)
	switch {
	case err != nil || card.State != ledger.CardOpen || card.Decline != "":
	case behaviour == Decline:
		return walletEvent{Type: chargeFailed, Reason: toldToDecline.Message}, nil
	case behaviour == StayProcessing, behaviour == TimeOut:
		return walletEvent{Type: chargeProcessing}, nil
	}
	return walletEvent{}, err
}

func (*Sandbox) cancel(context.Context, string) error { return nil }

// Settle ends a charge that is in flight, and sends the webhook that says so.
func (s *Sandbox) Settle(ctx context.Context, id string, succeeded bool) error {
	event := walletEvent{Type: chargeSucceeded, ApprovalID: id}
	if !succeeded {
		event.Type, event.Reason = chargeFailed, toldToDecline.Message
	}
	return s.announce(ctx, event, ledger.CardProcessing)
}

// Refund sends the webhook for a merchant's refund of a charge.
func (s *Sandbox) Refund(ctx context.Context, id string) error {
	return s.announce(ctx, walletEvent{Type: chargeRefunded, ApprovalID: id}, ledger.CardCharged)
}

func (s *Sandbox) announce(ctx context.Context, event walletEvent, from ledger.CardState) error {
	if _, card, w := s.gate.cardAtWallet(ctx, event.ApprovalID); w == nil || card.Reference != "" || card.State != from {
		return fmt.Errorf("%w: approval %.64q has no sandbox card that is %s", ErrState, event.ApprovalID, from)
	}
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	webhook := ledger.Webhook{ID: rand.Text(), Body: string(body)}
	switch delivery, err := s.gate.ledger.SandboxSetting(ctx, "delivery"); {
	case err != nil:
		return err
	case Delivery(delivery) == Late:
		return s.gate.write(ctx, func(c change) error { return c.DelayWebhook(ctx, webhook) })
	case Delivery(delivery) == Repeated:
		return errors.Join(s.deliver(ctx, webhook, body), s.deliver(ctx, webhook, body))
	case Delivery(delivery) == BadlySigned:
		return s.deliver(ctx, webhook, []byte("something else"))
	}
	return s.deliver(ctx, webhook, body)
}

// DeliverLate sends the webhooks that were held back.
func (s *Sandbox) DeliverLate(ctx context.Context) error {
	var late []ledger.Webhook
	err := s.gate.write(ctx, func(c change) (err error) {
		late, err = c.TakeWebhooks(ctx)
		return err
	})
	for _, webhook := range late {
		err = errors.Join(err, s.deliver(ctx, webhook, []byte(webhook.Body)))
	}
	return err
}

// deliver hands a webhook to the gate, with a signature over signed.
func (s *Sandbox) deliver(ctx context.Context, webhook ledger.Webhook, signed []byte) error {
	now := time.Now() // the verifier reads the real clock
	signature, err := s.gate.webhookKey().Sign(webhook.ID, now, signed)
	if err != nil {
		return err
	}
	header := make(http.Header)
	header.Set(webhooks.HeaderWebhookID, webhook.ID)
	header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(webhooks.HeaderWebhookSignature, signature)
	return s.gate.receiveWebhook(ctx, header, []byte(webhook.Body))
}
