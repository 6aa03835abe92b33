package exact

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// Parts are taken out of their plan, and solved when a trial first gets to them.

// A table is a solved part.
type table struct {
	outcomes []outcome
	// size bounds the root's root mean square over the trials that finish, explored or not.
	size      float64
	roundings int
}

// signature is the same for two parts only if they have the same odds, given the same inputs. It also fills in p's places.
func (p *part) signature() string {
	var text []byte
	numbers, loops := map[*node]uint64{}, map[*region]uint64{}
	// A roll before a loop has other odds than the same roll inside it.
	numberOf := func(r *region) uint64 {
		if r == nil || r.depth <= p.root.home.depth {
			return 0
		}
		loops[r] = cmp.Or(loops[r], uint64(len(loops)+1))
		return loops[r]
	}
	p.places = nil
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
		p.places = append(append(p.places, n.at), n.places...)
		aux := uint64(n.aux)
		if n.part != nil {
			aux = uint64(n.part.number)
		}
		text = append(text, byte(n.op), byte(truth(n.guard != nil)))
		for _, number := range []uint64{math.Float64bits(n.x), aux, uint64(len(n.in)), numberOf(n.home), numberOf(n.body)} {
			text = binary.AppendUvarint(text, number)
		}
		if n.pool != nil {
			text = n.pool.appendSignature(text)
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

// appendSignature adds what decides a pool's odds, besides the operands of its nodes.
func (p *pool) appendSignature(text []byte) []byte {
	part := -1
	if p.roll.part != nil {
		part = p.roll.part.number
	}
	return fmt.Append(text, p.size, p.wanted, p.falling, p.cards, int(p.roll.op), part)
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
	*root = node{op: opDraw, in: p.inputs, part: f.solver.parts[signature], places: p.places, home: root.home, id: root.id, at: at, traits: traits{isBool: root.isBool}}
}

// ownPlace returns the node of a draw's own that stands for one of its part's, which may have come from other lines.
func (n *node) ownPlace(at ir.Value) ir.Value {
	if i := slices.Index(n.part.places, at); i >= 0 {
		return n.places[i]
	}
	return at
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
