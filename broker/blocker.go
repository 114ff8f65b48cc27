package broker

import (
	"net/http"
	"time"

	"browserbroker/approval"
	"browserbroker/detect"
)

// blockRest is how long an address that blocked us is not asked for again.
const blockRest = time.Minute

// blockers gives the fact, and what the user can do about it.
var blockers = map[string]struct{ fact, advice string }{
	detect.BlockerCaptcha:           {"The site asks for a CAPTCHA, and the broker does not solve or evade those.", "The user can do this step: call browser_handover."},
	detect.BlockerSecurityChallenge: {"The site is running a security challenge, and the broker does not attempt or evade those.", "The user can do this step: call browser_handover."},
	detect.BlockerRateLimit:         {"The site says that there have been too many requests, and the broker does not retry.", "The user can wait and try later."},
	detect.BlockerQuota:             {"The site says that a quota is used up, and the broker does not retry.", "The user can wait for it to renew, or raise it with the site."},
	detect.BlockerLoginWall:         {"The site shows this only after signing in.", "The user can sign in: call browser_handover."},
}

func blocked(kind, stopped string) approval.Reason {
	return approval.Reason{Code: "blocked_" + kind, Message: blockers[kind].fact + " " + stopped + " " + blockers[kind].advice}
}

// block is the last address that turned the session away.
type block struct {
	kind, url string
	at        time.Time
}

// noteBlocker adds to data what, if anything, blocks the page.
func (s *Session) noteBlocker(data *Data, seen *sight) {
	kind := seen.Blocker
	if kind == "" && seen.Tab().Status() == http.StatusTooManyRequests {
		kind = detect.BlockerRateLimit
	}
	if kind == "" {
		return
	}
	data.Blocker, data.Reasons = kind, append(data.Reasons, blocked(kind, "Stop here and tell the user."))
	url := withoutFragment(seen.Tab().URL())
	if kind != detect.BlockerLoginWall && (s.block.url != url || time.Since(s.block.at) > blockRest) {
		s.block = block{kind, url, time.Now()}
	}
}

// refuseRetry returns the reason not to load an address again so soon, or nil.
func (s *Session) refuseRetry(address string) *approval.Reason {
	if s.block.url != withoutFragment(address) || time.Since(s.block.at) > blockRest {
		return nil
	}
	return new(blocked(s.block.kind, "The address was not loaded again."))
}
