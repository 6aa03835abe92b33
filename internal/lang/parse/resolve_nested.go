package parse

import "github.com/swingset/swingset/internal/lang/tree"

// The forms here open a scope, or reach across one.

func (r *resolver) walrus(w *tree.Walrus) {
	r.walk(w.X)
	home := r.scope.outsideLoops()
	for s := r.scope; s != home; s = s.parent {
		if s.variables[w.Target.Name] != nil {
			r.refuse(w.Position, ":= cannot set "+w.Target.Name+", which is the variable of this loop; use another name")
		}
	}
	if home.kind == classScope && home != r.scope {
		r.refuse(w.Position, ":= cannot be in a comprehension in a class's body; write a for loop")
	}
	r.bind(w.Target, home)
	r.uses = append(r.uses, use{w.Target, r.scope, &origin{}})
}

// loops walks a comprehension or a generator, whose first iterable is outside its scope. Only a dict has a key.
func (r *resolver) loops(clauses []*tree.Clause, inner *scope, key, item tree.Expr) {
	if r.depth+len(clauses) > maxNesting { // each is a loop inside the last
		stopTooDeep(clauses[0].Position)
	}
	r.walk(clauses[0].Iterable)
	r.scope = inner
	for i, clause := range clauses {
		if i > 0 {
			r.walk(clause.Iterable)
		}
		r.assign(clause.Target)
		r.walkAll(clause.Conditions)
	}
	if key != nil {
		r.walk(key)
	}
	r.walk(item)
	r.scope = inner.parent
}

func (r *resolver) function(f *tree.Function) {
	var parameters []*tree.Binding
	for _, parameter := range f.Params {
		if parameter.Default != nil {
			r.walk(parameter.Default)
		}
		parameters = append(parameters, parameter.Binding)
	}
	r.scope = r.scope.inner(functionScope, f)
	for _, variable := range append(parameters, f.Varargs, f.Kwargs) {
		if variable == nil {
			continue
		}
		if r.scope.variables[variable.Name] != nil {
			r.refuse(variable.At, "duplicate parameter: "+variable.Name)
		}
		r.scope.add(variable)
		r.noteOrigin(variable, origin{})
	}
	r.declare(f)

	outerCalls := r.calls
	r.calls = nil
	r.walkAll(f.Body)
	giveStreamKeys(r.calls)
	r.calls = outerCalls
	r.scope = r.scope.parent
}

func (r *resolver) class(class *tree.Class) {
	r.walkAll(class.Decorators)
	r.walkAll(class.Bases)
	r.scope = r.scope.inner(classScope, class.Body)
	r.scope.listed = &class.Attributes
	r.declare(class.Body)
	r.walkAll(class.Body.Body)
	r.scope = r.scope.parent
	r.define(class.Name, origin{statement: class})
}

// declare applies a function's declarations to its scope, which has just been entered.
func (r *resolver) declare(f *tree.Function) {
	s := r.scope
	s.declared = map[string]string{}
	for _, d := range r.declarations[f] {
		name := d.name.Name
		switch {
		case d.keyword == "":
			r.bind(d.name, s)
		case s.variables[name] != nil || s.declared[name] != "" && s.declared[name] != d.keyword:
			r.refuse(d.name.Position, name+" cannot be "+d.keyword+", since this function has it as a parameter or has declared it otherwise")
		case d.keyword == "nonlocal":
			s.declared[name] = d.keyword
			r.uses = append(r.uses, use{d.name, s, nil})
		default:
			s.declared[name] = d.keyword
		}
	}
}

// super gives super() its two arguments.
func (r *resolver) super(super *tree.Super) {
	if super.Class == nil {
		method := r.scope.outsideLoops()
		if method.kind != functionScope || method.frame.Positional == 0 || method.find(tree.ClassCell) == nil {
			r.refuse(super.Position, "super() works only in a method, whose first parameter is self")
			return
		}
		super.Class = &tree.Name{At: super.At, Name: tree.ClassCell}
		super.Self = &tree.Name{At: super.At, Name: method.frame.Params[0].Name}
	}
	tree.EachChild(super, r.walk)
}
