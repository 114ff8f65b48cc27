package detect

import "browserbroker/a11y"

// The values of [Result.Blocker], which is empty on a page that is not blocked.
const (
	BlockerCaptcha           = "captcha"
	BlockerSecurityChallenge = "security_challenge"
	BlockerRateLimit         = "rate_limit"
	BlockerQuota             = "quota"
	BlockerLoginWall         = "login_wall"
)

// Challenges reports whether input to the node would be an attempt at the
// page's CAPTCHA or security challenge.
func (r *Result) Challenges(node *a11y.Node) bool {
	return (r.Blocker == BlockerCaptcha || r.Blocker == BlockerSecurityChallenge) && r.page.target(node) != none
}
