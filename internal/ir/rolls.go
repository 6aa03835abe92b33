package ir

import (
	"math"
	"slices"
	"sort"
)

// Each expansion here repeats the arithmetic of its sampler in package distributions, step for step.

const (
	// maxUnrolledDice is how many dice are written out; more take a loop.
	maxUnrolledDice = 100
	// maxSkippedDice is the same where their number varies, and each needs a branch.
	maxSkippedDice = 16
	// maxComparedWeights is how many constant weights are compared in turn; more are searched.
	maxComparedWeights = 48
)

func expandRolls(p *Program) *Program {
	r := newRewriter(p)
	return r.rewrite(func(v Value, n *Node) {
		if !n.Op.IsRoll() {
			r.keep(v)
			return
		}
		r.renamed[v] = r.expand(r.translated(*n, r.rename))
	})
}

func (b *Builder) expand(n Node) Value {
	guard, s := n.Guard, Stream(n.Aux)
	switch n.Op {
	case Chance:
		return b.expandChance(guard, s, n.A)
	case Range:
		return b.expandRange(guard, s, n.A, n.B)
	case WideRange:
		offset := b.Call(guard, Func{Name: "wide_range", Bind: newWideSampler}, b.Roll(Expand, guard, s), n.B)
		return b.Binary(Add, n.A, offset)
	case Dice:
		b.Roll(Expand, guard, s)
		return b.expandDice(guard, n.A, n.B, b.program.Constant(n.C))
	case Pick:
		return b.expandPick(guard, s, b.program.Args[n.Args])
	case Normal:
		// Half a step keeps the draw away from 0.
		return b.Guarded(NormalQuantile, guard, b.Binary(Add, b.Roll(Unit, guard, s), b.Constant(0x1p-53)), None)
	case Binomial:
		return b.expandBinomial(guard, s, n.A, n.B)
	}
	return b.emit(n)
}

func (b *Builder) expandChance(guard Value, s Stream, p Value) Value {
	if p.IsConstant() && 0 < b.program.Constant(p) && b.program.Constant(p) < 1-0x1p-52 {
		return b.Roll(Chance, guard, s, p)
	}
	return b.And(guard, b.Binary(Less, b.Roll(Unit, guard, s), p))
}

func (b *Builder) expandRange(guard Value, s Stream, first, count Value) Value {
	if b.program.IsFixed(first) && b.program.IsFixed(count) {
		return b.Roll(Range, guard, s, first, count)
	}
	offset := b.Binary(FloorMul, b.Roll(Unit, guard, s), count)
	if first.IsConstant() && b.program.Constant(first) == 0 {
		return offset
	}
	return b.Binary(Add, first, offset)
}

func (b *Builder) expandDice(guard, n, sides Value, most float64) Value {
	zero, one := b.Constant(0), b.Constant(1)
	withDie := func(guard, total Value) Value {
		die := b.expandRange(guard, Expanded, one, sides)
		if total == zero {
			return die
		}
		return b.Binary(Add, total, die)
	}
	total := zero
	switch {
	case n.IsConstant() && most <= maxUnrolledDice:
		for range int(b.program.Constant(n)) {
			total = withDie(guard, total)
		}
	case most <= maxSkippedDice:
		for k := range int(most) {
			thrown := b.And(guard, b.Binary(Less, b.Constant(float64(k)), n))
			b.If(thrown)
			total = b.Merge(thrown, withDie(thrown, total), total)
			b.EndIf()
		}
	default:
		some := b.And(guard, b.Binary(Less, zero, n))
		b.If(some)
		active := b.Loop(some)
		left, sum := b.Carry(n), b.Carry(zero)
		b.Next(sum, b.Merge(active, withDie(active, sum), sum))
		fewer := b.Merge(active, b.Binary(Sub, left, one), left)
		b.Next(left, fewer)
		b.EndLoop(b.And(active, b.Binary(Less, zero, fewer)))
		total = b.Last(sum)
		b.EndIf()
	}
	return total
}

// expandPick counts the running totals that do not pass a point drawn below the last of them.
func (b *Builder) expandPick(guard Value, s Stream, totals []Value) Value {
	last := len(totals) - 1
	target := b.Binary(Mul, b.Roll(Unit, guard, s), totals[last])
	varies := func(v Value) bool { return !v.IsConstant() }
	if last > maxComparedWeights && !slices.ContainsFunc(totals, varies) {
		return b.Call(guard, b.searchOf(totals[:last]), target)
	}
	index := b.Constant(0)
	for k, total := range totals[:last] {
		// The totals never fall, so the last of them to be reached decides.
		index = b.Merge(b.Binary(LessEq, total, target), b.Constant(float64(k+1)), index)
	}
	return index
}

func (b *Builder) searchOf(constants []Value) Func {
	totals := make([]float64, len(constants))
	for i, v := range constants {
		totals[i] = b.program.Constant(v)
	}
	search := func(args []float64) (float64, bool) {
		return float64(sort.Search(len(totals), func(i int) bool { return totals[i] > args[0] })), true
	}
	return Func{Name: "search", Bind: func(Env) Apply { return search }}
}

// expandBinomial spares the sampler the draws that plainly give no success. For p ≤ 1/2
// the count is 0 when the first draw is under (1 − p)^n, and that is at least 1 − np.
func (b *Builder) expandBinomial(guard Value, s Stream, n, p Value) Value {
	const roundingRoom = 1e-9
	bits := b.Roll(Expand, guard, s)
	sampler := Func{Name: "binomial", Bind: newBinomialSampler}
	if p.IsConstant() && b.program.Constant(p) > 0.5 {
		return b.Call(guard, sampler, bits, n, p)
	}
	surelyNone := b.Binary(Sub, b.Constant(1-roundingRoom), b.Binary(Mul, n, p))
	none := b.Binary(Less, b.Roll(Unit, guard, Expanded), surelyNone)
	if !p.IsConstant() {
		none = b.And(none, b.Binary(LessEq, p, b.Constant(0.5)))
	}
	doubtful := b.AndNot(guard, none)
	b.If(doubtful)
	count := b.Merge(doubtful, b.Call(doubtful, sampler, bits, n, p), b.Constant(0))
	b.EndIf()
	return count
}

// ChanceThreshold returns the 64 random bits below which a Chance of p holds, for 0 ≤ p < 1 − 2^-52.
func ChanceThreshold(p float64) uint64 { return uint64(math.Ceil(p*(1<<52))) << 12 }
