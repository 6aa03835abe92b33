package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkReplaceable fails unless the folder is absent, empty or an earlier result.
func (w *Writer) checkReplaceable() error {
	info, err := os.Lstat(w.dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return cannotWrite(w.name, err)
	case !info.IsDir():
		return fmt.Errorf("%s is a file, not a result folder, and will not be overwritten; choose another name", w.name)
	}
	entries, err := os.ReadDir(w.dir)
	if err != nil {
		return cannotWrite(w.name, err)
	}
	if _, err := readManifest(w.dir); len(entries) > 0 && err != nil {
		if errors.Is(err, errNewer) && exists(filepath.Join(w.dir, summaryFile)) {
			return fmt.Errorf("%s holds a result in a newer format, and will not be overwritten; choose another folder", w.name)
		}
		if !exists(filepath.Join(w.dir, summaryFile)) || !exists(filepath.Join(w.dir, cellsFile)) { // a damaged result may go
			return fmt.Errorf("%s is not a result folder, and will not be overwritten; choose a new or empty folder", w.name)
		}
	}
	if here, err := os.Stat("."); err == nil && os.SameFile(here, info) {
		return fmt.Errorf("%s is the current folder, which cannot be replaced; name a folder inside it, or run from outside", w.name)
	}
	if err := checkWritable(w.dir); err != nil {
		return cannotWrite(w.name, err)
	}
	return nil
}

// swap puts a result that is ready in place of the earlier one. It can be cut short
// after any step and begun again.
func (w *Writer) swap() error {
	ready, replaced := w.inPartial(readyDir), w.inPartial(replacedDir)
	if exists(ready) {
		if exists(w.dir) {
			if err := os.Rename(w.dir, replaced); err != nil {
				w.discard(readyDir)
				return err
			}
		}
		if err := os.Rename(ready, w.dir); err != nil {
			return errors.Join(err, os.Rename(replaced, w.dir))
		}
	}
	if !exists(replaced) {
		return nil
	}
	if err := carryOver(replaced, w.dir); err != nil {
		return err
	}
	w.discard(replacedDir)
	return nil
}

// carryOver moves what a user has put in an earlier result, such as notes, to the new one.
func carryOver(from, to string) error {
	var earlier struct{ Files map[string]json.RawMessage }
	if data, err := os.ReadFile(filepath.Join(from, manifestFile)); err == nil {
		_ = json.Unmarshal(data, &earlier) // of a damaged result, more is kept
	}
	listed := map[string]bool{}
	for name := range earlier.Files {
		top, _, _ := strings.Cut(name, "/")
		listed[top] = true
	}
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		name := entry.Name()
		if listed[name] || isDerived(name) || exists(filepath.Join(to, name)) {
			continue
		}
		if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			return err
		}
	}
	return err
}

// isDerived reports whether a name is that of a table, a report or an export,
// which would show old figures beside the new.
func isDerived(name string) bool {
	return slices.Contains(tableFiles, name) || slices.Contains([]string{"report.html", "plots", "export", "rules"}, name)
}
