package gate

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/trust"
)

// The kinds of ticket.
const (
	ticketChallenge = "challenge"
	ticketLink      = "link"
	ticketSignIn    = "sign-in"
)

const (
	// ChallengeLife is how long a passkey may take over a challenge.
	ChallengeLife = 3 * time.Minute
	// SignInLife is how long a sign-in lasts.
	SignInLife = 12 * time.Hour
	// SignInMessage is what a passkey signs for [Desk.SignIn].
	SignInMessage = "browserbroker sign-in v1\n"
)

// ErrSignedOut says that a secret is not that of a current sign-in.
var ErrSignedOut = errors.New("not signed in")

// Challenge lets a passkey sign message once, on a page at origin.
func (d *Desk) Challenge(ctx context.Context, origin string, message []byte) (approval.Challenge, error) {
	challenge := approval.Challenge{Salt: rand.Text(), Origin: origin}
	return challenge, d.gate.write(ctx, func(c change) error {
		return c.AddTicket(ctx, ledger.Ticket{Kind: ticketChallenge}, trust.Bind(challenge, message), c.now, ChallengeLife)
	})
}

// consume uses up the challenge of a verified assertion, if there is one.
func (c change) consume(ctx context.Context, message []byte, assertion *approval.Assertion) error {
	if assertion == nil {
		return nil
	}
	_, err := c.TakeTicket(ctx, ticketChallenge, trust.Bind(assertion.Challenge, message), c.now)
	if errors.Is(err, ledger.ErrNotFound) {
		return fmt.Errorf("%w: its challenge is used or has expired; try again", approval.ErrBadAnswer)
	}
	return err
}

// verifyNew is verify for an answer that is being submitted.
func (c change) verifyNew(ctx context.Context, q approval.Question, answer approval.Answer) error {
	if err := c.verify(ctx, q, answer); err != nil {
		return err
	}
	return c.consume(ctx, answer.Message(), answer.Assertion)
}

// SignIn trades an assertion of [SignInMessage] for a secret that
// [Desk.SignedIn] knows. The secret cannot answer anything.
func (d *Desk) SignIn(ctx context.Context, assertion approval.Assertion) (signIn Secret, err error) {
	err = d.gate.write(ctx, func(c change) error {
		approvers, err := c.Approvers(ctx)
		if err != nil {
			return err
		}
		owner, ok := ownerOf(approvers, assertion.PasskeyID)
		if !ok || !owner.Asserted([]byte(SignInMessage), assertion) {
			return fmt.Errorf("%w: this passkey is not enrolled here", approval.ErrBadAnswer)
		}
		if err := c.consume(ctx, []byte(SignInMessage), &assertion); err != nil {
			return err
		}
		signIn, err = c.signIn(ctx, owner.Name)
		return err
	})
	return signIn, err
}

func (c change) signIn(ctx context.Context, approver string) (Secret, error) {
	secret := rand.Text()
	if err := c.AddTicket(ctx, ledger.Ticket{Kind: ticketSignIn, Approver: approver}, []byte(secret), c.now, SignInLife); err != nil {
		return Secret{}, err
	}
	return NewSecret(secret), c.journal(ctx, Entry{Event: "approver_signed_in", Detail: approver + " signed in with a passkey."})
}

// SignedIn returns the name of the approver whose sign-in this is, or [ErrSignedOut].
func (d *Desk) SignedIn(ctx context.Context, signIn Secret) (string, error) {
	ticket, err := d.gate.ledger.Ticket(ctx, ticketSignIn, []byte(signIn.Reveal()), d.gate.now())
	if errors.Is(err, ledger.ErrNotFound) {
		err = ErrSignedOut
	}
	return ticket.Approver, err
}

// SignOut ends a sign-in. Doing so twice is harmless.
func (d *Desk) SignOut(ctx context.Context, signIn Secret) error {
	return d.gate.write(ctx, func(c change) error {
		if _, err := c.TakeTicket(ctx, ticketSignIn, []byte(signIn.Reveal()), c.now); !errors.Is(err, ledger.ErrNotFound) {
			return err
		}
		return nil
	})
}

// HomeID tells this home from others, and reveals nothing about it.
func (d *Desk) HomeID() string { return fmt.Sprintf("%.8x", d.gate.derivedKey("home id")) }

func ownerOf(approvers []trust.Approver, passkeyID []byte) (trust.Approver, bool) {
	for _, approver := range approvers {
		if slices.ContainsFunc(approver.Passkeys, func(p trust.Passkey) bool { return bytes.Equal(p.ID, passkeyID) }) {
			return approver, true
		}
	}
	return trust.Approver{}, false
}
