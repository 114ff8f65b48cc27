package broker_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// recorder is a site that records every request but those for its own pages.
type recorder struct {
	url string
	mu  sync.Mutex
	got []*recorded
}

type recorded struct {
	line, body string
	header     http.Header
}

func record(t *testing.T, pages map[string]string) *recorder {
	site := new(recorder)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if page, ok := pages[r.URL.Path]; ok && r.Method == http.MethodGet || r.URL.Path == "/favicon.ico" {
			http.SetCookie(w, &http.Cookie{Name: "visitor", Value: "known", SameSite: http.SameSiteStrictMode})
			_, _ = io.WriteString(w, "<!doctype html>"+strings.ReplaceAll(page, "OTHER", strings.Replace(site.url, "127.0.0.1", "pay.localhost", 1)))
			return
		}
		body, _ := io.ReadAll(r.Body)
		site.mu.Lock()
		defer site.mu.Unlock()
		site.got = append(site.got, &recorded{r.Method + " " + r.URL.RequestURI(), string(body), r.Header})
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, "<h1>Thank you for your order</h1><a href=/>Home</a>")
	}))
	site.url = "http://" + server.Listener.Addr().String()
	server.Start()
	t.Cleanup(server.Close)
	return site
}

// requests returns those whose method and address start with prefix.
func (r *recorder) requests(prefix string) []*recorded {
	r.mu.Lock()
	defer r.mu.Unlock()
	var matching []*recorded
	for _, request := range r.got {
		if strings.HasPrefix(request.line, prefix) {
			matching = append(matching, request)
		}
	}
	return matching
}
