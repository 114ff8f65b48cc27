package approval

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
)

// SchemeChannel is a team's own approval service, which signs [Answer.Message]
// with HMAC-SHA256. Its PublicKey only names its secret.
const SchemeChannel = "hmac-sha256"

// SignedWith reports whether a channel with this secret signed the answer.
func (a Answer) SignedWith(secret string) bool {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(a.Message())
	return secret != "" && a.Assertion == nil && hmac.Equal(a.Signature, mac.Sum(nil))
}

// VerifyChannel is [Question.Verify] for the channel that has this secret. A
// channel answers asks and signs nothing else.
func (q Question) VerifyChannel(answer Answer, secret string) error {
	if q.Kind != KindPurchase && q.Kind != KindFormSubmit || answer.Decision != Approve && answer.Decision != Deny {
		return fmt.Errorf("%w: a channel may only approve or deny an ask", ErrBadAnswer)
	}
	return q.fits(answer, answer.SignedWith(secret))
}
