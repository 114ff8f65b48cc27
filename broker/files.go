package broker

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"browserbroker/detect"
)

type uploadArgs struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files in the uploads folder; none cancels"`
}

func uploadSteps(args uploadArgs) ([]step, error) {
	return []step{onPage(func(_ context.Context, s *Session, seen *sight) (*action, error) {
		var paths []string
		for _, path := range args.Paths {
			resolved, err := inFolder(s.broker.config.Uploads, path)
			if err != nil {
				return nil, err
			}
			paths = append(paths, resolved)
		}
		return judged(seen, "uploading files to", nil, detect.Change, func(ctx context.Context) error { return seen.Tab().ChooseFiles(ctx, paths) }), nil
	})}, nil
}

// inFolder resolves path, links included, to a plain file within folder. Its
// refusal does not say whether a file outside exists.
func inFolder(folder, path string) (string, error) {
	if folder == "" {
		return "", errorf(codeOutOfReach, "uploads are off; the user can name a folder for them with the setting uploads")
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	root, rootErr := filepath.EvalSymlinks(folder)
	resolved, pathErr := filepath.EvalSymlinks(path)
	relative, relErr := filepath.Rel(root, resolved)
	info, statErr := os.Stat(resolved)
	if errors.Join(rootErr, pathErr, relErr, statErr) != nil || !filepath.IsLocal(relative) || !info.Mode().IsRegular() {
		return "", errorf(codeOutOfReach, "%s is not a file in the uploads folder %s; nothing was uploaded", path, folder)
	}
	return resolved, nil
}

var notInFileName = regexp.MustCompile(`[^\pL\pN._ -]+`)

// collectDownloads gives each finished download its name, replacing no file.
func (s *Session) collectDownloads(data *Data) {
	for _, download := range s.window.TakeDownloads() {
		name := strings.TrimLeft(notInFileName.ReplaceAllString(s.clean(download.Name), "_"), ". -")
		if download.Path == "" {
			why := "it broke off"
			if s.broker.config.Downloads == "" {
				why = "downloads are off; the user can name a folder for them with the setting downloads"
			}
			data.Notes = append(data.Notes, "The download of "+strconv.Quote(name)+" was not saved: "+why+".")
			continue
		}
		extension := filepath.Ext(name)
		path := download.Path // it keeps that name if no better one can be had
		for n, suffix := 2, ""; ; n, suffix = n+1, "-"+strconv.Itoa(n) {
			named := filepath.Join(filepath.Dir(download.Path), strings.TrimSuffix(name, extension)+suffix+extension)
			err := os.Link(download.Path, named)
			if err == nil && os.Remove(download.Path) == nil {
				path = named
			}
			if !errors.Is(err, fs.ErrExist) {
				break
			}
		}
		data.Downloads = append(data.Downloads, path)
	}
}
