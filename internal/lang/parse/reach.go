package parse

import (
	"strings"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A reach finds the functions that a trial can run, by following names from trial. It errs towards too few,
// since a helper that runs only while loading may do what a trial may not, and the interpreter catches the rest.
type reach struct {
	*program
	functions []reached
	calls     map[string][]*tree.Call // in them, by the last part of the callee's name

	seen       map[any]bool // functions, variables and classes
	made       map[*tree.Class]bool
	attributes map[string]bool      // that are named in the functions
	waiting    map[string][]reached // methods of the classes seen, until their name is
}

// A reached is a function with where it is written.
type reached struct {
	*tree.Function
	file  *source
	class *tree.Class // if it is a method
	def   *tree.Def   // nil for a lambda
}

// reachOf starts from some globals of the main file.
func (p *program) reachOf(roots []string) *reach {
	r := &reach{
		program:    p,
		calls:      map[string][]*tree.Call{},
		seen:       map[any]bool{},
		made:       map[*tree.Class]bool{},
		attributes: map[string]bool{},
		waiting:    map[string][]reached{},
	}
	for _, name := range roots {
		root := p.member(module{file: p.sources[0]}, name, maxHops)
		r.value(root)
		r.instances(root)
		r.attribute(name)
	}
	for i := 0; i < len(r.functions); i++ { // which grows
		r.search(r.functions[i])
	}
	return r
}

func (r *reach) isNew(x any) bool {
	isNew := !r.seen[x]
	r.seen[x] = true
	return isNew
}

func (r *reach) add(f reached) {
	if r.isNew(f.Function) {
		r.functions = append(r.functions, f)
	}
}

func (r *reach) search(f reached) {
	tree.WalkAll(f.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Name:
			r.value(r.meaning(f.file, n))
		case *tree.Attribute:
			r.value(r.meaning(f.file, n))
			r.attribute(n.Name)
		case *tree.Super:
			r.attribute(n.Name)
		case *tree.Call:
			name := strings.TrimPrefix(calleeName(n.Fn), ".")
			r.calls[name] = append(r.calls[name], n)
			r.instances(r.meaning(f.file, n.Fn))
		}
		return true
	})
}

func (r *reach) attribute(name string) {
	r.attributes[name] = true
	for _, method := range r.waiting[name] {
		r.add(method)
	}
	delete(r.waiting, name)
}

// definition returns the statement that gives a global its value, if there is just one.
func (ref reference) definition() tree.Stmt {
	if ref.variable == nil || ref.variable.Scope != tree.Global || ref.file.origins[ref.variable].count != 1 {
		return nil
	}
	return ref.file.origins[ref.variable].statement
}

// value follows a global that a trial reads.
func (r *reach) value(ref reference) {
	if ref.definition() == nil || !r.isNew(ref.variable) {
		return
	}
	switch statement := ref.definition().(type) {
	case *tree.Def:
		r.add(reached{Function: statement.Function, file: ref.file, def: statement})
	case *tree.Assign:
		r.stored(ref.file, statement.X)
	case *tree.Class:
		for _, method := range methodsOf(ref.file, statement) {
			if r.attributes[method.Name] {
				r.add(method)
			} else {
				r.waiting[method.Name] = append(r.waiting[method.Name], method)
			}
		}
		for _, base := range statement.Bases {
			r.value(r.meaning(ref.file, base))
		}
	}
}

// stored follows the functions in a table such as {"heal": heal}, and not those that are called to make it.
func (r *reach) stored(s *source, x tree.Expr) {
	switch x := x.(type) {
	case *tree.Name, *tree.Attribute:
		r.value(r.meaning(s, x))
	case *tree.Lambda:
		r.add(reached{Function: x.Function, file: s})
	case *tree.Display, *tree.DictDisplay:
		tree.EachChild(x, func(item tree.Node) { r.stored(s, item) })
	}
}

// instances follows a class that a trial calls: to its constructor, or failing that to those of its bases.
func (r *reach) instances(ref reference) {
	class, isClass := ref.definition().(*tree.Class)
	if !isClass || r.made[class] {
		return
	}
	r.made[class] = true
	hasOwn := false
	for _, method := range methodsOf(ref.file, class) {
		if method.Name == "__init__" || method.Name == "__post_init__" {
			r.add(method)
			hasOwn = true
		}
	}
	for _, base := range class.Bases {
		if !hasOwn {
			r.instances(r.meaning(ref.file, base))
		}
	}
}

func methodsOf(s *source, class *tree.Class) (methods []reached) {
	for _, statement := range class.Body.Body {
		if def, ok := statement.(*tree.Def); ok {
			methods = append(methods, reached{def.Function, s, class, def})
		}
	}
	return methods
}
