// Package orders finds, from the text of a function, the new lists whose order nothing can depend on.
//
// A hand that is only added up, or a pool of dice that is only searched, counted and taken from, is a multiset. The exact
// solver may then hold it in any order, and has far fewer states. Whatever is not plainly so is taken to depend on the order.
package orders

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
)

// A Finder remembers the functions that it has read. The zero value is ready to use.
type Finder struct {
	functions map[*tree.Function]*function

	// These mark the nodes of which something was taken for granted, for the compiler to check.
	Sums      map[tree.Node]bool // it gives an int, since floats round differently in another order
	Picks     map[tree.Node]bool // it does not matter which of two equal values it gives
	Sorts     map[tree.Node]bool // the same for the items of what it gives
	Keys      map[tree.Node]bool // the same for an item of a comprehension that is looked up by ==
	Harmless  map[tree.Node]bool // it changes nothing
	Skippable map[tree.Node]bool // it cannot fail, since only some items come to it, as in any(...)
}

// A function is a body with the parent of each node, and each name's occurrences. Variables
// of inner scopes that share a name count as one, which can only make more lists ordered.
type function struct {
	*Finder
	code    *tree.Function
	module  *interp.Module
	parents map[tree.Node]tree.Node
	names   map[string][]*tree.Name
	// asked holds the questions that are being answered, so that one that leads back to itself can end.
	asked map[any]bool
}

// A content says what an unordered value is.
type content struct {
	isKeyed bool // a set or a Counter, which may be indexed and compared
	// hasInstances says that items which are equal may still differ.
	hasInstances bool
}

// IsUnordered reports whether an expression of a function makes a list that nothing else holds, and whose order is never read.
func (f *Finder) IsUnordered(code *tree.Function, module *interp.Module, e tree.Expr, hasInstances bool) bool {
	fn := f.function(code, module)
	return fn.isNew(e) && fn.ignoresOrder(e, content{hasInstances: hasInstances})
}

func (f *Finder) function(code *tree.Function, module *interp.Module) *function {
	if f.functions == nil {
		f.functions = map[*tree.Function]*function{}
		for _, marks := range []*map[tree.Node]bool{&f.Sums, &f.Picks, &f.Sorts, &f.Keys, &f.Harmless, &f.Skippable} {
			*marks = map[tree.Node]bool{}
		}
	}
	if f.functions[code] != nil {
		return f.functions[code]
	}
	fn := &function{f, code, module, map[tree.Node]tree.Node{}, map[string][]*tree.Name{}, map[any]bool{}}
	tree.WalkAll(code.Body, func(n tree.Node) bool {
		tree.EachChild(n, func(child tree.Node) { fn.parents[child] = n })
		if name, ok := n.(*tree.Name); ok {
			fn.names[name.Name] = append(fn.names[name.Name], name)
		}
		return true
	})
	f.functions[code] = fn
	return fn
}

// ask answers a question, or gives the assumption if it is already being answered.
func (f *function) ask(question any, assumption bool, answer func() bool) bool {
	if f.asked[question] {
		return assumption
	}
	f.asked[question] = true
	defer delete(f.asked, question)
	return answer()
}

// ignoresOrder reports whether what takes e's value does the same for any order of its items.
func (f *function) ignoresOrder(e tree.Expr, c content) bool {
	switch parent := f.parents[e].(type) {
	case *tree.Call:
		return f.callIgnoresOrder(parent, e, c)
	case *tree.Attribute:
		call, isCalled := f.parents[parent].(*tree.Call)
		return isCalled && call.Fn == parent && f.methodIgnoresOrder(parent.Name, call, c)
	case *tree.Compare:
		link := parent.Links[0]
		return len(parent.Links) == 1 && (link.Op == syntax.IN && link.Y == e || c.isKeyed)
	case *tree.Index:
		return c.isKeyed && parent.X == e && !f.isTarget(parent)
	case *tree.Binary:
		return parent.Op == syntax.PLUS && !c.isKeyed && f.ignoresOrder(parent, c)
	case *tree.Comprehension:
		return parent.Kind != tree.Dict && f.mapsItems(e, parent.Item, parent.Clauses) && f.mappedIgnoresOrder(parent, parent.Item, parent.Kind == tree.Set, c)
	case *tree.Generator:
		return f.generatorIgnoresOrder(parent, e, c)
	case *tree.For:
		return parent.Iterable == e && f.onlyAddsUp(parent)
	case *tree.Assign, *tree.Display:
		name, isName := f.targetOf(e).(*tree.Name)
		return isName && slices.Contains(f.code.Locals, name.Binding) && f.variableIgnoresOrder(name.Name, c)
	case *tree.Update:
		return parent.Target == e && parent.Op == syntax.PLUS && !c.isKeyed
	}
	return f.isOnlyTested(e)
}

