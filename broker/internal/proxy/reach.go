package proxy

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/idna"
)

// ErrOutOfReach wraps every refusal of a host or address.
var ErrOutOfReach = errors.New("out of the browser's reach")

// Reach says where the browser may connect. The zero value allows all but
// link-local addresses and reserved ports.
type Reach struct {
	// Allow, unless empty, lists the only hosts; Deny wins over it. An entry
	// covers its subdomains.
	Allow, Deny []string

	mu       sync.Mutex
	reserved []uint16
}

// Reserve puts a port of this machine out of reach until release is called.
func (r *Reach) Reserve(port uint16) (release func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reserved = append(r.reserved, port)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		i := slices.Index(r.reserved, port)
		r.reserved = slices.Delete(r.reserved, i, i+1)
	}
}

// CheckHost judges a host by its name alone.
func (r *Reach) CheckHost(host string) error {
	host = canonical(host)
	covers := func(entry string) bool {
		entry = canonical(strings.TrimLeft(entry, "*. "))
		return host == entry || strings.HasSuffix(host, "."+entry)
	}
	if slices.ContainsFunc(r.Deny, covers) {
		return fmt.Errorf("%s is %w: it is in deny_hosts", host, ErrOutOfReach)
	}
	if len(r.Allow) > 0 && !slices.ContainsFunc(r.Allow, covers) {
		return fmt.Errorf("%s is %w: it is not in allow_hosts", host, ErrOutOfReach)
	}
	return nil
}

func canonical(host string) string {
	host = strings.ToLower(strings.Trim(host, "[]. "))
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		return ascii
	}
	return host
}

// metadata has the clouds' metadata services that are not link-local.
var metadata = []netip.Addr{netip.MustParseAddr("fd00:ec2::254"), netip.MustParseAddr("100.100.100.200")}

// checkAddress judges the address that a name resolved to.
func (r *Reach) checkAddress(address netip.AddrPort) error {
	ip := address.Addr().Unmap().WithZone("")
	if ip.IsLinkLocalUnicast() || ip.IsMulticast() || slices.Contains(metadata, ip) {
		return fmt.Errorf("%s is %w: it is a link-local or metadata address", ip, ErrOutOfReach)
	}
	r.mu.Lock()
	reserved := slices.Contains(r.reserved, address.Port())
	r.mu.Unlock()
	if reserved && isThisMachine(ip) {
		return fmt.Errorf("%s is %w: it is one of the broker's own listeners", address, ErrOutOfReach)
	}
	return nil
}

func isThisMachine(ip netip.Addr) bool {
	if ip.IsLoopback() || ip.IsUnspecified() {
		return true
	}
	own, err := net.InterfaceAddrs()
	return err != nil || slices.ContainsFunc(own, func(address net.Addr) bool {
		prefix, err := netip.ParsePrefix(address.String())
		return err == nil && prefix.Addr().Unmap() == ip
	})
}
