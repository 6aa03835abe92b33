package compile

import (
	"fmt"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/builtins"
)

// Sources finds the syntax of a model's functions. It is safe for concurrent use.
type Sources struct {
	text      func(filename string) []byte
	names     starlark.StringDict // the predeclared ones
	files     sync.Map            // by name
	functions sync.Map            // environments by *starlark.Function
}

// NewSources takes a function that returns a loaded file's text, as the user wrote it.
func NewSources(text func(filename string) []byte) *Sources {
	return &Sources{text: text, names: builtins.Predeclared()}
}

type file struct {
	functions  map[[2]int32]*function // by line and column
	bySyntax   map[*resolve.Function]*function
	sites      map[*syntax.CallExpr]uint64
	globals    []*resolve.Binding
	globalOnce sync.Once
	values     []value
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
	fallback syntax.Expr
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
	at := fn.Position()
	f, err := s.file(at.Filename())
	if err != nil {
		return nil, err
	}
	env := &environment{function: f.functions[[2]int32{at.Line, at.Col}], sources: s}
	if env.function == nil {
		return nil, fmt.Errorf("%s: no function starts here", at)
	}
	f.globalOnce.Do(func() {
		globals := fn.Globals()
		for _, binding := range f.globals {
			f.values = append(f.values, globals[binding.First.Name])
		}
	})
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

func (s *Sources) file(name string) (*file, error) {
	if known, ok := s.files.Load(name); ok {
		return known.(*file), nil
	}
	tree, err := builtins.FileOptions.Parse(name, s.text(name), 0)
	if err != nil {
		return nil, err
	}
	if err := resolve.File(tree, s.names.Has, starlark.Universe.Has); err != nil {
		return nil, err
	}
	f := &file{
		functions: map[[2]int32]*function{}, bySyntax: map[*resolve.Function]*function{},
		sites: builtins.CallSites(tree), globals: tree.Module.(*resolve.Module).Globals,
	}
	syntax.Walk(tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt:
			f.add(n.Function.(*resolve.Function))
		case *syntax.LambdaExpr:
			f.add(n.Function.(*resolve.Function))
		}
		return true
	})
	known, _ := s.files.LoadOrStore(name, f)
	return known.(*file), nil
}

func (f *file) add(resolved *resolve.Function) {
	fn := &function{Function: resolved, file: f, varargs: -1, kwargs: -1}
	local := func(name syntax.Expr) int { return name.(*syntax.Ident).Binding.(*resolve.Binding).Index }
	starred := false
	for _, param := range resolved.Params {
		switch p := param.(type) {
		case *syntax.Ident:
			fn.params = append(fn.params, parameter{p.Name, local(p), nil})
		case *syntax.BinaryExpr:
			fn.params = append(fn.params, parameter{p.X.(*syntax.Ident).Name, local(p.X), p.Y})
		case *syntax.UnaryExpr:
			if starred = true; p.Op == syntax.STARSTAR {
				fn.kwargs = local(p.X)
			} else if p.X != nil {
				fn.varargs = local(p.X)
			}
		}
		if !starred {
			fn.positional = len(fn.params)
		}
	}
	f.functions[[2]int32{resolved.Pos.Line, resolved.Pos.Col}], f.bySyntax[resolved] = fn, fn
}

// A library holds the built-ins that are written in Starlark for the compiler's sake.
type library struct {
	sources   *Sources
	functions map[string]*starlark.Function
}

func loadLibrary(primitives []string) (*library, error) {
	l := &library{NewSources(func(string) []byte { return builtins.LanesSource() }), map[string]*starlark.Function{}}
	for _, name := range primitives {
		l.sources.names[name] = starlark.NewBuiltin(name, nil)
	}
	globals, err := starlark.ExecFileOptions(builtins.FileOptions, new(starlark.Thread), libraryFile, builtins.LanesSource(), l.sources.names)
	for name, v := range globals {
		if fn, ok := v.(*starlark.Function); ok {
			l.functions[name] = fn
		}
	}
	return l, err
}

// libraryFile is a name that no rules file can have.
const libraryFile = "\x00built-ins"
