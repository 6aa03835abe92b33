package exact

import "github.com/swingset/swingset/internal/ir"

// A translator makes a plan of a program whose branches are closed. Guards alone steer a plan, so branches vanish.
type translator struct {
	*plan
	program *ir.Program
	lazy    []laziness
	nodes   []*node
	region  *region
	// scopes has the guard of each open branch and loop.
	scopes   []*node
	loops    []ir.Value
	ended    *node // the loop that was closed last
	revealed map[[2]*node]*node
}

func translate(program *ir.Program, b *budget) *translator {
	t := &translator{plan: newPlan(b), program: program, lazy: findLazy(program), revealed: map[[2]*node]*node{}}
	t.nodes, t.region, t.scopes = make([]*node, len(program.Nodes)), t.top, []*node{t.yes}
	t.nodes[ir.Root] = t.yes
	for t.at = ir.Root + 1; int(t.at) < len(program.Nodes); t.at++ {
		t.nodes[t.at] = t.translate(&program.Nodes[t.at])
	}
	t.at--
	return t
}

// moved returns a value that is only passed on, and so may stay an undealt card.
func (t *translator) moved(v ir.Value) *node {
	switch {
	case v == ir.None:
		return t.no
	case v.IsConstant():
		return t.constant(t.program.Constant(v))
	}
	return t.nodes[v]
}

// read returns a value that is looked at.
func (t *translator) read(v ir.Value) *node {
	n := t.moved(v)
	if v <= ir.None || t.lazy[v]&lazyCard == 0 || !n.isLazy {
		return n
	}
	for _, scope := range t.scopes {
		if known := t.revealed[[2]*node{n, scope}]; known != nil && known.home.holds(t.region) {
			return known
		}
	}
	lazy := traits{isLazy: t.lazy[v]&lazyUniform != 0}
	card := t.add(node{op: opReveal, in: []*node{n}, guard: t.scope(), traits: lazy}, t.region)
	t.revealed[[2]*node{n, t.scope()}] = card
	return card
}

func (t *translator) scope() *node { return t.scopes[len(t.scopes)-1] }

func (t *translator) operands(n *ir.Node) (in []*node) {
	for i, v := range append([]ir.Value{n.A, n.B, n.C, n.D}, t.program.Args[n.Args]...) {
		switch {
		case v == ir.None && n.Op.UsesHeap():
			in = append(in, t.no)
		case v == ir.None:
		case movesOperand(n, i):
			in = append(in, t.moved(v))
		default:
			in = append(in, t.read(v))
		}
	}
	return in
}

func (t *translator) translate(n *ir.Node) *node {
	switch n.Op {
	case ir.Nop, ir.Tick, ir.Expand:
		return t.no
	case ir.If, ir.EndIf, ir.Result, ir.Loop, ir.Carry, ir.EndLoop, ir.Last:
		return t.control(n)
	}
	made := node{op: n.Op, in: t.operands(n), aux: int(n.Aux)}
	made.traits = traits{mayBeCard: t.lazy[t.at]&lazyCard != 0, isBool: n.Type == ir.Bool, isLazy: t.lazy[t.at] != 0, readsUniform: readsUniform(t.program, n, t.lazy)}
	if n.Guard != ir.None {
		made.guard = t.moved(n.Guard)
	}
	if n.Op == ir.Pool {
		made.in = withoutInnerPool(made.in)
	}
	switch {
	case made.guard == t.no:
		return t.no
	case n.Op == ir.Merge || n.Op == ir.Select:
		return t.pure(n.Op, made.in...)
	case n.Op == ir.Check && isOverflowCheck(made.in):
		if !t.absorb(made) {
			made.aux = overflow
			t.effect(made, t.region)
		}
		return t.no
	case n.Op.IsRoll():
		return t.roll(made)
	case n.Op.UsesHeap(), n.Type == ir.Void, n.Op == ir.Call && t.program.Funcs[n.Aux].MayFail:
		return t.effect(made, t.region)
	case made.readsUniform:
		made.guard = t.and(t.guardOf(&made), t.scope())
		return t.add(made, t.region)
	case n.Op.Eval() != nil:
		return t.pure(n.Op, made.in...)
	case n.Op == ir.Lookup:
		made.guard = nil // any key has an entry
	}
	return t.add(made, nil)
}

// withoutInnerPool returns a pool's operands. If its items are just those of another pool, it takes what went into that.
func withoutInnerPool(in []*node) []*node {
	items := in[1:]
	if items[0].op != ir.Nth {
		return in
	}
	inner, seen := items[0].in[0], map[*node]bool{}
	for _, item := range items {
		if item.op != ir.Nth || item.in[0] != inner || seen[item] {
			return in
		}
		seen[item] = true
	}
	if len(in) != len(inner.in) || in[0].x < inner.in[0].x {
		return in
	}
	return append([]*node{in[0]}, inner.in[1:]...)
}

func (t *translator) roll(n node) *node {
	n.aux = 0 // streams play no part
	if n.op == ir.WideRange {
		n.op = ir.Range
	}
	if n.op != ir.Deck {
		return t.add(n, t.region)
	}
	list := t.add(node{op: ir.Deck, x: n.in[0].x, in: n.in[1:], guard: n.guard, traits: n.traits}, t.region)
	return t.add(node{op: ir.Deck, in: []*node{list}, guard: n.guard, aux: shuffling, traits: n.traits}, t.region)
}

// shuffling marks the second half of a Deck. The first only gathers the items, so that they are no longer live.
// Its x says whether they are ints.
const shuffling = 1

func (t *translator) control(n *ir.Node) *node {
	switch n.Op {
	case ir.If:
		t.scopes = append(t.scopes, t.and(t.scope(), t.moved(n.Guard)))
	case ir.EndIf:
		t.scopes = t.scopes[:len(t.scopes)-1]
	case ir.Result:
		return t.moved(n.A)
	case ir.Loop:
		loop := t.newLoop(t.moved(t.program.Nodes[t.at+1].A), t.region)
		if loop.guard != t.no {
			t.region.effects = append(t.region.effects, loop)
		}
		t.region, t.loops, t.scopes = loop.body, append(t.loops, t.at), append(t.scopes, t.yes)
	case ir.Carry:
		if t.at == t.loops[len(t.loops)-1]+1 {
			return t.yes // only the passes that run are followed
		}
		carried := traits{isBool: n.Type == ir.Bool, isLazy: t.lazy[t.at] != 0}
		return t.add(node{op: ir.Carry, in: []*node{t.moved(n.A)}, traits: carried}, t.region)
	case ir.EndLoop:
		t.endLoop()
	case ir.Last:
		carry := t.nodes[n.A]
		if carry == t.yes {
			return t.no
		}
		return t.last(t.ended, t.given(fails(t.ended.body.again), t.nextOf(n.A)), carry.in[0])
	}
	return t.no
}

func (t *translator) nextOf(carry ir.Value) *node {
	if next := t.program.Nodes[carry].B; next != ir.None {
		return t.moved(next)
	}
	return t.nodes[carry]
}

func (t *translator) endLoop() {
	active := t.loops[len(t.loops)-1] + 1
	t.region.again = t.moved(t.program.Nodes[active].B)
	for v := active + 1; t.program.Nodes[v].Op == ir.Carry; v++ {
		t.nodes[v].next = t.given(holds(t.region.again), t.nextOf(v))
	}
	t.ended, t.region = t.region.loop, t.region.parent
	t.loops, t.scopes = t.loops[:len(t.loops)-1], t.scopes[:len(t.scopes)-1]
}
