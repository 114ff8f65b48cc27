package broker

import (
	"context"
	"errors"
	"slices"
	"strings"

	"browserbroker/a11y"
	"browserbroker/broker/internal/chrome"
	"browserbroker/detect"
)

// target is how an operation names its element.
type target struct {
	Target string `json:"target" jsonschema:"ref from the snapshot"`
	// Element is the agent's own description. Nothing is decided by it.
	Element string `json:"element,omitempty"`
}

type clickArgs struct {
	target
	DoubleClick bool     `json:"doubleClick,omitempty"`
	Button      string   `json:"button,omitempty" jsonschema:"left, right or middle"`
	Modifiers   []string `json:"modifiers,omitempty" jsonschema:"Alt, Control, Meta, Shift"`
}

func clickSteps(args clickArgs) ([]step, error) {
	click := chrome.Click{Button: strings.ToLower(args.Button), Double: args.DoubleClick}
	if !slices.Contains([]string{"", "left", "right", "middle"}, click.Button) {
		return nil, errorf(codeInvalidArgument, "button is left, right or middle, not %q", args.Button)
	}
	var err error
	if click.Modifiers, err = chrome.ParseModifiers(args.Modifiers); err != nil {
		return nil, &Error{codeInvalidArgument, err.Error()}
	}
	return []step{clickStep(args.Target, click)}, nil
}

func clickStep(target string, click chrome.Click) step {
	return onPage(func(ctx context.Context, s *Session, seen *sight) (*action, error) {
		n, err := s.find(seen, target)
		if err != nil {
			return nil, err
		}
		return planClick(ctx, seen, n, click)
	})
}

func planClick(ctx context.Context, seen *sight, n *a11y.Node, click chrome.Click) (*action, error) {
	if n.Disabled {
		// A pay button may be waiting for the card, which comes after the yes.
		a := judged(seen, "click on", n, detect.Activate, func(context.Context) error { return disabled(n) })
		if seen.NeedsCard && a.effect == detect.Buys {
			return a, nil
		}
		return nil, disabled(n)
	}
	point, err := aim(ctx, seen, n)
	if err != nil {
		return nil, err
	}
	if point.Under.Disabled {
		return nil, disabled(point.Under)
	}
	run := func(ctx context.Context) error { return seen.Click(ctx, point, click) }
	a := judged(seen, "click on", n, detect.Activate, run).orWorse(judged(seen, "", point.Under, detect.Activate, nil))
	a.once = func() { click.Once = true }
	return a, nil
}

func hoverSteps(args target) ([]step, error) {
	return []step{onPage(func(ctx context.Context, s *Session, seen *sight) (*action, error) {
		n, err := s.find(seen, args.Target)
		if err != nil {
			return nil, err
		}
		point, err := seen.Aim(ctx, n)
		run := func(ctx context.Context) error { return seen.Hover(ctx, point) }
		return judged(seen, "hovering over", n, detect.Touch, run).unsureOnCheckout(), err
	})}, nil
}

type dragArgs struct {
	StartTarget  string `json:"startTarget" jsonschema:"ref to drag"`
	StartElement string `json:"startElement,omitempty"`
	EndTarget    string `json:"endTarget" jsonschema:"ref to drop on"`
	EndElement   string `json:"endElement,omitempty"`
}

func dragSteps(args dragArgs) ([]step, error) {
	return []step{onPage(func(ctx context.Context, s *Session, seen *sight) (*action, error) {
		start, err := s.findEnabled(seen, args.StartTarget)
		if err != nil {
			return nil, err
		}
		end, err := s.findEnabled(seen, args.EndTarget)
		if err != nil {
			return nil, err
		}
		to, err := aim(ctx, seen, end)
		if err != nil {
			return nil, err
		}
		from, err := aim(ctx, seen, start)
		if err != nil {
			return nil, err
		}
		a := judged(seen, "dragging "+start.Label()+" onto", end, detect.Change, func(ctx context.Context) error {
			return seen.Drag(ctx, from, func() (chrome.Point, error) {
				// What is being dragged may itself cover the spot by now.
				if now, err := seen.Aim(ctx, end); !errors.As(err, new(chrome.CoveredError)) {
					return now, err
				}
				return to, nil
			})
		})
		for _, n := range []*a11y.Node{to.Under, start, from.Under} {
			a.orWorse(judged(seen, "", n, detect.Change, nil))
		}
		return a.unsureOnCheckout(), nil
	})}, nil
}

// aim refuses a point over a cross-site frame, since it cannot tell which of
// that frame's elements is there.
func aim(ctx context.Context, seen *sight, n *a11y.Node) (chrome.Point, error) {
	point, err := seen.Aim(ctx, n)
	if err == nil && point.Under.Role == a11y.RoleFrame {
		err = errorf(codeWrongElement, "that is a frame; give the ref of an element inside it")
	}
	return point, err
}
