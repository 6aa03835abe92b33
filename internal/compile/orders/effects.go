package orders

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
)

var (
	// makers return a new list.
	makers = []string{"roll", "list", "sample", "choices"}
	// harmless functions and methods change nothing. A roll is among them, since one is as good as the next.
	harmless = []string{
		"abs", "all", "any", "bool", "clamp", "float", "int", "len", "max", "min", "range", "round", "sum", "floor", "ceil",
		"chance", "choice", "dice", "randint", "randrange", "roll",
	}
	harmlessMethods = []string{"count", "get", "index", "startswith", "endswith"}
)

// callee returns the name of the built-in that a call calls, or else the function of the rules, if either is known.
func (f *function) callee(call *tree.Call) (builtin string, own *function) {
	switch fn := f.constant(call.Fn).(type) {
	case *starlark.Builtin:
		return fn.Name(), nil
	case *interp.Function:
		if fn.Module.IsLibrary {
			return fn.Code.Name, nil
		}
		return "", f.function(fn.Code, fn.Module)
	case *builtins.Class:
		counter, _ := interp.Standard().Module("collections").Attr("Counter")
		if fn.Native || fn == counter {
			return fn.Name, nil
		}
	}
	return "", nil
}

// constant returns the value of a global or of a module's member, or nil.
func (f *function) constant(e tree.Expr) starlark.Value {
	switch e := e.(type) {
	case *tree.Name:
		if e.Binding.Scope == tree.Global || e.Binding.Scope == tree.Builtin {
			return f.module.Value(e.Binding)
		}
	case *tree.Attribute:
		if module, ok := f.constant(e.X).(starlark.HasAttrs); ok && module.Type() == "module" {
			member, _ := module.Attr(e.Name)
			return member
		}
	}
	return nil
}

// isNew reports whether nothing else can hold the list that e gives.
func (f *function) isNew(e tree.Expr) bool {
	switch e := e.(type) {
	case *tree.Slice, *tree.Comprehension, *tree.Display:
		return true
	case *tree.Call:
		builtin, own := f.callee(e)
		if own == nil {
			return slices.Contains(makers, builtin)
		}
		return own.ask("is new", false, func() bool {
			return !anyNode(own.code.Body, func(n tree.Node) bool {
				result, returns := n.(*tree.Return)
				return returns && !own.isNew(result.X)
			})
		})
	}
	return false
}

