package broker_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"browserbroker/approval"
	"browserbroker/broker"
	"browserbroker/gate"
)

// shared is the browser of every test that needs no settings of its own.
var shared = broker.New(broker.Config{Chrome: os.Getenv("BROWSERBROKER_CHROME")})

type closingMain struct{ *testing.M }

func (m closingMain) Run() int {
	defer shared.Close()
	return m.M.Run()
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(closingMain{m}) }

// args are an operation's arguments, as an agent would write them.
type args map[string]any

// agent is a session, and the human who answers for it.
type agent struct {
	t       *testing.T
	session *broker.Session
	gate    *gate.Gate
	human   *gate.Signer
}

func newAgent(t *testing.T) *agent { return newAgentOn(t, shared) }

func newAgentWith(t *testing.T, config broker.Config) *agent {
	if config.Chrome == "" {
		config.Chrome = os.Getenv("BROWSERBROKER_CHROME")
	}
	b := broker.New(config)
	t.Cleanup(b.Close)
	return newAgentOn(t, b)
}

func newAgentOn(t *testing.T, b *broker.Broker) *agent {
	g, err := gate.Open(t.Context(), gate.Config{Home: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, g.Close()) })
	human, err := g.Desk().NewSigner(t.Context(), "human")
	require.NoError(t, err)
	session := b.NewSession(g.Spender("agent"))
	t.Cleanup(session.Close)
	return &agent{t, session, g, human}
}

func (a *agent) try(name string, arguments args) broker.Reply {
	raw, err := json.Marshal(arguments)
	require.NoError(a.t, err)
	return a.session.Do(context.Background(), name, raw)
}

// do runs an operation that must succeed, whatever its verdict.
func (a *agent) do(name string, arguments args) *broker.Data {
	a.t.Helper()
	reply := a.try(name, arguments)
	require.True(a.t, reply.Success, "%s: %s", name, reply.Text())
	return reply.Data
}

func (a *agent) expect(verdict gate.Verdict, name string, arguments args) *broker.Data {
	a.t.Helper()
	data := a.do(name, arguments)
	require.Equal(a.t, verdict.String(), data.Verdict.String(), "%s: %s", name, broker.Reply{Data: data}.Text())
	return data
}

func (a *agent) fails(code, name string, arguments args) string {
	a.t.Helper()
	reply := a.try(name, arguments)
	require.False(a.t, reply.Success, reply.Text())
	require.Equal(a.t, code, reply.Error.Code, reply.Text())
	return reply.Error.Message
}

func (a *agent) open(url string) *broker.Data {
	a.t.Helper()
	return a.expect(gate.Allow, "browser_navigate", args{"url": url})
}

func (a *agent) snapshot() string {
	a.t.Helper()
	return a.do("browser_snapshot", nil).Snapshot
}

var refPattern = regexp.MustCompile(`\[ref=(e\d+)\]`)

// ref returns the ref on the first line of a new snapshot that has text.
func (a *agent) ref(text string) string {
	a.t.Helper()
	snapshot := a.snapshot()
	for line := range strings.Lines(snapshot) {
		if match := refPattern.FindStringSubmatch(line); match != nil && strings.Contains(line, text) {
			return match[1]
		}
	}
	require.FailNow(a.t, "no such element", "%s in\n%s", text, snapshot)
	return ""
}

func (a *agent) click(text string) *broker.Data {
	a.t.Helper()
	return a.do("browser_click", args{"target": a.ref(text)})
}

// answer answers an ask, and returns how it ended.
func (a *agent) answer(asked *broker.Data, decision approval.Decision) *broker.Data {
	a.t.Helper()
	require.NotNil(a.t, asked.Approval, broker.Reply{Data: asked}.Text())
	_, err := a.human.Answer(a.t.Context(), asked.Approval.ID, decision)
	require.NoError(a.t, err)
	return a.do("approval_wait", args{"id": asked.Approval.ID})
}

// serve serves pages by path, and returns the address of the site. In a page,
// OTHER stands for the address of another site with the same pages.
func serve(t *testing.T, pages map[string]string) string {
	var other string
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, ok := pages[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, "<!doctype html>"+strings.ReplaceAll(page, "OTHER", other))
	}))
	site := "http://" + server.Listener.Addr().String()
	other = strings.Replace(site, "127.0.0.1", "other.localhost", 1)
	server.Start()
	t.Cleanup(server.Close)
	return site
}

// visit opens a page of its own in a new session.
func visit(t *testing.T, page string) *agent {
	a := newAgent(t)
	a.open(serve(t, map[string]string{"/": page}))
	return a
}

// How long and how often to look for something that must happen.
const (
	patience = 20 * time.Second
	tick     = 20 * time.Millisecond
)

// signal returns an address that answers once release is closed, so that a
// page can wait for the test.
func signal(t *testing.T, release <-chan struct{}) string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}
