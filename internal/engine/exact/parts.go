package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A part is a piece of a plan whose rolls affect nothing but its root, and which reads only a few
// Bools from outside: one blow, say, or an exploding die. It is solved by itself, and is then one roll.
type part struct {
	number  int
	root    *node
	inputs  []*node
	effects []*node // its loops and traps
	hasLoop bool
	nodes   []*node
	rolls   int
	places  []ir.Value // the at of each node, in the order of the signature
	// ceiling is a number above which the root's values are all alike to what reads it, or infinity.
	ceiling float64
	tables  map[uint32]*table // by the inputs' values, a bit each
}

const (
	maxPartInputs = 5
	// maxPartSearch bounds the nodes that are looked at in search of one plan's parts.
	maxPartSearch = 1 << 20
)

// A partFinder finds the parts of a layout.
type partFinder struct {
	*layout
	solver   *solver
	tied     map[*node]bool
	taken    map[*node]bool // into a part
	real     map[*node]int
	passedTo map[*node]*node // the Nth that an item of a pool has become, where that was left in its order
	looked   int
}

func (s *solver) newPartFinder(p *plan) *partFinder {
	return &partFinder{layout: p.layOut(), solver: s, tied: map[*node]bool{}, taken: map[*node]bool{}, real: map[*node]int{}, passedTo: map[*node]*node{}}
}

// isTied reports whether n needs more of a trial's state than Bools.
func (f *partFinder) isTied(n *node) bool {
	tied, known := f.tied[n]
	if known {
		return tied
	}
	tied = n.op == ir.Carry || n.pool != nil || n.usesHeap() || n.counts()
	for _, m := range f.reads[n] {
		tied = tied || !m.isBool && f.isTied(m)
	}
	if n.op == ir.Loop {
		tied = tied || f.readsFromAfar(n.body, n.home)
	}
	n.eachOperand(func(m *node) { tied = tied || !m.isConstant() && !m.isBool && m.home.depth < n.home.depth })
	f.tied[n] = tied
	return tied
}

// readsFromAfar reports whether a loop's body reads anything from outside the region that holds the loop.
func (f *partFinder) readsFromAfar(body, holder *region) bool {
	found := false
	look := func(m *node) { found = found || !m.isConstant() && m.home.depth < holder.depth }
	look(body.again)
	for _, n := range f.members[body] {
		n.eachNeed(look)
		found = found || n.body != nil && f.readsFromAfar(n.body, holder)
	}
	return found
}

func (n *node) counts() bool {
	return n.op == opCount || n.op == opDoubt || n.op == opReport || n.body != nil && slices.ContainsFunc(n.body.effects, (*node).counts)
}

// partAt returns the largest part that has the given root, or nil.
func (f *partFinder) partAt(root *node) *part {
	isEffect := root.isTrap() || root.op == ir.Loop || root.op == ir.UnknownKey || root.op == ir.Call && f.isRoot[root]
	if root.isConstant() || root.isLazy || isEffect || root.op == ir.Pool || f.isTied(root) || f.onlyTraps(root) || f.looked > maxPartSearch {
		return nil
	}
	p := &part{root: root, nodes: []*node{root}}
	readBy, inside := map[*node]int{}, map[*node]bool{root: true}
	for i := 0; i < len(p.nodes); i++ {
		for _, m := range f.reads[p.nodes[i]] {
			readBy[m]++
			if readBy[m] == f.realReaders(m) && !f.isRoot[m] && !f.isTied(m) {
				p.nodes, inside[m] = append(p.nodes, m), true
			}
		}
	}
	if !f.addTraps(p, inside) {
		return nil
	}
	f.looked += len(p.nodes)
	f.budget.spend(costOfLookup * len(p.nodes))
	addInput := func(m *node) {
		if !m.isConstant() && !inside[m] && m.home.depth <= root.home.depth && !slices.Contains(p.inputs, m) && len(p.inputs) <= maxPartInputs {
			p.inputs = append(p.inputs, m)
		}
	}
	for _, n := range p.nodes {
		n.eachOperand(addInput)
		for _, m := range f.reads[n] {
			addInput(m)
		}
		if n.op == ir.Loop || n.isTrap() {
			p.effects, p.hasLoop = append(p.effects, n), p.hasLoop || n.op == ir.Loop
		}
		if n.rolls() || n.op == ir.Pool {
			p.rolls++
		}
	}
	slices.SortFunc(p.effects, func(a, b *node) int { return cmp.Compare(a.at, b.at) })
	p.ceiling = f.ceilingOf(root)
	if p.rolls == 0 || len(p.inputs) > maxPartInputs || slices.ContainsFunc(p.inputs, func(m *node) bool { return !m.isBool }) {
		return nil
	}
	if slices.ContainsFunc(p.effects, (*node).isTrap) && f.followFrom(p.inputs, root) {
		return nil
	}
	return p
}

func (f *partFinder) ceilingOf(root *node) float64 {
	ceiling := either(f.isRoot[root], math.Inf(1), 0)
	for _, reader := range f.readers[root] {
		if reader.op < ir.Less || reader.op > ir.Equal {
			return math.Inf(1)
		}
		other := reader.in[int(truth(reader.in[0] == root))]
		ceiling = max(ceiling, either(other.isConstant() && !math.IsNaN(other.x), other.x, math.Inf(1)))
	}
	return ceiling
}
