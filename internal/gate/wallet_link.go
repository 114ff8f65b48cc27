package gate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/gate/internal/link"
	"browserbroker/internal/oneline"
)

// LinkConfig says how to reach Stripe Link. Only AccessToken is required.
type LinkConfig struct {
	AccessToken, RefreshToken Secret
	// ClientID goes with RefreshToken.
	ClientID string
	// API and Login are base URLs: by default Link's own.
	API, Login string
	// Poll is the time between looks at a spend request: by default 2 s.
	Poll time.Duration
}

// Link is the Stripe Link wallet in test mode: its cards charge nothing. There
// is no live mode.
type Link struct{ client *link.Client }

// NewLink returns a wallet for [Config.Link].
func NewLink(config LinkConfig) *Link {
	return &Link{link.New(link.Config{
		API: config.API, Login: config.Login, ClientID: config.ClientID, Poll: config.Poll,
		AccessToken: config.AccessToken.Reveal(), RefreshToken: config.RefreshToken.Reveal(),
	})}
}

func (l *Link) issue(ctx context.Context, a approval.Approval, method string) (Card, string, error) {
	p := a.Purchase
	spend := link.Spend{
		Amount: p.AmountMinor, Currency: p.Currency, MerchantName: p.Merchant, MerchantURL: cmp.Or(p.Origin, "https://"+p.Merchant),
		PaymentDetails: method, IdempotencyKey: a.ID,
		Context: fmt.Sprintf("The agent %q is at the checkout of %s and wants to pay %s %s with a one-time test card. "+
			"This purchase was allowed in browserbroker as approval %s.", a.Agent, p.Merchant, p.Amount, p.Currency, a.ID),
	}
	for _, item := range p.Items {
		spend.Items = append(spend.Items, link.Item(item))
	}
	reference, err := l.client.Create(ctx, spend)
	if err != nil {
		return Card{}, "", err
	}
	card, err := l.client.AwaitCard(ctx, reference, spend)
	return Card{
		Number: NewSecret(card.Number), CVC: NewSecret(card.CVC), ExpMonth: card.ExpMonth, ExpYear: card.ExpYear,
		Holder: cmp.Or(oneline.Clean(card.Billing.Name, maxLabel), "Link Cardholder"),
	}, reference, err
}

func (l *Link) news(ctx context.Context, card ledger.Card) (walletEvent, error) {
	payment, err := l.client.Payment(ctx, card.Reference)
	switch {
	case payment.Succeeded:
		return walletEvent{Type: chargeSucceeded}, nil
	case payment.Decline != "":
		return walletEvent{Type: chargeFailed, Reason: payment.Decline}, nil
	case payment.InFlight && card.State != ledger.CardProcessing:
		return walletEvent{Type: chargeProcessing}, nil
	}
	return walletEvent{}, err
}

func (l *Link) cancel(ctx context.Context, reference string) error {
	return l.client.Cancel(ctx, reference)
}

// allowance takes Link's figures, which name no currency, to be in USD, as its
// published limits are.
func (l *Link) allowance(ctx context.Context) (allowance, bool) {
	limits, err := l.client.Limits(ctx)
	if err != nil || limits == nil {
		return allowance{}, false
	}
	figure := func(n *int64) int64 {
		if n == nil {
			return -1
		}
		return max(*n, 0)
	}
	return allowance{"USD", figure(limits.PerTransaction.Limit), figure(limits.Daily.Remaining), figure(limits.ThirtyDay.Remaining)}, true
}
