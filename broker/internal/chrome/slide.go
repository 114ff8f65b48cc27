package chrome

import (
	"context"
	"errors"
	"strconv"

	"browserbroker/a11y"
)

// ErrNoSuchValue means that a slider, or a date or colour field, cannot have a value.
var ErrNoSuchValue = errors.New("the field does not take that value")

// maxSlideSteps bounds the key presses spent on one slider.
const maxSlideSteps = 1000

const setScript = `function (value) {
	if (!(this instanceof HTMLInputElement)) return 'keys'
	const old = this.value
	this.value = value
	if ((typeof value === 'number' ? this.valueAsNumber : this.value) !== value) return this.value = old, 'refused'
	for (const type of ['input', 'change']) this.dispatchEvent(new Event(type, {bubbles: true}))
	return 'set'
}`

// Slide brings a slider to value. A native one is set by script, since keys
// would report a change at each stop on the way. A page's own gets arrow keys.
func (v *View) Slide(ctx context.Context, n *a11y.Node, value float64) error {
	if err := v.Focus(ctx, n); err != nil {
		return err
	}
	h := v.handles[n]
	defer h.releaseObjects()
	g, err := v.gesture(h.place)
	if err != nil {
		return err
	}
	result, err := h.run(ctx, setScript, true, argument(value))
	if err != nil || string(result.Value) == `"set"` {
		return err
	}
	for last, steps := "", 0; string(result.Value) == `"keys"` && n.Value != last && steps < maxSlideSteps; steps++ {
		switch now, _ := strconv.ParseFloat(n.Value, 64); {
		case now == value:
			return nil
		case now < value:
			g.press(namedKey("ArrowRight"))
		default:
			g.press(namedKey("ArrowLeft"))
		}
		last = n.Value
		if err := g.wait(ctx); err != nil {
			return err
		}
		if n, err = h.refresh(ctx); err != nil {
			return err
		}
	}
	return ErrNoSuchValue
}

// Set gives a date, time or colour field a value in its standard form. Keys
// would have to follow the order of the browser's locale.
func (v *View) Set(ctx context.Context, n *a11y.Node, value string) error {
	h, err := v.live(n)
	if err != nil {
		return err
	}
	defer h.releaseObjects()
	result, err := h.run(ctx, setScript, true, argument(value))
	if err == nil && string(result.Value) != `"set"` {
		return ErrNoSuchValue
	}
	return err
}
