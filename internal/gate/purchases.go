package gate

import (
	"context"
	"fmt"
	"slices"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/trust"
)

// mayCost tells a purchase, or a submit that may be one, from a sign-in.
func mayCost(a approval.Approval) bool {
	return a.Kind == approval.KindPurchase || !slices.ContainsFunc(a.Reasons, func(r approval.Reason) bool { return r.Code == "password_submit" })
}

// unsettled objects to an ask while an earlier attempt at its merchant, by any
// agent, may have been paid.
func (c change) unsettled(ctx context.Context, ask approval.Approval) ([]approval.Reason, error) {
	if !mayCost(ask) {
		return nil, nil
	}
	unknown, err := c.Unsettled(ctx)
	merchant := site(ask.Purchase.Merchant)
	for _, rec := range unknown {
		if mayCost(rec.Approval) && site(rec.Purchase.Merchant) == merchant {
			return []approval.Reason{{Code: "merchant_unsettled", Message: fmt.Sprintf(
				"The outcome of an earlier attempt at %s is unknown, so another could pay twice and was not made. Ask the user to check with the merchant and run `%s`.",
				merchant, c.gate.command("purchases resolve "+rec.ID+" succeeded|failed"))}}, nil
		}
	}
	return nil, err
}

// Purchases returns up to limit purchases that were acted on, newest first,
// along with any submit whose outcome is unknown.
func (d *Desk) Purchases(ctx context.Context, limit int) ([]approval.Approval, error) {
	unsettled, err := d.Unsettled(ctx)
	if err != nil {
		return nil, err
	}
	for _, a := range unsettled {
		d.gate.refresh(ctx, a.ID) // the wallet may know by now
	}
	return approvalsOf(d.gate.ledger.Attempts(ctx, limit))
}

// Unsettled returns every approval whose outcome is unknown, oldest first.
func (d *Desk) Unsettled(ctx context.Context) ([]approval.Approval, error) {
	if err := d.gate.catchUp(ctx); err != nil {
		return nil, err
	}
	return approvalsOf(d.gate.ledger.Unsettled(ctx))
}

// Resolve applies a human's signed word on a purchase: [approval.Paid] or
// [approval.NotPaid] settles an unknown one, unless the wallet knows better, and
// [approval.Refunded] records the refund of one that succeeded. Saying the same
// again changes nothing. A refusal is journalled.
func (d *Desk) Resolve(ctx context.Context, answer approval.Answer) (approval.Approval, error) {
	d.gate.refresh(ctx, answer.ID)
	var rec ledger.Record
	err := d.gate.write(ctx, func(c change) (err error) {
		if rec, err = c.stored(ctx, answer.ID); err != nil {
			return err
		}
		signer, err := c.approver(ctx, answer.Approver)
		if err == nil {
			err = trust.VerifyResolution(rec.Question, answer, signer)
		}
		if err == nil {
			err = c.consume(ctx, answer.Message(), answer.Assertion)
		}
		if err != nil {
			return c.refuseAnswer(ctx, rec.Approval, err)
		}
		return c.resolve(ctx, &rec, answer)
	})
	if err != nil {
		return approval.Approval{}, err
	}
	return rec.Approval, nil
}

func (c change) resolve(ctx context.Context, rec *ledger.Record, answer approval.Answer) error {
	from, to := approval.Unknown, approval.State(answer.Decision)
	if answer.Decision == approval.Refunded {
		from = approval.Succeeded
		if recorded, err := c.RefundRecorded(ctx, rec.ID); recorded || err != nil {
			return err
		}
	}
	if rec.State == to {
		return nil
	}
	if rec.State != from {
		return c.refuseAnswer(ctx, rec.Approval, wrongState(rec.Approval, from))
	}
	why := fmt.Sprintf("Resolved as %s by %s.", answer.Decision, answer.Approver)
	entry := entryFor("payment_approval_resolved", rec.Approval, why)
	entry.Answer = &answer
	if err := c.journal(ctx, entry); err != nil {
		return err
	}
	if answer.Decision == approval.Refunded {
		return c.recordRefund(ctx, rec, "The merchant refunded it, says "+answer.Approver+".")
	}
	return c.end(ctx, rec, to, why)
}

// recordRefund notes a merchant's refund, once. The purchase stays succeeded
// and still counts against the limits.
func (c change) recordRefund(ctx context.Context, rec *ledger.Record, why string) error {
	if recorded, err := c.RefundRecorded(ctx, rec.ID); recorded || err != nil {
		return err
	}
	if err := c.RecordRefund(ctx, rec.ID); err != nil {
		return err
	}
	rec.Detail = why
	if err := c.Update(ctx, *rec, c.now); err != nil {
		return err
	}
	return c.journal(ctx, entryFor("payment_approval_refunded", rec.Approval, why))
}
