package approval

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Decision is a human's yes or no.
type Decision string

// The two decisions.
const (
	Approve Decision = "approve"
	Deny    Decision = "deny"
)

// The resolutions: what a human found out about a purchase after the broker had
// acted. They are signed like decisions, and never count as one.
const (
	Paid     Decision = "succeeded"
	NotPaid  Decision = "failed"
	Refunded Decision = "refunded"
)

// SchemeEd25519 is a plain Ed25519 signature over [Answer.Message].
const SchemeEd25519 = "ed25519"

// ErrBadAnswer is wrapped by every refusal of [Question.Verify].
var ErrBadAnswer = errors.New("answer refused")

// Approver is a human who may answer, known by the public half of a key.
type Approver struct {
	Name      string `json:"name"`
	Scheme    string `json:"scheme"`
	PublicKey []byte `json:"public_key"`
	// Passkeys sign for the approver too, whatever the scheme.
	Passkeys []Passkey `json:"passkeys,omitempty"`
}

// Question is an approval as it is put to a human.
type Question struct {
	Approval
	Nonce string `json:"nonce"`
}

// Answer is a signed decision on one question.
type Answer struct {
	ID        string    `json:"id"`
	Decision  Decision  `json:"decision"`
	Nonce     string    `json:"nonce"`
	ExpiresAt time.Time `json:"expires_at"`
	Digest    string    `json:"digest"`
	Approver  string    `json:"approver"`
	Signature []byte    `json:"signature"`
	// Assertion stands in for Signature when a passkey signed.
	Assertion *Assertion `json:"assertion,omitempty"`
}

// Digest is the SHA-256, in hex, of the kind, the agent and the whole purchase.
func (a Approval) Digest() string {
	if a.Purchase.Items == nil {
		a.Purchase.Items = []Item{}
	}
	text, err := json.Marshal(struct {
		Kind     Kind     `json:"kind"`
		Agent    string   `json:"agent"`
		Purchase Purchase `json:"purchase"`
	}{a.Kind, a.Agent, a.Purchase})
	if err != nil {
		panic(err) // Strings, integers and booleans always encode.
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

// Message returns the bytes that the signature covers.
func (a Answer) Message() []byte {
	return fmt.Appendf(nil, "browserbroker answer v1\nid %q\ndecision %q\nnonce %q\nexpires %d\ndigest %q\napprover %q\n",
		a.ID, a.Decision, a.Nonce, a.ExpiresAt.UnixMilli(), a.Digest, a.Approver)
}

// Unsigned returns the answer to q that the named approver would sign.
func (q Question) Unsigned(decision Decision, approver string) Answer {
	return Answer{ID: q.ID, Decision: decision, Nonce: q.Nonce, ExpiresAt: q.ExpiresAt, Digest: q.Digest(), Approver: approver}
}

// Sign answers q as the named approver. It computes the digest from q itself,
// so what is signed is what the caller could show.
func (q Question) Sign(decision Decision, approver string, key ed25519.PrivateKey) Answer {
	answer := q.Unsigned(decision, approver)
	answer.Signature = ed25519.Sign(key, answer.Message())
	return answer
}

// Verify checks that signer gave this answer to this very question.
func (q Question) Verify(answer Answer, signer Approver) error {
	if answer.Decision != Approve && answer.Decision != Deny {
		return fmt.Errorf("%w: its decision is neither approve nor deny", ErrBadAnswer)
	}
	return q.verify(answer, signer)
}

// VerifyResolution is [Question.Verify] for a resolution.
func (q Question) VerifyResolution(answer Answer, signer Approver) error {
	if answer.Decision != Paid && answer.Decision != NotPaid && answer.Decision != Refunded {
		return fmt.Errorf("%w: its decision is not succeeded, failed or refunded", ErrBadAnswer)
	}
	return q.verify(answer, signer)
}

func (q Question) verify(answer Answer, signer Approver) error {
	return q.fits(answer, signer.signed(answer))
}

// fits holds every check that does not depend on how the answer was signed.
func (q Question) fits(answer Answer, signed bool) error {
	var fault string
	switch {
	case !signed:
		fault = "its signature does not match the approver's enrolled key"
	case answer.ID != q.ID || answer.Nonce != q.Nonce:
		fault = "it was signed for another ask"
	case answer.Digest != q.Digest():
		fault = "it was signed for another purchase"
	case !answer.ExpiresAt.Equal(q.ExpiresAt):
		fault = "it was signed for another expiry"
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", ErrBadAnswer, fault)
}

func (a Approver) signed(answer Answer) bool {
	if answer.Assertion != nil {
		return a.Name == answer.Approver && a.Asserted(answer.Message(), *answer.Assertion)
	}
	return a.Name == answer.Approver && a.Scheme == SchemeEd25519 && len(a.PublicKey) == ed25519.PublicKeySize &&
		ed25519.Verify(a.PublicKey, answer.Message(), answer.Signature)
}
