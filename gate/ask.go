package gate

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"browserbroker/approval"
)

// Decision is the gate's reply to a request. Approval is set when it asks.
type Decision struct {
	Verdict  Verdict            `json:"verdict"`
	Reasons  []approval.Reason  `json:"reasons"`
	Approval *approval.Approval `json:"approval,omitempty"`
}

// Ask checks a request and either puts it before a human or denies it with
// every reason that applies. Both are journalled. An error means a malformed
// request or a failed write, and comes with the verdict Deny.
func (s *Spender) Ask(ctx context.Context, request Request) (Decision, error) {
	purchase, err := request.purchase()
	if err != nil {
		return Decision{}, fmt.Errorf("ask: %w", err)
	}
	if len(request.Evidence) > maxEvidence {
		request.Evidence = nil
	}
	ask := approval.Approval{Kind: request.Kind, Agent: s.agent, Purchase: purchase, Reasons: cleanReasons(request.Reasons)}
	var decision Decision
	err = s.gate.write(ctx, func(c change) error {
		objections, err := s.objections(ctx, c, purchase)
		if err != nil {
			return err
		}
		if len(objections) > 0 {
			decision = Decision{Verdict: Deny, Reasons: objections}
			return c.journal(ctx, refusalEntry(ask, objections))
		}
		decision, err = s.put(ctx, c, ask, request.Evidence)
		return err
	})
	if err != nil {
		return Decision{}, fmt.Errorf("ask: %w", err)
	}
	return decision, nil
}

// objections lists the reasons not to trouble a human with this purchase.
func (s *Spender) objections(ctx context.Context, c change, purchase approval.Purchase) ([]approval.Reason, error) {
	var reasons []approval.Reason
	config := s.gate.config
	pending, err := c.CountPending(ctx, s.agent)
	if err != nil {
		return nil, err
	}
	if pending >= config.MaxPending {
		reasons = append(reasons, approval.Reason{Code: "too_many_pending", Message: fmt.Sprintf(
			"This agent already has %d asks waiting, so this one was not made. Wait for an answer, or withdraw one with approval_cancel.", pending)})
	}
	denied, err := c.DeniedSince(ctx, purchase, c.now.Add(-config.DenyCooldown))
	if err != nil {
		return nil, err
	}
	if denied {
		reasons = append(reasons, approval.Reason{Code: "recently_denied", Message: fmt.Sprintf(
			"A human denied this less than %s ago, so it was not asked again. Do not retry unless the user tells you to.", config.DenyCooldown)})
	}
	return reasons, nil
}

// put stores ask as pending.
func (s *Spender) put(ctx context.Context, c change, ask approval.Approval, evidence []byte) (Decision, error) {
	var id [8]byte
	_, _ = rand.Read(id[:]) // Never fails.
	ask.ID, ask.State = hex.EncodeToString(id[:]), approval.Pending
	ask.CreatedAt, ask.ExpiresAt = c.now, toStored(c.now.Add(s.gate.config.TTL))
	approvers, err := c.Approvers(ctx)
	if err != nil {
		return Decision{}, err
	}
	if len(approvers) == 0 {
		ask.Reasons = append(ask.Reasons, approval.Reason{Code: "no_approver", Message: fmt.Sprintf(
			"Nobody can answer yet. Ask the user to run this in their own terminal, with their name for NAME: `%s`", s.Command("approver add NAME"))})
	}
	if err := c.AddQuestion(ctx, approval.Question{Approval: ask, Nonce: rand.Text()}, evidence); err != nil {
		return Decision{}, err
	}
	entry := entryFor("payment_approval_requested", ask, ask.Purchase.Action)
	entry.Digest = ask.Digest()
	return Decision{Verdict: Ask, Reasons: ask.Reasons, Approval: &ask}, c.journal(ctx, entry)
}

// Refuse journals a refusal that the broker made by itself.
func (s *Spender) Refuse(ctx context.Context, merchant string, reasons []approval.Reason) error {
	refused := approval.Approval{Agent: s.agent, Purchase: approval.Purchase{Merchant: approval.Clean(merchant, maxText)}}
	return s.gate.write(ctx, func(c change) error {
		return c.journal(ctx, refusalEntry(refused, cleanReasons(reasons)))
	})
}

func refusalEntry(a approval.Approval, reasons []approval.Reason) Entry {
	entry := entryFor("payment_approval_refused", a, "")
	entry.Reasons = reasons
	return entry
}

var shellSafe = regexp.MustCompile(`^[\w/.:@+-]+$`)

// Command returns the browserbroker command line that a human would type to
// reach this home, given its arguments, such as "approvals watch".
func (s *Spender) Command(arguments string) string {
	command, home := "browserbroker "+arguments, s.gate.config.Home
	if folder, err := os.UserConfigDir(); err == nil && home == filepath.Join(folder, "browserbroker") {
		return command
	}
	if !shellSafe.MatchString(home) {
		home = "'" + strings.ReplaceAll(home, "'", `'\''`) + "'"
	}
	return command + " --home " + home
}
