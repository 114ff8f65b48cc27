package gate

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/trust"
)

// EnrolmentLife is how long an enrolment link works.
const EnrolmentLife = 10 * time.Minute

// ErrEnrolment says that a secret is not that of a usable enrolment link.
var ErrEnrolment = errors.New("this link is used or has expired; `browserbroker approver link NAME` makes another")

// NewEnrolment returns the secret of a link that enrols one passkey for name,
// who may be an approver already.
func (d *Desk) NewEnrolment(ctx context.Context, name string, by Consent) (Secret, error) {
	secret := rand.Text()
	err := d.gate.write(ctx, func(c change) error {
		if err := c.requireConsent(ctx, ApproverChange{Action: ChangeLink, Name: name}, by); err != nil {
			return err
		}
		if enrolled, err := c.approverNamed(ctx, name); err == nil {
			name = enrolled.Name
		} else if err := checkName(ctx, c.Reader, name); err != nil {
			return err
		}
		if err := c.AddTicket(ctx, ledger.Ticket{Kind: ticketLink, Approver: name, Signer: by.approver}, []byte(secret), c.now, EnrolmentLife); err != nil {
			return err
		}
		return c.journal(ctx, Entry{Event: "approver_link_issued", Detail: "For " + name + ". " + consentNote(by.approver)})
	})
	if err != nil {
		return Secret{}, err
	}
	return NewSecret(secret), nil
}

// Enrolment returns the name that a link is for, or [ErrEnrolment].
func (d *Desk) Enrolment(ctx context.Context, link Secret) (string, error) {
	ticket, _, err := enrolment(ctx, d.gate.ledger.Reader, link, d.gate.now())
	return ticket.Approver, err
}

func enrolment(ctx context.Context, from ledger.Reader, link Secret, now time.Time) (ledger.Ticket, []trust.Approver, error) {
	approvers, err := from.Approvers(ctx)
	if err != nil {
		return ledger.Ticket{}, nil, err
	}
	ticket, err := from.Ticket(ctx, ticketLink, []byte(link.Reveal()), now)
	// A link that nobody signed is good only for the first approver.
	if errors.Is(err, ledger.ErrNotFound) || err == nil && ticket.Signer == "" && len(approvers) > 0 {
		return ledger.Ticket{}, nil, ErrEnrolment
	}
	return ticket, approvers, err
}

// EnrolPasskey uses up a link, and signs its approver in as [Desk.SignIn] does.
func (d *Desk) EnrolPasskey(ctx context.Context, link Secret, passkey trust.Passkey) (signIn Secret, err error) {
	if len(passkey.ID) == 0 || len(passkey.PublicKey) == 0 || passkey.Host == "" {
		return Secret{}, errors.New("a passkey needs an id, a host and a public key")
	}
	err = d.gate.write(ctx, func(c change) error {
		ticket, approvers, err := enrolment(ctx, c.Reader, link, c.now)
		if err != nil {
			return err
		}
		if _, taken := ownerOf(approvers, passkey.ID); taken {
			return errors.New("this passkey is enrolled already; sign in with it")
		}
		if _, err := c.TakeTicket(ctx, ticketLink, []byte(link.Reveal()), c.now); err != nil {
			return err
		}
		event := "approver_passkey_added"
		approver, err := c.approverNamed(ctx, ticket.Approver)
		if err != nil {
			event, approver = "approver_added", trust.Approver{Name: ticket.Approver, Scheme: trust.SchemePasskey}
			if err := c.AddApprover(ctx, approver); err != nil {
				return err
			}
		}
		if err := c.AddPasskey(ctx, approver.Name, passkey); err != nil {
			return err
		}
		approver.Passkeys = append(approver.Passkeys, passkey)
		if err := c.journal(ctx, Entry{Event: event, Approver: &approver, Detail: consentNote(ticket.Signer)}); err != nil {
			return err
		}
		signIn, err = c.signIn(ctx, approver.Name)
		return err
	})
	return signIn, err
}
