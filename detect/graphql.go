package detect

import (
	"regexp"
	"slices"
	"strings"
)

// An operation is one GraphQL operation of a request.
type operation struct {
	kind  operationKind
	name  string
	roots []string // a mutation's or query's outermost fields
}

type operationKind int

const (
	kindMutation  operationKind = iota
	kindQuery                   // or a subscription
	kindPersisted               // the server has its text, so only the name tells
)

var (
	documentStart = regexp.MustCompile(`^(?:[\s,]|#.*)*(?:\{|(?:query|mutation|subscription|fragment)\b[^{]*\{)`)
	documentToken = regexp.MustCompile(`(?s:""".*?""")|"(?:[^"\\]|\\.)*"|#.*|\.\.\.\s*(?:on\s+)?\w*|@\w+|\w+(?:\s*:)?|[{}()]`)
)

// readOperations finds the GraphQL operations among a request's params, batched ones included.
func readOperations(list []param) []operation {
	var operations []operation
	var names, hashes []string
	for _, p := range list {
		switch {
		case p.container || p.value == "":
		case p.key == "query" && documentStart.MatchString(p.value) && !isJSON(p.value):
			operations = append(operations, readDocument(p.value)...)
		case p.key == "operationName" || p.key == "fb_api_req_friendly_name":
			names = append(names, p.value)
		case p.key == "sha256Hash":
			hashes = append(hashes, p.value)
		}
	}
	if len(names)+len(operations) < len(hashes) {
		names = append(names, hashes...)
	}
	for _, name := range names {
		if !slices.ContainsFunc(operations, func(op operation) bool { return op.name == name }) {
			operations = append(operations, operation{kind: kindPersisted, name: name})
		}
	}
	return operations
}

// readDocument lists a document's operations. The fields of its fragments count
// as roots of a mutation that spreads one at its root.
func readDocument(text string) []operation {
	var operations []operation
	var current operation
	var keyword string
	var fragmentFields []string
	braces, parens, spreads := 0, 0, false
	for _, token := range documentToken.FindAllString(text, -1) {
		switch {
		case token == "(":
			parens++
		case token == ")":
			parens--
		case parens > 0, strings.ContainsAny(token[:1], `"#@`), strings.HasSuffix(token, ":"):
		case token == "{":
			braces++
		case token == "}":
			if braces--; braces > 0 {
				continue
			}
			if keyword != "mutation" {
				current.kind = kindQuery
			}
			if keyword == "fragment" {
				fragmentFields = append(fragmentFields, current.roots...)
			} else {
				operations = append(operations, current)
			}
			current, keyword = operation{}, ""
		case token[0] == '.':
			spreads = spreads || braces == 1 && keyword == "mutation"
		case braces == 0 && keyword == "":
			keyword = token
		case braces == 0 && current.name == "":
			current.name = token
		case braces == 1 && token != "__typename":
			current.roots = append(current.roots, token)
		}
	}
	if keyword == "mutation" { // cut short
		operations = append(operations, current)
	}
	if spreads {
		operations = append(operations, operation{roots: fragmentFields})
	}
	return operations
}
