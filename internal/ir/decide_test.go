package ir

import "testing"

func TestDecide(t *testing.T) {
	b := NewBuilder()
	x := b.Roll(Unit, Root, b.Stream(1))
	low, high, unrelated := b.Binary(Less, x, b.Constant(0.3)), b.Binary(Less, b.Constant(0.6), x), b.Binary(Equal, x, b.Constant(0))
	notLow := b.AndNot(Root, low)
	inner := b.And(notLow, high)
	pass := b.Loop(inner)
	later := b.Binary(Less, b.Roll(Unit, pass, b.Stream(2)), x)
	cases := []struct {
		name              string
		guard, cond, want Value
	}{
		{"its own condition", inner, high, True},
		{"the condition of an else", inner, low, False},
		{"a negation", inner, b.Not(low), True},
		{"an outer guard", inner, notLow, True},
		{"an inner guard", notLow, inner, inner},
		{"another condition", inner, unrelated, unrelated},
		{"from before a loop", b.And(pass, later), low, False},
		{"made in the pass", pass, later, later},
		{"under either of two guards", b.Or(inner, low), high, high},
	}
	for _, c := range cases {
		if got := b.Decide(c.guard, c.cond); got != c.want {
			t.Errorf("%s: got v%d, want v%d", c.name, got, c.want)
		}
	}
}
