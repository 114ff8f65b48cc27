package gate

import (
	"context"
	"fmt"
	"time"

	"browserbroker/approval"
	"browserbroker/internal/oneline"
)

const (
	// claimLife is how long a delivery stays with a process that may have died.
	claimLife = 30 * time.Second
	// maxBackoff is the longest wait between two attempts.
	maxBackoff = time.Minute
)

// Notification is one attempt to tell a channel of a pending ask.
type Notification struct {
	Question approval.Question
	Channel  string
	// Attempt counts from 1.
	Attempt int
}

// NextNotification claims an ask that the channel has yet to hear of, or returns nil.
// No other process gets it until [Desk.EndNotification], or for 30 seconds.
//
// The outbox is the pending asks themselves, so asking costs nothing more, a
// restart loses nothing, and an ask that has ended is never announced.
func (d *Desk) NextNotification(ctx context.Context, channel string) (*Notification, error) {
	if due, err := d.gate.ledger.Undelivered(ctx, channel, d.gate.now()); err != nil || len(due) == 0 {
		return nil, err
	}
	var delivery *Notification
	err := d.gate.write(ctx, func(c change) error {
		due, err := c.Undelivered(ctx, channel, c.now)
		if err != nil || len(due) == 0 {
			return err
		}
		delivery = &Notification{Question: due[0].Question, Channel: channel}
		delivery.Attempt, err = c.ClaimDelivery(ctx, due[0].ID, channel, c.now.Add(claimLife))
		return err
	})
	if err != nil {
		return nil, err
	}
	return delivery, nil
}

// EndNotification records an attempt. After a failure the next is due in a second,
// doubling up to a minute. The success and the first failure are journalled, so
// failure must name no secret.
func (d *Desk) EndNotification(ctx context.Context, delivery Notification, failure error) error {
	backoff := min(time.Second<<min(max(delivery.Attempt-1, 0), 10), maxBackoff)
	event, detail := "notification_sent", fmt.Sprintf("To %s, at attempt %d.", delivery.Channel, delivery.Attempt)
	if failure != nil {
		event, detail = "notification_failed", fmt.Sprintf("To %s: %v.", delivery.Channel, failure)
	}
	return d.gate.write(ctx, func(c change) error {
		err := c.EndDelivery(ctx, delivery.Question.ID, delivery.Channel, failure == nil, c.now.Add(backoff))
		if err != nil || failure != nil && delivery.Attempt > 1 {
			return err
		}
		return c.journal(ctx, entryFor(event, delivery.Question.Approval, oneline.Clean(detail, maxMessage)))
	})
}
