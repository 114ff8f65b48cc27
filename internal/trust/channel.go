package trust

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"

	"browserbroker/approval"
)

// SchemeChannel is a team's own approval service, which signs [approval.Answer.Message]
// with HMAC-SHA256. Its PublicKey only names its secret.
const SchemeChannel = "hmac-sha256"

// SignedWith reports whether a channel with this secret signed the answer.
func SignedWith(a approval.Answer, secret string) bool {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(a.Message())
	return secret != "" && a.Assertion == nil && hmac.Equal(a.Signature, mac.Sum(nil))
}

// VerifyChannel is [Verify] for the channel that has this secret. A
// channel answers asks and signs nothing else.
func VerifyChannel(q approval.Question, answer approval.Answer, secret string) error {
	if q.Kind != approval.KindPurchase && q.Kind != approval.KindFormSubmit || answer.Decision != approval.Approve && answer.Decision != approval.Deny {
		return fmt.Errorf("%w: a channel may only approve or deny an ask", approval.ErrBadAnswer)
	}
	return fits(q, answer, SignedWith(answer, secret))
}
