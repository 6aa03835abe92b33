package rules

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/builtins"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/suggest"
)

// A loader runs the top level of a rules file and of those that it loads, all on one budget.
type loader struct {
	*Model
	read        reader
	run         *builtins.Run
	predeclared starlark.StringDict
	loading     []string            // files whose top level is running, outermost first
	imported    starlark.StringDict // what the main file's load statements bind
	tables      map[tableKey]*starlark.Dict

	rulesBytes, totalBytes, cells int
}

func load(read reader, name string, o Options) (*Model, error) {
	m := &Model{
		options: o,
		sources: Sources{name, map[string][]byte{}},
		modules: map[string]*module{},
		sites:   builtins.Sites{},
	}
	l := &loader{
		Model: m, read: read, run: builtins.NewRun(m.sites), predeclared: builtins.Predeclared(),
		imported: starlark.StringDict{}, tables: map[tableKey]*starlark.Dict{},
	}
	l.predeclared[currentRun] = builtins.CurrentRun
	l.run.ReadTable, l.run.Thread.Load = l.table, l.loadStatement
	err := l.run.Do(context.Background(), o.MaxSteps, func() error {
		_, err := l.execute(name)
		return err
	})
	if errors.Is(err, builtins.ErrUnfinished) {
		return nil, fmt.Errorf("%s: loading made over %d loop passes, which is the limit; if this loop does end, raise --max-steps", m.busiestLoop(l.run), l.run.Passes()-1)
	}
	if err != nil {
		return nil, m.explain(err)
	}
	for _, step := range []func() error{l.findTrial, l.findParams, m.chooseEngine} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (l *loader) loadStatement(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	full, err := locate(builtins.Caller(thread).Filename(), name)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(l.loading, full); i >= 0 {
		return nil, fmt.Errorf("these files load each other: %s, %s", strings.Join(l.loading[i:], ", "), full)
	}
	if slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(path.Ext(full))) {
		return nil, fmt.Errorf("load is for rules files; read a sheet with NAME = table(%q)", name)
	}
	return l.execute(full)
}

// execute runs a file's top level, once, and returns its frozen globals.
func (l *loader) execute(name string) (starlark.StringDict, error) {
	if done, ok := l.modules[name]; ok {
		return done.globals, nil
	}
	file, err := l.parse(name)
	if err != nil {
		return nil, err
	}
	program, err := starlark.FileProgram(file, l.predeclared.Has)
	if err != nil {
		return nil, l.explainNames(file, err)
	}
	l.loading = append(l.loading, name)
	globals, err := program.Init(l.run.Thread, l.predeclared)
	l.loading = l.loading[:len(l.loading)-1]
	l.modules[name].globals = globals
	if err != nil {
		return nil, err
	}
	if err := l.run.FreezeGlobals(globals); err != nil {
		return nil, &fileError{name, err.Error()}
	}
	if name == l.sources.Main {
		l.noteImports(file)
	}
	return globals, nil
}

// parse returns a file's syntax, rewritten to report to its run.
func (l *loader) parse(name string) (*syntax.File, error) {
	data, err := l.source(name, maxSourceBytes)
	if err != nil {
		return nil, err
	}
	if l.rulesBytes += len(data); l.rulesBytes > maxRulesBytes {
		return nil, fmt.Errorf("with %s, the rules files are over the limit of %d MiB in all", name, maxRulesBytes>>20)
	}
	text, err := sheet.Decode(data)
	if err != nil {
		return nil, &fileError{name, err.Error()}
	}
	l.modules[name] = new(module)
	if l.modules[name].text, err = clean(name, text); err != nil {
		return nil, err
	}
	file, err := builtins.FileOptions.Parse(name, l.modules[name].text, 0)
	if err != nil {
		return nil, l.explainSyntax(err)
	}
	if err := checkSize(file); err != nil {
		return nil, err
	}
	if err := l.checkFormats(file); err != nil {
		return nil, err
	}
	for call, key := range builtins.CallSites(file) {
		l.sites[call.Lparen] = key
	}
	file.Stmts = (&rewriter{loops: &l.loops}).statements(file.Stmts)
	return file, nil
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

// noteImports lets a file take its trial or params straight from another,
// although Starlark does not count loaded names among the globals.
func (l *loader) noteImports(file *syntax.File) {
	for _, statement := range file.Stmts {
		if s, ok := statement.(*syntax.LoadStmt); ok {
			from, _ := locate(file.Path, s.ModuleName())
			for i, local := range s.To {
				l.imported[local.Name] = l.modules[from].globals[s.From[i].Name]
			}
		}
	}
}

// global returns a top-level value of the main file, or nil.
func (l *loader) global(name string) starlark.Value {
	if v, ok := l.modules[l.sources.Main].globals[name]; ok {
		return v
	}
	return l.imported[name]
}

func (l *loader) findTrial() error {
	main, v := l.sources.Main, l.global("trial")
	trial, ok := v.(*starlark.Function)
	switch {
	case v == nil:
		for _, name := range l.modules[main].globals.Keys() {
			if f, ok := l.global(name).(*starlark.Function); ok && suggest.Hint(name, []string{"trial"}) != "" {
				return errorAt(f.Position(), fmt.Sprintf("there is no function trial(p); did you mean to call %s that?", name))
			}
		}
		return &fileError{main, "there is no function trial(p); define one that plays a single fight and returns a dict of metrics"}
	case !ok:
		return &fileError{l.definition("trial"), "trial must be a function, def trial(p), not " + builtins.Describe(v)}
	case trial.NumParams() == 0:
		return errorAt(trial.Position(), "trial must take the parameters: write def trial(p)")
	}
	l.trial = trial
	return nil
}

// definition returns the place where the main file assigns to a global.
func (l *loader) definition(name string) string {
	for i, line := range strings.Split(l.modules[l.sources.Main].text, "\n") {
		if left, _, ok := strings.Cut(line, "="); ok && strings.TrimRight(left, " ") == name {
			return fmt.Sprintf("%s:%d", l.sources.Main, i+1)
		}
	}
	return l.sources.Main
}
