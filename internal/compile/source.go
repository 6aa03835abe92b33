package compile

import (
	"maps"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
)

// An environment is a function's code with the values that it can see.
type environment struct {
	*tree.Function
	module   *interp.Module
	free     []value
	defaults []value

	// generator is set for the code of a generator expression, whose rolls keep the stream of the place that made it.
	generator *tree.Generator
	stream    uint64
}

// environmentOf returns that of a function that was made while loading.
func environmentOf(fn *interp.Function) *environment {
	env := &environment{Function: fn.Code, module: fn.Module}
	for _, cell := range fn.Free {
		env.free = append(env.free, cell.Value)
	}
	for _, fallback := range fn.Defaults {
		env.defaults = append(env.defaults, fallback)
	}
	return env
}

// isForm reports whether the function is the compiled form of a built-in. All other code has a dialect of its own.
func (env *environment) isForm() bool {
	return env.module.IsLibrary && env.File.Dialect == tree.Starlark
}

// loadForms returns the built-ins that are written in Starlark for the compiler's sake.
func loadForms(natives map[string]native) starlark.StringDict {
	names := builtins.Core()
	for name := range maps.Keys(natives) {
		if !names.Has(name) {
			names[name] = starlark.NewBuiltin(name, nil)
		}
	}
	return interp.LoadOwn("forms.star", string(builtins.LanesSource()), names)
}
