package broker_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"browserbroker/gate"
)

// BenchmarkSnapshot shows how opening and reading a page grows with its size.
func BenchmarkSnapshot(b *testing.B) {
	for _, elements := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprint(w, "<!doctype html><ul>")
				for i := range elements / 4 {
					fmt.Fprintf(w, `<li><a href="/p/%d">Product %[1]d</a> <span>$%[1]d.99</span> <button>Add</button>`, i)
				}
			}))
			defer site.Close()
			g, err := gate.Open(b.Context(), gate.Config{Home: b.TempDir()})
			require.NoError(b, err)
			defer g.Close()
			session := shared.NewSession(g.Spender("agent"))
			defer session.Close()
			b.ReportAllocs()
			for b.Loop() {
				reply := session.Do(b.Context(), "browser_navigate", fmt.Appendf(nil, `{"url":%q}`, site.URL))
				require.Nil(b, reply.Error)
				require.Contains(b, reply.Data.Snapshot, "Product 1")
			}
		})
	}
}
