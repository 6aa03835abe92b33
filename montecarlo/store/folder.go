// Package store saves results as folders of Arrow tables, and reads them back.
//
// A folder is whole or absent. Work in progress lives beside it in DIR.partial,
// from where an interrupted run can be resumed, and an earlier result is replaced
// only once the new one is complete.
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
	"time"

	"github.com/swingset/swingset/montecarlo"
)

// The names in a result folder.
const (
	manifestFile   = "manifest.json"
	summaryFile    = "summary.arrow"
	histogramsFile = "histograms.arrow"
	cellsFile      = "cells.arrow"
	trialsFile     = "trials.arrow"
	sourcesPrefix  = "rules/"
)

// PatchedDir holds edited copies of sheets. They are there to be taken away or changed, so a folder opens without them.
const PatchedDir = "patched"

var tableFiles = []string{summaryFile, histogramsFile, cellsFile, trialsFile}

// Info is what a folder holds besides the result. All of it is optional.
type Info struct {
	Name    string // of the study or scenario
	Engine  string
	Version string // of the program
	Command string // that made the result

	// Rules names the main rules file among Sources.
	Rules string
	// Sources holds every rules file and table used, by a name such as "lib/units.csv"
	// or "@uo/duel.star". They are copied to rules/, and must be the same to resume.
	Sources map[string][]byte
	// Files are saved under their names, with checksums.
	Files map[string][]byte
}

// A Folder is a saved result whose checksums have been verified.
type Folder struct {
	Dir string
	Info
	Result *montecarlo.Result

	Created    time.Time
	Generator  int  // see [distributions.GeneratorVersion]
	KeptTrials bool // it has trials.arrow
}

// Save writes a result to dir, in place of any earlier result there.
func Save(dir string, r *montecarlo.Result, info Info) error {
	w, err := Create(dir)
	if err != nil {
		return err
	}
	defer w.Close()
	return w.Commit(r, info)
}

// Open reads the result in dir. It fails if a file is missing or has been changed,
// or if the format is newer than this version knows.
func Open(dir string) (*Folder, error) {
	m, err := readManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noResult(dir)
	} else if err != nil {
		return nil, err
	}
	f := &Folder{Dir: dir, Created: m.Created, Generator: m.Generator}
	f.Info = Info{m.Name, m.Engine, m.Version, m.Command, m.Rules, map[string][]byte{}, map[string][]byte{}}
	_, f.KeptTrials = m.Files[trialsFile]
	if err := f.readFiles(m.Files); err != nil {
		return nil, err
	}
	layout, err := m.layout()
	if err != nil {
		return nil, damaged(filepath.Join(dir, manifestFile), err)
	}
	cells, err := f.readCells()
	if err != nil {
		return nil, err
	}
	if f.Result, err = layout.WithCells(cells); err != nil {
		return nil, damaged(f.path(cellsFile), err)
	}
	f.Result.Order = m.Order
	return f, nil
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// readFiles verifies every file, and keeps the contents of those that are not tables.
func (f *Folder) readFiles(files map[string]fileEntry) error {
	for _, name := range [...]string{summaryFile, histogramsFile, cellsFile} {
		if _, ok := files[name]; !ok {
			return damaged(f.path(manifestFile), fmt.Errorf("it does not list %s", name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := checkName(name); err != nil {
			return damaged(f.path(manifestFile), err)
		}
		if strings.HasPrefix(name, PatchedDir+"/") {
			continue
		}
		isTable := slices.Contains(tableFiles, name)
		data, err := files[name].verify(f.path(name), !isTable)
		if err != nil {
			return err
		}
		if source, isSource := strings.CutPrefix(name, sourcesPrefix); isSource {
			f.Sources[source] = data
		} else if !isTable {
			f.Files[name] = data
		}
	}
	return nil
}

// noResult says why dir, which has no manifest, cannot be opened.
func noResult(dir string) error {
	dir = filepath.Clean(dir)
	switch {
	case exists(filepath.Join(dir, lockFile)):
		return fmt.Errorf("%s holds a run that has not finished; repeat its command with --resume", dir)
	case exists(filepath.Join(dir+partialSuffix, lockFile)):
		return fmt.Errorf("%s has no result yet: its run has not finished; if it was stopped, repeat its command with --resume", dir)
	case !exists(dir):
		return fmt.Errorf("%s: no such folder", dir)
	}
	inside, _ := fs.Glob(os.DirFS(dir), "*/"+summaryFile) // the pattern is valid
	if len(inside) > 0 {
		return fmt.Errorf("%s is not a result folder; did you mean %s?", dir, filepath.Join(dir, filepath.Dir(inside[0])))
	}
	return fmt.Errorf("%s is not a result folder: it has no %s", dir, manifestFile)
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged: %w; restore it or run the study again", path, cause)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
