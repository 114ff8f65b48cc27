package gate

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"browserbroker/approval"
	"browserbroker/internal/gate/internal/ledger"
)

// ErrBadToken says that a bearer token was never issued, or was revoked.
var ErrBadToken = errors.New("the token is unknown or revoked")

var plainName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

// Agent is the holder of a bearer token. The gate keeps its capabilities and
// profiles, and the server that takes the token enforces them.
type Agent struct {
	Name string `json:"name"`
	// TokenDigest tells this token from a later one under the same name.
	TokenDigest  string    `json:"-"`
	Capabilities []string  `json:"capabilities"`
	Profiles     []string  `json:"profiles"`
	CreatedAt    time.Time `json:"created_at"`
}

func agentOf(t ledger.Token) Agent {
	return Agent{Name: t.Agent, TokenDigest: t.Digest, Capabilities: t.Capabilities, Profiles: t.Profiles, CreatedAt: t.CreatedAt}
}

// AddAgent issues the one bearer token of a name. Only its SHA-256 is kept.
func (d *Desk) AddAgent(ctx context.Context, name string, capabilities, profiles []string) (Secret, error) {
	for _, word := range slices.Concat([]string{name}, capabilities, profiles) {
		if !plainName.MatchString(word) || utf8.RuneCountInString(word) > 64 {
			return Secret{}, fmt.Errorf("%.80q cannot be a name; use up to 64 letters, digits, dots and dashes", word)
		}
	}
	token := "bb_" + rand.Text()
	err := d.gate.write(ctx, func(c change) error {
		if taken, err := c.tokenOf(ctx, name); err == nil {
			return fmt.Errorf("%s has a token already; to replace it, first run `%s`", taken.Agent, d.gate.command("agent revoke "+taken.Agent))
		} else if !errors.Is(err, ledger.ErrNotFound) {
			return err
		}
		if err := c.AddToken(ctx, ledger.Token{Digest: digestOf(token), Agent: name, Capabilities: capabilities, Profiles: profiles, CreatedAt: c.now}); err != nil {
			return err
		}
		return c.journal(ctx, Entry{Event: "agent_added", Agent: name, Detail: fmt.Sprintf("Capabilities %v, profiles %v.", capabilities, profiles)})
	})
	if err != nil {
		return Secret{}, err
	}
	return NewSecret(token), nil
}

func (c change) tokenOf(ctx context.Context, name string) (ledger.Token, error) {
	tokens, err := c.Tokens(ctx)
	if err != nil {
		return ledger.Token{}, err
	}
	if i := slices.IndexFunc(tokens, func(t ledger.Token) bool { return strings.EqualFold(t.Agent, name) }); i >= 0 {
		return tokens[i], nil
	}
	return ledger.Token{}, ledger.ErrNotFound
}

// RevokeAgent ends an agent's token, and voids its pending and approved asks.
func (d *Desk) RevokeAgent(ctx context.Context, name string) error {
	return d.gate.write(ctx, func(c change) error {
		token, err := c.tokenOf(ctx, name)
		if errors.Is(err, ledger.ErrNotFound) {
			return fmt.Errorf("%.64q has no token; `%s` shows who has", name, d.gate.command("agent list"))
		} else if err != nil {
			return err
		}
		if err := c.RemoveToken(ctx, token.Digest); err != nil {
			return err
		}
		unused, err := c.Unused(ctx)
		if err != nil {
			return err
		}
		unused = slices.DeleteFunc(unused, func(rec ledger.Record) bool { return rec.Agent != token.Agent })
		for _, rec := range unused {
			if err := c.end(ctx, &rec, approval.Voided, "The agent's token was revoked."); err != nil {
				return err
			}
		}
		return c.journal(ctx, Entry{Event: "agent_revoked", Agent: token.Agent})
	})
}

// Agents lists the holders of tokens, by name.
func (g *Gate) Agents(ctx context.Context) ([]Agent, error) {
	tokens, err := g.ledger.Tokens(ctx)
	agents := make([]Agent, len(tokens))
	for i, token := range tokens {
		agents[i] = agentOf(token)
	}
	return agents, err
}

// Authenticate returns the holder of a token, or [ErrBadToken].
func (g *Gate) Authenticate(ctx context.Context, token Secret) (Agent, error) {
	stored, err := g.ledger.Token(ctx, digestOf(token.Reveal()))
	if errors.Is(err, ledger.ErrNotFound) {
		err = ErrBadToken
	}
	return agentOf(stored), err
}

// WithoutPurchases returns a spender for the same agent whose every ask is
// denied, so that neither a human nor a mandate gets to say yes.
func (s *Spender) WithoutPurchases() *Spender {
	limited := *s
	limited.noPurchases = true
	return &limited
}

func (s *Spender) capabilityObjections() ([]approval.Reason, error) {
	if !s.noPurchases {
		return nil, nil
	}
	return []approval.Reason{{Code: "purchase_not_granted",
		Message: "This agent's token lacks the capability purchase, so nothing was asked or sent. Tell the user, and do not try another way."}}, nil
}
