package broker

import (
	"context"
	"time"

	"browserbroker/broker/internal/chrome"
	"browserbroker/broker/internal/proxy"
)

// window is a browser context and the proxy that serves it.
type window struct {
	*chrome.Context
	proxy   *proxy.Proxy
	current *chrome.Tab
}

func (b *Broker) openWindow(ctx context.Context, network proxy.Config, options chrome.Options) (*window, error) {
	browser, err := b.running(ctx)
	if err != nil {
		return nil, err
	}
	w := new(window)
	network.Reach, network.Upstream = b.reach, b.upstream
	if w.proxy, err = proxy.Start(network); err != nil {
		return nil, err
	}
	options.Proxy, options.SocketProxy = w.proxy.Address, w.proxy.SocketAddress
	if w.Context, err = browser.NewContext(ctx, options); err != nil {
		w.proxy.Close()
		return nil, err
	}
	return w, nil
}

// close cuts the proxy first, so that closing pages send nothing. That also
// makes it harmless if the browser is too far gone to dispose of the context.
func (w *window) close() {
	w.proxy.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_ = w.Close(ctx)
}

// tab returns the current tab. If that has closed it is the newest, or a blank one.
func (w *window) tab(ctx context.Context) (*chrome.Tab, error) {
	if w.current != nil && !w.current.Closed() {
		return w.current, nil
	}
	if tabs := w.Tabs(); len(tabs) > 0 {
		w.current = tabs[len(tabs)-1]
		w.current.Show()
		return w.current, nil
	}
	tab, err := w.NewTab(ctx)
	if err == nil {
		w.current = tab
	}
	return tab, err
}
