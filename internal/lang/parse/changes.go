package parse

import (
	"fmt"
	"slices"

	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
)

// What a top level made is frozen, so that no trial leaks into the next. The interpreter enforces that
// one place at a time, and only in a trial that gets there. The code here finds the plain cases all at once.

var (
	changingMethods = setOf(`append extend insert pop remove clear sort reverse update setdefault popitem
		add discard appendleft extendleft popleft rotate subtract`)
	// changingFunctions change their first argument.
	changingFunctions = setOf(`setattr delattr next random.shuffle bisect.insort bisect.insort_left bisect.insort_right
		heapq.heappush heapq.heappop heapq.heapify heapq.heapreplace heapq.heappushpop`)
	containerMakers = setOf("list dict set Counter defaultdict deque")
)

// A changeFinder searches the functions that a trial can reach.
type changeFinder struct {
	*reach
	methods  map[string]bool        // that any class of the rules has
	assigned map[string]bool        // attributes that are set anywhere
	omitted  map[*tree.Binding]bool // whether a call leaves a parameter out, once that is known
	reached                         // the function being searched
}

// checkChanges starts from trial, and from the named functions, which a script's own loop calls in its place.
func (p *program) checkChanges(plays []string) {
	c := &changeFinder{reach: p.reachOf(append(plays, "trial")), methods: map[string]bool{}, assigned: map[string]bool{}, omitted: map[*tree.Binding]bool{}}
	for _, s := range p.sources {
		if s.isWhole {
			tree.WalkAll(s.Top.Body, c.noteMembers)
		}
	}
	for _, c.reached = range c.functions {
		tree.WalkAll(c.Body, c.visit)
	}
}

func (c *changeFinder) noteMembers(n tree.Node) bool {
	if class, ok := n.(*tree.Class); ok {
		for _, method := range methodsOf(nil, class) {
			c.methods[method.Name] = true
		}
	}
	eachTarget(n, func(target tree.Expr) {
		if attribute, ok := target.(*tree.Attribute); ok {
			c.assigned[attribute.Name] = true
		}
	})
	return true
}

// eachTarget calls visit for each name, attribute, item or slice that n itself sets or deletes.
func eachTarget(n tree.Node, visit func(tree.Expr)) {
	var unpack func(tree.Expr)
	unpack = func(target tree.Expr) {
		switch target.(type) {
		case *tree.Display, *tree.Starred:
			tree.EachChild(target, unpack)
		default:
			visit(target)
		}
	}
	switch n := n.(type) {
	case *tree.Assign:
		for _, target := range n.Targets {
			unpack(target)
		}
	case *tree.Update:
		unpack(n.Target)
	case *tree.Delete:
		unpack(n.Target)
	case *tree.For:
		unpack(n.Target)
	case *tree.Walrus:
		unpack(n.Target)
	}
}

func (c *changeFinder) visit(n tree.Node) bool {
	eachTarget(n, func(target tree.Expr) {
		switch target := target.(type) {
		case *tree.Name:
			if target.Binding.Scope == tree.Global {
				c.file.refuse(target.Position, fmt.Sprintf("a trial cannot change the global %s, since that would leak into the next trial; "+
					"make it a variable of trial(p), and pass it along or share it with nonlocal", target.Name))
			}
		case *tree.Attribute:
			c.change(target, target.X)
		case *tree.Index:
			c.change(target, target.X)
		case *tree.Slice:
			c.change(target, target.X)
		}
	})
	switch n := n.(type) {
	case *tree.Call:
		c.call(n)
	case *tree.Import:
		if c.modules[n].file != nil {
			c.file.refuse(n.Position, "a trial cannot import "+n.Module+"; move this line to the top of the file")
		}
	}
	return true
}

func (c *changeFinder) call(call *tree.Call) {
	callee := c.meaning(c.file, call.Fn).qualified()
	if name, ok := call.Fn.(*tree.Name); ok && callee == "" && name.Binding.Scope == tree.Builtin {
		callee = name.Name
	}
	method, isMethod := call.Fn.(*tree.Attribute)
	switch {
	case callee == "random.seed":
		c.file.refuse(call.Position, "a trial cannot seed its rolls, since each trial has rolls of its own; delete this line, and give sweep --seed")
	case changingFunctions[callee] && len(call.Args) > 0 && call.Args[0].Spread == 0:
		c.change(call, call.Args[0].X)
	case isMethod && changingMethods[method.Name]:
		receiver := c.meaning(c.file, method.X)
		assignment, _ := receiver.definition().(*tree.Assign)
		isContainer := assignment != nil && makesContainer(assignment.X)
		if !receiver.isModule() && (isContainer || !c.methods[method.Name]) { // a class's own add may change nothing
			c.change(call, method.X)
		}
	}
}

func makesContainer(x tree.Expr) bool {
	switch x := x.(type) {
	case *tree.Display:
		return x.Kind != tree.Tuple
	case *tree.DictDisplay, *tree.Comprehension:
		return true
	case *tree.Call:
		name, isName := x.Fn.(*tree.Name)
		return isName && containerMakers[name.Name]
	}
	return false
}

