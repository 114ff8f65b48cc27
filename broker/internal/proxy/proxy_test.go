package proxy

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAddressRules(t *testing.T) {
	reach := &Reach{reserved: []uint16{7000}}
	for address, allowed := range map[string]bool{
		"169.254.169.254:80": false, "[::ffff:169.254.1.1]:80": false, "[fe80::1%eth0]:80": false, "[fd00:ec2::254]:80": false,
		"127.0.0.1:7000": false, "127.8.8.8:7000": false, "[::1]:7000": false, "0.0.0.0:7000": false,
		"127.0.0.1:7001": true, "203.0.113.9:7000": true,
	} {
		assert.Equal(t, allowed, reach.checkAddress(netip.MustParseAddrPort(address)) == nil, address)
	}
}

func TestHostRules(t *testing.T) {
	reach := &Reach{Allow: []string{"*.Shop.example", "bücher.example"}, Deny: []string{"ads.shop.example"}}
	for host, allowed := range map[string]bool{
		"shop.example": true, "WWW.shop.example.": true, "xn--bcher-kva.example": true,
		"x.ads.shop.example": false, "myshop.example": false, "shop.example.evil.example": false,
	} {
		assert.Equal(t, allowed, reach.CheckHost(host) == nil, host)
	}
}

func through(t *testing.T, config Config) (*Proxy, func(address string) (int, string)) {
	p, err := Start(config)
	require.NoError(t, err)
	t.Cleanup(p.Close)
	client := &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: p.Address})}}
	return p, func(address string) (int, string) {
		response, err := client.Get(address)
		if err != nil {
			return 0, err.Error()
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return response.StatusCode, string(body)
	}
}

func TestOwnListenersAreOutOfReachUnderAnyName(t *testing.T) {
	reach := new(Reach)
	own := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer own.Close()
	p, get := through(t, Config{Reach: reach})
	release := reach.Reserve(netip.MustParseAddrPort(own.Listener.Addr().String()).Port())
	for _, host := range []string{"127.0.0.1", "localhost", "console.localhost"} {
		address := strings.Replace(own.URL, "127.0.0.1", host, 1) + "/"
		status, _ := get(address)
		assert.Equal(t, http.StatusBadGateway, status)
		assert.ErrorIs(t, p.TakeFailure(address), ErrOutOfReach)
	}
	release()
	status, _ := get(own.URL)
	assert.Equal(t, http.StatusOK, status)
}

func TestUpstreamProxyIsHonoured(t *testing.T) {
	asked := make(chan string, 2)
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- r.Method + " " + r.Host + " " + r.Header.Get("Proxy-Authorization")
		w.WriteHeader(http.StatusTeapot)
	}))
	defer upstream.Close()
	via := &url.URL{Scheme: "http", Host: upstream.Listener.Addr().String(), User: url.UserPassword("u", "p")}
	p, get := through(t, Config{Reach: new(Reach), Upstream: func(*url.URL) (*url.URL, error) { return via, nil }})
	p.lookup = func(context.Context, string, string) ([]netip.Addr, error) {
		return nil, &net.DNSError{IsNotFound: true}
	}

	get("http://shop.example/")
	assert.Equal(t, "GET shop.example Basic dTpw", <-asked)
	get("https://shop.example/")
	assert.Equal(t, "CONNECT shop.example:443 Basic dTpw", <-asked)
}
