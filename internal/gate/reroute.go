package gate

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
)

// WithMethod returns a pending question as it would be if the vault's method
// with this id or label paid: a new purchase with a new nonce. The ask changes
// only when [Desk.AnswerWithMethod] gets a signed answer to that question.
func (d *Desk) WithMethod(ctx context.Context, id, method string) (approval.Question, error) {
	wallet := d.gate.knownAllowance(ctx)
	var question approval.Question
	err := d.gate.write(ctx, func(c change) error {
		rec, err := c.stored(ctx, id)
		if err == nil {
			question, err = c.reroute(ctx, rec.Question, method, wallet)
		}
		return err
	})
	return question, err
}

// AnswerWithMethod is [Desk.Answer] for a question from [Desk.WithMethod].
func (d *Desk) AnswerWithMethod(ctx context.Context, answer approval.Answer, method string) (approval.Approval, error) {
	wallet := d.gate.knownAllowance(ctx)
	var rec ledger.Record
	err := d.gate.write(ctx, func(c change) (err error) {
		if rec, err = c.stored(ctx, answer.ID); err != nil {
			return err
		}
		question, err := c.reroute(ctx, rec.Question, method, wallet)
		if err == nil {
			err = c.verifyNew(ctx, question, answer)
		}
		if err != nil {
			return c.refuseAnswer(ctx, rec.Approval, err)
		}
		rec.Question = question
		if err := c.Requestion(ctx, question); err != nil {
			return err
		}
		entry := entryFor("payment_approval_method_changed", rec.Approval, rec.Purchase.PaymentMethod)
		entry.Digest = rec.Digest()
		if err := c.journal(ctx, entry); err != nil {
			return err
		}
		return c.apply(ctx, &rec, answer)
	})
	if err != nil {
		return approval.Approval{}, err
	}
	return rec.Approval, nil
}

func (c change) reroute(ctx context.Context, q approval.Question, name string, wallet *allowance) (approval.Question, error) {
	if q.State != approval.Pending {
		return q, wrongState(q.Approval, approval.Pending)
	}
	if !fromWallet(q.Purchase) {
		return q, fmt.Errorf("approval %s takes no card from a wallet, so its method cannot change; deny it, and have the agent choose another way to pay", q.ID)
	}
	method, err := findMethod(ctx, c.Reader, name)
	if err != nil {
		return q, err
	}
	if method.Merchant != "" && method.Merchant != site(q.Purchase.Merchant) {
		return q, fmt.Errorf("method %s is saved for %s only; choose another", method.ID, method.Merchant)
	}
	c.gate.payWith(&q.Purchase, method)
	// What the limits leave stays as it was shown when the ask was made, so that
	// other asks do not change the digest while the human signs.
	checked := q.Purchase
	over, err := c.checkLimits(ctx, q.ID, &checked, wallet)
	if err != nil {
		return q, err
	}
	if len(over) > 0 {
		return q, errors.New(joinMessages(over))
	}
	if checked.LimitsChecked != q.Purchase.LimitsChecked {
		q.Purchase = checked
	}
	nonce := sha256.Sum256([]byte(q.Nonce + " " + method.ID))
	q.Nonce = hex.EncodeToString(nonce[:16])
	return q, nil
}
