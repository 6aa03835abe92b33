package parse

import (
	"hash/fnv"
	"slices"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

// giveStreamKeys gives each of a function's calls a key made of the callee's name and
// the call's place, in source order, among its calls to that name. Moving a function,
// or adding calls to other names, therefore changes no roll.
func giveStreamKeys(calls []*tree.Call) {
	slices.SortFunc(calls, func(a, b *tree.Call) int { return comparePositions(a.Position, b.Position) })
	earlier := map[string]uint64{} // calls of each name
	for _, call := range calls {
		name := calleeName(call.Fn)
		hash := fnv.New64a()
		hash.Write([]byte(name))
		call.StreamKey = builtins.Descend(hash.Sum64(), earlier[name])
		earlier[name]++
	}
}

func calleeName(fn tree.Expr) string {
	switch fn := fn.(type) {
	case *tree.Name:
		return fn.Name
	case *tree.Attribute:
		return "." + fn.Name
	case *tree.Super:
		return "." + fn.Name
	}
	return ""
}
