package a11y

import (
	"strconv"
	"strings"
	"unicode"
)

// ParseRef reads a ref as [Render] writes it, such as "e14".
func ParseRef(text string) (ref int, ok bool) {
	text = strings.Trim(text, "[] \t\r\n")
	text = strings.TrimPrefix(strings.TrimPrefix(text, "ref="), "@")
	digits, ok := strings.CutPrefix(strings.ToLower(text), "e")
	ref, err := strconv.Atoi(digits)
	return ref, ok && err == nil && ref > 0
}

// Render writes n a line a node, as `- button "Pay now" [ref=e14]`, down to
// depth levels, or all of it for 0. Wrappers that say nothing are left out.
// Page text never spans lines, so it cannot pose as a node.
func Render(n *Node, depth int) string {
	r := renderer{depth: depth}
	if n.Role == RoleDocument {
		r.base = origin(n.URL)
		r.nodes(flatten(nil, n.Children), 0)
	} else {
		r.node(n, 0)
	}
	return r.out.String()
}

// Label names n for a person, as `button "Pay now"`.
func (n *Node) Label() string {
	name := Plain(n.Name)
	if text := Plain(n.Text()); name == "" {
		name = text
	} else if text != "" && !strings.Contains(name, text) {
		name += " / " + text
	}
	if name == "" {
		return n.Role
	}
	return n.Role + ` "` + shorten(name, 80) + `"`
}

// Plain puts text on one line, without control and direction characters.
func Plain(text string) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
	if !strings.Contains(visible, "  ") {
		return strings.TrimSpace(visible)
	}
	return strings.Join(strings.Fields(visible), " ")
}

type renderer struct {
	out   strings.Builder
	depth int
	base  string
}

// flatten appends nodes as they are shown: runs of text joined into one node,
// and wrappers replaced by what they hold. A wrapper with text of its own
// stays, since its ref is the only way to click that text.
func flatten(shown, nodes []*Node) []*Node {
	var run strings.Builder
	flush := func() {
		if text := Plain(run.String()); text != "" {
			shown = append(shown, &Node{Role: RoleText, Name: text})
		}
		run.Reset()
	}
	for _, n := range nodes {
		switch {
		case isInline(n):
			for part := range n.All() {
				if part.Role == RoleText {
					run.WriteString(part.Name)
				}
			}
		case isWrapper(n):
			flush()
			shown = flatten(shown, n.Children)
		default:
			flush()
			shown = append(shown, n)
		}
	}
	flush()
	return shown
}

func isInline(n *Node) bool {
	switch n.Role {
	case RoleText:
		return true
	case "strong", "emphasis", "superscript", "subscript", "mark", "code", "time", "abbr":
		for _, child := range n.Children {
			if !isInline(child) {
				return false
			}
		}
		return !n.Focusable
	}
	return false
}

func isWrapper(n *Node) bool {
	if n.Name != "" || n.Focusable || n.Editable || len(n.Children) == 0 {
		return false
	}
	switch n.Role {
	case RoleGeneric, RoleLabel, "rowgroup", "list":
	case "listitem": // it says which things belong together, unless a heading does
		if len(n.Children) > 1 && n.Children[0].Role != "heading" {
			return false
		}
	default:
		return false
	}
	for _, child := range n.Children {
		if isInline(child) && (child.Role != RoleText || strings.TrimSpace(child.Name) != "") {
			return false
		}
	}
	return true
}

func (r *renderer) nodes(nodes []*Node, level int) {
	for _, n := range nodes {
		r.node(n, level)
	}
}

func (r *renderer) node(n *Node, level int) {
	for range level {
		r.out.WriteString("  ")
	}
	r.out.WriteString("- ")
	if n.Role == RoleText {
		r.out.WriteString("text: " + n.Name + "\n")
		return
	}
	name, value, children := Plain(n.Name), Plain(n.Value), flatten(nil, n.Children)
	if repeats(name, children) {
		children = nil
	} else if len(children) > 0 && (n.Role == "cell" || n.Role == "row") {
		name = "" // only the children's text again
	}
	if n.Role == "heading" && len(children) == 1 && children[0].Role == "link" && Plain(children[0].Name) == name {
		n, name = &Node{Role: n.Role, Level: n.Level}, "" // the link has the words and takes the click
	}
	if value == "" && len(children) == 1 && children[0].Role == RoleText {
		value, children = children[0].Name, nil
	}
	r.head(n, name)
	if value != "" {
		r.out.WriteString(": " + value)
	}
	r.out.WriteByte('\n')
	if r.depth == 0 || level+1 < r.depth {
		r.nodes(children, level+1)
	}
}

// repeats reports whether children add nothing to their parent's name.
func repeats(name string, children []*Node) bool {
	for _, child := range children {
		passive := child.Role == RoleText || child.Role == "image" || child.Role == RoleGeneric
		if name == "" || !passive || child.Focusable || !strings.Contains(name, Plain(child.Name)) {
			return false
		}
		if !repeats(name, child.Children) {
			return false
		}
	}
	return true
}

func (r *renderer) head(n *Node, name string) {
	if n.Role == "image" {
		r.out.WriteString("img")
	} else {
		r.out.WriteString(n.Role)
	}
	if name != "" {
		r.out.WriteString(` "` + quoter.Replace(name) + `"`)
	}
	for _, state := range [...]struct {
		on   bool
		text string
	}{
		{n.Checked, " [checked]"}, {n.Mixed, " [checked=mixed]"}, {n.Pressed, " [pressed]"},
		{n.Selected, " [selected]"}, {n.Expanded, " [expanded]"}, {n.Disabled, " [disabled]"},
		{n.ReadOnly, " [readonly]"}, {n.Invalid, " [invalid]"}, {n.Focused, " [active]"},
		{n.Password, " [password]"},
	} {
		if state.on {
			r.out.WriteString(state.text)
		}
	}
	if n.Role == "heading" && n.Level > 0 {
		r.out.WriteString(" [level=" + strconv.Itoa(n.Level) + "]")
	}
	if n.Ref != 0 {
		r.out.WriteString(" [ref=e" + strconv.Itoa(n.Ref) + "]")
	}
	if n.Role == "link" && n.URL != "" {
		url := n.URL
		if path, ok := strings.CutPrefix(url, r.base+"/"); ok && !strings.HasPrefix(path, "/") {
			url = "/" + path
		}
		r.out.WriteString(" [url=" + shorten(Plain(url), 200) + "]")
	}
}

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func origin(url string) string {
	scheme, rest, _ := strings.Cut(url, "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}

func shorten(text string, runes int) string {
	for i := range text {
		if runes == 0 {
			return text[:i] + "…"
		}
		runes--
	}
	return text
}
