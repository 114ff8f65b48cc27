package gate

import (
	"context"
	"encoding/json"

	"browserbroker/approval"
)

// Timeline is all that is on record about one approval.
type Timeline struct {
	Approval approval.Approval
	// Entries are the journal's, oldest first, the wallet's events among them.
	Entries []Entry
	// Card is open, processing, charged or voided, or empty if none was issued.
	Card string
	// Decline is the wallet's reason for refusing the latest charge.
	Decline string
}

// Timeline finds an approval as [Desk.Get] does. If its outcome is open, the
// wallet is asked first, which may settle it.
func (d *Desk) Timeline(ctx context.Context, id string) (Timeline, error) {
	question, err := d.Get(ctx, id)
	if err != nil {
		return Timeline{}, err
	}
	d.gate.refresh(ctx, question.ID)
	if question, err = d.Get(ctx, question.ID); err != nil {
		return Timeline{}, err
	}
	_, card, _ := d.gate.cardAtWallet(ctx, question.ID)
	timeline := Timeline{Approval: question.Approval, Card: string(card.State), Decline: card.Decline}
	err = d.gate.ledger.LinesAbout(ctx, question.ID, func(line []byte) error {
		var entry Entry
		err := json.Unmarshal(line, &entry)
		timeline.Entries = append(timeline.Entries, entry)
		return err
	})
	return timeline, err
}
