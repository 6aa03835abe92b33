package interp

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/syntax"
	"github.com/swingset/swingset/internal/suggest"
)

// A Program is a file of rules and those that it loads, after their top levels
// have run. It is read-only, and safe for concurrent use.
type Program struct {
	Trial *starlark.Function

	main       string
	modules    map[string]*module      // by the file name that positions carry
	imported   starlark.StringDict     // what the main file's load statements bind
	streamKeys map[ast.Position]uint64 // by the opening parenthesis of each call
	loops      []string                // the "file:line" of each loop, by its number
}

// A module is one file of rules.
type module struct {
	file    *syntax.File
	globals starlark.StringDict
}

// File returns a loaded file, by the name that its positions carry.
func (p *Program) File(name string) *syntax.File { return p.modules[name].file }

// Global returns a top-level value of the main file, or nil. It may come straight
// from another file, although Starlark does not count loaded names among the globals.
func (p *Program) Global(name string) starlark.Value {
	if v, ok := p.modules[p.main].globals[name]; ok {
		return v
	}
	return p.imported[name]
}

// GlobalNames lists, in sorted order, the top-level names that the main file itself defines.
func (p *Program) GlobalNames() []string { return p.modules[p.main].globals.Keys() }

// Files is how [Load] reaches files of rules.
type Files struct {
	// Locate returns the full name of the file that rules in the file from call name.
	Locate func(from, name string) (string, error)
	// Parse is called once for each full name.
	Parse func(name string) (*syntax.File, error)
}

// A loader runs the top levels of a program's files.
type loader struct {
	*Program
	files       Files
	thread      *thread
	predeclared starlark.StringDict
	loading     []string // files whose top level is running, outermost first
}

// Load runs the top level of the file main, and of those that it loads. They share
// one budget on run, and at most maxPasses loop passes (0 for the default).
func Load(run *builtins.Run, files Files, main string, maxPasses int) (*Program, error) {
	p := &Program{main: main, modules: map[string]*module{}, imported: starlark.StringDict{}, streamKeys: map[ast.Position]uint64{}}
	l := &loader{Program: p, files: files, thread: newThread(run), predeclared: builtins.Predeclared()}
	l.predeclared[threadFinder] = findThread
	run.Thread.Load = l.loadStatement

	err := l.thread.do(context.Background(), maxPasses, func() error {
		_, err := l.execute(main)
		return err
	})
	if errors.Is(err, errUnfinished) {
		return nil, fmt.Errorf("%s: loading made over %d loop passes, which is the limit; if this loop does end, raise --max-steps",
			p.loops[l.thread.busiestLoop()], l.thread.maxPasses)
	}
	if err != nil {
		return nil, p.explain(err)
	}
	l.noteImports()
	if err := p.findTrial(); err != nil {
		return nil, err
	}
	return p, nil
}

func (l *loader) loadStatement(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	full, err := l.files.Locate(builtins.Caller(thread).Filename(), name)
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
	file, err := l.files.Parse(name)
	if err != nil {
		return nil, err
	}
	m := &module{file: file}
	l.modules[name] = m
	for call, key := range file.StreamKeys {
		l.streamKeys[call.Lparen] = key
	}
	code, err := starlark.FileProgram(instrument(file, &l.loops), l.predeclared.Has)
	if err != nil {
		return nil, err
	}

	l.loading = append(l.loading, name)
	m.globals, err = code.Init(l.thread.run.Thread, l.predeclared)
	l.loading = l.loading[:len(l.loading)-1]
	if err != nil {
		return nil, err
	}
	if err := l.thread.run.FreezeGlobals(m.globals); err != nil {
		return nil, &syntax.Error{Place: name, Message: err.Error()}
	}
	return m.globals, nil
}

func (l *loader) noteImports() {
	for _, statement := range l.File(l.main).Tree.Stmts {
		load, ok := statement.(*ast.LoadStmt)
		if !ok {
			continue
		}
		from, _ := l.files.Locate(l.main, load.ModuleName()) // it was found when the statement ran
		for i, local := range load.To {
			l.imported[local.Name] = l.modules[from].globals[load.From[i].Name]
		}
	}
}

func (p *Program) findTrial() error {
	v := p.Global("trial")
	if v == nil {
		return p.missingTrial()
	}
	trial, ok := v.(*starlark.Function)
	if !ok {
		return &syntax.Error{
			Place:   p.File(p.main).Definition("trial"),
			Message: "trial must be a function, def trial(p), not " + builtins.Describe(v),
		}
	}
	if trial.NumParams() == 0 {
		return syntax.ErrorAt(trial.Position(), "trial must take the parameters: write def trial(p)")
	}
	p.Trial = trial
	return nil
}

func (p *Program) missingTrial() error {
	for _, name := range p.GlobalNames() {
		f, isFunction := p.Global(name).(*starlark.Function)
		if isFunction && suggest.Hint(name, []string{"trial"}) != "" {
			return syntax.ErrorAt(f.Position(), fmt.Sprintf("there is no function trial(p); did you mean to call %s that?", name))
		}
	}
	return &syntax.Error{
		Place:   p.main,
		Message: "there is no function trial(p); define one that plays a single fight and returns a dict of metrics",
	}
}
