package interp

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/parse"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/suggest"
)

// A Program is a file of rules and those that it loads, after their top levels
// have run. It is read-only, and safe for concurrent use.
type Program struct {
	Trial *Function

	main    *Module
	modules map[string]*Module // by the file name that positions carry
}

// File returns a loaded file, by the name that its positions carry.
func (p *Program) File(name string) *tree.File { return p.modules[name].File }

// Global returns a top-level value of the main file, or nil. It may come straight from another file.
func (p *Program) Global(name string) starlark.Value { return p.main.global(name) }

// GlobalNames lists the main file's top-level names in sorted order, less those that it loads.
func (p *Program) GlobalNames() []string { return p.main.own().Keys() }

// Files is how [Load] reaches files of rules.
type Files struct {
	// Locate returns the full name of the file that rules in the file from call name.
	Locate func(from, name string) (string, error)
	// Exists reports whether there is a file of that full name.
	Exists func(name string) bool
	// Read returns the text of the file of a full name.
	Read func(name string) (string, error)
}

// Parse parses the file main and those that it needs, and lists all that is wrong in any of them in one error.
func (f Files) Parse(main string) (map[string]*tree.File, error) {
	return parse.Program(main, parse.World{
		Builtin: func(dialect tree.Dialect) parse.Names { return NamesOf(dialect) },
		Module:  publicModule,
		Read:    f.Read,
		Locate: func(from string, s *tree.Import) string {
			if !s.IsLoad {
				return f.Imported(main, from, s.Module)
			}
			name, err := f.Locate(from, s.Module)
			if err != nil || isSheet(name) {
				return "" // the statement says why when it runs
			}
			return name
		},
	})
}

// Load runs the top level of the file main, and of those that it loads, as [Files.Parse] gave them.
// They share one budget on run, and at most maxPasses loop passes (0 for the default).
func Load(run *builtins.Run, files Files, parsed map[string]*tree.File, main string, maxPasses int) (*Program, error) {
	p := &Program{modules: map[string]*Module{}}
	m := newMachine(run)
	m.loader = &loader{Program: p, files: files, parsed: parsed, mainName: main, packages: map[string]*starlarkstruct.Module{}}

	_, err := m.do(context.Background(), maxPasses, func() starlark.Value {
		p.main = m.execute(main)
		for _, mod := range m.loader.unfrozen {
			m.freeze(mod)
		}
		return nil
	})
	if errors.Is(err, errUnfinished) {
		return nil, fmt.Errorf("%s: loading made over %d loop passes, which is the limit; if this loop does end, raise --max-steps",
			m.busiestLoop(), m.maxPasses)
	}
	if err != nil && m.crowded { // as a guilty load is too, since p still holds its globals
		return nil, CrowdedError{p.explain(err)}
	}
	if err != nil {
		return nil, p.explain(err)
	}
	if err := p.findTrial(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Program) findTrial() error {
	v := p.Global("trial")
	if v == nil {
		return p.missingTrial()
	}
	trial, ok := v.(*Function)
	if !ok {
		return &tree.Error{
			Place:   p.main.File.Definition("trial"),
			Message: "trial must be a function, def trial(p), not " + builtins.Describe(v),
		}
	}
	if len(trial.Code.Params) == 0 && trial.Code.Varargs == nil {
		return tree.ErrorAt(trial.Code.At, "trial must take the parameters: write def trial(p)")
	}
	p.Trial = trial
	return nil
}

func (p *Program) missingTrial() error {
	for _, name := range p.GlobalNames() {
		f, isFunction := p.Global(name).(*Function)
		if isFunction && !f.Module.IsLibrary && suggest.Hint(name, []string{"trial"}) != "" {
			return tree.ErrorAt(f.Code.At, fmt.Sprintf("there is no function trial(p); did you mean to call %s that?", name))
		}
	}
	return &tree.Error{
		Place:   p.main.File.Name,
		Message: "there is no function trial(p); define one that plays a single fight and returns a dict of metrics",
	}
}
