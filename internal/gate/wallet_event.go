package gate

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/oneline"
)

// walletEvent is a wallet's word on a card, by webhook or when asked.
type walletEvent struct {
	Type       string `json:"type"`
	ApprovalID string `json:"approval_id"`
	Reason     string `json:"reason,omitempty"`
}

const (
	chargeProcessing = "charge.processing"
	chargeSucceeded  = "charge.succeeded"
	chargeFailed     = "charge.failed"
	chargeRefunded   = "charge.refunded"
)

func (g *Gate) webhookKey() *webhooks.Webhook {
	key, _ := webhooks.NewWebhookRaw(g.derivedKey("sandbox webhooks")) // only an empty key fails
	return key
}

// receiveWebhook applies a signed event, once. It journals one that is badly
// signed, and believes nothing in it.
func (g *Gate) receiveWebhook(ctx context.Context, header http.Header, body []byte) error {
	return g.write(ctx, func(c change) error {
		var event walletEvent
		if err := errors.Join(g.webhookKey().Verify(body, header), json.Unmarshal(body, &event)); err != nil {
			return c.journal(ctx, Entry{Event: "wallet_webhook_refused", ApprovalID: oneline.Clean(event.ApprovalID, maxLabel), Detail: "Its signature does not verify."})
		}
		if isNew, err := c.AddWalletEvent(ctx, header.Get(webhooks.HeaderWebhookID)); err != nil || !isNew {
			return err
		}
		return c.applyWalletEvent(ctx, event)
	})
}

// applyWalletEvent records the event, and settles a purchase that waited for
// it. A card that was charged stays so, and an ended purchase stays ended.
func (c change) applyWalletEvent(ctx context.Context, event walletEvent) error {
	rec, err := c.Record(ctx, event.ApprovalID)
	if err != nil {
		return err
	}
	card, err := c.CardFor(ctx, rec.ID)
	if err != nil {
		return err
	}
	entry := entryFor("wallet_event", rec.Approval, oneline.Clean(event.Type+" "+event.Reason, maxText))
	switch {
	case event.Type == chargeRefunded:
		return c.recordRefund(ctx, &rec, "The wallet reported a refund by the merchant.")
	case card.State == ledger.CardCharged:
	case event.Type == chargeSucceeded:
		card.State = ledger.CardCharged
	case event.Type == chargeProcessing:
		card.State = ledger.CardProcessing
	case event.Type == chargeFailed:
		if card.Decline = oneline.Clean(event.Reason, maxText); card.State == ledger.CardProcessing {
			card.State = ledger.CardVoided
			c.tellWallet(rec.ID, card)
		}
	}
	if err := errors.Join(c.UpdateCard(ctx, card), c.journal(ctx, entry)); err != nil {
		return err
	}
	if rec.State != approval.Unknown || event.Type == chargeProcessing {
		return nil
	}
	return c.end(ctx, &rec, approval.Failed, "") // the card's record decides which it is
}
