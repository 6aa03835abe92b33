package ir

import "testing"

// Each case has two objects, which are one and the same if a coin says so. Both fields of the first start
// as a roll of 10, and those of the second as 20. It returns what it reads after its own steps.
func TestReuseLoads(t *testing.T) {
	hp, mana := Field{0, 1}, Field{1, 2}
	type world struct {
		*Builder
		coin, first, other Value // other is the first object if the coin came up
	}
	load := func(w world, guard, object Value, f Field) Value {
		item, _ := w.LoadField(guard, object, f)
		return item
	}
	cases := []struct {
		name         string
		read         func(w world) Value
		heads, tails float64
		loads        int
	}{
		{"what was stored", func(w world) Value { return load(w, Root, w.first, hp) }, 10, 10, 0},
		{"twice", func(w world) Value {
			return w.Binary(Add, load(w, Root, w.other, hp), load(w, Root, w.other, hp))
		}, 20, 40, 1},
		{"past a store to another field", func(w world) Value {
			w.StoreField(Root, w.other, mana, w.Constant(1), False)
			return load(w, Root, w.first, hp)
		}, 10, 10, 0},
		{"past a store that may be to the same object", func(w world) Value {
			w.StoreField(Root, w.other, hp, w.Constant(1), False)
			return load(w, Root, w.first, hp)
		}, 1, 10, 1},
		{"after a load that some trials skip", func(w world) Value {
			load(w, w.coin, w.other, hp)
			return load(w, Root, w.other, hp)
		}, 10, 20, 2},
		{"in a loop that stores later in its pass", func(w world) Value {
			active := w.Loop(Root)
			next := w.Binary(Add, load(w, active, w.first, hp), w.Constant(1))
			w.StoreField(active, w.first, hp, next, False)
			w.Tick(active)
			w.EndLoop(w.And(active, w.Binary(Less, next, w.Constant(13))))
			return load(w, Root, w.first, hp)
		}, 13, 13, 2},
		{"the length of a list that grows", func(w world) Value {
			list := w.New(Root, 6, 0)
			before := w.Length(Root, list)
			w.Push(w.coin, list, before, False)
			return w.Binary(Add, before, w.Length(Root, list))
		}, 1, 0, 0},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			b := NewBuilder()
			w := world{Builder: b, coin: b.Roll(Chance, Root, b.Stream(1), b.Uniform("heads"))}
			second := b.New(Root, 5, 2)
			w.first = b.New(Root, 5, 2)
			for _, f := range []Field{hp, mana} {
				b.StoreField(Root, second, f, b.Constant(20), False)
				b.StoreField(Root, w.first, f, b.Roll(Range, Root, b.Stream(2), b.Constant(10), b.Constant(1)), False)
			}
			w.other = b.Merge(w.coin, w.first, second)
			p := Run(b.Finish(Output{Name: "read", Value: c.read(w)}), Simplify...)
			heads, tails := output(t, p, 0, 1), output(t, p, 0, 0)
			if heads != c.heads || tails != c.tails {
				t.Errorf("it reads %v and %v, not %v and %v:\n%s", heads, tails, c.heads, c.tails, p)
			}
			loads := 0
			for _, n := range p.Nodes {
				if n.Op == Load {
					loads++
				}
			}
			if loads != c.loads {
				t.Errorf("%d loads are left, not %d:\n%s", loads, c.loads, p)
			}
		})
	}
}
