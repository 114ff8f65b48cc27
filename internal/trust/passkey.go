package approval

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"

	"github.com/go-webauthn/webauthn/protocol"
)

// SchemePasskey marks an approver who has passkeys and no Ed25519 key.
const SchemePasskey = "passkey"

// Passkey is the public half of a WebAuthn credential.
type Passkey struct {
	ID []byte `json:"id"`
	// Host is the relying party: the only host at which the passkey signs.
	Host string `json:"host"`
	// PublicKey is in COSE form.
	PublicKey []byte `json:"public_key"`
}

// Challenge is what makes one use of a passkey unlike any other.
type Challenge struct {
	// Salt is random, and the gate accepts each once.
	Salt string `json:"salt"`
	// Origin is that of the page on which the passkey must be used.
	Origin string `json:"origin"`
}

// For returns the WebAuthn challenge that binds a passkey's signature to message.
func (c Challenge) For(message []byte) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "browserbroker challenge v1\nsalt %q\norigin %q\n%s", c.Salt, c.Origin, message))
	return sum[:]
}

// Host returns the relying party that goes with the origin.
func (c Challenge) Host() string {
	origin, err := url.Parse(c.Origin)
	if err != nil {
		return ""
	}
	return origin.Hostname()
}

// Assertion is a passkey's signature, with all that is needed to verify it again.
type Assertion struct {
	Challenge
	PasskeyID         []byte `json:"passkey_id"`
	AuthenticatorData []byte `json:"authenticator_data"`
	ClientData        []byte `json:"client_data"`
	Signature         []byte `json:"signature"`
}

// Asserted reports whether one of the approver's passkeys signed message, with
// the user present and verified, in a top-level page at the challenge's origin.
func (a Approver) Asserted(message []byte, assertion Assertion) bool {
	i := slices.IndexFunc(a.Passkeys, func(p Passkey) bool { return bytes.Equal(p.ID, assertion.PasskeyID) })
	if i < 0 || a.Passkeys[i].Host != assertion.Host() {
		return false
	}
	var response protocol.CredentialAssertionResponse
	response.Type = string(protocol.PublicKeyCredentialType)
	response.ID, response.RawID = base64.RawURLEncoding.EncodeToString(assertion.PasskeyID), assertion.PasskeyID
	response.AssertionResponse.ClientDataJSON = assertion.ClientData
	response.AssertionResponse.AuthenticatorData = assertion.AuthenticatorData
	response.AssertionResponse.Signature = assertion.Signature
	parsed, err := response.Parse()
	if err != nil {
		return false
	}
	const framed, verified, present = false, true, true
	var strict protocol.SignaturePolicy
	return parsed.Verify(base64.RawURLEncoding.EncodeToString(assertion.For(message)), assertion.Host(), "", []string{assertion.Origin}, nil, nil,
		protocol.TopOriginExplicitVerificationMode, framed, verified, present, a.Passkeys[i].PublicKey, strict) == nil
}
