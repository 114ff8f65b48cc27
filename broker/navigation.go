package broker

import (
	"context"
	"errors"
	"net"
	"net/url"
	"regexp"
	"strings"

	"browserbroker/broker/internal/chrome"
	"browserbroker/broker/internal/proxy"
	"browserbroker/detect"
)

type navigateArgs struct {
	URL string `json:"url"`
}

func navigateSteps(args navigateArgs) ([]step, error) {
	address, err := parseAddress(args.URL)
	if err != nil {
		return nil, err
	}
	return []step{{onBrowser: func(ctx context.Context, s *Session) (*action, error) {
		tab, err := s.tab(ctx, true)
		if err != nil {
			return nil, err
		}
		return &action{effect: detect.Harmless, run: func(ctx context.Context) error {
			if dialog := s.window.Dialog(); dialog != nil {
				_ = dialog.Close(ctx, false, "") // if it stays, the navigation says so
			}
			return load(ctx, tab, s.window.proxy, address)
		}}, nil
	}}}, nil
}

// bareHost matches an address typed without its scheme.
var bareHost = regexp.MustCompile(`^(localhost|[\pL\pN-]+(\.[\pL\pN-]+)+)(:\d+)?([/?#]|$)`)

func parseAddress(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if match := bareHost.FindStringSubmatch(text); match != nil {
		if host := match[1]; strings.HasSuffix("."+host, ".localhost") || net.ParseIP(host) != nil {
			text = "http://" + text
		} else {
			text = "https://" + text
		}
	}
	address, err := url.Parse(text)
	switch {
	case text == "about:blank":
	case err == nil && address.Scheme != "" && address.Scheme != "http" && address.Scheme != "https":
		return nil, errorf(codeInvalidURL, "the browser opens only http and https addresses, not %s:", address.Scheme)
	case err != nil || address.Scheme == "" || address.Hostname() == "":
		return nil, errorf(codeInvalidURL, "%q is not a web address; give one such as https://shop.example/", text)
	}
	return address, nil
}

// load navigates, and tells why a connection failed, which only the proxy knows.
func load(ctx context.Context, tab *chrome.Tab, through *proxy.Proxy, address *url.URL) error {
	_ = through.TakeFailure("")
	err := tab.Navigate(ctx, address.String())
	if errors.Is(err, chrome.ErrTimeout) {
		return errorf(codeNavigationFailed, "%s did not answer in time; try again later", address.Host)
	}
	if err != nil && !errors.As(err, new(chrome.NavigationError)) {
		return err
	}
	if cause := through.TakeFailure(tab.Requested()); errors.Is(cause, proxy.ErrOutOfReach) {
		return cause
	} else if cause != nil {
		err = cause
	}
	if err != nil {
		return errorf(codeNavigationFailed, "could not load %s: %v; check the address and that its server is up", address, err)
	}
	return nil
}
