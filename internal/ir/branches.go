package ir

// closeBranches adds a Result for each value that is read after the end of its branch.
// It drops a branch whose results only running it can tell.
func closeBranches(p *Program) *Program {
	if p.Closed {
		return p
	}
	lastUse, r := p.lastUses(), newRewriter(p)
	type branch struct {
		begin   Value
		defined []Value
	}
	open := []branch{{}}
	closed := r.rewrite(func(v Value, n *Node) {
		inner := &open[len(open)-1]
		switch {
		case n.Op == If:
			r.keep(v)
			open = append(open, branch{begin: v})
		case n.Op == EndIf:
			var escaping []Value
			for _, defined := range inner.defined {
				if lastUse[defined] > v {
					escaping = append(escaping, defined)
				}
			}
			r.endBranch(inner.begin, escaping)
			open = open[:len(open)-1]
			outer := &open[len(open)-1]
			outer.defined = append(outer.defined, escaping...)
		default:
			r.keep(v)
			inner.defined = append(inner.defined, v)
		}
	})
	closed.Closed = true
	return closed
}

// endBranch closes the branch that starts at the old node begin.
func (r *rewriter) endBranch(begin Value, escaping []Value) {
	otherwise := make([]Value, len(escaping))
	for i, v := range escaping {
		var known bool
		otherwise[i], known = r.from.ifSkipped(v, begin)
		if !known {
			*r.node(r.renamed[begin]) = Node{Op: Nop}
			r.scopes = r.scopes[:len(r.scopes)-1]
			return
		}
	}
	r.EndIf()
	for i, v := range escaping {
		r.renamed[v] = r.emit(Node{Op: Result, A: r.renamed[v], B: r.rename(otherwise[i])})
	}
}

// ifSkipped returns what v is in a trial that does not take the branch that starts
// at begin: an earlier value, or None if it does not matter.
func (p *Program) ifSkipped(v, begin Value) (same Value, known bool) {
	for v > begin {
		switch n := &p.Nodes[v]; {
		case n.Op == Select:
			return None, false
		case n.Op == Carry || n.Op == Last:
			v = n.A
		case n.Op == Merge:
			v = n.C
		case n.Type == Bool:
			return False, true
		default:
			return None, true
		}
	}
	return v, true
}

// lastUses returns the last node that reads each value. A loop's end reads the values for its next pass.
func (p *Program) lastUses() []Value {
	lastUse := make([]Value, len(p.Nodes))
	use := func(v, at Value) {
		if v > None {
			lastUse[v] = at
		}
	}
	var loops []Value
	for i := range p.Nodes {
		at, n := Value(i), &p.Nodes[i]
		switch n.Op {
		case Loop:
			loops = append(loops, at)
		case Carry:
			use(n.A, at)
		case EndLoop:
			for carried := loops[len(loops)-1] + 1; p.Nodes[carried].Op == Carry; carried++ {
				use(p.Nodes[carried].B, at)
			}
			loops = loops[:len(loops)-1]
		default:
			p.EachInput(n, func(v Value) { use(v, at) })
		}
	}
	for _, out := range p.Outputs {
		use(out.Value, Value(len(p.Nodes)))
	}
	return lastUse
}
