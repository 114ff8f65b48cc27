package broker

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"

	"browserbroker/broker/internal/chrome"
)

var marker = image.NewUniform(color.RGBA{R: 0xe1, G: 0x1d, B: 0x48, A: 0xff})

// attachPicture gives an ask a masked screenshot with its control framed. It
// runs after the ask has been returned, and an ask can do without.
func (s *Session) attachPicture(pending *ask) {
	ctx, cancel := context.WithTimeout(s.life, showLimit)
	defer cancel()
	a := pending.intent.action
	if a.seen == nil || a.seen.View == nil || pageIn(a.seen.Tab()) != a.seen.page {
		return
	}
	picture, err := a.seen.Screenshot(ctx, chrome.Shot{Cover: a.seen.secrets})
	if err != nil {
		return
	}
	boxes, _ := a.seen.Boxes(ctx, pending.intent.control)
	for _, box := range boxes {
		outer, inner := box.Inset(-8), box.Inset(-4)
		for _, side := range []image.Rectangle{
			image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y),
			image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y), image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y),
		} {
			draw.Draw(picture, side, marker, image.Point{}, draw.Src)
		}
	}
	var encoded bytes.Buffer
	// A page that has moved on since the look may show what that look did not mask.
	if jpeg.Encode(&encoded, picture, nil) == nil && pageIn(a.seen.Tab()) == a.seen.page && s.doneWith(pending.id) != nil && !pending.paying.Load() {
		_ = s.spender.AttachScreenshot(ctx, pending.id, encoded.Bytes())
	}
}
