package detect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/net/idna"
)

const (
	maxRulesFile = 1 << 20
	maxPhrase    = 200
)

type rulesFile struct {
	Phrases []phraseEntry `yaml:"phrases"`
	Sites   []siteEntry   `yaml:"sites"`
}

type phraseEntry struct {
	ID      string   `yaml:"id"`
	Means   string   `yaml:"means"`
	Phrases []string `yaml:"phrases"`
	Unless  []string `yaml:"unless"`
}

type siteEntry struct {
	Host     string   `yaml:"host"`
	Path     string   `yaml:"path"`
	Checkout *bool    `yaml:"checkout"`
	Buy      []string `yaml:"buy"`
	Harmless []string `yaml:"harmless"`
	Disable  []string `yaml:"disable"`
}

// meanings are what a user's phrase may mean.
var meanings = map[string]rule{
	"buy":           {cue: cueCommit, weight: 0.6},
	"harmless":      {cue: cueHarmless},
	"card_number":   {cue: cueNumber, weight: 0.6},
	"expiry":        {cue: cueExpiry, weight: 0.25},
	"security_code": {cue: cueCode, weight: 0.3},
	"card_on_file":  {cue: cueStored},
	"total":         {cue: cueDue, weight: 0.15},
	"recurring":     {cue: cueRecurring},
	"confirmed":     {cue: cueConfirmed, weight: -0.35},
	"declined":      {cue: cueDeclined},
}

// ParseRules reads and checks a rules file, in YAML or JSON.
func ParseRules(text []byte) (*Rules, error) {
	if len(text) > maxRulesFile {
		return nil, errors.New("a rules file may be at most 1 MiB")
	}
	var file rulesFile
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%w; the keys are phrases (id, means, phrases, unless) and sites (host, path, checkout, buy, harmless, disable)", err)
	}
	var more rulesFile
	if err := decoder.Decode(&more); !errors.Is(err, io.EOF) && (err != nil || len(more.Phrases)+len(more.Sites) > 0) {
		return nil, errors.New("there is more after the first YAML document; join the rules into one")
	}

	rs := new(Rules)
	for i, entry := range file.Phrases {
		r, err := entry.rule(fmt.Sprintf("user.%d", i+1))
		if err == nil && rs.has(r.id) {
			err = fmt.Errorf("the id %s is taken", r.id)
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d of phrases: %w", i+1, err)
		}
		rs.added = append(rs.added, r)
	}
	rs.set = sync.OnceValue(func() *ruleSet { return compile(rs.pageRules()) })
	for i, entry := range file.Sites {
		s, err := entry.site(rs)
		if err != nil {
			return nil, fmt.Errorf("entry %d of sites: %w", i+1, err)
		}
		rs.sites = append(rs.sites, s)
	}
	return rs, nil
}

func (rs *Rules) pageRules() []rule { return slices.Concat(rs.added, slices.Concat(tables...)) }

func (rs *Rules) has(id string) bool {
	return slices.ContainsFunc(rs.pageRules(), func(r rule) bool { return r.id == id })
}

func fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

func (e phraseEntry) rule(defaultID string) (rule, error) {
	r, known := meanings[fold(e.Means)]
	if !known {
		return r, fmt.Errorf("means is one of %s, not %q", strings.Join(slices.Sorted(maps.Keys(meanings)), ", "), e.Means)
	}
	if len(e.Phrases) == 0 {
		return r, errors.New("it has no phrases")
	}
	var phrasesErr, unlessErr error
	r.id = cmp.Or(fold(e.ID), defaultID)
	r.phrases, phrasesErr = literally(e.Phrases)
	r.unless, unlessErr = literally(e.Unless)
	return r, errors.Join(phrasesErr, unlessErr)
}

// Matching ignores punctuation, so the marks that patterns use can simply go.
var patternMarks = strings.NewReplacer(",", " ", "(", " ", ")", " ", "|", " ", "^", " ", "$", " ", "#", " ")

// literally makes a rule's list out of phrases that are plain words.
func literally(phrases []string) (string, error) {
	var list []string
	for _, phrase := range phrases {
		if !hasLetter(phrase) || utf8.RuneCountInString(phrase) > maxPhrase {
			return "", fmt.Errorf("the phrase %q needs a letter, and at most %d characters", clip(phrase), maxPhrase)
		}
		list = append(list, tidy(patternMarks.Replace(phrase)))
	}
	return strings.Join(list, ", "), nil
}

func (e siteEntry) site(rs *Rules) (site, error) {
	s := site{host: strings.Trim(fold(e.Host), "*."), path: "/" + strings.TrimLeft(strings.TrimSpace(e.Path), "/"), checkout: e.Checkout}
	if net.ParseIP(s.host) == nil {
		var err error
		if s.host, err = idna.Lookup.ToASCII(s.host); err != nil || s.host == "" {
			return s, fmt.Errorf("%q is not a host; give a name such as shop.example, without scheme, port or path", e.Host)
		}
	}
	buy, buyErr := literally(e.Buy)
	harmless, harmlessErr := literally(e.Harmless)
	if err := errors.Join(buyErr, harmlessErr); err != nil {
		return s, err
	}
	disabled := make(map[string]bool)
	for _, id := range e.Disable {
		if disabled[fold(id)] = true; !rs.has(fold(id)) {
			return s, fmt.Errorf("no phrase rule for pages has the id %q; `browserbroker rules` lists them", id)
		}
	}
	s.set = sync.OnceValue(func() *ruleSet {
		rules := slices.DeleteFunc(rs.pageRules(), func(r rule) bool { return disabled[r.id] })
		for i := range rules {
			if rules[i].cue.has(buyCues | cueOnward) {
				rules[i].unless += ", " + harmless
			}
		}
		buying := meanings["buy"]
		buying.id, buying.phrases = "site.buy", buy
		return compile([]rule{buying, {id: "site.harmless", cue: cueHarmless, phrases: harmless}}, rules)
	})
	return s, nil
}
