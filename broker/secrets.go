package broker

import (
	"context"
	"slices"

	"browserbroker/a11y"
	"browserbroker/approval"
	"browserbroker/detect"
)

// Passwords says whether an agent may type into password fields.
type Passwords string

// The policies. With PasswordsAsk it may, and sending the form needs a human's yes.
const (
	PasswordsRefuse Passwords = "refuse"
	PasswordsAsk    Passwords = "ask"
	PasswordsAllow  Passwords = "allow"
)

var (
	cardRefused = approval.Reason{
		Code:    "card_entry_refused",
		Message: "An agent may not enter card details, so nothing was typed. Call purchase_request at checkout: after a human's yes the broker fills in a card.",
	}
	passwordRefused = approval.Reason{
		Code:    "password_entry_refused",
		Message: "An agent may not type into a password field, so nothing was typed. Call browser_handover for the user to sign in; they can also relax this with the setting passwords: ask or allow.",
	}
)

// checkEntry applies the rules on secrets to an action that puts text into the
// field a.node. whole is what the field will then hold.
func (s *Session) checkEntry(ctx context.Context, a *action, whole string) (*action, error) {
	if err := a.seen.Recheck(ctx, a.node); err != nil {
		return nil, err
	}
	isCardField := slices.ContainsFunc(a.seen.CardFields, func(f detect.CardField) bool { return f.Node == a.node && f.Part != detect.CardHolder })
	switch policy := s.broker.config.Passwords; {
	case isCardField || a11y.HasCardNumber(whole):
		a.refusal = &cardRefused
	case !a.node.Password:
	case policy == PasswordsAsk || policy == PasswordsAllow:
		s.masker.LearnPassword(whole)
		a.password = policy == PasswordsAsk
	default:
		a.refusal = &passwordRefused
	}
	return a, nil
}
