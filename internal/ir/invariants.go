package ir

// hoistInvariants works out before a loop what is the same in all its passes, such as which object
// stands in each place of a shuffled army. Equal nodes from different branches then become one.
// Only outermost loops lose nodes, so what is worked out in vain costs a trial just once.
func hoistInvariants(p *Program) *Program {
	if !p.contains(func(n *Node) bool { return n.Op == Loop }) {
		return p
	}
	r := newRewriter(p)
	hoisted := make([]bool, len(p.Nodes))
	end := None // of the latest outermost loop
	return r.rewrite(func(v Value, n *Node) {
		if n.Op == Loop && v > end {
			end = r.hoistFrom(v, hoisted)
		}
		if !hoisted[v] {
			r.keep(v)
		}
	})
}

// hoistFrom emits the invariants of the loop that starts at the old node begin, and returns the loop's end.
func (r *rewriter) hoistFrom(begin Value, hoisted []bool) Value {
	defer func(place int32) { r.place = place }(r.place)
	depth := 0
	for v := begin; ; v++ {
		n := &r.from.Nodes[v]
		switch n.Op {
		case Loop:
			depth++
		case EndLoop:
			depth--
		}
		if depth == 0 {
			return v
		}
		if n.Op == Nop || n.Op.has(stateful|guarded) {
			continue
		}
		invariant := true
		r.from.EachInput(n, func(input Value) { invariant = invariant && (input < begin || hoisted[input]) })
		if invariant {
			r.place = r.from.placeOf[v]
			r.renamed[v], hoisted[v] = r.reuse(r.translated(*n, r.rename)), true
		}
	}
}
