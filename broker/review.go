package broker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"browserbroker/approval"
	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

// isReviewStep reports whether the page that followed a card step asks for the
// order to be confirmed. Only then is there a second click under one yes, and
// the one-time card caps what the two can charge.
func isReviewStep(cardStep *intent, seen *sight) bool {
	return cardStep.terms.needsCard && seen.origin == cardStep.terms.origin && len(seen.Buys) > 0 && seen.Total != nil && !seen.NeedsCard &&
		!slices.ContainsFunc(seen.CardFields, func(f detect.CardField) bool { return f.Part == detect.CardNumber }) &&
		(seen.same(cardStep.action.node) == nil || seen.same(cardStep.action.node).Label() != cardStep.action.node.Label())
}

// confirmReview returns the click that confirms the approved purchase, or why
// the review page is not that purchase.
func (s *Session) confirmReview(ctx context.Context, seen *sight, approved approval.Purchase, lastFour string) (*intent, error) {
	control, err := soleControl(seen.Buys)
	if err != nil {
		return nil, err
	}
	click := clickStep(refOf(control), chrome.Click{})
	a, err := click(ctx, s)
	if err != nil {
		return nil, err
	}
	i := s.inputIntent(click, a)
	t := i.terms
	switch shown := strings.Map(onlyDigits, t.method); {
	case t.origin != approved.Origin || a.refusal != nil:
		return nil, errors.New("the review page changed")
	case t.total != nil && !isTotal(t.total, approved.AmountMinor, approved.Currency):
		return nil, fmt.Errorf("the review page's total is %s, and %s %s was approved", t.totalText, approved.Amount, approved.Currency)
	case shown != "" && !strings.Contains(shown, lastFour):
		return nil, errors.New("the review page would pay with another card")
	case t.recurring != "" && approved.Recurring == "":
		return nil, errors.New("the review page adds a recurring charge")
	}
	i.terms.needsCard = false
	return i, nil
}
