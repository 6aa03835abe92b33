package exact

import (
	"cmp"
	"encoding/binary"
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
	// ceiling is a number above which the root's values are all alike to what reads it, or infinity.
	ceiling float64
	tables  map[uint32]*table // by the inputs' values, a bit each
}

// A table is a solved part.
type table struct {
	outcomes []outcome
	// size bounds the root's root mean square over the trials that finish, explored or not.
	size      float64
	roundings int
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
	if root.isConstant() || root.isLazy || isEffect || root.op == ir.Pool || f.isTied(root) || f.looked > maxPartSearch {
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

func (n *node) isTrap() bool { return n.op == ir.Trap || n.op == ir.Check || n.op == ir.TooDeep }

// realReaders counts the readers of n that serve more than traps.
func (f *partFinder) realReaders(n *node) int {
	count, known := f.real[n]
	if known {
		return count
	}
	for _, reader := range f.readers[n] {
		if !f.onlyTraps(reader) {
			count++
		}
	}
	f.real[n] = count
	return count
}

func (f *partFinder) onlyTraps(n *node) bool {
	return n.isTrap() || !f.isRoot[n] && n.op != ir.Loop && f.realReaders(n) == 0
}

// addTraps adds to a part the traps that read what is inside it, with all that serves only them. It reports false if they cannot go with it.
func (f *partFinder) addTraps(p *part, inside map[*node]bool) bool {
	for i := 1; i < len(p.nodes); i++ {
		n := p.nodes[i]
		if slices.Contains(f.reads[n], p.root) {
			return false
		}
		for _, m := range slices.Concat(f.readers[n], f.reads[n]) {
			if !inside[m] && f.onlyTraps(m) && (!f.isTied(m) || slices.Contains(f.readers[n], m)) {
				p.nodes, inside[m] = append(p.nodes, m), true
			}
		}
		if f.isTied(n) || f.taken[n] {
			return false
		}
	}
	return true
}

// signature is the same for two parts only if they have the same odds, given the same inputs.
func (p *part) signature() string {
	var text []byte
	numbers := map[*node]uint64{}
	for i, input := range p.inputs {
		numbers[input] = uint64(i + 1)
	}
	var write func(n *node)
	write = func(n *node) {
		text = binary.AppendUvarint(text, numbers[n])
		if numbers[n] != 0 {
			return
		}
		numbers[n] = uint64(len(numbers) + 1)
		aux := uint64(n.aux)
		if n.part != nil {
			aux = uint64(n.part.number)
		}
		text = append(text, byte(n.op), byte(truth(n.guard != nil)))
		for _, number := range []uint64{math.Float64bits(n.x), aux, uint64(len(n.in))} {
			text = binary.AppendUvarint(text, number)
		}
		n.eachNeed(write)
		text = append(text, 0xff)
	}
	write(p.root)
	for _, effect := range p.effects {
		write(effect)
	}
	text = binary.AppendUvarint(text, math.Float64bits(p.ceiling))
	return string(binary.AppendUvarint(text, uint64(len(p.inputs))))
}

// extract makes a part's root one roll. Parts that are alike are solved once.
func (f *partFinder) extract(p *part) {
	root := p.root
	at := root.at // it takes its turn with the first of its rolls
	for _, n := range p.nodes {
		f.taken[n] = true
		if n.rolls() {
			at = min(at, n.at)
		}
	}
	root.home.effects = slices.DeleteFunc(root.home.effects, func(n *node) bool { return slices.Contains(p.effects, n) })
	signature := p.signature()
	if f.solver.parts[signature] == nil {
		p.number, p.root, p.tables = len(f.solver.parts), new(*root), map[uint32]*table{}
		f.solver.parts[signature] = p
	}
	*root = node{op: opDraw, in: p.inputs, part: f.solver.parts[signature], home: root.home, id: root.id, at: at, traits: traits{isBool: root.isBool}}
}

// extractParts takes out each part that saves states. A long chain of rolls is no worse left as it is.
func (s *solver) extractParts(p *plan, except *node) {
	f := s.newPartFinder(p)
	var search func(r *region)
	search = func(r *region) {
		for _, n := range slices.Backward(f.members[r]) {
			if f.taken[n] || n == except {
				continue
			}
			if n.body != nil {
				search(n.body)
				continue
			}
			found := f.partAt(n)
			if found != nil && (found.hasLoop || found.rolls > 1 && (r != p.top || 2*len(found.nodes) < len(f.members[r]))) {
				f.extract(found)
			}
		}
	}
	search(p.top)
}

// solvePart returns a part's table for some values of its inputs.
func (s *solver) solvePart(p *part, inputs []float64) *table {
	key := uint32(0)
	for i, x := range inputs {
		key |= uint32(x) << i
	}
	for _, useCounters := range []bool{true, false} {
		if p.tables[key] != nil {
			break
		}
		c := newCopier(s.budget)
		for i, input := range p.inputs {
			c.done[input] = c.constant(float64(key >> i & 1))
		}
		root := c.copyAll(p.effects, []*node{p.root})[0]
		p.tables[key] = s.tabulate(c.plan, root, approach{useCounters: useCounters, isPart: true, ceiling: p.ceiling})
	}
	return p.tables[key]
}

// tabulate lists the values of a plan's root. It returns nil if that is a counter whose values cannot be listed.
func (s *solver) tabulate(p *plan, root *node, how approach) *table {
	r := s.run(p, []column{{present: p.yes, value: root}}, nil, how)
	d := r.whole().distributions(0)[0]
	if d.tail > 0 && d.tailFrom > how.ceiling {
		d.addPoint(d.tailFrom, d.tail)
		d.tail = 0
	}
	if how.useCounters && d.tail > maxUnexplored {
		return nil
	}
	t := &table{outcomes: slices.Clone(r.stopped), size: math.Sqrt(d.squares), roundings: r.roundings + 2}
	if r.unexplored > 0 {
		t.size = r.rangeOf(0).size
	}
	if d.tail > 0 {
		t.outcomes = append(t.outcomes, outcome{probability: d.tail, ending: ending{unexplored, root.at}})
	}
	for _, point := range d.sorted() {
		t.outcomes = append(t.outcomes, outcome{value: point.Value, probability: point.Probability})
	}
	return t
}
