package ir

import (
	"slices"
	"testing"
)

// A loop of three passes adds twice a roll in its first, and three times that in the others, from two branches.
func TestHoistInvariants(t *testing.T) {
	b := NewBuilder()
	roll := b.Roll(Range, Root, b.Stream(1), b.Constant(7), b.Constant(1))
	active := b.Loop(Root)
	passes, total := b.Carry(b.Constant(0)), b.Carry(b.Constant(0))
	isFirst := b.Binary(Equal, passes, b.Constant(0))
	sum := total
	for i, guard := range []Value{b.And(active, isFirst), b.AndNot(active, isFirst)} {
		b.If(guard)
		gain := b.Binary(Mul, roll, b.Constant(2))
		if i == 1 {
			gain = b.Binary(Mul, gain, b.Constant(3))
		}
		sum = b.Merge(guard, b.Binary(Add, total, gain), sum)
		b.EndIf()
	}
	next := b.Binary(Add, passes, b.Constant(1))
	b.Next(passes, next)
	b.Next(total, sum)
	b.EndLoop(b.And(active, b.Binary(Less, next, b.Constant(3))))
	p := Run(b.Finish(Output{Name: "total", Value: b.Last(total)}), HoistInvariants)

	if got, want := output(t, p, 0), 14.0+42+42; got != want {
		t.Errorf("the total is %v, not %v:\n%s", got, want, p)
	}
	loop := slices.IndexFunc(p.Nodes, func(n Node) bool { return n.Op == Loop })
	var before, inside int
	for v, n := range p.Nodes {
		if n.Op == Mul && v < loop {
			before++
		} else if n.Op == Mul {
			inside++
		}
	}
	if before != 2 || inside != 0 {
		t.Errorf("%d products are before the loop and %d in it, not 2 and 0:\n%s", before, inside, p)
	}
}