// targetOf returns the sole target that e is assigned to, also as in "a, b = [], 0", or nil.
func (f *function) targetOf(e tree.Expr) tree.Expr {
	switch parent := f.parents[e].(type) {
	case *tree.Assign:
		if parent.X == e && len(parent.Targets) == 1 {
			return parent.Targets[0]
		}
	case *tree.Display:
		targets, ok := f.targetOf(parent).(*tree.Display)
		if ok && parent.Kind != tree.Set && parent.Star() < 0 && targets.Star() < 0 && len(targets.Items) == len(parent.Items) {
			return targets.Items[slices.Index(parent.Items, e)]
		}
	}
	return nil
}

func (f *function) isOnlyTested(e tree.Expr) bool {
	switch parent := f.parents[e].(type) {
	case *tree.If, *tree.While:
		return true
	case *tree.Unary:
		return parent.Op == syntax.NOT
	case *tree.Conditional:
		return parent.Cond == e
	case *tree.Logical:
		return f.isOnlyTested(parent)
	}
	return false
}

func (f *function) isTarget(e tree.Expr) bool {
	switch parent := f.parents[e].(type) {
	case *tree.Assign:
		return slices.Contains(parent.Targets, e)
	case *tree.Update:
		return parent.Target == e
	case *tree.Display:
		return f.isTarget(parent)
	}
	return false
}

func (f *function) variableIgnoresOrder(name string, c content) bool {
	type question struct {
		name string
		content
	}
	return f.ask(question{name, c}, true, func() bool {
		return !slices.ContainsFunc(f.names[name], func(use *tree.Name) bool {
			_, isUpdated := f.parents[use].(*tree.Update)
			isAssigned := f.isTarget(use) && !isUpdated
			return !isAssigned && !f.ignoresOrder(use, c)
		})
	})
}

// generatorIgnoresOrder holds only for one that a built-in takes at once.
func (f *function) generatorIgnoresOrder(g *tree.Generator, e tree.Expr, c content) bool {
	call, isArgument := f.parents[g].(*tree.Call)
	if !isArgument {
		return false
	}
	builtin, _ := f.callee(call)
	if builtin == "" || !f.mapsItems(e, g.Item, g.Clauses) {
		return false
	}
	for _, part := range perItem(g.Item, g.Clauses) {
		f.Skippable[part] = builtin == "any" || builtin == "all"
	}
	return f.mappedIgnoresOrder(g, g.Item, false, c)
}

func (f *function) mappedIgnoresOrder(made, item tree.Expr, isSet bool, c content) bool {
	if !isSet && f.ignoresOrder(made, content{hasInstances: true}) {
		return true
	}
	if _, isKept := item.(*tree.Name); isKept && c.hasInstances || !f.ignoresOrder(made, content{isKeyed: isSet}) {
		return false
	}
	f.Keys[item] = true
	return true
}

func (f *function) callIgnoresOrder(call *tree.Call, e tree.Expr, c content) bool {
	at := slices.IndexFunc(call.Args, func(a tree.Argument) bool { return a.X == e })
	isPlain := func(a tree.Argument) bool { return a.Name == "" && a.Spread == 0 }
	if at < 0 || slices.ContainsFunc(call.Args[:at+1], func(a tree.Argument) bool { return !isPlain(a) }) {
		return false
	}
	builtin, own := f.callee(call)
	if own != nil {
		return at < own.code.Positional && own.variableIgnoresOrder(own.code.Params[at].Name, c)
	}
	if at > 0 || slices.ContainsFunc(call.Args[1:], func(a tree.Argument) bool { return a.Name != "reverse" && a.Name != "default" }) {
		return false
	}
	switch builtin {
	case "len", "any", "all", "bool":
		return true
	case "sum":
		f.Sums[call] = true
		return true
	case "max", "min":
		f.Picks[call] = true
		return true
	case "sorted":
		f.Sorts[call] = true
		return true
	case "list", "tuple":
		return f.ignoresOrder(call, content{hasInstances: c.hasInstances})
	case "set", "frozenset", "Counter":
		return !c.hasInstances && f.ignoresOrder(call, content{isKeyed: true})
	}
	return false
}

func (f *function) methodIgnoresOrder(method string, call *tree.Call, c content) bool {
	switch method {
	case "count", "append", "extend":
		return !c.isKeyed
	case "remove":
		return !c.hasInstances
	case "get", "issubset", "issuperset", "isdisjoint":
		return c.isKeyed
	case "most_common": // a count does not depend on which key has it
		entry, isPicked := f.parents[call].(*tree.Index)
		part, isTaken := f.parents[entry].(*tree.Index)
		return c.isKeyed && isPicked && isTaken && entry.X == call && part.X == entry && isOne(part.Y)
	case "keys", "values", "items":
		return c.isKeyed && f.ignoresOrder(call, content{})
	}
	return false
}

func isOne(e tree.Expr) bool {
	literal, ok := e.(*tree.Literal)
	return ok && literal.Value.String() == "1"
}
