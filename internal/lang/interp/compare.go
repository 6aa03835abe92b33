package interp

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

// Compare applies a comparison or IN to frozen values, for the compiler. A method of the rules that makes a loop pass fails.
func Compare(python bool, op syntax.Token, x, y starlark.Value) (bool, error) {
	m := newMachine(builtins.NewRun())
	m.frame = outerFrame(python)
	m.maxPasses = 0
	holds, err := m.guarded(func() starlark.Value {
		return starlark.Bool(m.truth(m.link(&tree.Link{Op: op}, x, y)))
	})
	return holds == starlark.True, err
}

// chain evaluates a < b < c.
func (m *machine) chain(e *tree.Compare) (result starlark.Value) {
	x := m.eval(e.X)
	for i, link := range e.Links {
		if i > 0 && !m.truth(result) {
			break
		}
		y := m.eval(link.Y)
		m.frame.node = link
		result, x = m.link(link, x, y), y
	}
	return result
}

func (m *machine) link(link *tree.Link, x, y starlark.Value) starlark.Value {
	switch link.Op {
	case syntax.IS:
		return starlark.Bool(builtins.Identical(x, y) != link.Negated)
	case syntax.IN:
		return starlark.Bool(m.contains(y, x) != link.Negated)
	}
	if isOrdinary(x) && isOrdinary(y) {
		holds, _ := starlark.Compare(link.Op, x, y) // numbers always compare
		return starlark.Bool(holds)
	}
	if usesMethods(link.Op, x, y) {
		return m.operator("compare", starlark.String(link.Op.String()), x, y)
	}
	m.check(m.run.Read(y))
	return starlark.Bool(m.compare(link.Op, x, y, m.deepest()))
}

// deepest returns how far a comparison may go into lists within lists. In Python, measuring them sets the limit.
func (m *machine) deepest() int {
	if m.frame.python {
		return maxRecursion
	}
	return starlark.CompareLimit
}

// usesMethods reports whether a comparison is up to the class of an operand.
func usesMethods(op syntax.Token, x, y starlark.Value) bool {
	if op == syntax.EQL || op == syntax.NEQ {
		return overrides(x, "__eq__", "__ne__") || overrides(y, "__eq__", "__ne__")
	}
	return isObject(x) || isObject(y)
}

// equal compares two items of containers, which are equal if they are one and the same.
func (m *machine) equal(x, y starlark.Value, depth int) bool {
	if _, isInstance := x.(*builtins.Instance); isInstance && x == y {
		return true
	}
	return m.compare(syntax.EQL, x, y, depth)
}

func (m *machine) compare(op syntax.Token, x, y starlark.Value, depth int) bool {
	if usesMethods(op, x, y) {
		return m.truth(m.operator("compare", starlark.String(op.String()), x, y))
	}
	if op == syntax.NEQ {
		return !m.compare(syntax.EQL, x, y, depth)
	}
	if depth < 1 {
		m.fail("%scomparison exceeded maximum recursion depth", m.exception("RecursionError"))
	}
	if m.frame.python {
		x, y = builtins.AsNumber(x), builtins.AsNumber(y)
		if isNaN(x) || isNaN(y) {
			return false
		}
	}
	if x.Type() == y.Type() {
		switch x := x.(type) {
		case *starlark.List, starlark.Tuple:
			return m.compareSequences(op, x.(starlark.Indexable), y.(starlark.Indexable), depth-1)
		case *starlark.Dict:
			if op == syntax.EQL {
				return m.equalDicts(x, y.(*starlark.Dict), depth-1)
			}
		case *starlark.Set:
			return m.compareSets(op, x, y.(*starlark.Set))
		case *builtins.Instance:
			return x == y
		}
	}
	holds, err := starlark.CompareDepth(op, x, y, depth)
	if err != nil {
		m.fail("%s%w", m.exception("TypeError"), err)
	}
	return holds
}

// isOrdinary reports whether v is a number that compares alike in both dialects.
func isOrdinary(v starlark.Value) bool { return builtins.IsPlainNumber(v) && !isNaN(v) }

func isNaN(v starlark.Value) bool {
	x, ok := v.(starlark.Float)
	return ok && math.IsNaN(float64(x))
}

func (m *machine) compareSequences(op syntax.Token, x, y starlark.Indexable, depth int) bool {
	if op == syntax.EQL && x.Len() != y.Len() {
		return false
	}
	for i := 0; i < min(x.Len(), y.Len()); i++ {
		if a, b := x.Index(i), y.Index(i); !m.equal(a, b, depth) {
			return op != syntax.EQL && m.compare(op, a, b, depth)
		}
	}
	return m.compare(op, starlark.MakeInt(x.Len()), starlark.MakeInt(y.Len()), 1)
}

func (m *machine) equalDicts(x, y *starlark.Dict, depth int) bool {
	if x.Len() != y.Len() {
		return false
	}
	for _, entry := range x.Items() {
		other, found, err := y.Get(m.storedKey(y, entry[0]))
		m.check(err)
		if !found || !m.equal(entry[1], other, depth) {
			return false
		}
	}
	return true
}

// compareSets orders sets by inclusion.
func (m *machine) compareSets(op syntax.Token, x, y *starlark.Set) bool {
	if !m.compare(op, starlark.MakeInt(x.Len()), starlark.MakeInt(y.Len()), 1) {
		return false
	}
	if op == syntax.GT || op == syntax.GE {
		x, y = y, x
	}
	for member := range x.Elements() {
		if !m.contains(y, member) {
			return false
		}
	}
	return true
}

// contains is "item in container".
func (m *machine) contains(container, item starlark.Value) bool {
	python := m.frame.python
	switch container.(type) {
	case *builtins.Instance, *builtins.Class:
		return m.truth(m.operator("contains", container, item))
	case *starlark.List, starlark.Tuple, *generator:
		return m.search(container, item)
	case *starlark.Dict, *starlark.Set, *builtins.Tally:
		item = m.storedKey(container, item)
	default:
		if python {
			item = builtins.AsNumber(builtins.Unwrap(item))
		}
		if python && container.Type() == "range" && item.Type() != "int" {
			return m.search(container, item)
		}
	}
	return bool(m.must(m.run.Binary(syntax.IN, item, container)).Truth())
}

func (m *machine) search(container, item starlark.Value) bool {
	m.check(m.run.Search(item, container))
	items := m.iterate(container, true)
	defer items.done()
	for other := items.next(); other != nil; other = items.next() {
		m.pass(nil)
		if m.equal(other, item, m.deepest()) {
			return true
		}
	}
	return false
}
