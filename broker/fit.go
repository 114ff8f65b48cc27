package broker

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// maxReply is the most JSON in one reply, a picture apart.
const maxReply = 16_000

// fit shortens a reply whose page of snapshot comes with unusually much else:
// long addresses first, then the items of an approval, then the snapshot's end.
func (d *Data) fit() {
	if d.excess() <= 0 {
		return
	}
	const brief = 100
	d.URL, d.Title = abridge(d.URL, brief), abridge(d.Title, brief)
	for i := range d.Tabs {
		tab := &d.Tabs[i]
		tab.URL, tab.Title = abridge(tab.URL, brief), abridge(tab.Title, brief)
	}
	d.Notes = d.Notes[max(0, len(d.Notes)-10):]
	for i := range d.Notes {
		if len(d.Notes[i]) > 1000 {
			d.Notes[i] = abridge(d.Notes[i], brief)
		}
	}
	const fewItems = 5
	if a := d.Approval; a != nil && d.excess() > 0 && len(a.Purchase.Items) > 0 {
		items := a.Purchase.Items
		a.Purchase.Items = slices.Clone(items[:min(len(items), fewItems)])
		for i := range a.Purchase.Items {
			a.Purchase.Items[i].Name = abridge(items[i].Name, brief)
		}
		if len(items) > fewItems {
			d.Notes = append(d.Notes, fmt.Sprintf("%d of the %d items are listed here; the human sees all.", fewItems, len(items)))
		}
	}
	if d.excess() <= 0 {
		return
	}
	d.Notes = append(d.Notes, "This reply is cut short to fit; browser_find searches the whole page.")
	lines, over := slices.Collect(strings.Lines(d.Snapshot)), d.excess()
	for ; over > 0 && len(lines) > 0; lines = lines[:len(lines)-1] {
		over -= encodedSize(lines[len(lines)-1])
	}
	for d.Snapshot = strings.Join(lines, ""); over > 0 && len(d.Listing) > 0; d.Listing = d.Listing[1:] {
		over -= encodedSize(d.Listing[0])
	}
}

func (d *Data) excess() int {
	encoded, _ := json.Marshal(Reply{Success: true, Data: d})
	return len(encoded) - maxReply
}

// abridge cuts text to most characters, and marks the cut.
func abridge(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
