package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// Dice that are alike, or the cards of one hand, are drawn in sorted order if nothing reads them in any other.
// What is left to draw then depends only on the last value, however many came before. Other pools are sorted by comparing.

// resolvePools replaces each Nth, and reports whether there were any.
func (s *solver) resolvePools(p *plan) bool {
	f := s.newPartFinder(p)
	var pools []*node
	for _, members := range f.members {
		pools = append(pools, slices.DeleteFunc(slices.Clone(members), func(n *node) bool { return n.op != ir.Pool })...)
	}
	slices.SortFunc(pools, func(a, b *node) int { return cmp.Or(cmp.Compare(b.at, a.at), cmp.Compare(b.id, a.id)) })
	for _, n := range pools {
		if f.taken[n] {
			continue
		}
		p.at = n.at
		used := slices.SortedFunc(slices.Values(f.readers[n]), func(a, b *node) int { return cmp.Compare(a.in[1].x, b.in[1].x) })
		items := f.drawInOrder(n, used)
		switch {
		case items != nil:
		case n.in[0] == p.yes:
			items = p.network(n, used)
		default:
			items = n.in[1:]
			for _, nth := range used {
				f.passedTo[items[int(nth.in[1].x)]] = nth
			}
		}
		for _, nth := range used {
			item := items[int(nth.in[1].x)]
			nth.op, nth.in, nth.readsUniform = ir.Merge, []*node{p.yes, item, item}, false // which copying folds
		}
	}
	return len(pools) > 0
}

// network sorts by insertion, from the end that is used. What lies beyond that is then never computed.
func (p *plan) network(pool *node, used []*node) []*node {
	items := pool.in[1:]
	fromTop := used[0].in[1].x > float64(len(items)-1)-used[len(used)-1].in[1].x
	first, second := ir.Min, ir.Max
	if fromTop {
		first, second = second, first
	}
	apply := func(op ir.Op, x, y *node) *node {
		if x.isLazy || y.isLazy {
			return p.add(node{op: op, in: []*node{x, y}, traits: traits{isLazy: true, readsUniform: true}}, pool.home)
		}
		return p.pure(op, x, y)
	}
	var sorted []*node
	for _, item := range items {
		for i, held := range sorted {
			sorted[i], item = apply(first, held, item), apply(second, held, item)
		}
		sorted = append(sorted, item)
	}
	if fromTop {
		slices.Reverse(sorted)
	}
	return sorted
}

// drawInOrder returns the used items of a pool as ranks, or nil if it cannot or had better not.
func (f *partFinder) drawInOrder(n *node, used []*node) []*node {
	items := n.in[1:]
	for i, item := range items {
		if item.home != n.home || len(f.readers[item]) != 1 || f.isRoot[item] || slices.Contains(items[:i], item) {
			return nil
		}
	}
	source := f.handOf(items)
	if source == nil {
		source = f.diceOf(items, n.in[0] == f.yes)
	}
	if source == nil {
		return nil
	}
	lowest, highest := used[0], used[len(used)-1]
	below, above := int(lowest.in[1].x), len(items)-1-int(highest.in[1].x)
	// They are drawn in the order in which they are read, so that few are live at once.
	source.size, source.wanted = len(items), len(items)-above
	if cmp.Or(cmp.Compare(f.firstRead(lowest), f.firstRead(highest)), cmp.Compare(below, above)) > 0 {
		source.falling, source.wanted = true, len(items)-below
	}
	ranked := make([]*node, len(items))
	place := f.add(node{op: opStart, in: source.roll.in, guard: source.roll.guard, pool: source}, n.home)
	for k := range source.wanted {
		place = f.add(node{op: opRank, in: []*node{place}, guard: source.roll.guard, aux: k, pool: source}, n.home)
		ranked[k] = f.add(node{op: opFace, in: []*node{place}, pool: source}, n.home)
	}
	if source.falling {
		slices.Reverse(ranked)
	}
	return ranked
}

func (f *partFinder) firstRead(n *node) ir.Value {
	first := ir.Value(math.MaxInt32)
	for _, reader := range f.readers[n] {
		if nth := f.passedTo[n]; nth != nil && reader.op == ir.Pool {
			first = min(first, f.firstRead(nth))
		} else {
			first = min(first, reader.at)
		}
	}
	return first
}

// handOf returns a pool if the items are all that is seen of a deck of constants.
func (f *partFinder) handOf(items []*node) *pool {
	var deck *node
	places := map[*node]bool{}
	for _, item := range items {
		if item.op != opReveal || item.guard != items[0].guard || item.in[0].op != ir.Card {
			return nil
		}
		card := item.in[0]
		deck = cmp.Or(deck, card.in[0])
		if card.in[0] != deck || places[card.in[1]] || len(f.readers[card]) != 1 || f.isRoot[card] {
			return nil
		}
		places[card.in[1]] = true
	}
	cards := deck.in[0].in
	isWhole := deck.home == items[0].home && len(f.readers[deck]) == len(items)
	if !isWhole || slices.ContainsFunc(cards, func(card *node) bool { return !card.isConstant() }) {
		return nil
	}
	hand := &pool{roll: &node{guard: items[0].guard, at: deck.at}}
	for _, card := range cards {
		hand.cards = append(hand.cards, outcome{value: card.x, probability: 1})
	}
	return hand
}

// diceOf returns a pool if the items are independent rolls with the same odds.
func (f *partFinder) diceOf(items []*node, mustSort bool) *pool {
	first := items[0]
	isLikeFirst := func(n *node) bool { return n.op == first.op && n.guard == first.guard && slices.Equal(n.in, first.in) }
	isPlain := first.op == ir.Range || first.op == ir.Dice || first.op == ir.Weighted || first.op == ir.Binomial
	if isPlain && !first.readsUniform && !slices.ContainsFunc(items, func(n *node) bool { return !isLikeFirst(n) }) {
		if !mustSort && !(first.op == ir.Range && first.in[1].isConstant() && repaysSorting(len(items), int(first.in[1].x))) {
			return nil
		}
		return &pool{roll: first}
	}
	var parts []*part
	for _, item := range items {
		p := f.partAt(item)
		if p == nil || len(parts) > 0 && (!slices.Equal(p.inputs, parts[0].inputs) || p.signature() != parts[0].signature()) {
			return nil
		}
		parts = append(parts, p)
	}
	if !mustSort {
		trial := *parts[0]
		trial.tables = map[uint32]*table{}
		if trial.hasLoop || len(trial.inputs) > 1 || !repaysSorting(len(items), len(f.solver.solvePart(&trial, []float64{1}).outcomes)) {
			return nil
		}
	}
	for _, p := range parts {
		f.extract(p)
	}
	return &pool{roll: first}
}

// repaysSorting reports whether dice whose order is free are best drawn sorted. That is so
// when they are too many to hold in every order, and have few enough multisets.
func repaysSorting(dice, faces int) bool {
	multisets := 1.0
	for k := range dice {
		multisets *= float64(faces+k) / float64(k+1)
	}
	return math.Pow(float64(faces), float64(dice)) > 500 && multisets < 250_000
}
