package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
)

// Constants such as the cards of a deck are compared by their contents. Sorting them into
// classes of equals once makes each comparison of two rolled ones a comparison of ids.

// equalities sorts constants into classes of equals, each represented by the first that was met.
type equalities struct {
	representative map[int]int // −1 for one that is nested too deeply to be compared
	byFingerprint  map[uint32][]int
}

func (c *compiler) ownEqualities() *equalities {
	if c.frame.python {
		return &c.equalities[tree.Python]
	}
	return &c.equalities[tree.Starlark]
}

// representative returns the id that stands for all constants equal to a symbol. It reports false for an object.
func (c *compiler) representative(id int) (int, bool) {
	v, e := c.constant(id), c.ownEqualities()
	if v == nil {
		return 0, false
	}
	if e.representative == nil {
		e.representative = map[int]int{}
		e.byFingerprint = map[uint32][]int{}
	}
	if _, known := e.representative[id]; !known {
		e.representative[id] = c.classify(id, v)
	}
	return e.representative[id], e.representative[id] >= 0
}

func (c *compiler) classify(id int, v starlark.Value) int {
	hash, e := c.fingerprint(v, 2), c.ownEqualities()
	// It comes last among the candidates, so it stands for itself only if it equals no other.
	for _, other := range append(slices.Clip(e.byFingerprint[hash]), id) {
		c.spend(1)
		equal, err := interp.Compare(c.frame.python, syntax.EQL, v, c.constant(other))
		if err != nil {
			break
		}
		if equal && other == id {
			e.byFingerprint[hash] = append(e.byFingerprint[hash], id)
		}
		if equal {
			return other
		}
	}
	return -1
}

// fingerprint is a hash on which equal values agree. It looks so many levels into lists and dicts.
func (c *compiler) fingerprint(v starlark.Value, depth int) (sum uint32) {
	const spread = 2654435761 // Knuth's multiplier
	c.spend(1)
	switch v := builtins.AsNumber(builtins.Unwrap(v)).(type) {
	case *builtins.Instance:
		if !v.Class.HasSpecial("__eq__") {
			sum, _ = v.Hash()
		}
	case *starlark.Dict:
		for key, item := range v.Entries() {
			if depth > 0 {
				sum += (c.fingerprint(key, 0) | 1) * c.fingerprint(item, depth-1) * spread // in any order
			}
		}
	case *starlark.List, starlark.Tuple:
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			if depth > 0 {
				sum = (sum + c.fingerprint(item, depth-1)) * spread
			}
		}
	default:
		sum, _ = v.Hash() // 0 for one that has none
	}
	return sum
}

// allDiffer reports whether x and y can only be constants of which no two are equal, such as a game's unit types.
func (c *compiler) allDiffer(x, y value) bool {
	f, g := c.factsOf(x), c.factsOf(y)
	ids := ranges.Union(f.IDs, g.IDs)
	c.spend(len(ids) / 4)
	classes := make(map[int]bool, len(ids))
	for _, id := range ids {
		class, ok := c.representative(id)
		if !ok || classes[class] {
			return false
		}
		classes[class] = true
	}
	return true
}

// equalConstants compares two values that can only be constants other than numbers, or reports that they are not.
func (c *compiler) equalConstants(x, y value) (ir.Value, bool) {
	for _, v := range []value{x, y} {
		f := c.factsOf(v)
		hasNoClass := func(id int) bool { _, ok := c.representative(id); return !ok }
		if f.HasNumbers() || f.Text || len(f.IDs) > maxRows || slices.ContainsFunc(f.IDs, hasNoClass) {
			return ir.False, false
		}
	}
	classOf := func(v value) value {
		class, _ := c.tabulate(v, maxRows, func(constant starlark.Value) starlark.Value {
			id, _ := c.representative(c.id(constant))
			return starlark.MakeInt(id)
		})
		return class
	}
	return c.same(classOf(x), classOf(y)), true
}
