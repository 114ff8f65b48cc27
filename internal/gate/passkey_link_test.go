package gate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"browserbroker/internal/gate"
	"browserbroker/internal/trust"
)

func TestEnrolmentLinksAndSignInsEnd(t *testing.T) {
	f := newFixture(t)
	ctx, desk := t.Context(), f.Desk()
	link := func(name string, by gate.Consent) gate.Secret {
		secret, err := desk.NewEnrolment(ctx, name, by)
		require.NoError(t, err)
		return secret
	}
	passkey := trust.Passkey{ID: []byte{1}, Host: "localhost", PublicKey: []byte{2}}
	refused := func(link gate.Secret, why string) {
		_, err := desk.EnrolPasskey(ctx, link, passkey)
		assert.ErrorIs(t, err, gate.ErrEnrolment, why)
	}

	late := link("alex", f.signer.Consent())
	f.advance(gate.EnrolmentLife)
	refused(late, "expired")

	used := link("ALEX", f.signer.Consent())
	signIn, err := desk.EnrolPasskey(ctx, used, passkey)
	require.NoError(t, err)
	refused(used, "used")
	refused(signIn, "a sign-in is no link")
	name, err := desk.SignedIn(ctx, signIn)
	require.NoError(t, err)
	assert.Equal(t, "alex", name)

	orphan := link("sam", f.signer.Consent())
	_, err = desk.RemoveApprover(ctx, "alex", f.signer.Consent())
	require.NoError(t, err)
	refused(orphan, "its signer is gone")
	_, err = desk.SignedIn(ctx, signIn)
	assert.ErrorIs(t, err, gate.ErrSignedOut)

	first, second := link("kim", gate.Consent{}), link("sam", gate.Consent{})
	signIn, err = desk.EnrolPasskey(ctx, first, passkey)
	require.NoError(t, err)
	refused(second, "unsigned, and no longer for the first approver")
	f.advance(gate.SignInLife)
	_, err = desk.SignedIn(ctx, signIn)
	assert.ErrorIs(t, err, gate.ErrSignedOut)
}
