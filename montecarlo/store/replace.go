package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/swingset/swingset/internal/owned"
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
	entries, err := owned.Entries(w.dir)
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

// rename tries again for two seconds on Windows, where a virus scanner often holds a new file for a moment.
var rename = robustio.Rename

// checkClosed fails if another program holds one of the folder's files, which on Windows stops
// the folder from being renamed. Renaming a file to itself fails for the same cause, and changes nothing.
func (w *Writer) checkClosed() error {
	return filepath.WalkDir(w.dir, func(file string, entry fs.DirEntry, unreadable error) error {
		if unreadable != nil || !entry.Type().IsRegular() {
			return nil //nolint:nilerr // what cannot be listed can still be moved
		}
		err := rename(file, file)
		if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) { // an open file gives a sharing violation
			return nil
		}
		name := filepath.Join(w.name, strings.TrimPrefix(file, w.dir))
		return fmt.Errorf("%w; if %s is open in another program, close it", cannotWrite(w.name, err), name)
	})
}

// swap puts a result that is ready in place of the earlier one. It can be cut short
// after any step and begun again.
func (w *Writer) swap() error {
	ready, replaced := w.inPartial(readyDir), w.inPartial(replacedDir)
	if exists(ready) {
		if exists(w.dir) {
			if err := rename(w.dir, replaced); err != nil {
				return w.cannotSwap(err)
			}
		}
		if err := rename(ready, w.dir); err != nil {
			_ = rename(replaced, w.dir) // if this fails too, the next swap finds it
			return w.cannotSwap(err)
		}
	}
	if !exists(replaced) {
		return nil
	}
	if err := w.carryOver(); err != nil {
		return fmt.Errorf("%w; your own files are in %s, and the next run moves them back", cannotWrite(w.name, err), filepath.Join(w.name+partialSuffix, replacedDir))
	}
	w.discard(replacedDir)
	return nil
}

// cannotSwap says what is in the way, and where the new result waits.
func (w *Writer) cannotSwap(err error) error {
	return fmt.Errorf("%w; the new result is kept in %s, and the next run moves it into place",
		cmp.Or(w.checkClosed(), cannotWrite(w.name, err)), filepath.Join(w.name+partialSuffix, readyDir))
}
