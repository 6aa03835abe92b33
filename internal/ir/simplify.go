package ir

// mustRun reports whether n is needed even if nothing reads its result.
func (p *Program) mustRun(n *Node) bool {
	return n.Op.has(effect) || n.Op == Call && p.Funcs[n.Aux].MayFail
}

// live marks the nodes that can affect the outputs. It leaves out those that only bracket others.
func (p *Program) live() []bool {
	live := make([]bool, len(p.Nodes))
	var pending []Value
	keep := func(v Value) {
		if v > None && !live[v] {
			live[v] = true
			pending = append(pending, v)
		}
	}
	rolls := map[int32][]Value{} // by stream
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if n.Op.IsRoll() {
			rolls[n.Aux] = append(rolls[n.Aux], Value(i))
		}
		if p.mustRun(n) {
			keep(Value(i))
		} else if n.Op == Loop {
			keep(Value(i + 1)) // the guard of a pass
		}
	}
	for _, out := range p.Outputs {
		keep(out.Value)
	}
	for len(pending) > 0 {
		n := &p.Nodes[pending[len(pending)-1]]
		pending = pending[:len(pending)-1]
		p.EachInput(n, keep)
		if !n.Op.IsRoll() {
			continue
		}
		// A roll depends on how many its stream has given before.
		for _, other := range rolls[n.Aux] {
			keep(other)
		}
		delete(rolls, n.Aux)
	}
	return live
}

func dropDead(p *Program) *Program {
	live, r := p.live(), newRewriter(p)
	live[Root] = true
	var branches []bool // whether each open one was kept
	return r.rewrite(func(v Value, n *Node) {
		needed := live[v]
		switch n.Op {
		case If:
			// If its guard is dead, nothing that is left inside depends on it.
			needed = n.Guard > None && live[n.Guard]
			branches = append(branches, needed)
		case EndIf:
			needed = branches[len(branches)-1]
			branches = branches[:len(branches)-1]
		case Loop, EndLoop:
			needed = true
		}
		if !needed {
			return
		}
		if last := Value(r.Len() - 1); n.Op == EndIf && r.node(last).Op == If {
			r.Rewind(Mark{nodes: int(last), scopes: len(r.scopes) - 1})
			return
		}
		r.keep(v)
	})
}

func dropZeroFixes(p *Program) *Program {
	isFix := func(n *Node) bool { return n.Op == PositiveZero }
	seesSign := func(n *Node) bool { return n.Op.has(signedZero) || n.Op == Call && p.Funcs[n.Aux].SeesSignedZero }
	if !p.contains(isFix) || p.contains(seesSign) {
		return p
	}
	r := newRewriter(p)
	return dropDead(r.rewrite(func(v Value, n *Node) {
		switch {
		case isFix(n):
			r.renamed[v] = r.rename(n.A)
		case n.Op == Merge && r.rename(n.B) == r.rename(n.C): // a fix that was for the ints alone
			r.renamed[v] = r.rename(n.C)
		default:
			r.keep(v)
		}
	}))
}

func mergeTicks(p *Program) *Program {
	if !p.contains(func(n *Node) bool { return n.Op == Tick }) {
		return p
	}
	r := newRewriter(p)
	first := map[Value]Value{} // the new Tick under each old guard
	return r.rewrite(func(v Value, n *Node) {
		if n.Op == Tick && first[n.Guard] != None {
			r.node(first[n.Guard]).Aux += n.Aux
			return
		}
		r.keep(v)
		switch n.Op {
		case Tick:
			first[n.Guard] = r.renamed[v]
		case Loop, EndLoop:
			clear(first)
		}
	})
}
