package compile

import (
	"fmt"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/syntax"
)

// Sources finds the syntax of a model's functions. It is safe for concurrent use.
type Sources struct {
	parsed    func(name string) *syntax.File
	names     starlark.StringDict // the predeclared ones
	files     sync.Map            // by name
	functions sync.Map            // environments by *starlark.Function
}

// NewSources takes a function that returns a loaded file, by the name that its positions carry.
func NewSources(parsed func(name string) *syntax.File) *Sources {
	return &Sources{parsed: parsed, names: builtins.Predeclared()}
}

// A file is a parsed file with the values that its top level left.
type file struct {
	parsed   *syntax.File
	bySyntax map[*resolve.Function]*function
	sites    map[*ast.CallExpr]uint64
	values   []value // of the globals
}

// A function is a def or a lambda.
type function struct {
	*resolve.Function
	file            *file
	params          []parameter
	positional      int
	varargs, kwargs int // indexes of locals, or -1
}

type parameter struct {
	name     string
	local    int
	fallback ast.Expr
}

// An environment is what a function that was made while loading can see.
type environment struct {
	*function
	sources  *Sources
	free     []value
	defaults []value
}

func (s *Sources) environment(fn *starlark.Function) (*environment, error) {
	if known, ok := s.functions.Load(fn); ok {
		return known.(*environment), nil
	}
	f := s.fileOf(fn)
	resolved := f.parsed.Functions[fn.Position()]
	if resolved == nil {
		return nil, fmt.Errorf("%s: no function starts here", fn.Position())
	}
	env := &environment{function: f.bySyntax[resolved], sources: s}
	captured := starlark.StringDict{}
	for i := range fn.NumFreeVars() {
		binding, v := fn.FreeVar(i)
		captured[binding.Name] = v
	}
	for _, binding := range env.FreeVars {
		env.free = append(env.free, captured[binding.First.Name])
	}
	for _, p := range env.params {
		env.defaults = append(env.defaults, fn.ParamDefault(p.local))
	}
	s.functions.Store(fn, env)
	return env, nil
}

// fileOf returns the file that defines fn.
func (s *Sources) fileOf(fn *starlark.Function) *file {
	name := fn.Position().Filename()
	if known, ok := s.files.Load(name); ok {
		return known.(*file)
	}
	parsed := s.parsed(name)
	f := &file{parsed: parsed, bySyntax: map[*resolve.Function]*function{}, sites: parsed.StreamKeys}
	for _, resolved := range parsed.Functions {
		f.bySyntax[resolved] = newFunction(f, resolved)
	}
	globals := fn.Globals()
	for _, binding := range parsed.Globals() {
		f.values = append(f.values, globals[binding.First.Name])
	}
	known, _ := s.files.LoadOrStore(name, f)
	return known.(*file)
}

func newFunction(f *file, resolved *resolve.Function) *function {
	fn := &function{Function: resolved, file: f, varargs: -1, kwargs: -1}
	local := func(name ast.Expr) int { return name.(*ast.Ident).Binding.(*resolve.Binding).Index }
	starred := false
	for _, param := range resolved.Params {
		switch p := param.(type) {
		case *ast.Ident:
			fn.params = append(fn.params, parameter{p.Name, local(p), nil})
		case *ast.BinaryExpr:
			fn.params = append(fn.params, parameter{p.X.(*ast.Ident).Name, local(p.X), p.Y})
		case *ast.UnaryExpr:
			starred = true
			if p.Op == ast.STARSTAR {
				fn.kwargs = local(p.X)
			} else if p.X != nil {
				fn.varargs = local(p.X)
			}
		}
		if !starred {
			fn.positional = len(fn.params)
		}
	}
	return fn
}

// A library holds the built-ins that are written in Starlark for the compiler's sake.
type library struct {
	sources   *Sources
	functions map[string]*starlark.Function
}

func loadLibrary(primitives []string) (*library, error) {
	names := builtins.Predeclared()
	for _, name := range primitives {
		names[name] = starlark.NewBuiltin(name, nil)
	}
	parsed, err := syntax.Parse(libraryFile, string(builtins.LanesSource()), names)
	if err != nil {
		return nil, err
	}
	program, err := starlark.FileProgram(parsed.CopyTree(), names.Has)
	if err != nil {
		return nil, err
	}
	globals, err := program.Init(new(starlark.Thread), names)
	if err != nil {
		return nil, err
	}
	globals.Freeze()

	l := &library{
		sources:   &Sources{parsed: func(string) *syntax.File { return parsed }, names: names},
		functions: map[string]*starlark.Function{},
	}
	for name, v := range globals {
		if fn, ok := v.(*starlark.Function); ok {
			l.functions[name] = fn
		}
	}
	return l, nil
}

// libraryFile is a name that no rules file can have.
const libraryFile = "\x00built-ins"
