package page

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/owned"
	"github.com/swingset/swingset/internal/plots"
)

// A file is a path within the result folder, and its contents.
type file struct {
	name string
	data []byte
}

// save draws a document into dir, and returns the page's path.
func (d document) save(ctx context.Context, dir string) (string, error) {
	html, sections, err := d.html(ctx)
	if err != nil {
		return "", err
	}
	files, err := drawFiles(sections)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return "", err
	}
	if err := writeFiles(dir, append(files, file{File, html})); err != nil {
		return "", &WriteError{fmt.Errorf("cannot write the report in %s: %w", dir, err)}
	}
	return filepath.Join(dir, File), nil
}

// A WriteError is a failure to save a report, as against a fault in what it was asked to draw.
type WriteError struct{ error }

func (e *WriteError) Unwrap() error { return e.error }

func writeFiles(dir string, files []file) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // a folder from someone else may hold links
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(PlotsDir, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		partial := fmt.Sprintf("%s.%d.partial", f.name, os.Getpid())
		if err = root.WriteFile(partial, f.data, 0o666); err == nil {
			err = root.Rename(partial, f.name)
		}
		if err != nil {
			root.Remove(partial)
			return err
		}
	}
	removeStale(root, files)
	return nil
}

// removeStale removes an earlier report's figures that are not among the files.
func removeStale(root *os.Root, files []file) {
	for _, name := range owned.Figures(root.FS()) {
		if !slices.ContainsFunc(files, func(f file) bool { return strings.EqualFold(f.name, name) }) {
			root.Remove(name)
		}
	}
}

// drawFiles draws the figures that also stand in plots/.
func drawFiles(sections []fitted) ([]file, error) {
	var views []answer.View
	for _, s := range sections {
		for _, choice := range s.choices() {
			if !s.filed(choice) {
				continue
			}
			if v := s.View(choice); v.Figure.Chart != nil {
				views = append(views, v)
			}
		}
	}
	files := make([]file, 2*len(views))
	taken := map[string]bool{}
	workers := newWorkers()
	for i, v := range views {
		name := PlotsDir + "/" + unique(slug(v.File), taken)
		workers.Go(func() error {
			var png bytes.Buffer
			err := v.Figure.WritePNG(&png)
			files[2*i] = file{name + ".svg", owned.Sign(name+".svg", v.Figure.SVG(plots.Wide).SVG)}
			files[2*i+1] = file{name + ".png", png.Bytes()}
			return err
		})
	}
	return files, workers.Wait()
}

// slug returns a name that is safe as a file's on every system: lower-case letters
// and digits of any alphabet, with hyphens between them.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	runes := []rune(strings.Join(words, "-"))
	return string(runes[:min(len(runes), 60)])
}

func unique(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	taken[free] = true
	return free
}
