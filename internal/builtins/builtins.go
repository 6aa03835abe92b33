// Package builtins defines what rules files can call, and the limits that a
// trial runs under. Each built-in's scalar form defines its meaning.
package builtins

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/suggest"
)

// FileOptions is the dialect of rules files.
var FileOptions = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

// Predeclared returns the built-ins by name. They include those of Starlark's
// own that need a size limit (list, sorted, str and the like). All but the
// random ones and table work on any thread.
func Predeclared() starlark.StringDict { return maps.Clone(predeclared) }

var predeclared = func() starlark.StringDict {
	names := starlark.StringDict{"math": mathModule()}
	for _, group := range []map[string]function{randomFunctions, numberFunctions, modelFunctions, limitedUniverse()} {
		for name, f := range group {
			names[name] = newBuiltin(name, f)
		}
	}
	names.Freeze()
	return names
}()

// A call is one call of a built-in.
type call struct {
	thread *starlark.Thread
	name   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

type function func(call) (starlark.Value, error)

func newBuiltin(name string, f function) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return f(call{thread, name, args, kwargs})
	})
}

func (c call) unpack(pairs ...any) error {
	err := starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...)
	if err == nil {
		return nil
	}
	var known []string
	for i := 0; i < len(pairs); i += 2 {
		known = append(known, strings.TrimRight(pairs[i].(string), "?"))
	}
	for _, pair := range c.kwargs {
		if name, _ := starlark.AsString(pair[0]); !slices.Contains(known, name) {
			return c.errorf("there is no argument %s, only %s%s", name, strings.Join(known, ", "), suggest.Hint(name, known))
		}
	}
	return err
}

// one returns the only argument. Like two, it spares the usual call the cost of unpack.
func (c call) one(name string) (starlark.Value, error) {
	if len(c.args) == 1 && len(c.kwargs) == 0 {
		return c.args[0], nil
	}
	var x starlark.Value
	err := c.unpack(name, &x)
	return x, err
}

func (c call) two(first, second string) (starlark.Value, starlark.Value, error) {
	if len(c.args) == 2 && len(c.kwargs) == 0 {
		return c.args[0], c.args[1], nil
	}
	var x, y starlark.Value
	err := c.unpack(first, &x, second, &y)
	return x, y, err
}

func (c call) errorf(format string, args ...any) error {
	return fmt.Errorf(c.name+": "+format, args...)
}
