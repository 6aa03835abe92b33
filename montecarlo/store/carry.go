package store

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/owned"
)

// carryOver moves all that is the user's from the earlier result to the new one.
// It can be cut short at any point and begun again.
func (w *Writer) carryOver() error {
	earlier := w.inPartial(replacedDir)
	if err := removeOwn(earlier); err != nil {
		return err
	}
	return w.merge(".")
}

// removeOwn removes the files that Swingset wrote and that no one has edited, and any folder that this empties.
func removeOwn(dir string) error {
	root, err := os.OpenRoot(dir) // links must not lead to the user's other files
	if err != nil {
		return err
	}
	defer root.Close()
	var earlier struct{ Files map[string]fileEntry }
	if data, err := root.ReadFile(manifestFile); err == nil {
		_ = json.Unmarshal(data, &earlier) // of a damaged result, more is kept
	}
	names := owned.Derived(root.FS())
	for name, entry := range earlier.Files {
		if !slices.Contains(tableFiles, name) && owned.Checksum(root.FS(), name) == entry.SHA256 {
			names = append(names, name)
		}
	}
	for _, name := range slices.Concat(names, tableFiles, []string{manifestFile}) {
		info, err := root.Lstat(name)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if err := root.Remove(name); err != nil {
			return err
		}
		for folder := path.Dir(name); isEmptyFolder(root, folder); folder = path.Dir(folder) {
			if err := root.Remove(folder); err != nil {
				return err
			}
		}
	}
	return nil
}

func isEmptyFolder(root *os.Root, name string) bool {
	info, err := root.Lstat(name)
	if name == "." || err != nil || !info.IsDir() {
		return false
	}
	entries, err := fs.ReadDir(root.FS(), name)
	return err == nil && len(entries) == 0
}

// merge moves the contents of one of the earlier result's folders to the same place in the new one.
func (w *Writer) merge(folder string) error {
	earlier, now := os.DirFS(w.inPartial(replacedDir)), os.DirFS(w.dir)
	entries, err := os.ReadDir(w.inPartial(replacedDir, folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		from, to := w.inPartial(replacedDir, name), filepath.Join(w.dir, name)
		switch taken, absent := os.Lstat(to); {
		case absent != nil:
			err = rename(from, to)
		case entry.IsDir() && taken.IsDir():
			err = w.merge(name)
		case owned.Checksum(now, name) == "" || owned.Checksum(now, name) != owned.Checksum(earlier, name):
			to = keptName(to)
			err = rename(from, to)
			if err == nil && w.note != nil {
				w.note(fmt.Sprintf("%s was not as Swingset wrote it, so it is kept as %s", filepath.Join(w.name, name), filepath.Base(to)))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keptName returns a free name beside a file: duel.kept.star, then duel.kept2.star.
func keptName(file string) string {
	extension := filepath.Ext(file)
	stem := strings.TrimSuffix(file, extension) + ".kept"
	free := stem + extension
	for n := 2; exists(free); n++ {
		free = fmt.Sprint(stem, n, extension)
	}
	return free
}
