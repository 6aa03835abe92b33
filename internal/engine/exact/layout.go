package exact

import (
	"cmp"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A layout is the nodes that a plan needs, with what each reads within its own region.
// There a loop stands for all that is inside it.
type layout struct {
	*plan
	all     []*node // in the order of the rules
	members map[*region][]*node
	reads   map[*node][]*node
	readers map[*node][]*node
	isRoot  map[*node]bool // it has an effect, or its region hands it on
}

func (p *plan) layOut() *layout {
	l := &layout{p, nil, map[*region][]*node{}, map[*node][]*node{}, map[*node][]*node{}, map[*node]bool{}}
	var all []*node
	reach(map[*node]bool{}, slices.Concat(p.top.effects, p.results), func(n *node) { all = append(all, n) })
	p.budget.spend(costOfNode * len(all))
	slices.SortFunc(all, func(a, b *node) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.id, b.id)) })
	l.all = all
	linked := map[[2]*node]bool{}
	// read notes that a reader in a region needs m. The reader is nil for the region's own end.
	read := func(reader *node, in *region, m *node) {
		if m.isConstant() {
			return
		}
		for in.depth > m.home.depth {
			reader, in = in.loop, in.parent
		}
		if reader == nil || in != m.home {
			l.isRoot[m] = true
		} else if link := [2]*node{reader, m}; !linked[link] {
			linked[link] = true
			l.reads[reader], l.readers[m] = append(l.reads[reader], m), append(l.readers[m], reader)
		}
	}
	for _, n := range all {
		if n.isConstant() {
			continue
		}
		l.members[n.home] = append(l.members[n.home], n)
		n.eachOperand(func(m *node) { read(n, n.home, m) })
		switch n.op {
		case ir.Carry:
			read(nil, n.home, n.next)
		case ir.Last:
			read(n.in[0], n.home, n.in[2])
		case ir.Loop:
			for _, root := range append([]*node{n.body.again}, n.body.effects...) {
				if root.op != ir.Loop {
					read(nil, n.body, root)
				}
			}
		}
	}
	for _, root := range slices.Concat(p.top.effects, p.results) {
		l.isRoot[root] = root.op != ir.Loop
	}
	return l
}

// order puts a region's nodes in the order that keeps states few. What needs no roll is worked out as soon as
// it can be, since that may free its operands and never adds a state. A roll waits until something needs it.
func (l *layout) order(r *region) (ordered []*node) {
	l.chainEffects(r)
	members := l.members[r]
	waiting, placed := make(map[*node]int, len(members)), make(map[*node]bool, len(members))
	place := func(n *node) {
		placed[n] = true
		ordered = append(ordered, n)
		for next := len(ordered) - 1; next < len(ordered); next++ {
			for _, reader := range l.readers[ordered[next]] {
				waiting[reader]--
				if waiting[reader] == 0 && !reader.waitsForReader() && !placed[reader] {
					placed[reader] = true
					ordered = append(ordered, reader)
				}
			}
		}
	}
	var demand func(n *node)
	demand = func(n *node) {
		for _, m := range l.reads[n] {
			if !placed[m] {
				demand(m)
			}
		}
		if !placed[n] {
			place(n)
		}
	}
	for _, n := range members {
		waiting[n] = len(l.reads[n])
	}
	for _, n := range members {
		if waiting[n] == 0 && !n.waitsForReader() && !placed[n] {
			place(n)
		}
	}
	for _, n := range members {
		joins := len(l.reads[n]) > 1 && !n.waitsForReader()
		if joins || n.op == ir.Loop || n.op == opDraw && len(n.in) > 0 || l.isRoot[n] {
			demand(n)
		}
	}
	for _, n := range members {
		demand(n)
	}
	return ordered
}

// chainEffects keeps the order of all that uses the heap. It keeps each trap after the loop before it too, which may never end.
func (l *layout) chainEffects(r *region) {
	follow := func(effect, earlier *node) {
		if earlier != nil {
			l.reads[effect], l.readers[earlier] = append([]*node{earlier}, l.reads[effect]...), append(l.readers[earlier], effect)
		}
	}
	var onHeap, loop *node
	for _, effect := range r.effects {
		if effect.usesHeap() {
			follow(effect, onHeap)
			onHeap = effect
		}
		if effect.op == ir.Loop {
			loop = effect
		} else if effect.isTrap() {
			follow(effect, loop)
		}
	}
}

// waitsForReader reports whether n is best put off. Making an undecided value costs no states, and may free the deck.
func (n *node) waitsForReader() bool { return n.rolls() && n.op != ir.Deck }
