package interp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/library"
	"github.com/swingset/swingset/internal/lang/parse"
	"github.com/swingset/swingset/internal/lang/tree"
)

// libraryPrefix begins the names of the library's files. No rules file can have it.
const libraryPrefix = "\x00"

// A Library is the part of the language that is written in the language. All programs share one,
// which is frozen, and loads each module when it is first imported.
type Library struct {
	// Object is the class from which all others inherit.
	Object *builtins.Class
	// Types holds the class of each built-in type, by the name that Starlark gives the type.
	Types map[string]*builtins.Class

	core      starlark.StringDict
	operators starlark.StringDict
	python    starlark.StringDict // the names that a .py file need not define

	mutex   sync.Mutex
	modules map[string]starlark.HasAttrs
}

var (
	standard     Library
	standardOnce sync.Once
)

// Standard returns the library.
func Standard() *Library {
	standardOnce.Do(standard.start)
	return &standard
}

// library returns the library, which this machine may be loading.
func (m *machine) library() *Library {
	if m.loadsLibrary {
		return &standard
	}
	return Standard()
}

// start loads the modules that every file depends on.
func (lib *Library) start() {
	lib.core = builtins.Core()
	maps.Copy(lib.core, primitives())
	lib.modules = map[string]starlark.HasAttrs{"_core": &starlarkstruct.Module{Name: "_core", Members: lib.core}}
	lib.python = lib.core
	lib.operators = lib.Module("_operators").(*Module).own()

	names := lib.Module("builtins").(*Module)
	lib.python = maps.Clone(tableNames())
	delete(lib.python, "math") // Python's own must be imported
	maps.Copy(lib.python, names.public())

	lib.Types = map[string]*builtins.Class{}
	for kind, class := range names.global("TYPES").(*starlark.Dict).Entries() {
		class := class.(*builtins.Class)
		name := string(kind.(starlark.String))
		class.Native, class.Kind = true, cmp.Or(class.Kind, name)
		lib.Types[name] = class
	}
}

// Operator returns a function of the module _operators.
func (lib *Library) Operator(name string) starlark.Value { return lib.operators[name] }

// Builtin returns the value of a name in a .py file that does not define it.
func (lib *Library) Builtin(name string) starlark.Value { return lib.python[name] }

// Member returns what the library's class for a built-in type has under a name.
func (lib *Library) Member(kind, name string) builtins.Member {
	if class := lib.Types[kind]; class != nil {
		return class.Member(name)
	}
	return builtins.Member{}
}

// Module returns a module, or nil if the library has none of that name.
func (lib *Library) Module(name string) starlark.HasAttrs {
	lib.mutex.Lock()
	defer lib.mutex.Unlock()
	return lib.module(name)
}

func (lib *Library) module(name string) starlark.HasAttrs {
	if loaded, ok := lib.modules[name]; ok {
		return loaded
	}
	text, ok := library.Source(name)
	if !ok {
		return nil
	}
	lib.modules[name] = load(name+".py", text, lib.python)
	return lib.modules[name]
}

// LoadOwn loads code of Swingset's that imports nothing, and returns its globals.
func LoadOwn(name, text string, names starlark.StringDict) starlark.StringDict {
	return load(name, text, names).own()
}

// load runs a file of the library. It is embedded and tested, so an error in it is a fault of ours.
func load(name, text string, names starlark.StringDict) *Module {
	file, err := parse.Parse(libraryPrefix+name, text, Names{values: names})
	if err != nil {
		panic(err)
	}
	mod := newModule(file, Names{values: names})
	mod.IsLibrary = true
	m := newMachine(builtins.NewRun())
	m.loadsLibrary = true
	if _, err := m.do(context.Background(), 0, func() starlark.Value {
		m.runTop(mod)
		m.freeze(mod)
		return nil
	}); err != nil {
		panic(fmt.Errorf("%s: %w", tree.Place(m.failure.deepest), err))
	}
	return mod
}

// A memberSet shows the parser what a module has.
type memberSet struct{ starlark.HasAttrs }

func (s memberSet) All() []string { return s.AttrNames() }

func (s memberSet) Has(name string) bool {
	v, _ := s.Attr(name) // the only error is that there is none
	return v != nil
}

// publicModule returns the members of a module that rules may import, or nil.
func publicModule(name string) parse.Names {
	if strings.HasPrefix(name, "_") || Standard().Module(name) == nil {
		return nil
	}
	return memberSet{Standard().Module(name)}
}
