package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"browserbroker/a11y"
	"browserbroker/broker/internal/chrome"
	"browserbroker/broker/internal/proxy"
	"browserbroker/detect"
)

// loadPatience is how long an inspected page's frames and requests may take.
const loadPatience = 5 * time.Second

// Inspector runs detection on pages, for people rather than agents. It gives
// pages no input. It reads one page at a time; several may share a [Broker].
type Inspector struct {
	broker *Broker
	// windows are kept by kind, since opening one costs more than most pages.
	windows map[loading]*window
}

// loading is how a page is loaded.
type loading struct{ scripts, network bool }

// Source is a page to inspect.
type Source struct {
	// File is a saved page. It loads with no network and no scripts.
	File string
	// URL is the address that File came from, or without File the page to load.
	URL string
}

// Inspection is a page's masked tree and what detection made of it.
type Inspection struct {
	Tree   *a11y.Node
	Result *detect.Result
}

// NewInspector returns an inspector, which must be closed.
func (b *Broker) NewInspector() *Inspector {
	return &Inspector{broker: b, windows: make(map[loading]*window)}
}

// Close closes the inspector's tabs.
func (i *Inspector) Close() {
	for how, w := range i.windows {
		w.close()
		delete(i.windows, how)
	}
}

// Inspect loads a page and runs detection on it.
func (i *Inspector) Inspect(ctx context.Context, source Source) (*Inspection, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	view, err := i.read(ctx, source)
	if err != nil {
		if !errors.As(err, new(*Error)) {
			i.Close() // the tab may be stuck, and the next page must not pay for it
		}
		return nil, err
	}
	if source.File != "" {
		// Where a saved page lies is no signal, and nobody else's business.
		for n := range view.Tree.All() {
			if strings.HasPrefix(n.URL, "file:") {
				n.URL = ""
			}
		}
		view.Tree.URL = source.URL
	}
	seen := examine(view, new(a11y.Masker))
	return &Inspection{Tree: seen.Tree, Result: seen.Result}, nil
}

func (i *Inspector) read(ctx context.Context, source Source) (*chrome.View, error) {
	live := source.File == ""
	address, err := source.address()
	if err != nil {
		return nil, err
	}
	w, err := i.window(ctx, loading{scripts: live, network: live})
	if err != nil {
		return nil, err
	}
	w.Watch()
	if err := load(ctx, w.current, w.proxy, address); err != nil && !errors.Is(err, chrome.ErrDialog) {
		return nil, err
	}
	for range 10 {
		if dialog := w.Dialog(); dialog != nil {
			_ = dialog.Close(ctx, false, "") // if it stays, the read says so
		}
		w.current.Settle(ctx, loadPatience)
		var view *chrome.View
		if view, err = w.current.Read(ctx); !errors.Is(err, chrome.ErrDialog) {
			return view, err
		}
	}
	return nil, err
}

func (s Source) address() (*url.URL, error) {
	if s.File == "" {
		return parseAddress(s.URL)
	}
	path, err := filepath.Abs(s.File)
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return nil, &Error{codeInvalidArgument, fmt.Sprintf("cannot read the page: %v", cmp.Or(errors.Unwrap(err), err))}
	}
	return &url.URL{Scheme: "file", Path: path}, nil
}

func (i *Inspector) window(ctx context.Context, how loading) (*window, error) {
	if w := i.windows[how]; w != nil && !w.Crashed() && !w.current.Closed() {
		return w, nil
	} else if w != nil {
		w.close()
		delete(i.windows, how)
	}
	w, err := i.broker.openWindow(ctx, proxy.Config{}, chrome.Options{NoScripts: !how.scripts, Intercept: func(r *chrome.Request) {
		if how.network || strings.HasPrefix(r.URL, "file:") {
			r.Allow()
		} else {
			r.Fail()
		}
	}})
	if err != nil {
		return nil, err
	}
	if w.current, err = w.NewTab(ctx); err != nil {
		w.close()
		return nil, err
	}
	i.windows[how] = w
	return w, nil
}
