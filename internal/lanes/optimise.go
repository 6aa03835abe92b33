package lanes

// The passes in this file work on the builder's nodes in place; a dropped node's op is 0.

// eachOperand visits the nodes that n reads.
func (b *Builder) eachOperand(n *node, visit func(Value)) {
	for _, v := range n.operands() {
		if v > 0 {
			visit(v)
		}
	}
	if n.op == call {
		for _, v := range b.calls[n.aux].args {
			if v > 0 {
				visit(v)
			}
		}
	}
}

// hasEffect reports whether n must run even if nothing reads its result.
func (b *Builder) hasEffect(n *node) bool {
	switch n.op {
	case check, trap, tick, load, store, push, insert, remove, extend, shuffle, sort, fill, drawBits:
		return true
	case call:
		return b.calls[n.aux].MayFail
	}
	return false
}

// dropUnused removes what cannot affect the outputs, and counts the uses of the rest.
func (b *Builder) dropUnused(outputs []Value) (uses []int32) {
	uses = make([]int32, len(b.nodes))
	live := make([]bool, len(b.nodes))
	var pending []Value
	keep := func(v Value) {
		if !live[v] {
			live[v], pending = true, append(pending, v)
		}
	}
	use := func(v Value) { uses[v]++; keep(v) }
	draws := make([][]Value, len(b.streams)+1) // one draw that is read needs all those of its stream
	for i := range b.nodes {
		n := &b.nodes[i]
		if n.op >= drawUnit && n.op <= drawBits {
			draws[n.aux+1] = append(draws[n.aux+1], Value(i))
		}
		if b.hasEffect(n) {
			keep(Value(i))
		} else if n.op == beginLoop {
			use(Value(i + 1))
		}
	}
	for _, v := range outputs {
		if v > 0 {
			use(v)
		}
	}
	for len(pending) > 0 {
		n := &b.nodes[pending[len(pending)-1]]
		pending = pending[:len(pending)-1]
		b.eachOperand(n, use)
		if n.op >= drawUnit && n.op <= drawBits {
			for _, v := range draws[n.aux+1] {
				keep(v)
			}
			draws[n.aux+1] = nil
		}
	}
	for i := range b.nodes {
		switch n := &b.nodes[i]; n.op {
		case beginLoop, endLoop, endBranch:
		case beginBranch:
			if n.m > 0 && !live[n.m] {
				n.m = AllLanes // nothing inside depends on it
			}
		default:
			if !live[i] {
				n.op = 0
			}
		}
	}
	return uses
}

// inspectCalls returns a needed call's refusal, and whether any can see the sign of a zero.
func (b *Builder) inspectCalls() (seesSignedZero bool, refusal error) {
	for i := range b.nodes {
		if n := &b.nodes[i]; n.op == call {
			if err := b.calls[n.aux].Refusal; err != nil {
				return false, err
			}
			seesSignedZero = seesSignedZero || b.calls[n.aux].SeesSignedZero
		}
	}
	return seesSignedZero, nil
}

// dropZeroFixes removes PositiveZero nodes, reading their operands instead.
func (b *Builder) dropZeroFixes(uses []int32, outputs []Value) {
	bypass := func(v *Value) {
		for *v > 0 && b.nodes[*v].op == Add && b.nodes[*v].aux == onlyForSignedZero {
			*v = b.nodes[*v].a
		}
	}
	for i := range b.nodes {
		n := &b.nodes[i]
		for _, v := range [...]*Value{&n.a, &n.b, &n.c} {
			bypass(v)
		}
		if n.op == call {
			for j := range b.calls[n.aux].args {
				bypass(&b.calls[n.aux].args[j])
			}
		}
	}
	for i := range outputs {
		bypass(&outputs[i])
	}
	for i := range b.nodes {
		if n := &b.nodes[i]; n.op == Add && n.aux == onlyForSignedZero {
			uses[n.a] += uses[i] - 1
			n.op = 0
		}
	}
}

