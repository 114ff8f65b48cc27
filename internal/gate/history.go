package gate

import (
	"context"
	"slices"
	"time"

	"browserbroker/approval"
)

// Precedent is what other purchases say about an ask. The hosts of one
// registrable domain count as one merchant.
type Precedent struct {
	// FirstTime is set until a purchase at the merchant has succeeded.
	FirstTime bool
	// Similar are the purchases of the last 24 hours at the merchant that were
	// paid or may yet be, and share an item or come within a tenth of the total.
	// The newest is first.
	Similar []approval.Approval
}

// Precedent compares an ask with every agent's other purchases.
func (d *Desk) Precedent(ctx context.Context, ask approval.Approval) (Precedent, error) {
	merchant := site(ask.Purchase.Merchant)
	same := func(host string) bool { return site(host) == merchant }
	paid, err := d.gate.ledger.PaidMerchants(ctx)
	if err != nil {
		return Precedent{}, err
	}
	precedent := Precedent{FirstTime: !slices.ContainsFunc(paid, same)}
	recent, err := d.gate.ledger.PurchasesSince(ctx, d.gate.now().Add(-day))
	for _, rec := range recent {
		if rec.ID != ask.ID && same(rec.Purchase.Merchant) && similar(ask.Purchase, rec.Purchase) {
			precedent.Similar = append(precedent.Similar, rec.Approval)
		}
	}
	return precedent, err
}

func similar(a, b approval.Purchase) bool {
	gap := a.AmountMinor - b.AmountMinor
	if a.Currency == b.Currency && max(gap, -gap) <= a.AmountMinor/10 {
		return true
	}
	return slices.ContainsFunc(a.Items, func(item approval.Item) bool {
		return slices.ContainsFunc(b.Items, func(other approval.Item) bool { return other.Name == item.Name })
	})
}

// Spending is what succeeded in one currency, refunds not taken off.
type Spending struct {
	Currency string
	// Days has one element a day, and ends with today.
	Days []DaySpent
}

// DaySpent is the spending of the day that begins at Start.
type DaySpent struct {
	Start       time.Time
	AmountMinor int64
}

// Spending sums the last days by a zone's calendar, for each currency spent in them.
func (d *Desk) Spending(ctx context.Context, days int, zone *time.Location) ([]Spending, error) {
	year, month, today := d.gate.now().In(zone).Date()
	start := func(i int) time.Time { return time.Date(year, month, today-days+1+i, 0, 0, 0, 0, zone) }
	eve := func(i int) time.Time { return start(i).Add(-time.Millisecond) }
	currencies, err := d.gate.ledger.SpentCurrencies(ctx, eve(0))
	if err != nil {
		return nil, err
	}
	spending := make([]Spending, len(currencies))
	for c, currency := range currencies {
		spending[c].Currency = currency
		var before int64
		for i := range days + 1 {
			total, err := d.gate.ledger.SpentUntil(ctx, currency, eve(i))
			if err != nil {
				return nil, err
			}
			if i > 0 {
				spending[c].Days = append(spending[c].Days, DaySpent{start(i - 1), total - before})
			}
			before = total
		}
	}
	return spending, nil
}

// Revision returns a number that grows whenever anything is journalled, by any
// process. It is cheap enough to poll.
func (d *Desk) Revision(ctx context.Context) (int64, error) {
	if err := d.gate.catchUp(ctx); err != nil {
		return 0, err
	}
	last, _, err := d.gate.ledger.Head(ctx)
	return last, err
}
