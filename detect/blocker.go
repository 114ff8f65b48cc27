package detect

import (
	"slices"
	"strings"

	"browserbroker/a11y"
)

// The values of [Result.Blocker], which is empty on a page that is not blocked.
const (
	BlockerCaptcha           = "captcha"
	BlockerSecurityChallenge = "security_challenge"
	BlockerRateLimit         = "rate_limit"
	BlockerQuota             = "quota"
	BlockerLoginWall         = "login_wall"
)

// aboutABlock marks a sentence that explains a block and is not one.
const aboutABlock = "^ (if|when|how|why|what|about|understanding), how to, may, might, sometimes, means, explained, guide, results for, wenn, falls"

var blockers = []rule{
	{id: "blocker.captcha", cue: cueCaptcha, phrases: "captcha, recaptcha, hcaptcha, funcaptcha", unless: "protected by, search"},
	{id: "blocker.captcha-task", cue: cueCaptchaPrompt,
		phrases: "(type|enter) the (characters|letters|text|code|word|words) (you see|shown|in the image|from the image|in the picture), select (all|each) (the|) (images|squares|image|pictures), " +
			"(complete|solve) (the|this) (captcha|puzzle), (slide|drag) (the slider|) to (verify|complete the puzzle), zeichen (aus dem|im) bild",
		unless: aboutABlock + ", authenticator, app, card"},
	{id: "blocker.human-check", cue: cueHumanCheck,
		phrases: "not a (robot|bot), i (am|m) (a|) human, (verify|verifying|confirm|prove) (that|) you (are|re) (a|) human, are you (a|) (robot|human), human verification, ^ robot check, kein roboter",
		unless:  aboutABlock},
	{id: "blocker.security-challenge", cue: cueChallenge,
		phrases: "checking (your browser|if the site connection), (verifying|verify) your browser, review the security of your connection, ^ just a moment $, ^ attention required, " +
			"^ security (check|challenge|verification) (required|) $, performing security verification, cloudflare security challenge, (unusual|suspicious|automated) (traffic|activity|requests) (from|detected), " +
			"detected (unusual|suspicious|automated), you (have|ve) been blocked, pardon our interruption, enable javascript and cookies to continue, ^ press (and|) hold $, browser wird überprüft",
		unless: aboutABlock},
	{id: "blocker.quota", cue: cueQuota,
		phrases: "quota (is|has been|) (exceeded|exhausted|reached|used up), (exceeded|exhausted|reached|used|used up|hit) (all|all of|) (your|the) (daily|monthly|weekly|free|current|api|plan s|) (usage|api|search|) (quota|allowance), " +
			"(daily|monthly|weekly|usage|plan|free) (usage|request|search|article|download|) limit (has been|) (reached|exceeded), (reached|exceeded|hit) (your|the) (daily|monthly|weekly|usage|free), " +
			"(used|read) all (of|) (your|) (#|) (free|credits), (out of|no more) (credits|free articles|free searches), reached your limit of, kontingent (ist|) (aufgebraucht|erschöpft)",
		unless: aboutABlock},
	{id: "blocker.rate-limit", cue: cueRateLimit,
		phrases: "too many (requests|attempts|login attempts|failed attempts), rate limit (exceeded|reached), (are|re|been) (being|) rate limited, ^ rate limited, (exceeded|hit|reached) (the|a|your|our) rate limit, " +
			"(requests|that) too (quickly|fast|often), zu viele anfragen",
		unless: aboutABlock},
	{id: "blocker.login-wall", cue: cueLoginWall,
		phrases: "(sign in|log in|login|signin) (or register|or sign up|or create an account|) to (continue|view|see|read|access|keep reading|proceed), " +
			"(must|need to|have to) (be|) (signed|logged|sign|log) in, (sign in|log in|login|authentication) (is|) required, ^ members only, session (has|) expired, anmeldung erforderlich, melden sie sich an um",
		unless: aboutABlock + ", guest"},
	{id: "blocker.sign-in", cue: cueSignIn, phrases: "(sign|log) in, login, anmelden"},
	{id: "blocker.attempt", cue: cueAttempt,
		phrases: "^ (verify|retry|try again|reload|refresh|skip|audio), (new|different|another) (image|challenge|code|captcha), press (and|) hold, ^ (prüfen|erneut versuchen)"},
}

// notices lists what a page may say of itself, the more exact first.
var notices = []struct {
	cues    cue
	blocker string
}{
	{cueCaptchaPrompt, BlockerCaptcha},
	{cueChallenge, BlockerSecurityChallenge},
	{cueHumanCheck, BlockerCaptcha},
	{cueQuota, BlockerQuota},
	{cueRateLimit, BlockerRateLimit},
	{cueLoginWall, BlockerLoginWall},
}

// challengeFrames are parts of the addresses that challenges are served from.
var challengeFrames = []string{"/recaptcha/", "hcaptcha.com/", "challenges.cloudflare.com/", "arkoselabs.com/", "captcha-delivery.com/"}

const (
	challengeCues = cueCaptcha | cueCaptchaPrompt | cueHumanCheck
	// A page with more than this has content of its own, and is no wall.
	wallWords, wallControls = 120, 12
)

