// Package trust says who may answer, and verifies what they sign with a key, a
// passkey or a channel's secret. It does no I/O: whoever stores questions sees to
// it that each is answered once, and in time.
package trust

import (
	"crypto/ed25519"
	"fmt"

	"browserbroker/approval"
)

// SchemeEd25519 is a plain Ed25519 signature over [approval.Answer.Message].
const SchemeEd25519 = "ed25519"

// Approver is a human who may answer, known by the public half of a key.
type Approver struct {
	Name      string `json:"name"`
	Scheme    string `json:"scheme"`
	PublicKey []byte `json:"public_key"`
	// Passkeys sign for the approver too, whatever the scheme.
	Passkeys []Passkey `json:"passkeys,omitempty"`
}

// Verify checks that signer gave this answer to this very question.
func Verify(q approval.Question, answer approval.Answer, signer Approver) error {
	if answer.Decision != approval.Approve && answer.Decision != approval.Deny {
		return fmt.Errorf("%w: its decision is neither approve nor deny", approval.ErrBadAnswer)
	}
	return verify(q, answer, signer)
}

// VerifyResolution is [Verify] for a resolution.
func VerifyResolution(q approval.Question, answer approval.Answer, signer Approver) error {
	if answer.Decision != approval.Paid && answer.Decision != approval.NotPaid && answer.Decision != approval.Refunded {
		return fmt.Errorf("%w: its decision is not succeeded, failed or refunded", approval.ErrBadAnswer)
	}
	return verify(q, answer, signer)
}

func verify(q approval.Question, answer approval.Answer, signer Approver) error {
	return fits(q, answer, signer.signed(answer))
}

// fits holds every check that does not depend on how the answer was signed.
func fits(q approval.Question, answer approval.Answer, signed bool) error {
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
	return fmt.Errorf("%w: %s", approval.ErrBadAnswer, fault)
}

func (a Approver) signed(answer approval.Answer) bool {
	if answer.Assertion != nil {
		return a.Name == answer.Approver && a.Asserted(answer.Message(), *answer.Assertion)
	}
	return a.Name == answer.Approver && a.Scheme == SchemeEd25519 && len(a.PublicKey) == ed25519.PublicKeySize &&
		ed25519.Verify(a.PublicKey, answer.Message(), answer.Signature)
}
