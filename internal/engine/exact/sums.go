package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// poolSums makes a pool of each hand whose cards are dealt one by one and only added up.
// The state then has the total and the last card, and not all that is left of the deck.
func (s *solver) poolSums(p *plan) {
	l := p.layOut()
	for _, deck := range l.all {
		if deck.op != ir.Deck || deck.aux != shuffling || len(l.readers[deck]) < 4 {
			continue
		}
		var hand []*node
		for _, card := range l.readers[deck] {
			if reveal := l.soleReader(card); reveal != nil && reveal.op == opReveal {
				hand = append(hand, reveal)
			}
		}
		if len(hand) < len(l.readers[deck]) || !s.areOnlyAdded(l, hand, deck.in[0].in) {
			continue
		}
		p.at = hand[0].at
		in := []*node{p.no}
		for _, reveal := range hand {
			in = append(in, p.add(*reveal, reveal.home))
		}
		pool := p.add(node{op: ir.Pool, in: in}, nil)
		for i, reveal := range hand {
			reveal.op, reveal.in, reveal.guard = ir.Nth, []*node{pool, p.constant(float64(i))}, nil
		}
	}
}

func (l *layout) soleReader(n *node) *node {
	if len(l.readers[n]) != 1 || l.isRoot[n] {
		return nil
	}
	return l.readers[n][0]
}

// areOnlyAdded reports whether the cards, or their entries in one table, are whole numbers that go into one sum and nowhere else.
func (s *solver) areOnlyAdded(l *layout, hand, deck []*node) bool {
	first := l.soleReader(hand[0])
	isLookedUp := first != nil && first.op == ir.Lookup
	isTerm := map[*node]bool{}
	var top *node
	for _, card := range hand {
		if card.guard != hand[0].guard || card.home != hand[0].home {
			return false
		}
		top = card
		if isLookedUp {
			top = l.soleReader(card)
		}
		if top == nil || isLookedUp && (top.op != ir.Lookup || top.aux != first.aux) {
			return false
		}
		isTerm[top] = true
	}
	isWhole := func(x float64) bool { return x == math.Floor(x) && math.Abs(x) < 1<<31 }
	if slices.ContainsFunc(deck, func(card *node) bool {
		return !card.isConstant() || !isLookedUp && !isWhole(card.x) || isLookedUp && !isWhole(s.program.Tables[first.aux].At(card.x))
	}) {
		return false
	}
	// terms counts the cards in a sum that has nothing else but whole constants. Any other sum has too few.
	var terms func(n *node) int
	terms = func(n *node) int {
		switch {
		case n.isConstant() && isWhole(n.x):
			return 0
		case n != top && l.soleReader(n) == nil:
		case isTerm[n]:
			return 1
		case n.op == opChecked:
			return terms(n.in[0])
		case n.op == ir.Add && n.in[0] != n.in[1]:
			return terms(n.in[0]) + terms(n.in[1])
		}
		return -len(hand)
	}
	for ; top != nil; top = l.soleReader(top) {
		if count := terms(top); count == len(hand) || count < 0 {
			return count > 0
		}
	}
	return false
}