// change refuses a node that changes object, if that outlives the trial. Starlark files
// are left to the interpreter, since one that has such a line and never gets to it is valid.
func (c *changeFinder) change(n tree.Node, object tree.Expr) {
	if !c.file.isPython() {
		return
	}
	if what, advice := c.shared(object, maxHops); what != "" {
		c.file.refuse(n.Pos(), "a trial cannot change "+what+", since that would leak into the next trial; "+advice)
	}
}

const onInstance = "set it on self in __init__, or keep it in an object that trial(p) makes"

// shared names the value that x is, or is a part of, if all trials share it. It also says what to do.
func (c *changeFinder) shared(x tree.Expr, hops int) (what, advice string) {
	switch x := x.(type) {
	case *tree.Name:
		return c.sharedVariable(x, hops)
	case *tree.Index:
		return c.shared(x.X, hops)
	case *tree.Call:
		if calleeName(x.Fn) == "type" && len(x.Args) == 1 {
			return "an attribute of a class", onInstance
		}
	case *tree.Attribute:
		switch {
		case x.Name == "__class__":
			return "an attribute of a class", onInstance
		case c.isClassContainer(x):
			return c.class.Body.Name + "." + x.Name + ", which all instances share", onInstance
		case !c.methods[x.Name]: // a property may make something new
			return c.shared(x.X, hops)
		}
	}
	return "", ""
}

func (c *changeFinder) sharedVariable(name *tree.Name, hops int) (what, advice string) {
	meant := c.meaning(c.file, name)
	origin := c.file.origins[name.Binding]
	_, isClass := meant.definition().(*tree.Class)
	switch {
	case isClass || c.isFirstParameter(name) && c.isClassMethod():
		return "an attribute of a class", onInstance
	case meant.isModule():
		return "what is in the module " + name.Name, "keep it in an object that trial(p) makes"
	case name.Binding.Scope == tree.Global || meant.variable != nil && meant.variable.Scope == tree.Global:
		return "the global " + name.Name, fmt.Sprintf("make it inside trial(p), or copy it there with copy.deepcopy(%s)", name.Name)
	case origin.count != 1:
		return "", ""
	case c.isFirstParameter(name) && c.Name == "trial" && c.class == nil:
		return "its parameters", "copy the value first, as in deck = list(p.deck)"
	case c.usesSharedDefault(name.Binding):
		return "the default value of " + name.Name, fmt.Sprintf("default it to None, and start with: if %s is None: %[1]s = ...", name.Name)
	}
	alias, isAssigned := origin.statement.(*tree.Assign)
	if !isAssigned || hops == 0 {
		return "", ""
	}
	what, _ = c.shared(alias.X, hops-1)
	return what, fmt.Sprintf("%s is no copy, so on line %d write %[1]s = copy.deepcopy(...)", name.Name, alias.Position.Line)
}

func (c *changeFinder) isFirstParameter(x tree.Expr) bool {
	name, isName := x.(*tree.Name)
	return isName && c.Positional > 0 && c.Params[0].Binding == name.Binding
}

func (c *changeFinder) isClassMethod() bool {
	return c.class != nil && slices.ContainsFunc(c.def.Decorators, func(x tree.Expr) bool { return calleeName(x) == "classmethod" })
}

// isClassContainer holds for self.items, if the class's body makes that and nothing replaces it.
func (c *changeFinder) isClassContainer(x *tree.Attribute) bool {
	if c.class == nil || !c.isFirstParameter(x.X) || c.assigned[x.Name] || len(c.class.Decorators) > 0 {
		return false
	}
	at := slices.IndexFunc(c.class.Attributes, func(variable *tree.Binding) bool { return variable.Name == x.Name })
	if at < 0 {
		return false
	}
	assignment, ok := c.file.origins[c.class.Attributes[at]].statement.(*tree.Assign)
	return ok && makesContainer(assignment.X)
}

// usesSharedDefault holds for a parameter that defaults to a container, if a call leaves it out.
func (c *changeFinder) usesSharedDefault(variable *tree.Binding) bool {
	at := variable.Index
	if at >= len(c.Params) || c.Params[at].Binding != variable || !makesContainer(c.Params[at].Default) {
		return false
	}
	if omitted, known := c.omitted[variable]; known {
		return omitted
	}
	callee, place := c.Name, at
	if c.class != nil {
		place-- // for self
		if callee == "__init__" {
			callee = c.class.Body.Name
		}
	}
	c.omitted[variable] = slices.ContainsFunc(c.calls[callee], func(call *tree.Call) bool {
		for i, a := range call.Args {
			byPosition := a.Name == "" && i == place && at < c.Positional
			if byPosition || a.Name == variable.Name || a.Spread == syntax.STAR || a.Spread == syntax.STARSTAR {
				return false
			}
		}
		return true
	})
	return c.omitted[variable]
}
