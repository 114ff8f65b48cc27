package gate_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"browserbroker/internal/gate"
)

func TestOutboxHandsAnAskToOneProcessUntilItIsSent(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	other := f.open().Desk()
	next := func(channel string) *gate.Notification {
		delivery, err := other.NextNotification(ctx, channel)
		require.NoError(t, err)
		return delivery
	}
	id := f.ask()
	first, err := f.Desk().NextNotification(ctx, "ntfy")
	require.NoError(t, err)
	require.Equal(t, id, first.Question.ID)
	assert.Nil(t, next("ntfy"), "another process has it")

	f.advance(30 * time.Second)
	delivery := next("ntfy")
	require.NotNil(t, delivery, "that process has died")
	for _, backoff := range []int{2, 4, 8, 16, 32, 60, 60} {
		require.NoError(t, other.EndNotification(ctx, *delivery, errors.New("status 503")))
		f.advance(time.Duration(backoff)*time.Second - time.Millisecond)
		require.Nil(t, next("ntfy"))
		f.advance(time.Millisecond)
		delivery = next("ntfy")
		require.NotNil(t, delivery)
	}
	require.NoError(t, other.EndNotification(ctx, *delivery, nil))
	require.NoError(t, f.Desk().EndNotification(ctx, *first, errors.New("a late failure")))
	f.advance(time.Minute)
	assert.Nil(t, next("ntfy"), "it was sent")

	require.NotNil(t, next("slack"))
	_, err = f.spender.Cancel(ctx, id)
	require.NoError(t, err)
	assert.Nil(t, next("webhook"), "the ask has ended")
}
