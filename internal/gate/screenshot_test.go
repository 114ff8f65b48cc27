package gate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"browserbroker/internal/gate"
)

func TestScreenshotIsAttachedOnceByItsOwnAgent(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	id, jpeg := f.ask(), []byte("\xff\xd8\xff\x00first")
	assert.ErrorIs(t, f.Spender("other").AttachScreenshot(ctx, id, jpeg), gate.ErrNotFound)
	assert.ErrorContains(t, f.spender.AttachScreenshot(ctx, id, []byte("<svg/>")), "JPEG")
	assert.ErrorContains(t, f.spender.AttachScreenshot(ctx, id, append(jpeg, make([]byte, 2<<20)...)), "2 MiB")
	kept, err := f.Desk().Screenshot(ctx, id)
	require.NoError(t, err)
	assert.Nil(t, kept)

	require.NoError(t, f.spender.AttachScreenshot(ctx, id, jpeg))
	assert.ErrorContains(t, f.spender.AttachScreenshot(ctx, id, []byte("\xff\xd8\xffsecond")), "already")
	kept, err = f.Desk().Screenshot(ctx, id)
	require.NoError(t, err)
	assert.Equal(t, jpeg, kept)
}
