// Package gate decides and records purchases. It knows no browser. The module's
// public package gate is the small part of it that is promised to Go programs.
//
// A [Gate] has two faces. The broker holds a [Spender], which can ask and, after
// a yes, spend. The human's tools hold the [Desk], which can answer. Nothing
// reachable from a Spender can answer.
//
// A purchase runs [Spender.Ask], [Spender.Wait], [Spender.Card] if the page needs
// one, [Spender.Begin], the action itself, and [Spender.Finish]. Begin succeeds
// once for each yes, however many processes share the home. Every change is
// journalled in the transaction that makes it.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"browserbroker/internal/gate/internal/ledger"
	"browserbroker/internal/oneline"
)

var (
	// ErrNotFound says that no approval, or none of this agent's, has the id.
	ErrNotFound = errors.New("no such approval")
	// ErrAmbiguous says that the start of an id fits more than one approval.
	ErrAmbiguous = errors.New("several approvals begin with")
	// ErrState says that the approval's state does not allow the step.
	ErrState = errors.New("wrong state")
)

// Config sets up a gate. Only Home is required.
type Config struct {
	// Home is the folder that holds all state. It is made if it is missing.
	Home string
	// Database is the postgres:// URL of a database that several machines share,
	// each with a copy of the home's home.key. By default it is SQLite in Home.
	Database string
	// TTL is how long an ask waits for its answer: by default 5 minutes.
	TTL time.Duration
	// MaxPending is how many asks one agent may have waiting: by default 5.
	MaxPending int
	// DenyCooldown is how long a denied purchase cannot be asked for again: by
	// default a minute. A negative value turns that off.
	DenyCooldown time.Duration
	// Link, if set, pays the route stripe-link instead of the sandbox.
	Link *Link
	// Limits are the operator's, by ISO 4217 code. A currency without any is
	// not limited, and its purchases say so.
	Limits map[string]Limit
	// TestShops are the hosts, with their subdomains, that may get a test card.
	// Loopback always may.
	TestShops []string
	// NoDefaultMethod denies a purchase for which the vault has no method,
	// instead of paying with the sandbox's own.
	NoDefaultMethod bool
	// Now is the clock: by default [time.Now].
	Now func() time.Time
}

// Gate is an open home. It is safe for concurrent use.
type Gate struct {
	config  Config
	ledger  *ledger.Ledger
	key     homeKey
	cardKey []byte
	leases  leases
}

// Open opens the home, creating it on first use.
func Open(ctx context.Context, config Config) (*Gate, error) {
	if config.Home == "" {
		return nil, errors.New("open the gate: Config.Home is empty")
	}
	if err := config.checkPolicy(); err != nil {
		return nil, err
	}
	config.TTL = cmp.Or(config.TTL, 5*time.Minute)
	config.MaxPending = cmp.Or(config.MaxPending, 5)
	config.DenyCooldown = cmp.Or(config.DenyCooldown, time.Minute)
	if config.Now == nil {
		config.Now = time.Now
	}
	g := &Gate{config: config}
	if err := g.open(ctx); err != nil {
		return nil, fmt.Errorf("open the home %s: %w", config.Home, err)
	}
	return g, nil
}

func (g *Gate) open(ctx context.Context) (err error) {
	if g.config.Home, err = filepath.Abs(g.config.Home); err != nil {
		return err
	}
	if err := os.MkdirAll(g.config.Home, 0o700); err != nil {
		return err
	}
	// The key's lock also makes processes that start together migrate in turn.
	file, err := lockedfile.OpenFile(filepath.Join(g.config.Home, keyFile), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if g.config.Database == "" {
		g.ledger, err = ledger.OpenSQLite(ctx, filepath.Join(g.config.Home, "ledger.db"))
	} else {
		g.ledger, err = ledger.OpenPostgres(ctx, g.config.Database)
	}
	if err != nil {
		return err
	}
	if err := g.loadKey(ctx, file); err != nil {
		return errors.Join(err, g.ledger.Close())
	}
	g.cardKey = g.derivedKey("card fingerprints")
	return nil
}

// Close releases the home. Pending asks stay pending until they expire.
func (g *Gate) Close() error {
	g.dropLeases()
	return g.ledger.Close()
}

// Spender returns the face through which the named agent asks and spends.
func (g *Gate) Spender(agent string) *Spender {
	return &Spender{gate: g, agent: oneline.Clean(agent, maxLabel)}
}

// Desk returns the human's face. Never hand it to code that an agent drives.
func (g *Gate) Desk() *Desk { return &Desk{gate: g} }

func (g *Gate) now() time.Time { return toStored(g.config.Now()) }

// toStored returns t as the ledger would give it back.
func toStored(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }
