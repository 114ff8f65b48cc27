package broker

import (
	"context"
	"errors"
	"slices"
	"time"

	"browserbroker/a11y"
	"browserbroker/approval"
	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

const (
	// sendPatience is how long an approved input may take to send anything.
	sendPatience = 10 * time.Second
	// outcomePatience is how long after its last request a page gets to say how
	// the order ended.
	outcomePatience = 4 * time.Second
)

// outcome watches the page for word of how the order ended. The grant lasts
// as long as the watch does.
func (s *Session) outcome(ctx context.Context, i *intent, pending *ask) (approval.State, string) {
	before := new(a11y.Node)
	if i.action.seen != nil {
		before = i.action.seen.Tree
	}
	control := 0
	if i.control != nil {
		control = i.control.Ref
	}
	started := time.Now()
	for ; ctx.Err() == nil; time.Sleep(pollInterval) {
		pages, err := s.afterOrder(ctx, i)
		if err != nil {
			return approval.Unknown, "the page could not be read afterwards: " + asError(err).Message
		}
		sent := s.guard.lastSent()
		for _, after := range pages {
			switch ending, reason := detect.Outcome(before, after); {
			case ending == detect.Declined:
				return approval.Failed, "the page says: " + reason.Text
			case ending == detect.Confirmed && (!sent.IsZero() || time.Since(started) > earlyThanks):
				return approval.Succeeded, "the page says: " + reason.Text
			}
		}
		if seen := s.lastSight; len(pages) > 0 && seen != nil && pages[0] == seen.Tree && isReviewStep(i, seen) {
			review, err := s.confirmReview(ctx, seen, pending.purchase, pending.lastFour)
			if err != nil {
				return approval.Failed, "the order was not confirmed: " + asError(err).Message
			}
			s.guard.renewGrant()
			if err := s.run(ctx, review.action, orderPatience); err != nil {
				return approval.Unknown, asError(err).Message
			}
			return s.outcome(ctx, review, pending)
		}
		waited := time.Since(started)
		if len(pages) > 0 && waited > earlyThanks && !s.guard.stirred() {
			if field := rejectedField(before, pages[0], control); field != nil {
				return approval.Failed, "nothing was sent: the page rejects what is in " + field.Label()
			} else if waited > sendPatience {
				return approval.Failed, "nothing was sent: the page made no request"
			}
		}
		if sent.IsZero() && waited > sendPatience || !sent.IsZero() && time.Since(sent) > outcomePatience {
			break
		}
	}
	return approval.Unknown, "the page does not say how the order ended"
}

// tellsOutcome reports whether the page already says how the order of i ended.
func (s *Session) tellsOutcome(ctx context.Context, i *intent) bool {
	seen, err := s.look(ctx)
	if err != nil {
		return false
	}
	ending, _ := detect.Outcome(i.action.seen.Tree, seen.Tree)
	return ending != detect.Unclear
}

// rejectedField returns a field that the page's own validation has just marked or pointed to.
func rejectedField(before, after *a11y.Node, control int) *a11y.Node {
	for n := range after.All() {
		if n.Invalid || n.Focused && (n.Editable || slices.Contains([]string{"checkbox", "radio", "combobox"}, n.Role)) {
			if was := before.Find(n.Ref); was != nil && (n.Invalid && !was.Invalid || n.Focused && !was.Focused && n.Ref != control) {
				return n
			}
		}
	}
	return nil
}

// earlyThanks is how long a page that has sent nothing must stand by its
// thanks. Some say it first and send the order from a timer or a worker.
const earlyThanks = time.Second

// afterOrder returns what may tell of the order: an open dialog, or else the
// current tab and its popups.
func (s *Session) afterOrder(ctx context.Context, i *intent) ([]*a11y.Node, error) {
	if s.window == nil {
		return nil, chrome.ErrCrashed
	}
	if dialog := s.window.Dialog(); dialog != nil {
		return s.answerDialog(ctx, dialog, i.terms)
	}
	seen, err := s.look(ctx)
	if errors.Is(err, chrome.ErrDialog) || errors.Is(err, chrome.ErrGone) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	pages := []*a11y.Node{seen.Tree}
	for _, tab := range s.window.Tabs() {
		if tab.Opener() == seen.Tab() && tab.Documents() > 0 && !s.guard.predatesGrant(tab) {
			if popup, err := s.lookAt(ctx, tab, 0); err == nil {
				pages = append(pages, popup.Tree)
			}
		}
	}
	return pages, nil
}

// answerDialog closes a dialog that the approved action raised. The human has
// already answered "are you sure?", unless it names another amount.
func (s *Session) answerDialog(ctx context.Context, dialog *chrome.Dialog, approved terms) ([]*a11y.Node, error) {
	seen, ok := s.lookAtDialog(dialog)
	_, total := seen.TotalFor(ok)
	same := approved.total == nil || total != nil && total.Amount == approved.total.Amount
	if dialog.Type == "confirm" && same && s.guard.lastSent().IsZero() || dialog.Type == "alert" {
		s.window.Watch()
		err := dialog.Close(ctx, true, "")
		s.window.current.Settle(ctx, orderPatience)
		if dialog.Type == "alert" {
			return []*a11y.Node{seen.Tree}, err
		}
		return nil, err
	}
	return nil, chrome.ErrDialog
}
