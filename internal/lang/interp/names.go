package interp

import (
	"maps"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

// Names holds the values that a file need not define.
type Names struct {
	values starlark.StringDict
	// borrows adds the names that only Python has. Most .star files use none, and then never load the library.
	borrows bool
}

// tableNames returns the functions of the table that rules can name.
var tableNames = sync.OnceValue(func() starlark.StringDict {
	names := maps.Clone(starlark.Universe)
	maps.Copy(names, builtins.Predeclared())
	return names
})

// NamesOf returns the built-in names of a dialect.
func NamesOf(dialect tree.Dialect) Names {
	if dialect == tree.Python {
		return Names{values: Standard().python}
	}
	return Names{values: tableNames(), borrows: true}
}

func (n Names) get(name string) starlark.Value {
	v := n.values[name]
	if v == nil && n.borrows {
		return Standard().python[name]
	}
	return v
}

// Has reports whether a name is built in.
func (n Names) Has(name string) bool { return n.get(name) != nil }

// All lists the names.
func (n Names) All() []string {
	if n.borrows {
		return slices.Concat(n.values.Keys(), Standard().python.Keys())
	}
	return n.values.Keys()
}