func (p *page) findBlocker(checkout bool) (string, Reason) {
	widget := p.findChallenge()
	bare := p.isBare()
	blocks := widget != none && (bare || checkout || p.nodes[widget].dialog != none)
	for _, notice := range notices {
		r, text := p.findNotice(notice.cues, bare)
		switch {
		case r == nil, notice.blocker == BlockerLoginWall && !p.offersSignIn():
		case notice.blocker == BlockerCaptcha && widget == none && len(p.challenge) > 0: // passed already
		case blocks && (notice.blocker != BlockerSecurityChallenge || p.match(p.nodes[widget].Name).has(cueCaptcha|cueCaptchaPrompt)):
		default:
			if notice.cues.has(challengeCues | cueChallenge) {
				p.markAttempts(bare)
			}
			return notice.blocker, Reason{r.id, clip(text)}
		}
	}
	if !blocks {
		return "", Reason{}
	}
	p.markAttempts(bare)
	return BlockerCaptcha, Reason{"blocker.captcha", clip(p.nodes[widget].Name)}
}

// findChallenge marks the frames, boxes and fields of challenges, and returns
// the first that waits for an answer.
func (p *page) findChallenge() int {
	var waiting []int
	for _, i := range p.frames {
		n := p.nodes[i]
		if !p.match(n.Name).has(challengeCues|cueChallenge) && !slices.ContainsFunc(challengeFrames, func(part string) bool { return strings.Contains(n.URL, part) }) {
			continue
		}
		p.challenge[i] = true
		boxes := p.within(i, p.choices)
		passed := slices.ContainsFunc(boxes, func(b int) bool { return p.nodes[b].Checked })
		asks := len(boxes)+len(p.within(i, p.fields)) > 0 || slices.ContainsFunc(p.within(i, p.controls), func(c int) bool { return p.nodes[c].Role == "button" })
		unread := n.end == i+1 && (strings.Contains(n.URL, "size=normal") || strings.Contains(n.Name, "checkbox"))
		if !passed && (asks || unread) {
			waiting = append(waiting, i)
		}
	}
	for _, i := range slices.Concat(p.choices, p.controls) {
		if n := p.nodes[i]; (n.Role == "checkbox" || n.Role == "button") && p.match(n.Name).has(cueHumanCheck) {
			if p.challenge[i] = true; !n.Checked {
				waiting = append(waiting, i)
			}
		}
	}
	for k, i := range p.fields {
		if label, m := p.fieldLabel(k); m.has(challengeCues) && p.nodes[i].Role != "searchbox" && (label == p.nodes[i].Name || m.has(cueCaptchaPrompt) || m.words == 1) {
			p.challenge[i], waiting = true, append(waiting, i)
		}
	}
	if len(waiting) == 0 {
		return none
	}
	return waiting[0]
}

// isBare reports whether the page holds little besides its navigation.
func (p *page) isBare() bool {
	words, controls := 0, 0
	for _, l := range p.lines {
		if n := p.nodes[l.owner]; !n.aside {
			words += l.words
			if l.has(cueAddToCart|cueToCheckout) && n.control != none {
				return false
			}
		}
	}
	for _, i := range p.controls {
		if !p.nodes[i].aside && p.nodes[i].Role == "link" {
			controls++
		}
	}
	return words <= wallWords && controls <= wallControls
}

// findNotice looks on a bare page anywhere, and on another in dialogs and alerts.
func (p *page) findNotice(cues cue, bare bool) (*rule, string) {
	for _, l := range p.lines {
		n := p.nodes[l.owner]
		alert := n.Role == "alert" || n.parent != none && p.nodes[n.parent].Role == "alert"
		if n.aside || n.control != none || !bare && n.dialog == none && (!alert || cues == cueLoginWall) {
			continue
		}
		for _, s := range sentences(l.text) {
			if r := p.match(s).rule(cues); r != nil && !strings.ContainsAny(s, `"“`) {
				return r, s
			}
		}
	}
	if bare && len(p.nodes) > 0 {
		return p.match(p.nodes[0].Name).rule(cues), p.nodes[0].Name
	}
	return nil, ""
}

// offersSignIn reports whether signing in is the way on, and not a box beside things for sale.
func (p *page) offersSignIn() bool {
	offered := p.password != none || slices.ContainsFunc(p.controls, func(i int) bool { return p.caption(i).has(cueSignIn) })
	return offered && (len(p.prices) == 0 || len(p.dialogs) > 0)
}

// markAttempts adds the controls that would answer, send or retry the challenge.
func (p *page) markAttempts(bare bool) {
	forms := map[int]bool{}
	for i := range p.challenge {
		forms[p.nodes[i].form] = p.nodes[i].form != none
	}
	for _, i := range slices.Concat(p.controls, p.sliders, p.choices) {
		n, c := p.nodes[i], p.caption(i)
		alone := bare && len(p.fields) <= 1 && p.password == none && n.Role != "link" && !c.has(cueSideField|cueSignIn)
		if !n.aside && (c.has(cueAttempt) || alone && (!c.safe || forms[n.form]) || forms[n.form] && n.Role == "button" && !c.safe) {
			p.challenge[i] = true
		}
	}
}

// Challenges reports whether input to the node would be an attempt at a CAPTCHA
// or a security challenge, also one that guards only a form on an open page.
func (r *Result) Challenges(node *a11y.Node) bool {
	p := r.page
	for i := p.target(node); i != none; i = p.nodes[i].parent {
		if p.challenge[i] {
			return true
		}
	}
	return false
}
