package exact

import (
	"math"

	"github.com/swingset/swingset/internal/ir"
)

// The solver's own operations, which follow those of the IR.
const (
	opConstant    ir.Op = 128 + iota
	opChecked           // its operand, unless that is too large for compiled code
	opReveal            // its operand, dealt now if it is a card that nothing has looked at
	opDraw              // the result of a part, given its inputs
	opStart             // the place before the first of a sorted pool
	opRank              // the next place in a sorted pool
	opFace              // the value at such a place
	opCount             // adds its operand to counter aux
	opDoubt             // shows that the IR's node aux is no counter or log after all
	opReport            // reports its operand as output aux
	opReportItems       // the same for the items of a list on the heap
	opEnter             // starts a loop
	opRepeat            // ends a pass
	opFinish            // ends the trial, whose last state holds its operands
)

// A node is an operation with its operands. A Bool is 0 or 1.
//
// A loop is a node of the region around it. A Carry starts as its operand and then is next. A Last
// has a loop, a value as the last pass leaves it, and what to give if the loop is not entered.
type node struct {
	op    ir.Op
	in    []*node
	guard *node // nil if it always runs
	x     float64
	aux   int
	next  *node
	body  *region
	part  *part
	pool  *pool
	log   *log
	// places are those of the part that a draw has replaced.
	places []ir.Value

	home *region
	id   int
	at   ir.Value // the node of the IR that it stands for, which gives its line and its turn
	traits
}

type traits struct {
	isBool bool
	// isLazy says that it may be a card that is not dealt, or a uniform number that is not drawn.
	isLazy bool
	// mayBeCard is set on a Load whose item is looked at only through a reveal.
	mayBeCard bool
	// readsUniform says that an operand may be such a number.
	readsUniform bool
}

// A region is a trial, or the body of a loop. A node with no effect belongs to the outermost region that has its operands.
type region struct {
	parent  *region
	depth   int
	loop    *node
	again   *node   // whether another pass follows
	effects []*node // in order: traps, loops, reports and all that uses the heap
}

// A plan is a trial as a graph, which holds no order but that of its effects.
type plan struct {
	top *region
	// results are the values that a finished trial's state holds.
	results []*node

	yes, no   *node
	constants map[uint64]*node
	known     map[pureNode]*node
	size      int
	at        ir.Value
	budget    *budget
}

type pureNode struct {
	op ir.Op
	in [3]*node
}

func newPlan(b *budget) *plan {
	p := &plan{top: new(region), constants: map[uint64]*node{}, known: map[pureNode]*node{}, budget: b}
	p.no, p.yes = p.constant(0), p.constant(1)
	p.no.isBool, p.yes.isBool = true, true
	return p
}

func (p *plan) constant(x float64) *node {
	bits := math.Float64bits(x)
	if p.constants[bits] == nil {
		p.constants[bits] = p.add(node{op: opConstant, x: x}, p.top)
	}
	return p.constants[bits]
}

// add makes a node in a region, or in that of its operands if home is nil.
func (p *plan) add(n node, home *region) *node {
	p.budget.spend(costOfNode)
	if n.guard == p.yes {
		n.guard = nil
	}
	if home == nil {
		home = p.top
		n.eachOperand(func(m *node) {
			if m.home.depth > home.depth {
				home = m.home
			}
		})
	}
	p.size++
	n.home, n.id, n.at = home, p.size, p.at
	return &n
}

// effect adds a node that runs whether or not anything reads it.
func (p *plan) effect(n node, home *region) *node {
	if n.guard == p.no {
		return p.no
	}
	added := p.add(n, home)
	home.effects = append(home.effects, added)
	return added
}

func (p *plan) newLoop(guard *node, home *region) *node {
	loop := p.add(node{op: ir.Loop, guard: guard}, home)
	loop.body = &region{parent: home, depth: home.depth + 1, loop: loop}
	return loop
}

func (p *plan) guardOf(n *node) *node {
	if n.guard == nil {
		return p.yes
	}
	return n.guard
}

func (n *node) isConstant() bool { return n.op == opConstant }

func (n *node) eachOperand(visit func(*node)) {
	for _, m := range n.in {
		visit(m)
	}
	if n.guard != nil {
		visit(n.guard)
	}
}

// eachNeed visits all that must be computed for n's sake.
func (n *node) eachNeed(visit func(*node)) {
	n.eachOperand(visit)
	if n.next != nil {
		visit(n.next)
	}
	if n.body != nil {
		visit(n.body.again)
		for _, effect := range n.body.effects {
			visit(effect)
		}
	}
}

// reach visits the roots and all that they need, once each, but for what is already in seen.
func reach(seen map[*node]bool, roots []*node, visit func(*node)) {
	var pending []*node
	push := func(n *node) {
		if !seen[n] {
			seen[n] = true
			pending = append(pending, n)
		}
	}
	for _, root := range roots {
		push(root)
	}
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		visit(n)
		n.eachNeed(push)
	}
}

// rolls reports whether n has more than one outcome, as a rule.
func (n *node) rolls() bool {
	switch n.op {
	case opReveal, opDraw, opStart, opRank, ir.Loop:
		return true
	case ir.Less, ir.LessEq, ir.Floor, ir.FloorDiv, ir.FloorMul, ir.Ceil, ir.Trunc, ir.RoundEven:
		return n.readsUniform
	}
	return n.op < opConstant && n.op.IsRoll()
}

// usesHeap reports whether n must keep its turn among the others that do.
func (n *node) usesHeap() bool {
	if n.body != nil {
		for _, effect := range n.body.effects {
			if effect.usesHeap() {
				return true
			}
		}
	}
	return n.op.UsesHeap() || n.op == ir.Unorder || n.op == opReportItems
}

// holds reports whether inner is r, or lies within it.
func (r *region) holds(inner *region) bool {
	for inner.depth > r.depth {
		inner = inner.parent
	}
	return inner == r
}
