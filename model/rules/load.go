package rules

import (
	"errors"
	"fmt"
	"runtime"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/sheet"
)

// A loader gives the interpreter the files and tables that rules ask for, within the limits.
type loader struct {
	*Model
	read    reader
	run     *builtins.Run
	inOrder []*sheet.Table
	flags   map[string]flagColumn // by the column's name
	warned  map[string]bool
	// editedCells has the values that a copy of a model takes in place of its sheets' own.
	editedCells map[sheet.Location]starlark.Value

	rulesBytes, totalBytes, cells int
}

func load(read reader, name string, o Options) (*Model, error) {
	m, err := loadOnce(read, name, o)
	if _, crowded := errors.AsType[interp.CrowdedError](err); crowded {
		runtime.GC() // or what the first try held would hide the second's growth
		return loadOnce(read, name, o)
	}
	return m, err
}

func loadOnce(read reader, name string, o Options) (*Model, error) {
	m := &Model{options: o, sources: Sources{name, map[string][]byte{}}}
	if err := newLoader(m, read).load(); err != nil {
		return nil, err
	}
	return m, nil
}

func newLoader(m *Model, read reader) *loader {
	m.tables = map[string]*loadedTable{}
	l := &loader{Model: m, read: read, run: builtins.NewRun(), flags: map[string]flagColumn{}, warned: map[string]bool{}}
	l.run.ReadTable = l.table
	return l
}

func (l *loader) load() (err error) {
	files := interp.Files{Locate: locate, Exists: l.exists, Read: l.text}
	if l.original != nil {
		l.parsed = l.original.parsed
	} else {
		l.parsed, err = files.Parse(l.sources.Main)
	}
	if err != nil {
		return err
	}
	l.program, err = interp.Load(l.run, files, l.parsed, l.sources.Main, l.options.MaxSteps)
	if err != nil {
		return err
	}
	l.warnOfFlags()
	if err := l.findParams(); err != nil {
		return err
	}
	l.catalogueTables()
	return l.chooseEngine()
}

// text reads a file of rules.
func (l *loader) text(name string) (string, error) {
	data, err := l.source(name, maxSourceBytes)
	if err != nil {
		return "", err
	}
	l.rulesBytes += len(data)
	if l.rulesBytes > maxRulesBytes {
		return "", fmt.Errorf("with %s, the rules files are over the limit of %d MiB in all", name, maxRulesBytes>>20)
	}
	text, err := sheet.Decode(data)
	if err != nil {
		return "", &tree.Error{Place: name, Message: err.Error()}
	}
	if warning := sheet.EncodingWarning(name, data); warning != "" {
		l.warnOnce(warning)
	}
	return text, nil
}

func (l *loader) exists(name string) bool {
	_, err := l.read(name, 0)
	return err == nil
}

// warnOnce does not repeat itself when a sheet is read under two keys.
func (l *loader) warnOnce(message string) {
	if l.options.Warn != nil && !l.warned[message] {
		l.warned[message] = true
		l.options.Warn(message)
	}
}

// source reads a file, once, and keeps it among the model's sources.
func (l *loader) source(name string, limit int) ([]byte, error) {
	data, known := l.sources.Files[name]
	if !known {
		var err error
		if data, err = l.read(name, limit); err != nil {
			return nil, err
		}
		l.sources.Files[name] = data
		l.totalBytes += len(data)
	}
	switch {
	case len(data) > limit:
		return nil, fmt.Errorf("%s is over the limit of %d MiB", name, limit>>20)
	case l.totalBytes > maxTotalBytes:
		return nil, fmt.Errorf("with %s, the rules and tables are over the limit of %d MiB in all", name, maxTotalBytes>>20)
	case len(l.sources.Files) > maxFiles:
		return nil, fmt.Errorf("with %s, the rules use over %d files, which is the limit", name, maxFiles)
	}
	return data, nil
}

// definition returns the place where the main file assigns to a global.
func (l *loader) definition(global string) string {
	return l.program.File(l.sources.Main).Definition(global)
}
