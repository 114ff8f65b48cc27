// Package gate decides and records purchases. It knows no browser.
//
// A [Gate] has two faces. A broker session holds a [Spender], which can ask and,
// after a yes, spend once, however many processes share the home. The human's
// tools hold the [Desk], which can answer. Nothing reachable from a Spender can
// answer, and every change is journalled in the transaction that makes it.
//
// Package broker has an example of a whole purchase. The vault, mandates, passkeys
// and tokens are managed with the browserbroker command, on the same home.
package gate

import (
	"context"
	"time"

	engine "browserbroker/internal/gate"
)

// The errors that callers branch on.
var (
	// ErrNotFound says that no approval, or none of this agent's, has the id.
	ErrNotFound = engine.ErrNotFound
	// ErrState says that the approval's state does not allow the step.
	ErrState = engine.ErrState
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
	// DenyCooldown is how long a denied purchase cannot be asked for again: by
	// default a minute. A negative value turns that off.
	DenyCooldown time.Duration
	// Limits are the operator's, by ISO 4217 code. A currency without any is
	// not limited, and its purchases say so.
	Limits map[string]Limit
	// TestShops are the hosts, with their subdomains, that may get a test card.
	// Loopback always may.
	TestShops []string
}

// Limit caps, in minor units, what all agents together spend in one currency:
// PerPurchase, Daily (in any 24 hours) and ThirtyDay. A zero field sets no cap.
type Limit = engine.Limit

// Gate is an open home. It is safe for concurrent use.
type Gate struct{ engine *engine.Gate }

// Open opens the home, creating it on first use. It does not read config.yaml.
func Open(ctx context.Context, config Config) (*Gate, error) {
	opened, err := engine.Open(ctx, engine.Config{
		Home: config.Home, Database: config.Database, TTL: config.TTL, DenyCooldown: config.DenyCooldown,
		Limits: config.Limits, TestShops: config.TestShops,
	})
	if err != nil {
		return nil, err
	}
	return &Gate{opened}, nil
}

// Close releases the home. Pending asks stay pending until they expire.
func (g *Gate) Close() error { return g.engine.Close() }

// Spender returns the face through which the named agent asks and spends.
func (g *Gate) Spender(agent string) *Spender { return g.engine.Spender(agent) }

// Desk returns the human's face. Never hand it to code that an agent drives.
func (g *Gate) Desk() *Desk { return &Desk{g.engine.Desk()} }

// Charge is a merchant's attempt to take money from a sandbox card: the card's
// Number, the Merchant's host[:port], AmountMinor and Currency.
type Charge = engine.Charge

// ChargeSandbox is the simulated card network, which a test shop calls from any
// process on the same home. It journals the charge, or else the decline.
func (g *Gate) ChargeSandbox(ctx context.Context, charge Charge) error {
	return g.engine.ChargeSandbox(ctx, charge)
}
