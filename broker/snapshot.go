package broker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image/jpeg"
	"image/png"
	"strings"
	"unicode/utf8"

	"browserbroker/a11y"
	"browserbroker/broker/internal/chrome"
)

// snapshotPage is the most of a snapshot that one reply carries.
const snapshotPage = 256 << 10

type snapshotArgs struct {
	Target  string `json:"target,omitempty" jsonschema:"ref of the element to read, instead of the page"`
	Element string `json:"element,omitempty"`
	Depth   int    `json:"depth,omitempty"`
	Page    int    `json:"page,omitempty" jsonschema:"which page of a long snapshot, from 1"`
}

func (s *Session) snapshot(ctx context.Context, args snapshotArgs) (*Data, error) {
	seen, err := s.look(ctx)
	if errors.Is(err, chrome.ErrDialog) {
		return allow(), nil
	}
	if err != nil {
		return nil, err
	}
	root := seen.Tree
	if args.Target != "" {
		if root, err = s.find(seen, args.Target); err != nil {
			return nil, err
		}
	}
	data := allow()
	return data, s.describe(data, seen, a11y.Render(root, max(args.Depth, 0)), cmp.Or(args.Page, 1))
}

// paginate cuts between lines, unless one line is longer than a page.
func paginate(snapshot string) []string {
	var pages []string
	for len(snapshot) > snapshotPage {
		cut := strings.LastIndexByte(snapshot[:snapshotPage], '\n') + 1
		if cut == 0 {
			for cut = snapshotPage; !utf8.RuneStart(snapshot[cut]); {
				cut--
			}
		}
		pages, snapshot = append(pages, snapshot[:cut]), snapshot[cut:]
	}
	return append(pages, snapshot)
}

type screenshotArgs struct {
	Target   string `json:"target,omitempty" jsonschema:"ref of the element to show, instead of the viewport"`
	Element  string `json:"element,omitempty"`
	Type     string `json:"type,omitempty" jsonschema:"png (default) or jpeg"`
	FullPage bool   `json:"fullPage,omitempty"`
	// Scale changes nothing, since a device pixel is a CSS pixel here.
	Scale string `json:"scale,omitempty" jsonschema:"css or device"`
}

func (s *Session) screenshot(ctx context.Context, args screenshotArgs) (*Data, error) {
	format := strings.ToLower(cmp.Or(args.Type, "png"))
	if format != "png" && format != "jpeg" {
		return nil, errorf(codeInvalidArgument, "type is png or jpeg, not %q", args.Type)
	}
	seen, err := s.look(ctx)
	if err != nil {
		return nil, err
	}
	shot := chrome.Shot{FullPage: args.FullPage, Cover: seen.secrets}
	if args.Target != "" {
		if shot.Of, err = s.find(seen, args.Target); err != nil {
			return nil, err
		}
	}
	picture, err := seen.Screenshot(ctx, shot)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	if format == "png" {
		err = png.Encode(&encoded, picture)
	} else {
		err = jpeg.Encode(&encoded, picture, nil)
	}
	data := allow()
	data.Image = &Image{MIMEType: "image/" + format, Bytes: encoded.Bytes()}
	return data, errors.Join(err, s.describe(data, seen, "", 1))
}