// fuse joins each merge to the operation that feeds only it, and adds up the
// ticks under one mask that no loop separates.
func (b *Builder) fuse(uses []int32) {
	ticks := map[Value]*node{}
	for i := range b.nodes {
		switch n := &b.nodes[i]; n.op {
		case beginLoop, endLoop:
			clear(ticks)
		case tick:
			if first := ticks[n.m]; first != nil {
				first.aux += n.aux
				n.op = 0
			} else {
				ticks[n.m] = n
			}
		case and:
			// A comparison can take the mask itself.
			for _, pair := range [...][2]Value{{n.b, n.a}, {n.a, n.b}} {
				if source := &b.nodes[pair[0]]; source.op.isComparison() && source.m == 0 && uses[pair[0]] == 1 && b.scopeOf[pair[0]] == b.scopeOf[i] {
					n.op, n.a, n.b, n.m = source.op, source.a, source.b, pair[1]
					source.op = 0
					break
				}
			}
		case move:
			if n.m == 0 || n.a < 0 || uses[n.a] != 1 || b.scopeOf[n.a] != b.scopeOf[i] {
				continue
			}
			if source := &b.nodes[n.a]; source.op.isArithmetic() && source.m == 0 {
				n.op, n.a, n.b = source.op, source.a, source.b
				source.op = 0
			}
		}
	}
}

// dropTicks removes the counting of passes, which costs an operation a pass, where
// the machine's own count of them will do. It returns how many of those a trial
// may stay for and still be certain to be within the limit, or 0 for any number.
func (b *Builder) dropTicks(limit Limit) (stay int) {
	ticks, loops := 0, false
	for i := range b.nodes {
		if n := &b.nodes[i]; n.op == tick {
			ticks += int(n.aux)
		} else if n.op == beginLoop {
			loops = true
		}
	}
	// From one jump back to the next, a lane meets each tick at most once.
	if ticks == 0 || ticks > limit.Steps {
		return 0
	} else if loops {
		if stay = limit.Steps/ticks - 1; limit.Exact || stay < 8*fuelPerLook {
			return 0
		}
	}
	for i := range b.nodes {
		if n := &b.nodes[i]; n.op == tick {
			n.op = 0
		}
	}
	return stay
}

// minSkipCost is the least code, in quarter operations, worth a test to skip it.
const minSkipCost = 20

// chooseControl picks the loop at which lanes are refilled (the costliest outer
// one, or 0), and drops the tests around it and around cheap branches.
func (b *Builder) chooseControl() (mainLoop Value, bodyCost, totalCost int) {
	costBefore := make([]int, len(b.nodes))
	depth := 0
	for i := range b.nodes {
		n := &b.nodes[i]
		costBefore[i] = totalCost
		totalCost += n.op.cost()
		switch n.op {
		case beginLoop:
			depth++
		case endLoop:
			depth--
			if cost := totalCost - costBefore[n.aux]; depth == 0 && cost >= bodyCost {
				mainLoop, bodyCost = Value(n.aux), cost
			}
		case endBranch:
			if begin := &b.nodes[n.aux]; totalCost-costBefore[n.aux] < minSkipCost || begin.m < 0 {
				begin.op, n.op = 0, 0
			}
		}
	}
	for i := int(mainLoop); mainLoop != 0 && i < len(b.nodes); i++ {
		if n := &b.nodes[i]; n.op == endBranch && Value(n.aux) < mainLoop {
			b.nodes[n.aux].op, n.op = 0, 0
		}
	}
	return mainLoop, bodyCost, totalCost
}

// lastUses returns the last node that needs each value. One that enters a loop
// from outside is needed until the loop ends.
func (b *Builder) lastUses(outputs []Value) []Value {
	last := make([]Value, len(b.nodes))
	endOf := map[Value]Value{}
	for i := range b.nodes {
		if n := &b.nodes[i]; n.op == endLoop {
			endOf[Value(n.aux)] = Value(i)
		}
	}
	var loops []Value
	useAt := func(v, at Value, loops []Value) {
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
	for i := range b.nodes {
		switch n := &b.nodes[i]; n.op {
		case 0, exit:
		case beginLoop:
			loops = append(loops, Value(i))
		case endLoop:
			loops = loops[:len(loops)-1]
		case phi:
			begin := loops[len(loops)-1]
			useAt(n.a, begin, loops[:len(loops)-1])
			useAt(n.b, endOf[begin], loops)
		default:
			b.eachOperand(n, func(v Value) { useAt(v, Value(i), loops) })
		}
	}
	for _, v := range outputs {
		useAt(v, Value(len(b.nodes)), nil)
	}
	return last
}
