package ir

import "slices"

// The nodes in this file compute values and change nothing. A result matters only
// within the branch that computes it, except those of Merge and Select.

// Unary applies an operation of one Number.
func (b *Builder) Unary(op Op, x Value) Value { return b.reuse(Node{Op: op, A: x}) }

// Binary applies arithmetic or a comparison to two Numbers.
func (b *Builder) Binary(op Op, x, y Value) Value { return b.reuse(Node{Op: op, A: x, B: y}) }

// Guarded applies an operation that is too slow to work out in vain, such as Pow. Y is None if it takes one operand.
func (b *Builder) Guarded(op Op, guard, x, y Value) Value {
	return b.reuse(Node{Op: op, Guard: guard, A: x, B: y})
}

// Not returns the opposite of x.
func (b *Builder) Not(x Value) Value { return b.AndNot(True, x) }

// negated returns y if x is Not(y).
func (b *Builder) negated(x Value) (y Value, ok bool) {
	switch {
	case x == False:
		return True, true
	case x == True:
		return False, true
	case b.node(x).Op == AndNot && b.node(x).A == True:
		return b.node(x).B, true
	}
	return None, false
}

// And returns x and y.
func (b *Builder) And(x, y Value) Value {
	switch {
	case x == True || x == y || y == False:
		return y
	case y == True || x == False:
		return x
	}
	if z, ok := b.negated(y); ok {
		return b.AndNot(x, z)
	}
	if b.node(y).implies(x) {
		return y
	}
	return b.reuse(Node{Op: And, A: x, B: y})
}

// implies reports whether n plainly holds only where x does.
func (n *Node) implies(x Value) bool {
	return n.Op == Chance && n.Guard == x || (n.Op == And || n.Op == AndNot) && n.A == x
}

// AndNot returns x and not y.
func (b *Builder) AndNot(x, y Value) Value {
	if x == y || x == False {
		return False
	}
	if z, ok := b.negated(y); ok {
		return b.And(x, z)
	}
	return b.reuse(Node{Op: AndNot, A: x, B: y})
}

// Or returns x or y.
func (b *Builder) Or(x, y Value) Value {
	switch {
	case x == False || x == y || y == True:
		return y
	case y == False || x == True:
		return x
	}
	return b.reuse(Node{Op: Or, A: x, B: y})
}

// Merge returns x if cond holds, and otherwise old. If the enclosing branch is skipped, the result is old.
func (b *Builder) Merge(cond, x, old Value) Value {
	switch {
	case x == old || cond == False:
		return old
	case cond == True:
		return x
	case x == True && old == False:
		return cond
	}
	return b.reuse(Node{Op: Merge, A: cond, B: x, C: old})
}

// Select returns yes if cond holds and otherwise no, even in a trial that does not take the enclosing branch.
func (b *Builder) Select(cond, yes, no Value) Value {
	if cond.IsConstant() {
		return b.Merge(cond, yes, no)
	}
	return b.reuse(Node{Op: Select, A: cond, B: yes, C: no})
}

// Lookup returns a table's entry for key.
func (b *Builder) Lookup(guard, key Value, table Table) Value {
	sameBits := func(x, y float64) bool { return bitsOf(x) == bitsOf(y) }
	index := slices.IndexFunc(b.program.Tables, func(t Table) bool {
		return t.First == table.First && t.Boxed == table.Boxed && slices.EqualFunc(t.Entries, table.Entries, sameBits)
	})
	if index < 0 {
		index = len(b.program.Tables)
		b.program.Tables = append(b.program.Tables, table)
	}
	return b.reuse(Node{Op: Lookup, Guard: guard, A: key, Aux: int32(index)})
}

// Call applies f to Numbers.
func (b *Builder) Call(guard Value, f Func, args ...Value) Value {
	b.program.Funcs = append(b.program.Funcs, f)
	return b.emit(Node{Op: Call, Guard: guard, Args: b.args(args), Aux: int32(len(b.program.Funcs) - 1)})
}
