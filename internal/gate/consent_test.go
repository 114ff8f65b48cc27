package gate_test

import (
	"crypto/ed25519"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"browserbroker/approval"
	"browserbroker/internal/gate"
	"browserbroker/internal/trust"
)

func TestChangingApproversNeedsConsent(t *testing.T) {
	f := newFixture(t)
	ctx, desk := t.Context(), f.Desk()
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	sam := trust.Approver{Name: "sam", Scheme: trust.SchemeEd25519, PublicKey: public}
	for name, by := range map[string]gate.Consent{
		"nobody": {}, "the newcomer": gate.KeyConsent("sam", private), "another key": gate.KeyConsent("alex", private),
		"no passkey": gate.PasskeyConsent("alex", approval.Assertion{}),
	} {
		assert.ErrorIs(t, desk.Enrol(ctx, sam, by), gate.ErrConsent, name)
		_, err = desk.NewEnrolment(ctx, "alex", by)
		assert.ErrorIs(t, err, gate.ErrConsent, name)
		_, err = desk.RemoveApprover(ctx, "alex", by)
		assert.ErrorIs(t, err, gate.ErrConsent, name)
	}
	second, err := f.signer.NewSigner(ctx, "sam")
	require.NoError(t, err)
	_, err = desk.RemoveApprover(ctx, "alex", second.Consent())
	require.NoError(t, err)
	assert.ErrorIs(t, desk.Enrol(ctx, trust.Approver{Name: "kim", Scheme: sam.Scheme, PublicKey: public}, f.signer.Consent()), gate.ErrConsent)
}
