package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/swingset/swingset/internal/owned"
	"github.com/swingset/swingset/montecarlo"
)

// The names in DIR.partial.
const (
	partialSuffix = ".partial"
	lockFile      = "swingset.lock" // also marks the folder as one that may be deleted
	progressDir   = "progress"      // of the latest run
	setAsideDir   = "set-aside"     // of a longer run, after one began without resuming it
	scratchDir    = "scratch"       // the caller's own work in progress
	buildingDir   = "building"      // the new result, while it is written
	readyDir      = "ready"         // and once it is whole
	replacedDir   = "replaced"      // the earlier result, on its way out
	trashDir      = "trash"
)

// A Writer holds the right to write one result folder. It must be closed.
type Writer struct {
	name    string // as the caller wrote it, for messages
	dir     string // absolute, with links resolved
	partial string
	lock    *os.File

	note    func(message string) // nil without Track
	journal *journal             // nil without Track
	spool   *spool               // nil unless trials are kept
}

// Create claims dir before a run. It fails if dir cannot be written, if another
// run has claimed it, or if it holds anything but an earlier result.
func Create(dir string) (*Writer, error) {
	if dir == "" {
		return nil, errors.New("the result folder needs a name")
	}
	w := &Writer{name: filepath.Clean(dir)}
	var err error
	if w.dir, err = filepath.Abs(dir); err != nil {
		return nil, cannotWrite(w.name, err)
	}
	if target, err := filepath.EvalSymlinks(w.dir); err == nil {
		w.dir = target
	}
	w.partial = w.dir + partialSuffix
	if err := w.checkReplaceable(); err != nil {
		return nil, err
	}
	if err := w.checkClosed(); err != nil {
		return nil, err
	}
	if err := w.claim(); err != nil {
		return nil, err
	}
	if err := w.swap(); err != nil { // finishes a swap that a crash cut short
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Writer) inPartial(name ...string) string {
	return filepath.Join(w.partial, filepath.Join(name...))
}

// claim makes DIR.partial and locks it.
func (w *Writer) claim() error {
	path := w.inPartial(lockFile)
	for {
		entries, _ := owned.Entries(w.partial) // a failure shows when the lock is made
		if len(entries) > 0 && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockFile }) {
			return fmt.Errorf("%s%s is needed for work in progress, but holds other files; move it or choose another folder", w.name, partialSuffix)
		}
		if err := os.MkdirAll(w.partial, 0o777); err != nil {
			return cannotWrite(w.name, err)
		}
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if errors.Is(err, fs.ErrNotExist) && !exists(w.partial) {
			continue // a run has just finished and removed it
		} else if err != nil {
			return cannotWrite(w.name, err)
		}
		locked, err := tryLock(file)
		if locked && isAt(file, path) {
			w.lock = file
			return nil
		}
		file.Close()
		if err != nil {
			return fmt.Errorf("cannot lock %s: %w", w.name, err)
		} else if !locked {
			return fmt.Errorf("another run is writing %s; wait for it or choose another folder", w.name)
		}
	}
}

func isAt(file *os.File, path string) bool {
	held, err := file.Stat()
	named, nameErr := os.Stat(path)
	return err == nil && nameErr == nil && os.SameFile(held, named)
}

// Commit writes the result and puts it in place. If that fails, an earlier result
// is untouched, and a tracked run can be resumed without playing again.
func (w *Writer) Commit(r *montecarlo.Result, info Info) error {
	if w.lock == nil {
		return fmt.Errorf("cannot write %s: %w", w.name, fs.ErrClosed)
	}
	files, err := w.plan(r, info)
	if err != nil {
		return err
	}
	if err = w.build(newManifest(r, info), files); err != nil {
		os.RemoveAll(w.inPartial(buildingDir))
		if w.journal != nil {
			_ = w.journal.saveAll(r.Cells) // Resumable tells whether that worked
		}
		return cannotWrite(w.name, err)
	}
	if err := w.checkReplaceable(); err != nil { // it may have been made during the run
		return err
	}
	if err := rename(w.inPartial(buildingDir), w.inPartial(readyDir)); err != nil {
		return cannotWrite(w.name, err)
	}
	if err := w.swap(); err != nil {
		return err
	}
	w.closeProgress()
	w.discard(progressDir)
	w.discard(setAsideDir)
	w.discard(scratchDir)
	return w.Close()
}

// plan returns what writes each file but the manifest.
func (w *Writer) plan(r *montecarlo.Result, info Info) (map[string]func(*output) error, error) {
	files := map[string]func(*output) error{
		summaryFile:    func(o *output) error { return writeSummary(o, r) },
		histogramsFile: func(o *output) error { return writeHistograms(o, r) },
		cellsFile:      func(o *output) error { return writeCells(o, r) },
	}
	if w.spool != nil {
		files[trialsFile] = func(o *output) error { return writeTrials(o, r, w.spool) }
	}
	for name, data := range info.Files {
		if name == manifestFile || slices.Contains(tableFiles, name) || strings.HasPrefix(name+"/", sourcesPrefix) {
			return nil, fmt.Errorf("a result folder already has a use for the name %q", name)
		}
		files[name] = contents(data)
	}
	for name, data := range info.Sources {
		files[sourcesPrefix+name] = contents(data)
	}
	for name := range files {
		if err := checkName(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// build writes the files at once, so that their waits for the disk overlap, and then the manifest.
func (w *Writer) build(m *manifest, files map[string]func(*output) error) error {
	if err := os.RemoveAll(w.inPartial(buildingDir)); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	entries, failures := make([]fileEntry, len(names)), make([]error, len(names))
	var writers sync.WaitGroup
	slots := make(chan struct{}, 16)
	for i, name := range names {
		slots <- struct{}{}
		writers.Go(func() {
			entries[i], failures[i] = writeFile(w.inPartial(buildingDir, filepath.FromSlash(name)), files[name])
			<-slots
		})
	}
	writers.Wait()
	for i, name := range names {
		if m.Files[name] = entries[i]; failures[i] != nil {
			return failures[i]
		}
	}
	data, err := m.encode()
	if err == nil {
		_, err = writeFile(w.inPartial(buildingDir, manifestFile), contents(data))
	}
	return err
}

// Scratch names a folder in DIR.partial, which the caller may make, for work in progress
// of its own. It is still there for the next writer, unless a Commit succeeds.
func (w *Writer) Scratch() string { return w.inPartial(scratchDir) }

// Resumable reports whether this run has saved trials that a later one could take up.
func (w *Writer) Resumable() bool { return w.journal != nil && w.journal.trials() > 0 }

// Close gives up the folder. DIR.partial stays only if it holds work worth resuming.
func (w *Writer) Close() error {
	if w.lock == nil {
		return nil
	}
	empty := w.journal != nil && !w.Resumable()
	if w.closeProgress(); empty {
		w.discard(progressDir)
	}
	w.discard(buildingDir)
	if entries, _ := os.ReadDir(w.partial); len(entries) > 1 {
		w.lock.Close()
	} else {
		removeLock(w.lock)
		os.Remove(w.partial)
	}
	w.lock = nil
	return nil
}

func (w *Writer) closeProgress() {
	if w.journal != nil {
		w.journal.file.Close()
	}
	if w.spool != nil {
		w.spool.file.Close()
	}
}

// discard removes a folder of DIR.partial, all at once as far as a later run can tell.
func (w *Writer) discard(name string) {
	trash := w.inPartial(trashDir)
	os.RemoveAll(trash)
	if exists(w.inPartial(name)) && rename(w.inPartial(name), trash) == nil {
		os.RemoveAll(trash)
	}
}
