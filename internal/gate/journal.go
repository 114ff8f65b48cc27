package gate

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	strictjson "github.com/go-json-experiment/json"

	"browserbroker/approval"
	"browserbroker/internal/trust"
)

// Entry is one event in the journal. These fields are all that it can hold.
//
// Its JSON is what gets hashed, so a new field must be omitted when empty.
type Entry struct {
	Seq        int64             `json:"seq"`
	Time       time.Time         `json:"time"`
	Event      string            `json:"event"`
	ApprovalID string            `json:"approval_id,omitempty"`
	Agent      string            `json:"agent,omitempty"`
	Merchant   string            `json:"merchant,omitempty"`
	Amount     string            `json:"amount,omitempty"`
	Currency   string            `json:"currency,omitempty"`
	Route      string            `json:"route,omitempty"`
	Mandate    string            `json:"mandate,omitempty"`
	Digest     string            `json:"digest,omitempty"`
	Detail     string            `json:"detail,omitempty"`
	Reasons    []approval.Reason `json:"reasons,omitempty"`
	Approver   *trust.Approver   `json:"approver,omitempty"`
	Answer     *approval.Answer  `json:"answer,omitempty"`
	// Facts are further named values, up to 20. One named like a secret is dropped.
	Facts []Fact `json:"facts,omitempty"`
	// Redacted says that a fact was dropped or a card number masked.
	Redacted bool `json:"redacted,omitempty"`
	// Prev is the Hash of the entry before, and empty in the first.
	Prev string `json:"prev"`
	// Hash is the SHA-256, in hex, of the entry's JSON without this field.
	Hash string `json:"hash,omitempty"`
}

func entryFor(event string, a approval.Approval, detail string) Entry {
	p := a.Purchase
	return Entry{Event: event, ApprovalID: a.ID, Agent: a.Agent, Merchant: p.Merchant, Amount: p.Amount, Currency: p.Currency, Route: p.Route, Mandate: p.Mandate, Detail: detail}
}

func (e Entry) hash() (string, error) {
	e.Hash = ""
	text, err := json.Marshal(e)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:]), err
}

// journal redacts entry and chains it to the journal's end.
func (c change) journal(ctx context.Context, entry Entry) error {
	last, prev, err := c.Head(ctx)
	if err != nil {
		return fmt.Errorf("read the journal: %w", err)
	}
	entry = entry.redacted()
	entry.Seq, entry.Time, entry.Prev = last+1, c.now, prev
	if entry.Hash, err = entry.hash(); err != nil {
		return err
	}
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	return c.Append(ctx, entry.Seq, entry.Hash, line)
}

// Journal returns up to limit of the latest entries, oldest first.
func (d *Desk) Journal(ctx context.Context, limit int) ([]Entry, error) {
	if err := d.gate.catchUp(ctx); err != nil {
		return nil, err
	}
	last, _, err := d.gate.ledger.Head(ctx)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	err = d.gate.ledger.Lines(ctx, last-int64(limit), func(line []byte) error {
		var entry Entry
		if err := json.Unmarshal(line, &entry); err != nil {
			return fmt.Errorf("read the journal: %w", err)
		}
		entries = append(entries, entry)
		return nil
	})
	return entries[max(len(entries)-max(limit, 0), 0):], err
}

// Chain sums up a journal that verified.
type Chain struct {
	Entries int64
	// Head is the last entry's hash.
	Head string
	// SignedAt is the time of an export's checkpoint, and zero for the store.
	SignedAt time.Time
}

// Verify checks the stored journal for edits, gaps and reordering. Only an
// export, which is signed, can show that its end was cut off.
func (d *Desk) Verify(ctx context.Context) (Chain, error) {
	var chain Chain
	err := d.gate.ledger.Lines(ctx, 0, chain.extend)
	return chain, err
}

func (c *Chain) extend(line []byte) error {
	// Unknown and repeated names are refused: they would show a reader
	// something that the hash does not cover.
	var entry Entry
	if err := strictjson.Unmarshal(line, &entry, strictjson.RejectUnknownMembers(true)); err != nil {
		return fmt.Errorf("entry %d is not a journal entry: %w", c.Entries+1, err)
	}
	hash, err := entry.hash()
	switch {
	case err != nil:
		return err
	case entry.Seq != c.Entries+1:
		return fmt.Errorf("entry %d stands where entry %d belongs: entries are missing or out of order", entry.Seq, c.Entries+1)
	case entry.Hash != hash:
		return fmt.Errorf("entry %d was changed: it does not match its hash", entry.Seq)
	case entry.Prev != c.Head:
		return fmt.Errorf("entry %d does not follow from the one before: one of them was replaced", entry.Seq)
	}
	c.Entries, c.Head = entry.Seq, hash
	return nil
}
