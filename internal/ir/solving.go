package ir

import "slices"

// The nodes in this file keep in sight what an exact solver needs, and a sampler has no use for.

// Weighted returns an index with the odds of its weight. Running totals would lose the digits of a small weight.
func (b *Builder) Weighted(guard Value, s Stream, weights []Value) Value {
	return b.emit(Node{Op: Weighted, Guard: guard, Args: b.args(weights), Aux: int32(s)})
}

// Deck returns the items in a random order.
func (b *Builder) Deck(guard, areInts Value, items []Value) []Value {
	deck := b.emit(Node{Op: Deck, Guard: guard, A: areInts, Args: b.args(items), Aux: int32(Expanded)})
	return b.itemsOf(Card, deck, len(items))
}

// Pool returns the items in rising order, and they must then be numbers. If sorted
// is False, nothing depends on their order, and the solver takes whichever suits it.
func (b *Builder) Pool(sorted Value, items []Value) []Value {
	pool := b.emit(Node{Op: Pool, A: sorted, Args: b.args(items)})
	return b.itemsOf(Nth, pool, len(items))
}

func (b *Builder) itemsOf(op Op, whole Value, count int) []Value {
	items := make([]Value, count)
	for i := range items {
		items[i] = b.emit(Node{Op: op, A: whole, B: b.Constant(float64(i))})
	}
	return items
}

// Unorder says that nothing will depend on the order of a list on the heap.
func (b *Builder) Unorder(guard, list Value) { b.emit(Node{Op: Unorder, Guard: guard, A: list}) }

// TooDeep gives up on a trial whose recursion goes on past what was compiled. Unlike a trap, it is no sign of an error.
func (b *Builder) TooDeep(guard Value) { b.emit(Node{Op: TooDeep, Guard: guard}) }

// ChangesHeapSince reports whether the nodes from start on may change an object that was there before them.
func (b *Builder) ChangesHeapSince(start int) bool {
	return slices.ContainsFunc(b.program.Nodes[start:], func(n Node) bool {
		return n.Op.UsesHeap() && n.Op.has(effect) && (int(n.A) < start || b.node(n.A).Op != New)
	})
}

// MayTrapSince reports whether the nodes from start on may trap a trial.
func (b *Builder) MayTrapSince(start int) bool {
	return slices.ContainsFunc(b.program.Nodes[start:], func(n Node) bool {
		return n.Op == Trap || n.Op == Check || n.Op == Call && b.program.Funcs[n.Aux].MayFail
	})
}
