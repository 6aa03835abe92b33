package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
)

// The code has so much fuel between returns to Go, where a unit is about a simple
// instruction. A pass of any loop takes at least leastFuel, so that a runaway is soon seen.
const (
	fuelPerLook = 1 << 22
	leastFuel   = fuelPerLook / 1024
	// wordsPerPause is how much of long lists it may go through in about the same time.
	wordsPerPause = fuelPerLook / 8
)

// trapWhere traps the trials for which a truth holds.
func (g *generator) trapWhere(truth value) {
	if bits, ok := g.constantIn(truth); ok && bits == 0 {
		return
	}
	if g.isScalar() {
		g.b.Branch(g.any(truth), g.onTrap)
		g.b.Assume(truth[0], false)
		return
	}
	g.b.Rarely(g.any(truth), func() { g.set(g.alive, g.andNot(g.alive, truth)) })
}

// seldomReached is a size that few of a game's numbers have.
const seldomReached = 1 << 30

// check traps the trials in which x is NaN or outside lo..hi.
func (g *generator) check(guard, x value, lo, hi float64) {
	b := g.b
	if g.isScalar() {
		outside := g.onTrap
		if !b.IsTrue(guard[0]) {
			outside = b.NewLabel()
		}
		b.Branch(lir.If(lir.NotLessEq, g.float(lo)[0], x[0]), outside)
		b.Branch(lir.If(lir.NotLessEq, x[0], g.float(hi)[0]), outside)
		if outside != g.onTrap {
			b.Detour(outside, func() { g.trapWhere(guard) })
		}
		return
	}
	past := func(x, bound value) value { return g.and(guard, g.compare(lir.NotLessEq, x, bound)) }
	var doubt lir.Test
	if size := min(-lo, hi); size >= seldomReached || -lo == hi {
		doubt = g.any(past(g.abs(x), g.float(size)))
	} else {
		doubt = g.any(past(g.float(lo), x), past(x, g.float(hi)))
	}
	b.Rarely(doubt, func() { g.set(g.alive, g.andNot(g.alive, g.or(past(g.float(lo), x), past(x, g.float(hi))))) })
}

// noteFailures traps the trials that are marked in the row for that.
func (g *generator) noteFailures() {
	isSound := g.compare(lir.Same, g.loadRow(g.ints, g.failed), g.int(0))
	if g.isScalar() {
		g.b.Branch(g.any(isSound).Not(), g.onTrap)
		return
	}
	g.set(g.alive, g.and(g.alive, isSound))
}

// stopRunaways stops those of some trials that are past the step limit.
func (g *generator) stopRunaways(trials value) {
	if !g.counts {
		return
	}
	over := g.and(trials, g.compare(lir.IntLess, g.int(g.maxSteps), g.steps))
	if g.isScalar() {
		g.b.Branch(g.any(over), g.onOverrun)
		return
	}
	g.b.Rarely(g.any(over), func() {
		g.set(g.overran, g.or(g.overran, g.and(over, g.alive)))
		g.set(g.alive, g.andNot(g.alive, over))
	})
}

// spend takes fuel. When none is left it lets Go look at the context, and collect its garbage; then it calls after.
func (g *generator) spend(fuel lir.Reg, after func()) {
	b := g.b
	b.Update(g.fuel, lir.IntSub, fuel)
	b.Rarely(lir.If(lir.IntLess, g.fuel, b.Int(0)), func() {
		b.Store(inFrame(g.started), g.next)
		b.Yield(requestLook)
		b.Set(g.fuel, b.Int(fuelPerLook))
		after()
	})
}

// spendOnPass takes the fuel for a pass of a loop.
func (g *generator) spendOnPass(cost int) {
	fuel := max(leastFuel, cost*g.parts)
	g.longestPass = max(g.longestPass, fuel)
	g.spend(g.b.Int(fuel), func() {
		g.stopRunaways(g.always(true))
		g.noteFailures()
	})
}