func anyNode(nodes []tree.Node, test func(tree.Node) bool) (found bool) {
	tree.WalkAll(nodes, func(n tree.Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

// perItem returns the parts of a comprehension that are worked out for each item of its first clause.
func perItem(item tree.Expr, clauses []*tree.Clause) []tree.Node {
	parts := []tree.Node{item}
	for _, clause := range clauses[1:] {
		parts = append(parts, clause.Iterable)
	}
	for _, clause := range clauses {
		parts = append(parts, clause.Conditions...)
	}
	return parts
}

// mapsItems reports whether clauses go through e first, and treat each item by itself.
func (f *function) mapsItems(e, item tree.Expr, clauses []*tree.Clause) bool {
	parts := perItem(item, clauses)
	return clauses[0].Iterable == e && !anyNode(parts, f.hasEffect) && f.trust(parts)
}

// trust marks nodes as harmless, for the compiler to check. It returns true.
func (f *Finder) trust(nodes []tree.Node) bool {
	tree.WalkAll(nodes, func(n tree.Node) bool {
		f.Harmless[n] = true
		return true
	})
	return true
}

// hasEffect reports whether a node may itself change anything but the variables of its own function.
func (f *function) hasEffect(n tree.Node) bool {
	switch n := n.(type) {
	case *tree.Walrus, *tree.Delete, *tree.Def, *tree.Class, *tree.Lambda:
		return true
	case *tree.Assign:
		return slices.ContainsFunc(n.Targets, func(target tree.Expr) bool { return !isLocalTarget(target) })
	case *tree.Update:
		f.Sums[n] = true // it might extend a list
		return !isLocalTarget(n.Target)
	case *tree.Call:
		builtin, own := f.callee(n)
		if own != nil {
			return own.ask("has effect", false, func() bool { return anyNode(own.code.Body, own.hasEffect) })
		}
		method, isMethod := n.Fn.(*tree.Attribute)
		takesKey := slices.ContainsFunc(n.Args, func(a tree.Argument) bool { return a.Name == "key" })
		return takesKey || !slices.Contains(harmless, builtin) && !(isMethod && slices.Contains(harmlessMethods, method.Name) && !f.defines(method.Name))
	}
	return false
}

// defines reports whether the file has a function of this name, which may then be the method that is meant.
func (f *function) defines(name string) bool {
	return anyNode(f.code.File.Top.Body, func(n tree.Node) bool {
		def, ok := n.(*tree.Def)
		return ok && def.Name.Name == name
	})
}

func isLocalTarget(target tree.Expr) bool {
	switch target := target.(type) {
	case *tree.Name:
		return target.Binding.Scope == tree.Local
	case *tree.Display:
		return !slices.ContainsFunc(target.Items, func(item tree.Expr) bool { return !isLocalTarget(item) })
	}
	return false
}

// onlyAddsUp reports whether a loop does nothing but add to variables that it does not otherwise read.
func (f *function) onlyAddsUp(loop *tree.For) bool {
	var totals []string
	isOther := func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Update:
			name, isName := n.Target.(*tree.Name)
			if isName {
				totals = append(totals, name.Name)
			}
			return n.Op != syntax.PLUS && n.Op != syntax.MINUS || !isName || f.hasEffect(n)
		case *tree.Assign, *tree.Break, *tree.Return, *tree.For, *tree.While, *tree.Import:
			return true
		}
		return f.hasEffect(n)
	}
	readsTotal := func(n tree.Node) bool {
		name, isName := n.(*tree.Name)
		return isName && slices.Contains(totals, name.Name) && !f.isTarget(name)
	}
	// The loop's variable is left at the last item.
	outlivesLoop := func(n tree.Node) bool {
		name, isName := n.(*tree.Name)
		return isName && slices.ContainsFunc(f.names[name.Name], func(use *tree.Name) bool { return !f.isBoundAround(use) })
	}
	return isLocalTarget(loop.Target) && !anyNode(loop.Body, isOther) && !anyNode(loop.Body, readsTotal) &&
		!anyNode([]tree.Node{loop.Target}, outlivesLoop) && f.trust(loop.Body)
}

// isBoundAround reports whether a name is in the target or the body of a loop that sets it, or belongs to a comprehension.
func (f *function) isBoundAround(name *tree.Name) bool {
	isName := func(n tree.Node) bool {
		other, ok := n.(*tree.Name)
		return ok && other.Binding == name.Binding
	}
	binds := func(clause *tree.Clause) bool { return anyNode([]tree.Node{clause.Target}, isName) }
	for inner := tree.Node(name); inner != nil; inner = f.parents[inner] {
		switch around := f.parents[inner].(type) {
		case *tree.For:
			// Only the innermost loop counts, since an inner one may have set the name again.
			return (inner == around.Target || slices.Contains(around.Body, inner)) && anyNode([]tree.Node{around.Target}, isName) && !f.holdsLoop(around)
		case *tree.Comprehension:
			if slices.ContainsFunc(around.Clauses, binds) {
				return true
			}
		case *tree.Generator:
			if slices.ContainsFunc(around.Clauses, binds) {
				return true
			}
		}
	}
	return false
}

func (f *function) holdsLoop(loop *tree.For) bool {
	return anyNode(loop.Body, func(n tree.Node) bool {
		_, isLoop := n.(*tree.For)
		return isLoop
	})
}
