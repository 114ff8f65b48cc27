package a11y

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	bullet = '•'
	hidden = "••••"
	// shownDigits is how much of a card number a receipt would show.
	shownDigits = 4
	// fragment is the shortest piece of a known card number masked on its own.
	fragment = 7
	// maxSecrets bounds each kind of secret; past it the oldest is forgotten.
	maxSecrets = 64
)

// Masker hides card numbers wherever they stand, and the secrets it has
// learned wherever a page copies them. The zero value is ready, and safe for
// concurrent use.
type Masker struct {
	mu                        sync.RWMutex
	numbers, codes, passwords []string
}

// String keeps the secrets out of logs.
func (*Masker) String() string { return "a11y.Masker" }

// GoString keeps the secrets out of logs.
func (m *Masker) GoString() string { return m.String() }

// LearnCardNumber masks number from now on, however it is regrouped or split.
func (m *Masker) LearnCardNumber(number string) {
	if d := digitsOf(number); len(d.ascii) >= 12 {
		m.learn(&m.numbers, string(d.ascii))
	}
}

// LearnCode masks a security code from now on, where it stands alone.
func (m *Masker) LearnCode(code string) {
	if d := digitsOf(code); len(d.ascii) == 3 || len(d.ascii) == 4 {
		m.learn(&m.codes, string(d.ascii))
	}
}

// LearnPassword masks password from now on, also where a URL encodes it. One
// of under four characters would match ordinary words, and is not learned.
func (m *Masker) LearnPassword(password string) {
	if utf8.RuneCountInString(password) < 4 || strings.Trim(password, string(bullet)) == "" {
		return
	}
	query := url.QueryEscape(password)
	for _, form := range []string{password, query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(password)} {
		m.learn(&m.passwords, form)
	}
}

func (m *Masker) learn(secrets *[]string, secret string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !slices.Contains(*secrets, secret) {
		*secrets = append((*secrets)[max(0, len(*secrets)+1-maxSecrets):], secret)
	}
}

// HasPassword reports whether text holds a password that was learned.
func (m *Masker) HasPassword(text string) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.ContainsFunc(m.passwords, func(password string) bool { return strings.Contains(text, password) })
}

// Text returns text with its secrets masked.
func (m *Masker) Text(text string) string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.text(text)
}

func (m *Masker) text(text string) string {
	for _, password := range slices.Backward(m.passwords) {
		text = strings.ReplaceAll(text, password, hidden)
	}
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return text
	}
	// An encoded separator would put digits of its own among the card's.
	plain := text
	if strings.Contains(text, "%") {
		plain = encodedSeparators.Replace(text)
	}
	d := digitsOf(plain)
	var spans []span
	for _, number := range d.cardNumbers(plain) {
		spans = append(spans, span{number.from, number.to - shownDigits})
	}
	for _, number := range m.numbers {
		for from := 0; from+fragment <= len(number); from++ {
			for _, at := range indexes(d.ascii, number[from:from+fragment]) {
				spans = append(spans, span{at, at + min(fragment, len(number)-shownDigits-from)})
			}
		}
	}
	for _, code := range m.codes {
		for _, at := range indexes(d.ascii, code) {
			if standsAlone(plain, d.at[at], code) {
				spans = append(spans, span{at, at + len(code)})
			}
		}
	}
	if len(spans) == 0 {
		return text
	}
	return d.hide(plain, spans)
}

var encodedSeparators = strings.NewReplacer("%20", "+", "%2D", "-", "%2d", "-", "%2F", "/", "%2f", "/", "%C2%A0", "+")

func indexes(text []byte, part string) []int {
	var found []int
	for from := 0; ; {
		i := bytes.Index(text[from:], []byte(part))
		if i < 0 {
			return found
		}
		found = append(found, from+i)
		from += i + 1
	}
}

// standsAlone tells a copied security code from the same digits in a price,
// an address or a longer number.
func standsAlone(text string, at int, code string) bool {
	after, ok := strings.CutPrefix(text[at:], code)
	if !ok {
		return false
	}
	previous, _ := utf8.DecodeLastRuneInString(text[:at])
	next, _ := utf8.DecodeRuneInString(after)
	if len(after) > 1 && (next == '.' || next == ',') {
		next = rune(after[1])
	}
	return !unicode.IsDigit(previous) && !unicode.Is(unicode.Sc, previous) && previous != '.' && !unicode.IsDigit(next)
}

func (d digits) hide(text string, spans []span) string {
	secret := make([]bool, len(text))
	for _, s := range spans {
		for i := max(s.from, 0); i < min(s.to, len(d.at)); i++ {
			secret[d.at[i]] = true
		}
	}
	var out strings.Builder
	for i, r := range text {
		if secret[i] {
			r = bullet
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Tree masks tree in place. The values of password fields and of the given
// fields are hidden whole. It returns the nodes that showed a secret, which a
// screenshot must cover.
func (m *Masker) Tree(tree *Node, fields []*Node) []*Node {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var masked []*Node
	for _, field := range fields {
		if field.Value != "" {
			field.Value, field.Children = hidden, nil
			masked = append(masked, field)
		}
	}
	masked = append(masked, m.splitNumbers(tree)...)
	for n := range tree.All() {
		name, value := m.text(n.Name), m.text(n.Value)
		if n.Password && n.Value != "" {
			value = hidden
		}
		if name != n.Name || value != n.Value {
			masked = append(masked, n)
		}
		n.Name, n.Value, n.Description, n.URL = name, value, m.text(n.Description), m.text(n.URL)
	}
	return masked
}

// splitNumbers masks card numbers that are spread over neighbouring nodes: a
// known one in any pieces, and any other in four pieces of four digits.
func (m *Masker) splitNumbers(tree *Node) []*Node {
	type piece struct {
		node  *Node
		text  *string
		start int // in stream
	}
	var (
		pieces []piece
		stream []byte
		spans  []span
		fours  int
	)
	endFours := func() {
		if fours == 4 && isCardNumber(string(stream[len(stream)-16:])) {
			spans = append(spans, span{len(stream) - 16, len(stream) - shownDigits})
		}
		fours = 0
	}
	for n := range tree.All() {
		text := &n.Value
		if n.Role == RoleText {
			text = &n.Name
		}
		d := digitsOf(*text)
		if len(d.ascii) == 4 && len(strings.TrimSpace(*text)) == 4 {
			fours++
		} else if strings.Trim(*text, " -\u00a0") != "" {
			endFours()
		}
		if len(d.ascii) > 0 {
			pieces = append(pieces, piece{n, text, len(stream)})
			stream = append(stream, d.ascii...)
		}
	}
	endFours()
	for _, number := range m.numbers {
		for _, at := range indexes(stream, number) {
			spans = append(spans, span{at, at + len(number) - shownDigits})
		}
	}
	if len(spans) == 0 {
		return nil
	}
	var masked []*Node
	for _, p := range pieces {
		local := make([]span, len(spans))
		for i, s := range spans {
			local[i] = span{s.from - p.start, s.to - p.start}
		}
		if text := digitsOf(*p.text).hide(*p.text, local); text != *p.text {
			*p.text = text
			masked = append(masked, p.node)
		}
	}
	return masked
}
