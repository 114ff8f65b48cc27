// Package broker gives agents browser sessions that cannot spend money without
// a human's yes.
//
// A [Broker] owns one Chromium. Each [Session] has its own tabs, cookies and
// [gate.Spender]. Everything an agent can do is a row of [Operations], run by
// [Session.Do]. An input that would buy never reaches the page: the reply is an
// ask, and after a yes the broker reads the page again and acts, once, by
// itself. Nothing in this package can answer an ask.
package broker

import (
	"context"
	"errors"
	"log/slog"
	"net/url"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"browserbroker/broker/internal/chrome"
	"browserbroker/broker/internal/proxy"
	"browserbroker/detect"
)

// A browser that crashes is started again, up to maxRestarts times in restartWindow.
const (
	maxRestarts   = 3
	restartWindow = 10 * time.Minute
)

var errGaveUp = errors.New("the browser keeps crashing, so the broker has given up restarting it; " +
	"the user can check the machine's memory and Chromium, and start the broker again")

// Config sets up a [Broker]. The zero value works.
type Config struct {
	// Chrome is the path of Chromium. By default it is found on PATH.
	Chrome string
	// HomeCurrency is what a bare $ or ¥ is read as. The default is USD.
	HomeCurrency string
	// Strict holds every request that changes state on a payment page.
	Strict bool
	// Passwords is PasswordsRefuse by default.
	Passwords Passwords
	// AllowHosts, unless empty, lists the only hosts that the browser may reach,
	// and DenyHosts those that it may not. An entry covers its subdomains.
	AllowHosts, DenyHosts []string
	// Processors are hosts, beside the known ones, whose frames may be given a card.
	Processors []string
	// Uploads is the only folder that files may be uploaded from, and Downloads
	// the one that downloads land in. Each is absolute, or "" for none.
	Uploads, Downloads string
	// Headed shows the browser's window.
	Headed bool
	// ConsoleURL, if set, returns where humans answer, or "".
	ConsoleURL func() string
	// OfferHandover, if set, puts a hand-over before a human and returns its link.
	OfferHandover func(*Handover) (link string, err error)
	// Rules are the built-in ones by default.
	Rules *detect.Rules
	// Log gets one line a decision, with secrets masked.
	Log *slog.Logger

	unguarded bool
}

// Broker is safe for concurrent use.
type Broker struct {
	config   Config
	reach    *proxy.Reach
	upstream func(*url.URL) (*url.URL, error)

	mu      sync.Mutex
	browser *chrome.Browser
	crashes []time.Time
	// ended is why no browser will be started again.
	ended error
}

// New returns a broker whose browser starts when it is first needed.
func New(config Config) *Broker {
	if config.HomeCurrency == "" {
		config.HomeCurrency = "USD"
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	return &Broker{
		config:   config,
		reach:    &proxy.Reach{Allow: config.AllowHosts, Deny: config.DenyHosts},
		upstream: httpproxy.FromEnvironment().ProxyFunc(),
	}
}

// Reserve keeps the browser from a port of this machine, under any name.
func (b *Broker) Reserve(port int) { b.reach.Reserve(uint16(port)) }

// Close kills the browser. Nothing that is held is sent.
func (b *Broker) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ended = errors.New("the broker is closed")
	if b.browser != nil {
		b.browser.Close()
	}
}

// running returns the browser, starting it if it has not run yet or has crashed.
func (b *Broker) running(ctx context.Context) (*chrome.Browser, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ended == nil && b.browser != nil {
		select {
		case <-b.browser.Done():
		default:
			return b.browser, nil
		}
		b.browser.Close()
		b.browser = nil
		b.crashes = append(slices.DeleteFunc(b.crashes, func(t time.Time) bool { return time.Since(t) > restartWindow }), time.Now())
		b.config.Log.Warn("browser crashed", "recent_crashes", len(b.crashes))
		if len(b.crashes) > maxRestarts {
			b.ended = errGaveUp
		}
	}
	if b.ended != nil {
		return nil, &Error{codeBrowserUnavailable, b.ended.Error()}
	}
	browser, err := chrome.Launch(ctx, b.config.Chrome, b.config.Headed)
	if err != nil {
		return nil, &Error{codeBrowserUnavailable, err.Error()}
	}
	b.browser = browser
	return browser, nil
}
