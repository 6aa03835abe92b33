package native

import "github.com/swingset/swingset/internal/engine/native/lir"

// shuffle is that of Fisher and Yates, from the last item down.
func (g *generator) shuffle(_ lane, h []laneHeader, x []lir.Reg) lir.Reg {
	b, l := g.b, g.listAt(h[0])
	g.spendOnWords(l.length)
	state, left := b.Variable(x[0]), b.Variable(l.length)
	g.while(func() lir.Test { return lir.If(lir.IntLess, b.Int(1), left) }, func() {
		point := b.Binary(lir.Mul, g.unit(g.scramble(state)), b.Convert(lir.ToFloat, lir.Real, left))
		b.Update(state, lir.IntAdd, b.Constant(lir.Word, gamma))
		b.Update(left, lir.IntSub, b.Int(1))
		last, other := g.itemOf(l, left), g.itemOf(l, b.Convert(lir.ToInt, lir.Word, point))
		for word := range g.stride() {
			p, q := b.Load(lir.Word, onHeap(last, word)), b.Load(lir.Word, onHeap(other, word))
			b.Store(onHeap(last, word), q)
			b.Store(onHeap(other, word), p)
		}
	})
	return 0
}

// shortSort is the length up to which insertion beats merging, which is left to Go.
const shortSort = 32

func (g *generator) sort(_ lane, h []laneHeader, _ []lir.Reg) lir.Reg {
	b, items, keys := g.b, g.listAt(h[0]), g.listAt(h[1])
	long := b.NewLabel()
	b.Branch(lir.If(lir.IntLess, b.Int(shortSort), items.length), long)
	b.When(lir.If(lir.IntLess, b.Int(1), items.length), func() { g.insertionSort(items, keys) })
	b.Detour(long, func() {
		b.Store(inFrame(g.sorted), b.Load(lir.Word, h[0][0]))
		b.Store(inFrame(g.sorted+1), b.Load(lir.Word, h[1][0]))
		b.Yield(requestSort)
	})
	return 0
}

// insertionSort leaves the keys where they are, since they may be the items themselves. It sorts
// entries in the frame, each with the address of an item's keys and then the item's words.
func (g *generator) insertionSort(items, keys list) {
	b, size := g.b, 1+g.stride()
	if g.entries == 0 {
		g.entries = b.Reserve(size * shortSort)
	}
	entry := func(at lir.Reg, word int) lir.Address { return inRow(g.entries+word, at) }
	asFloat := func(x lir.Reg) lir.Reg { return b.Convert(lir.ToFloat, lir.Real, x) }
	keyWords := g.words(b.Convert(lir.ToInt, lir.Word, b.Binary(lir.Div, asFloat(keys.length), asFloat(items.length))))
	g.spendOnWords(keys.length)
	key, end := b.Variable(keys.start), b.Variable(b.Int(0))
	g.forWords(items.length, func(i lir.Reg) {
		at, placed := b.Variable(end), b.NewLabel()
		g.while(func() lir.Test { return lir.If(lir.Any, at, 0) }, func() {
			before := g.minus(at, b.Int(size))
			g.unlessSooner(key, b.Load(lir.Word, entry(before, 0)), keyWords, placed)
			for word := range size {
				b.Store(entry(at, word), b.Load(lir.Word, entry(before, word)))
			}
			b.Set(at, before)
		})
		b.Mark(placed)
		b.Store(entry(at, 0), key)
		for word := range g.stride() {
			b.Store(entry(at, 1+word), b.Load(lir.Word, onHeap(g.itemOf(items, i), word)))
		}
		b.Update(key, lir.IntAdd, keyWords)
		b.Update(end, lir.IntAdd, b.Int(size))
	})
	b.Set(end, b.Int(0))
	g.forWords(items.length, func(i lir.Reg) {
		for word := range g.stride() {
			b.Store(onHeap(g.itemOf(items, i), word), b.Load(lir.Word, entry(end, 1+word)))
		}
		b.Update(end, lir.IntAdd, b.Int(size))
	})
}

// unlessSooner jumps to a label unless the keys at one address come before those at another.
func (g *generator) unlessSooner(first, second, words lir.Reg, label lir.Label) {
	b := g.b
	k, sooner := b.Variable(b.Int(0)), b.NewLabel()
	g.while(func() lir.Test { return lir.If(lir.IntLess, k, words) }, func() {
		p, q := b.Load(lir.Real, onHeap(g.plus(first, k), 0)), b.Load(lir.Real, onHeap(g.plus(second, k), 0))
		b.Branch(lir.If(lir.Less, q, p), label)
		b.Branch(lir.If(lir.Less, p, q), sooner)
		b.Update(k, lir.IntAdd, b.Int(g.stride()))
	})
	b.Jump(label)
	b.Mark(sooner)
}
