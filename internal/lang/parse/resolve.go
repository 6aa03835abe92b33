package parse

import (
	"fmt"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A resolver binds names to variables. A name may be used above the line that binds it, so
// one walk gathers the variables and the uses, and the uses are looked up afterwards.
type resolver struct {
	*source
	declarations map[*tree.Function][]declaration

	scope *scope
	depth int
	calls []*tree.Call // of the def, the lambda or the top level being walked

	uses     []use
	builtins map[string]*tree.Binding
}

// A use is a name that is yet to be looked up.
type use struct {
	name  *tree.Name
	scope *scope
	sets  *origin // nil if it only reads
}

func resolve(s *source, declarations map[*tree.Function][]declaration) {
	r := &resolver{
		source:       s,
		declarations: declarations,
		scope:        &scope{kind: topScope, frame: &frame{Function: s.Top}},
		builtins:     map[string]*tree.Binding{},
	}
	r.declare(s.Top)
	r.walkAll(s.Top.Body)
	giveStreamKeys(r.calls)
	for _, u := range r.uses {
		r.lookUp(u)
		if u.sets != nil {
			r.noteOrigin(u.scope.frame.owned(u.name.Binding), *u.sets)
		}
	}
}

func (r *resolver) walkAll(nodes []tree.Node) {
	for _, n := range nodes {
		r.walk(n)
	}
}

// walk also refuses a tree so deep that later walks could overflow the stack.
func (r *resolver) walk(n tree.Node) {
	r.depth++
	if r.depth >= maxNesting {
		stopTooDeep(n.Pos())
	}
	r.visit(n)
	r.depth--
}

func (r *resolver) visit(n tree.Node) {
	switch n := n.(type) {
	case *tree.Name:
		r.use(n)
	case *tree.Call:
		if name, ok := n.Fn.(*tree.Name); !ok || name.Binding == nil { // the calls in a pattern come bound
			r.calls = append(r.calls, n)
		}
		tree.EachChild(n, r.walk)
	case *tree.Super:
		r.super(n)
	case *tree.Walrus:
		r.walrus(n)
	case *tree.Comprehension:
		inner := r.scope.inner(loopScope, nil)
		inner.listed = &n.Variables
		r.loops(n.Clauses, inner, n.Key, n.Item)
	case *tree.Generator:
		r.loops(n.Clauses, r.scope.inner(loopScope, n.Function), nil, n.Item)
	case *tree.Lambda:
		r.function(n.Function)
	case *tree.Assign:
		r.walk(n.X)
		for _, target := range n.Targets {
			r.define(target, origin{statement: n})
		}
	case *tree.Update:
		r.walk(n.X)
		r.assign(n.Target)
	case *tree.Delete:
		r.assign(n.Target)
	case *tree.For:
		r.walk(n.Iterable)
		r.assign(n.Target)
		r.walkAll(n.Body)
		r.walkAll(n.Else)
	case *tree.Def:
		r.walkAll(n.Decorators)
		r.function(n.Function)
		r.define(n.Name, origin{statement: n})
	case *tree.Class:
		r.class(n)
	case *tree.Import:
		r.importStatement(n)
	default:
		tree.EachChild(n, r.walk)
	}
}

func (r *resolver) use(name *tree.Name) {
	if name.Binding != nil { // by a match statement
		return
	}
	// At the top level of Starlark, a built-in is itself until the line that takes its name.
	if !r.isPython() && r.scope.kind == topScope && r.globals[name.Name] == nil && r.builtin.Has(name.Name) && r.starImports == nil {
		name.Binding = r.builtinBinding(name.Name)
		return
	}
	r.uses = append(r.uses, use{name, r.scope, nil})
}

func (r *resolver) assign(target tree.Expr) { r.define(target, origin{}) }

func (r *resolver) define(target tree.Expr, from origin) {
	switch target := target.(type) {
	case *tree.Name:
		if target.Binding != nil { // the subject of a match, which nothing else can name
			r.scope.frame.store(target.Binding)
			return
		}
		r.bind(target, r.scope)
		r.uses = append(r.uses, use{target, r.scope, &from})
	case *tree.Display, *tree.Starred:
		tree.EachChild(target, r.assign)
	default:
		r.walk(target)
	}
}

// bind makes sure that a name which is set in a scope has a variable.
func (r *resolver) bind(name *tree.Name, s *scope) {
	switch {
	case s.kind == topScope || s.declared[name.Name] == "global":
		r.global(name).Loaded = false
	case s.declared[name.Name] == "" && s.variables[name.Name] == nil:
		s.add(&tree.Binding{Name: name.Name, At: name.Position})
	}
}

// global returns the global of a name. A new one counts as loaded until something else binds it.
func (r *resolver) global(name *tree.Name) *tree.Binding {
	if r.globals[name.Name] == nil {
		variable := &tree.Binding{Name: name.Name, At: name.Position, Scope: tree.Global, Index: len(r.Globals), Loaded: true}
		r.globals[name.Name] = variable
		r.Globals = append(r.Globals, variable)
	}
	return r.globals[name.Name]
}

func (r *resolver) builtinBinding(name string) *tree.Binding {
	if r.builtins[name] == nil {
		r.builtins[name] = &tree.Binding{Name: name, Scope: tree.Builtin}
	}
	return r.builtins[name]
}

func (r *resolver) lookUp(u use) {
	name := u.name.Name
	u.name.Binding = u.scope.find(name)
	switch {
	case u.name.Binding != nil:
	case u.scope.declared[name] == "nonlocal":
		r.refuse(u.name.Position, name+" is declared nonlocal, but no enclosing function sets it")
		u.name.Binding = r.builtinBinding(name)
	case r.globals[name] != nil:
		u.name.Binding = r.globals[name]
	default:
		u.name.Binding = r.builtinBinding(name)
		switch {
		case r.builtin.Has(name):
		case r.starImports != nil:
			r.unbound = append(r.unbound, u.name)
		default:
			r.undefined(u.name)
		}
	}
}

func (r *resolver) noteOrigin(variable *tree.Binding, from origin) {
	first, known := r.origins[variable]
	if !known {
		first = from
		r.variables = append(r.variables, variable)
	}
	first.count++
	r.origins[variable] = first
}

func (r *resolver) importStatement(statement *tree.Import) {
	r.imports = append(r.imports, statement)
	if statement.All {
		if len(r.starImports) == maxStarImports {
			stop(statement.Position, fmt.Sprintf("a file can have %d imports of *, which is the limit; name what you need", maxStarImports))
		}
		r.starImports = append(r.starImports, statement)
	}
	if statement.Whole != nil {
		r.define(statement.Whole, origin{statement: statement})
	}
	for _, member := range statement.Members {
		from := origin{statement: statement, member: member.From}
		if statement.IsLoad {
			member.To.Binding = r.global(member.To)
			r.noteOrigin(member.To.Binding, from)
		} else {
			r.define(member.To, from)
		}
	}
}
