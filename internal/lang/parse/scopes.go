package parse

import "github.com/swingset/swingset/internal/lang/tree"

// A scope is a region of code with variables of its own.
type scope struct {
	kind      scopeKind
	parent    *scope
	frame     *frame
	variables map[string]*tree.Binding
	declared  map[string]string // "global" or "nonlocal", by name
	// listed, if set, also receives each variable: a class's attributes or a comprehension's targets.
	listed *[]*tree.Binding
	cell   *tree.Binding // a class's [tree.ClassCell], once it is needed
}

type scopeKind uint8

const (
	topScope scopeKind = iota
	functionScope
	classScope
	loopScope // of a comprehension or a generator
)

// A frame is a function as it stores variables. A comprehension shares the enclosing one.
type frame struct {
	*tree.Function
	parent *frame
	free   map[*tree.Binding]*tree.Binding // by the binding of the function that owns the variable
}

// inner returns a scope inside s. It has a frame of its own if it has a function.
func (s *scope) inner(kind scopeKind, function *tree.Function) *scope {
	inner := &scope{kind: kind, parent: s, frame: s.frame, variables: map[string]*tree.Binding{}}
	if function != nil {
		inner.frame = &frame{function, s.frame, map[*tree.Binding]*tree.Binding{}}
	}
	return inner
}

// outsideLoops returns the scope in which a := binds.
func (s *scope) outsideLoops() *scope {
	for s.kind == loopScope {
		s = s.parent
	}
	return s
}

func (s *scope) add(variable *tree.Binding) {
	s.variables[variable.Name] = s.frame.store(variable)
	if s.listed != nil {
		*s.listed = append(*s.listed, variable)
	}
}

func (f *frame) store(variable *tree.Binding) *tree.Binding {
	variable.Index = len(f.Locals)
	f.Locals = append(f.Locals, variable)
	return variable
}

// find returns the variable that a name means in s, or nil if no function has it.
func (s *scope) find(name string) *tree.Binding {
	for outer := s; outer.kind != topScope; outer = outer.parent {
		switch {
		case outer.kind == classScope && outer != s:
			// What is inside a class's body sees none of its variables but the class itself.
			if name == tree.ClassCell {
				return s.frame.capture(outer.classCell(), outer.frame)
			}
		case outer.declared[name] == "global":
			return nil
		case outer.variables[name] != nil:
			return s.frame.capture(outer.variables[name], outer.frame)
		}
	}
	return nil
}

func (s *scope) classCell() *tree.Binding {
	if s.cell == nil {
		s.cell = s.frame.store(&tree.Binding{Name: tree.ClassCell, At: s.frame.At, Scope: tree.Cell})
	}
	return s.cell
}

// capture returns a variable of owner as f sees it, passing it through each function between.
func (f *frame) capture(variable *tree.Binding, owner *frame) *tree.Binding {
	if f == owner {
		return variable
	}
	if f.free[variable] == nil {
		variable.Scope = tree.Cell
		f.free[variable] = &tree.Binding{Name: variable.Name, At: variable.At, Scope: tree.Free, Index: len(f.Captures)}
		f.Captures = append(f.Captures, f.parent.capture(variable, owner))
	}
	return f.free[variable]
}

// owned undoes capture: it returns a variable as the function that owns it sees it.
func (f *frame) owned(variable *tree.Binding) *tree.Binding {
	for ; variable.Scope == tree.Free; f = f.parent {
		variable = f.Captures[variable.Index]
	}
	return variable
}
