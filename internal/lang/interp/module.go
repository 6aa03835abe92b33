package interp

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A Module is one file of rules or of the library, with the values of its top level.
type Module struct {
	File *tree.File
	// IsLibrary marks Swingset's own code, whose loops count no passes and whose calls are no steps in a stream's path.
	IsLibrary bool

	globals []starlark.Value
	starred starlark.StringDict // what "from x import *" brought
	names   Names
	frozen  bool
}

var _ starlark.HasAttrs = (*Module)(nil)

func newModule(file *tree.File, names Names) *Module {
	return &Module{File: file, globals: make([]starlark.Value, len(file.Globals)), starred: starlark.StringDict{}, names: names}
}

// Value returns a global or a built-in, or nil. A global that has no value leaves the built-in of its name in sight.
func (mod *Module) Value(binding *tree.Binding) starlark.Value {
	if binding.Scope == tree.Global && mod.globals[binding.Index] != nil {
		return mod.globals[binding.Index]
	}
	if v, ok := mod.starred[binding.Name]; ok {
		return v
	}
	return mod.names.get(binding.Name)
}

func (mod *Module) binding(name string) *tree.Binding {
	if at := slices.IndexFunc(mod.File.Globals, func(b *tree.Binding) bool { return b.Name == name }); at >= 0 {
		return mod.File.Globals[at]
	}
	return nil
}

// global returns a top-level value, or nil.
func (mod *Module) global(name string) starlark.Value {
	if binding := mod.binding(name); binding != nil && mod.globals[binding.Index] != nil {
		return mod.globals[binding.Index]
	}
	return mod.starred[name]
}

// named returns a top-level value or a built-in, or nil.
func (mod *Module) named(name string) starlark.Value {
	if v := mod.global(name); v != nil {
		return v
	}
	return mod.names.get(name)
}

// own returns the top-level values, less those that only load statements bind.
func (mod *Module) own() starlark.StringDict {
	values := maps.Clone(mod.starred)
	for i, binding := range mod.File.Globals {
		if mod.globals[i] != nil && !binding.Loaded {
			values[binding.Name] = mod.globals[i]
		}
	}
	return values
}

// public returns what "from mod import *" brings.
func (mod *Module) public() starlark.StringDict {
	values := mod.own()
	listed, hasList := values["__all__"].(starlark.Iterable)
	if !hasList {
		maps.DeleteFunc(values, func(name string, _ starlark.Value) bool { return strings.HasPrefix(name, "_") })
		return values
	}
	public := starlark.StringDict{}
	for item := range starlark.Elements(listed) {
		if name, _ := starlark.AsString(item); mod.named(name) != nil {
			public[name] = mod.named(name)
		}
	}
	return public
}

// Attr returns a top-level value.
func (mod *Module) Attr(name string) (starlark.Value, error) {
	if binding := mod.binding(name); binding == nil || !binding.Loaded {
		if v := mod.global(name); v != nil {
			return v, nil
		}
	}
	return nil, starlark.NoSuchAttrError(mod.shortName() + " has no ." + name)
}

// AttrNames lists the public names.
func (mod *Module) AttrNames() []string { return mod.public().Keys() }

func (mod *Module) shortName() string {
	if mod.IsLibrary {
		return strings.TrimSuffix(strings.TrimPrefix(mod.File.Name, libraryPrefix), ".py")
	}
	return mod.File.Name
}

// Freeze has nothing to do, since the loader freezes each module.
func (mod *Module) Freeze() {}

// Hash hashes the file's name.
func (mod *Module) Hash() (uint32, error) { return starlark.String(mod.File.Name).Hash() }

// Truth is always true.
func (mod *Module) Truth() starlark.Bool { return true }

// Type returns "module".
func (mod *Module) Type() string { return "module" }

func (mod *Module) String() string { return "<module " + mod.shortName() + ">" }

// runTop runs a module's top level.
func (m *machine) runTop(mod *Module) {
	m.callFunction(&Function{Code: mod.File.Top, Module: mod}, nil, nil, 0)
}

func (m *machine) freeze(mod *Module) {
	mod.frozen = true
	values := maps.Clone(mod.starred)
	for i, binding := range mod.File.Globals {
		if mod.globals[i] != nil {
			values[binding.Name] = mod.globals[i]
		}
	}
	if err := m.run.FreezeGlobals(values); err != nil {
		m.check(&tree.Error{Place: mod.File.Name, Message: err.Error()})
	}
}
