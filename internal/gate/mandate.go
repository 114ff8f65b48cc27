package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/gate/internal/mandate"
	"browserbroker/internal/trust"
)

// MandateTerms is what an approver signs. [ReadMandate] makes them.
type MandateTerms = mandate.Terms

// ReadMandate parses a mandate file, in YAML or JSON.
func ReadMandate(file io.Reader) (MandateTerms, error) { return mandate.Read(file) }

// MandateState says whether a mandate holds.
type MandateState string

// An agent is judged by its latest mandate alone, and denied unless that one is active.
const (
	MandateActive   MandateState = "active"
	MandateExpired  MandateState = "expired"
	MandateRevoked  MandateState = "revoked"
	MandateReplaced MandateState = "replaced"
	MandateInvalid  MandateState = "invalid"
)

// Mandate is an issued mandate as it stands. If it does not verify, Detail says
// why, and of its terms only Agent is set.
type Mandate struct {
	ID       string       `json:"id"`
	State    MandateState `json:"state"`
	Approver string       `json:"approver"`
	MandateTerms
	// SpentMinor counts purchases that have not ended, and unknown ones too.
	SpentMinor int64  `json:"spent_minor"`
	Detail     string `json:"detail,omitempty"`
}

// signedMandate is the payload of a mandate's JWS.
type signedMandate struct {
	ID string `json:"id"`
	mandate.Terms
}

// judgeMandate verifies a stored mandate against the keys enrolled now.
func judgeMandate(stored ledger.Mandate, approvers []trust.Approver, now time.Time) Mandate {
	m := Mandate{ID: stored.ID, Approver: stored.Approver, SpentMinor: stored.SpentMinor, MandateTerms: MandateTerms{Agent: stored.Agent}}
	if i := slices.IndexFunc(approvers, func(a trust.Approver) bool { return a.Name == stored.Approver }); i < 0 {
		m.Detail = "its approver is no longer enrolled"
	} else if signed, err := verifyMandate(stored, approvers[i]); err != nil {
		m.Detail = err.Error()
	} else if signed.ID != stored.ID || signed.Agent != stored.Agent {
		m.Detail = "it was signed for another agent or id"
	} else {
		m.MandateTerms = signed.Terms
	}
	switch {
	case stored.Revoked:
		m.State = MandateRevoked
	case stored.Replaced:
		m.State = MandateReplaced
	case m.Detail != "":
		m.State = MandateInvalid
	case !now.Before(m.ExpiresAt):
		m.State = MandateExpired
	default:
		m.State = MandateActive
	}
	return m
}

// mandateOf returns the agent's latest mandate, or ledger.ErrNotFound.
func (c change) mandateOf(ctx context.Context, agent string) (Mandate, error) {
	stored, err := c.MandateOf(ctx, agent)
	if err != nil {
		return Mandate{}, err
	}
	approvers, err := c.Approvers(ctx)
	return judgeMandate(stored, approvers, c.now), err
}

// mandateCheck is a mandate's word on an ask. It is zero where none applies.
type mandateCheck struct {
	objections []approval.Reason
	// waives says that no human need be asked.
	waives bool
	id     string
}

// checkMandate judges a routed purchase by the agent's mandate.
func (s *Spender) checkMandate(ctx context.Context, c change, ask approval.Approval) (mandateCheck, error) {
	if ask.Kind != approval.KindPurchase {
		return mandateCheck{}, nil
	}
	m, err := c.mandateOf(ctx, s.agent)
	if errors.Is(err, ledger.ErrNotFound) {
		return mandateCheck{}, nil
	} else if err != nil {
		return mandateCheck{}, err
	}
	check := mandateCheck{id: m.ID}
	if m.State != MandateActive {
		check.objections = []approval.Reason{{Code: "mandate_" + string(m.State), Message: fmt.Sprintf(
			"This agent's mandate %s is %s, so it cannot pay. The user can sign a new one with `%s`.", m.ID, m.State, s.Command("mandate issue FILE"))}}
	}
	if m.Detail != "" {
		return check, nil
	}
	used := mandate.Usage{SpentMinor: m.SpentMinor}
	if m.Velocity.Count > 0 {
		if used.Recent, err = c.MandatePaymentsSince(ctx, m.ID, c.now.Add(-m.Velocity.Per())); err != nil {
			return mandateCheck{}, err
		}
	}
	check.objections = append(check.objections, mandate.Objections(m.MandateTerms, ask.Purchase, used)...)
	check.waives = len(check.objections) == 0 && mandate.Waives(m.MandateTerms, ask.Purchase)
	return check, nil
}

// requireWaiver verifies again the mandate that stands in for rec's answer. If
// it no longer does, rec is voided and the refusal wraps [approval.ErrBadAnswer].
func (c change) requireWaiver(ctx context.Context, rec *ledger.Record) error {
	m, err := c.mandateOf(ctx, rec.Agent)
	if err != nil && !errors.Is(err, ledger.ErrNotFound) {
		return err
	}
	var fault string
	// The purchase is part of the spend already, so the total must still fit with it.
	others := mandate.Usage{SpentMinor: max(m.SpentMinor-rec.Purchase.AmountMinor, 0)}
	switch {
	case err != nil || m.ID != rec.Purchase.Mandate:
		fault = "is not the agent's latest"
	case m.State != MandateActive:
		fault = "is " + string(m.State)
	case rec.Kind != approval.KindPurchase || !mandate.Waives(m.MandateTerms, rec.Purchase) || len(mandate.Objections(m.MandateTerms, rec.Purchase, others)) > 0:
		fault = "does not waive the question for this purchase"
	default:
		return nil
	}
	if err := c.end(ctx, rec, approval.Voided, "Its mandate "+fault+"."); err != nil {
		return err
	}
	return refusal{fmt.Errorf("%w: the mandate %s", approval.ErrBadAnswer, fault)}
}
