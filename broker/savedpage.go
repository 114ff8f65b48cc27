package broker

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"browserbroker/a11y"
)

const maxSavedPage = 64 << 20

// savedPage is a file to inspect: a tree, or else something for the browser.
type savedPage struct {
	tree    *a11y.Node
	address *url.URL
	resource
	// parts are the other contents of an MHTML archive, by address.
	parts map[string]resource
}

var archiveHeader = regexp.MustCompile(`(?im)^content-type:\s*multipart/related`)

// openSavedPage goes by content, since pages are saved under any name.
func openSavedPage(path string) (*savedPage, error) {
	content, err := readText(path)
	if err != nil {
		return nil, errorf(codeInvalidArgument, "cannot read the page: %v", cmp.Or(errors.Unwrap(err), err))
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	page := &savedPage{address: &url.URL{Scheme: "file", Path: path}, resource: htmlResource("text/html", content)}
	start := bytes.TrimSpace(content[:min(len(content), 4096)])
	switch {
	case len(content) > maxSavedPage:
		return nil, errorf(codeInvalidArgument, "the file is over 64 MiB, which is the limit")
	case bytes.HasPrefix(start, []byte("{")):
		page.tree, err = parseTree(content)
	case !bytes.HasPrefix(start, []byte("<")) && archiveHeader.Match(start):
		if page.resource, page.parts, err = unpack(content); err != nil {
			err = errorf(codeInvalidArgument, "the MHTML file is damaged (%v); save it again", err)
		}
	case !bytes.Contains(content, []byte("<")) || !strings.HasPrefix(http.DetectContentType(start), "text/"):
		err = errorf(codeInvalidArgument, "the file is not HTML, MHTML or a saved tree; save the page again as one of those")
	}
	return page, err
}

// htmlResource takes text that is UTF-8 to be so, since an editor may have left
// an older declaration in. Any other is the browser's to decode.
func htmlResource(contentType string, content []byte) resource {
	if utf8.Valid(content) && utf8.RuneCount(content) < len(content) {
		contentType = "text/html; charset=utf-8"
	}
	return resource{contentType, content}
}

// readText turns a file with a byte order mark into UTF-8, and leaves others be.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSavedPage+1))
}

func parseTree(text []byte) (*a11y.Node, error) {
	tree := new(a11y.Node)
	err := json.Unmarshal(text, tree)
	if !utf8.Valid(text) {
		err = errors.New("it is not UTF-8")
	}
	if err == nil && tree.Role != a11y.RoleDocument {
		err = errors.New(`its root's role is not "document"`)
	}
	for n := range tree.All() {
		if n == nil || n.Role == "" || n.Role != strings.ToLower(strings.TrimSpace(n.Role)) {
			err = cmp.Or(err, errors.New("a node has no role in lower case"))
			break
		}
	}
	if err != nil {
		return nil, errorf(codeInvalidArgument, "the file is not a saved tree: %v; `browserbroker capture` writes those", err)
	}
	return tree, nil
}

// check looks for signs that the browser could not read the file.
func (p *savedPage) check(tree *a11y.Node) error {
	if !utf8.Valid(p.content) && strings.ContainsRune(tree.Text(), utf8.RuneError) {
		return errorf(codeInvalidArgument, "the file is not in the encoding that it declares; save it as UTF-8, or correct its <meta charset>")
	}
	return nil
}

// holds reports whether address is a file in the page's folder or below it.
func (p *savedPage) holds(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "file" {
		return false
	}
	relative, err := filepath.Rel(filepath.Dir(p.address.Path), u.Path)
	return err == nil && filepath.IsLocal(relative)
}
