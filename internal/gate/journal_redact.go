package gate

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"browserbroker/internal/oneline"
)

// maxFacts is how many facts an entry keeps.
const maxFacts = 20

// Fact is a named value that came with an event, such as a field of a wallet's webhook.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

var (
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})`)
	// secretName matches a lower-case name whose words are parted by spaces.
	secretName = regexp.MustCompile(`\b([dfm]|card|full)?pans?\b|^number$|\b(pin|pwd|csc|otp)\b|(card|cc|account) ?(num|no\b|nr\b)|` +
		`cv[vc]|security ?code|token|secret|pass ?(word|wd|phrase|code)|(api|private) ?key|credential|cookie`)
	// digitRun matches groups of digits, in any script, with short separators between.
	digitRun   = regexp.MustCompile(`\p{Nd}+(?:(?:[\s\p{Z}\p{Pd}\p{Cf}._/+·]|%20){1,3}\p{Nd}+)*`)
	digitGroup = regexp.MustCompile(`%20|\p{Nd}+`)
	// hexID matches ids and digests, in which digits can line up by chance.
	hexID = regexp.MustCompile(`\b(?:[0-9a-f]{16}|[0-9a-f]{32}|[0-9a-f]{64})\b`)
)

func namesSecret(name string) bool {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	words := strings.FieldsFunc(strings.ToLower(wordStart.ReplaceAllString(name, "$1$3 $2$4")), notLetter)
	return secretName.MatchString(strings.Join(words, " ")) || secretName.MatchString(strings.Join(words, ""))
}

// redacted returns the entry as it may be kept: without facts that are named
// like secrets, and with card numbers masked. It leaves e's slices as they are.
func (e Entry) redacted() Entry {
	scrub := func(text string) string {
		// JSON would not give invalid UTF-8 back as it was hashed.
		text = strings.ToValidUTF8(text, "\ufffd")
		masked := maskCardNumbers(text)
		e.Redacted = e.Redacted || masked != text
		return masked
	}
	// Every text field, so that a new one cannot be forgotten. An id may be all digits.
	for field, value := range reflect.ValueOf(&e).Elem().Fields() {
		if value.Kind() == reflect.String && !strings.HasSuffix(field.Name, "ID") {
			value.SetString(scrub(value.String()))
		}
	}
	e.Reasons = slices.Clone(e.Reasons)
	for i, reason := range e.Reasons {
		e.Reasons[i].Code, e.Reasons[i].Message = scrub(reason.Code), scrub(reason.Message)
	}
	if e.Approver != nil {
		e.Approver = new(*e.Approver)
		e.Approver.Name = scrub(e.Approver.Name)
	}
	if e.Answer != nil {
		e.Answer = new(*e.Answer)
		e.Answer.Approver = scrub(e.Answer.Approver)
	}
	var kept []Fact
	for _, fact := range e.Facts {
		if namesSecret(fact.Name) || len(kept) == maxFacts {
			e.Redacted = true
			continue
		}
		// Masked before it is cut, or half a number would pass.
		keep := func(text string, limit int) string {
			return oneline.Clean(scrub(oneline.Clean(text, 2*limit)), limit)
		}
		kept = append(kept, Fact{keep(fact.Name, maxLabel), keep(fact.Value, maxText)})
	}
	e.Facts = kept
	return e
}

// maskCardNumbers hides each run of digits in which whole groups make 13 to 19
// digits that pass the Luhn check. The entire run goes, since an expiry date or
// a security code often follows the number.
func maskCardNumbers(text string) string {
	ids := slices.DeleteFunc(hexID.FindAllStringIndex(text, -1), func(id []int) bool {
		return !strings.ContainsAny(text[id[0]:id[1]], "abcdef")
	})
	var masked strings.Builder
	done := 0
	for _, run := range digitRun.FindAllStringIndex(text, -1) {
		inID := slices.ContainsFunc(ids, func(id []int) bool { return id[0] <= run[0] && run[1] <= id[1] })
		if !inID && runHoldsCardNumber(text[run[0]:run[1]]) {
			masked.WriteString(text[done:run[0]] + mask)
			done = run[1]
		}
	}
	return masked.String() + text[done:]
}

func runHoldsCardNumber(run string) bool {
	groups := slices.DeleteFunc(digitGroup.FindAllString(run, -1), func(group string) bool { return group == "%20" })
	for first := range groups {
		var digits []rune
		for _, group := range groups[first:] {
			if digits = append(digits, []rune(group)...); len(digits) > 19 {
				break
			}
			if len(digits) >= 13 && luhnSum(digits)%10 == 0 {
				return true
			}
		}
	}
	return false
}

func luhnSum(digits []rune) (sum int) {
	for i, r := range digits {
		// Unicode lays each script's digits out in order from zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		value := int(r-zero) % 10
		if (len(digits)-i)%2 == 0 {
			value = value*2%10 + value/5
		}
		sum += value
	}
	return sum
}
