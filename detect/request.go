package detect

import (
	"net/url"
	"regexp"

	"browserbroker/a11y"
)

// Request is an HTTP request that a page is about to send.
type Request struct {
	Method, URL, ContentType string
	Body                     []byte
	// Opaque means that there is a body and it cannot be read.
	Opaque bool
	// Navigation means that the request loads a document.
	Navigation bool
	// Asset means that it loads an image, script, style, font or media, or is a prefetch.
	Asset bool
	// Suspect means that it follows an Unsure input.
	Suspect bool
}

// Class is what a request would do. The zero value asks a human.
type Class int

// The classes.
const (
	Order     Class = iota // buys
	Card                   // carries a card number
	Write                  // changes state, to an unknown end
	Routine                // changes state, and is known to be no purchase
	Telemetry              // reports on the visit
	Fetch                  // changes nothing
)

var orderPath = regexp.MustCompile(`(?i)\b(order|orders|buy|purchase|pay|charge|donate|bid|book)$`)

// Classify says what a request would do.
func Classify(r Request) (Class, Reason) {
	address, _ := url.Parse(r.URL)
	switch {
	case a11y.HasCardNumber(string(r.Body)):
		return Card, Reason{"request.card", "it carries a card number"}
	case r.Method == "GET" || r.Method == "HEAD" || r.Method == "OPTIONS":
		return Fetch, Reason{"request.read", r.Method}
	case address != nil && orderPath.MatchString(address.Path):
		return Order, Reason{"request.order", clip(address.Path)}
	}
	return Write, Reason{"request.unknown", r.Method}
}

// Endpoint names the call that a request makes, and is equal for a repeat of it.
func Endpoint(r Request) string {
	address, err := url.Parse(r.URL)
	if err != nil {
		return r.Method
	}
	return r.Method + " " + address.Host + address.Path
}
