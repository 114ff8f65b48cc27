package broker_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"browserbroker/broker"
	"browserbroker/gate"
)

func TestProfileCarriesALoginAndItsAccount(t *testing.T) {
	site := serve(t, map[string]string{"/": `<script>document.write(document.cookie + ' Signed in as ' + localStorage.user)</script>` +
		paymentPage + `<input aria-label=Note value="a@shop.example"><button>Place order</button>`})
	for user, verdict := range map[string]gate.Verdict{"a@shop.example": gate.Ask, "ba@shop.example": gate.Deny, "": gate.Deny} {
		profile, err := broker.ParseProfile(fmt.Appendf(nil, `{
			"cookies": [{"name": "sid", "value": "hush", "domain": "127.0.0.1", "path": "/", "expires": -1, "sameSite": "Lax"}],
			"origins": [{"origin": %q, "localStorage": [{"name": "user", "value": %q}]}]}`, site, user))
		require.NoError(t, err)
		assert.NotContains(t, fmt.Sprintf("%v %#v", profile, profile), "hush")
		a := newAgent(t)
		a.session.UseProfile(profile.Bind("127.0.0.1", "A@shop.example"), nil)
		opened := a.open(site)
		assert.Contains(t, opened.Snapshot, "sid=hush Signed in as")
		assert.Empty(t, opened.Tabs)
		assert.Equal(t, verdict, a.click("Place order").Verdict, user)
	}
}

func TestLoginKeepsWhatTheHumanSignedInto(t *testing.T) {
	ctx, closeWindow := context.WithTimeout(t.Context(), time.Minute)
	defer closeWindow()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/signed-in" {
			time.AfterFunc(200*time.Millisecond, closeWindow)
		}
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "baked", HttpOnly: true})
		_, _ = fmt.Fprint(w, `<script>localStorage.token = 'stored'; onload = () => fetch('/signed-in')</script>`)
	}))
	defer site.Close()
	profile, err := shared.Login(ctx, site.URL, broker.Profile{})
	require.NoError(t, err)
	state, err := profile.Encode()
	require.NoError(t, err)
	assert.Regexp(t, `baked.*stored`, string(state))
}
