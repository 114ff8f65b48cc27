package detect

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Past these limits a body counts as unread, and is searched for card numbers only.
const (
	mostBodyBytes = 512 << 10
	mostParams    = 5000
	mostNesting   = 24
)

// A param is a key of a query or a body, with its value.
type param struct {
	path      string // the keys from the outermost in, joined by dots
	key       string
	value     string
	container bool // it holds other params
	cues      cue
}

type params struct {
	list   []param
	unread bool
}

func (ps *params) readBody(contentType string, body []byte) {
	if len(body) > mostBodyBytes {
		body, ps.unread = body[:mostBodyBytes], true
	}
	kind, options, _ := mime.ParseMediaType(contentType)
	text := strings.TrimSpace(strings.TrimPrefix(string(body), "\ufeff"))
	switch {
	case text == "":
	case strings.HasPrefix(kind, "multipart/"):
		ps.readMultipart(body, options["boundary"])
	case kind == "application/graphql" && !strings.HasPrefix(text, `{"`):
		ps.add("", "query", text, 0)
	case isJSON(text):
		ps.readJSON("", text, 0)
	case text[0] == '<' || !utf8.ValidString(text) || !strings.Contains(text, "="):
		ps.unread = true
	case kind == "text/plain":
		ps.readForm("", strings.ReplaceAll(text, "\r\n", "&"), 0)
	default:
		ps.readForm("", text, 0)
	}
}

func isJSON(text string) bool {
	return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") && strings.IndexAny(strings.TrimSpace(text[1:]), `"}`) == 0
}

// put records a param, and says whether there is room for more.
func (ps *params) put(p param, depth int) bool {
	if len(ps.list) >= mostParams || depth > mostNesting {
		ps.unread = true
		return false
	}
	ps.list = append(ps.list, p)
	return true
}

func joinKeys(outer, key string) string {
	key = key[:min(len(key), longestName)]
	if outer == "" || key == "" {
		return outer + key
	}
	return outer + "." + key
}

// add records a value, and what is in it if it is JSON itself.
func (ps *params) add(outer, key, value string, depth int) {
	p := param{path: joinKeys(outer, key), key: key, value: value}
	if ps.put(p, depth) && isJSON(value) && json.Valid([]byte(value)) {
		ps.readJSON(p.path, value, depth+1)
	}
}

// addField reads a form's key, which may be nested as in "order[items][0][sku]".
func (ps *params) addField(outer, key, value string, depth int) {
	keys := strings.FieldsFunc(key, func(r rune) bool { return r == '[' || r == ']' })
	for i, key := range keys {
		if i == len(keys)-1 {
			ps.add(outer, key, value, depth+i)
			return
		}
		outer = joinKeys(outer, key)
		if !ps.put(param{path: outer, key: key, container: true}, depth+i) {
			return
		}
	}
}

func (ps *params) readForm(outer, text string, depth int) {
	for pair := range strings.SplitSeq(text, "&") {
		key, value, _ := strings.Cut(strings.ReplaceAll(pair, "+", " "), "=")
		ps.addField(outer, unescape(key), unescape(value), depth)
	}
}

func (ps *params) readMultipart(body []byte, boundary string) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err != nil {
			ps.unread = ps.unread || !errors.Is(err, io.EOF) || len(ps.list) == 0
			return
		}
		value, err := io.ReadAll(part)
		ps.unread = ps.unread || err != nil
		ps.addField("", part.FormName(), string(value), 0)
	}
}

// readJSON reads values one after another, and keeps what came before an error.
func (ps *params) readJSON(outer, text string, depth int) {
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	for d.More() {
		if !ps.readValue(d, outer, "", depth) {
			ps.unread = true
			return
		}
	}
}

func (ps *params) readValue(d *json.Decoder, outer, key string, depth int) bool {
	token, err := d.Token()
	if err != nil || depth > mostNesting || len(ps.list) >= mostParams {
		return false
	}
	switch token {
	case nil:
		return true
	case json.Delim('['):
		for d.More() {
			if !ps.readValue(d, outer, key, depth+1) {
				return false
			}
		}
	case json.Delim('{'):
		if outer = joinKeys(outer, key); key != "" {
			ps.put(param{path: outer, key: key, container: true}, depth)
		}
		for d.More() {
			if inner, err := d.Token(); err != nil || !ps.readValue(d, outer, fmt.Sprint(inner), depth+1) {
				return false
			}
		}
	default:
		ps.add(outer, key, fmt.Sprint(token), depth)
		return true
	}
	_, err = d.Token()
	return err == nil
}

// unescape decodes percent escapes and JSON's \u escapes, and unlike the
// standard decoders leaves a malformed one as it is.
func unescape(text string) string {
	if !strings.ContainsAny(text, `%\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+3 <= len(text) {
			if v, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				out, i = append(out, byte(v)), i+2
				continue
			}
		} else if text[i] == '\\' && i+6 <= len(text) && text[i+1] == 'u' {
			if v, err := strconv.ParseUint(text[i+2:i+6], 16, 16); err == nil {
				out, i = utf8.AppendRune(out, rune(v)), i+5
				continue
			}
		}
		out = append(out, text[i])
	}
	return string(out)
}
