package gate

import (
	"context"
	"errors"

	"browserbroker/approval"
	"browserbroker/gate/internal/ledger"
)

// end moves an approval to a final state and closes its card. What the wallet
// recorded for that card overrules the state asked for.
func (c change) end(ctx context.Context, rec *ledger.Record, state approval.State, why string) error {
	card, err := c.CardFor(ctx, rec.ID)
	if errors.Is(err, ledger.ErrNotFound) {
		return c.move(ctx, rec, state, why)
	}
	if err != nil {
		return err
	}
	if card.State == ledger.CardCharged {
		return c.move(ctx, rec, approval.Succeeded, "The sandbox wallet recorded the charge.")
	}
	if rec.State == approval.Processing {
		if card.Decline != "" {
			state, why = approval.Failed, "The sandbox wallet declined the charge: "+card.Decline+"."
		} else {
			why = "The sandbox wallet saw no charge, so the outcome came from the page. " + why
		}
	}
	card.State = ledger.CardVoided
	if err := c.UpdateCard(ctx, card); err != nil {
		return err
	}
	if err := c.journal(ctx, entryFor("payment_approval_card_voided", rec.Approval, "")); err != nil {
		return err
	}
	return c.move(ctx, rec, state, approval.Clean(why, maxMessage))
}
