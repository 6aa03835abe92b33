package lanes

// The steps in this file change a graph in place.

// eachOperand visits the nodes that n reads.
func (g *graph) eachOperand(n *node, visit func(value)) {
	for _, v := range [...]value{n.a, n.b, n.c, n.m, n.d} {
		if v > 0 {
			visit(v)
		}
	}
	if n.op != call {
		return
	}
	for _, v := range g.calls[n.aux].args {
		if v > 0 {
			visit(v)
		}
	}
}

// countUses returns how often each node is read, other than to skip a branch.
func (g *graph) countUses() []int32 {
	uses := make([]int32, len(g.nodes))
	for i := range g.nodes {
		if n := &g.nodes[i]; n.op != beginBranch {
			g.eachOperand(n, func(v value) { uses[v]++ })
		}
	}
	for _, v := range g.outputs {
		if v > 0 {
			uses[v]++
		}
	}
	return uses
}

// fuse joins a merge to the arithmetic that feeds only it, and likewise a mask's "and" to a comparison.
func (g *graph) fuse() {
	uses := g.countUses()
	for i := range g.nodes {
		// feeder returns the node v if it is unmasked, and feeds this node alone from within its scope.
		feeder := func(v value) *node {
			if v <= 0 || uses[v] != 1 || g.scopeOf[v] != g.scopeOf[i] || g.nodes[v].m != 0 {
				return &node{}
			}
			return &g.nodes[v]
		}
		n := &g.nodes[i]
		absorb := func(source *node, mask value) {
			n.op = source.op
			n.a = source.a
			n.b = source.b
			n.m = mask
			source.op = 0
		}
		switch {
		case n.op == and && feeder(n.b).op.isComparison():
			absorb(feeder(n.b), n.a)
		case n.op == and && feeder(n.a).op.isComparison():
			absorb(feeder(n.a), n.b)
		case n.op == move && n.m != 0 && feeder(n.a).op.isArithmetic() && feeder(n.a).op != move:
			absorb(feeder(n.a), n.m)
		case n.op == move && n.m == 0 && uses[i] == 0: // the copy of an expanded stream that nobody wants
			n.op = 0
		}
	}
}

// dropTicks removes the counting of passes, which costs an operation a pass, where
// the machine's own count of them will do. It returns how many of those a trial
// may stay for and still be certain to be within the limit, or 0 for any number.
func (g *graph) dropTicks(limit Limit) (stay int) {
	ticks, loops := 0, false
	for i := range g.nodes {
		if n := &g.nodes[i]; n.op == tick {
			ticks += int(n.aux)
		} else if n.op == beginLoop {
			loops = true
		}
	}
	// From one jump back to the next, a lane meets each tick at most once.
	if ticks == 0 || ticks > limit.Steps {
		return 0
	}
	if loops {
		stay = limit.Steps/ticks - 1
		if limit.Exact || stay < 8*fuelPerLook {
			return 0
		}
	}
	for i := range g.nodes {
		if n := &g.nodes[i]; n.op == tick {
			n.op = 0
		}
	}
	return stay
}

// minSkipCost is the least code, in quarter operations, worth a test to skip it.
const minSkipCost = 20

// chooseControl picks the loop at which lanes are refilled (the costliest outer
// one, or 0), and drops the tests around it and around cheap branches.
func (g *graph) chooseControl() (mainLoop value, bodyCost, totalCost int) {
	costBefore := make([]int, len(g.nodes))
	depth := 0
	for i := range g.nodes {
		n := &g.nodes[i]
		costBefore[i] = totalCost
		totalCost += n.op.cost()
		switch n.op {
		case beginLoop:
			depth++
		case endLoop:
			depth--
			if cost := totalCost - costBefore[n.aux]; depth == 0 && cost >= bodyCost {
				mainLoop, bodyCost = value(n.aux), cost
			}
		case endBranch:
			if begin := &g.nodes[n.aux]; totalCost-costBefore[n.aux] < minSkipCost || begin.m < 0 {
				begin.op, n.op = 0, 0
			}
		}
	}
	for i := int(mainLoop); mainLoop != 0 && i < len(g.nodes); i++ {
		if n := &g.nodes[i]; n.op == endBranch && value(n.aux) < mainLoop {
			g.nodes[n.aux].op, n.op = 0, 0
		}
	}
	return mainLoop, bodyCost, totalCost
}

// lastUses returns the last node that needs each value. One that enters a loop
// from outside is needed until the loop ends.
func (g *graph) lastUses() []value {
	last := make([]value, len(g.nodes))
	endOf := map[value]value{}
	for i := range g.nodes {
		if n := &g.nodes[i]; n.op == endLoop {
			endOf[value(n.aux)] = value(i)
		}
	}
	var loops []value
	useAt := func(v, at value, loops []value) {
		if v <= 0 {
			return
		}
		for _, begin := range loops {
			if v < begin {
				at = endOf[begin]
				break
			}
		}
		last[v] = max(last[v], at)
	}
	for i := range g.nodes {
		switch n := &g.nodes[i]; n.op {
		case 0, exit:
		case beginLoop:
			loops = append(loops, value(i))
		case endLoop:
			loops = loops[:len(loops)-1]
		case phi:
			begin := loops[len(loops)-1]
			useAt(n.a, begin, loops[:len(loops)-1])
			useAt(n.b, endOf[begin], loops)
		default:
			g.eachOperand(n, func(v value) { useAt(v, value(i), loops) })
		}
	}
	for _, v := range g.outputs {
		useAt(v, value(len(g.nodes)), nil)
	}
	return last
}
