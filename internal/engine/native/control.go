package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// A branch is an open If.
type branch struct {
	isSkippable bool // otherwise its nodes always run, each under its guard
	block       lir.Block
	skipped     []value // its results if it is skipped
}

func (g *generator) beginBranch(v ir.Value) {
	guard, end := g.truth(g.Nodes[v].Guard), g.end[v]
	holdsMainLoop := g.refills && v < g.mainLoop && g.mainLoop < end
	if holdsMainLoop || g.b.IsTrue(guard[0]) && g.parts == 1 || !g.isWorthSkipping(v) {
		g.branches = append(g.branches, branch{})
		return
	}
	open := branch{isSkippable: true}
	for i, result := range g.following(end, ir.Result) {
		var x value
		if result.B != ir.None {
			x = g.get(result.B, g.kindFor(end+1+ir.Value(i)))
		}
		open.skipped = append(open.skipped, x)
	}
	open.block = g.enter(guard, g.runsOf(v))
	g.countRun(v)
	g.branches = append(g.branches, open)
}

// enter starts code that is skipped unless a truth holds in some lane.
func (g *generator) enter(truth value, runs float32) lir.Block {
	block := g.b.Enter(g.any(truth), runs)
	if g.isScalar() {
		g.b.Assume(truth[0], true)
	}
	return block
}

func (g *generator) join(block lir.Block, taken, skipped []value) []value {
	return g.regroup(g.b.Join(block, g.flatten(taken), g.flatten(skipped)))
}

func (g *generator) endBranch(end ir.Value) {
	open := g.branches[len(g.branches)-1]
	g.branches = g.branches[:len(g.branches)-1]
	var results []value
	for i, result := range g.following(end, ir.Result) {
		results = append(results, g.get(result.A, g.kindFor(end+1+ir.Value(i))))
	}
	if open.isSkippable {
		results = g.join(open.block, results, open.skipped)
	}
	copy(g.values[end+1:], results)
}

// firstValues returns what the variables of a loop start as. The first is the guard of a pass.
func (g *generator) firstValues(loop ir.Value) (first []value) {
	for i, carry := range g.following(loop, ir.Carry) {
		first = append(first, g.get(carry.A, g.kindFor(loop+1+ir.Value(i))))
	}
	return first
}

// pass translates a loop's body, given its variables, and returns what they become.
func (g *generator) pass(loop ir.Value, carried []value) (next []value) {
	g.countRun(loop)
	g.latest = knownHeader{}
	copy(g.values[loop+1:], carried)
	if g.counts && !g.isExact && g.ticks[loop] > 0 {
		g.addWhere(carried[0], g.steps, uint64(g.ticks[loop]))
	}
	g.spendOnPass(g.costWithin(loop))
	g.nodes(loop+1+ir.Value(len(carried)), g.end[loop])
	for i, carry := range g.following(loop, ir.Carry) {
		if carry.B == ir.None {
			next = append(next, carried[i])
		} else {
			next = append(next, g.get(carry.B, g.kindFor(loop+1+ir.Value(i))))
		}
	}
	next[0] = g.living(next[0])
	return next
}

// living returns the lanes of a truth whose trials have not been stopped.
func (g *generator) living(truth value) value {
	if g.isScalar() {
		return truth
	}
	return g.and(truth, g.alive)
}

func (g *generator) beginLoop(runs float32, first []value) (lir.Block, []value) {
	block, carried := g.b.Loop(runs, g.flatten(first)...)
	return block, g.regroup(carried)
}

func (g *generator) repeat(block lir.Block, again lir.Test, next []value) (last []value) {
	return g.regroup(g.b.Repeat(block, again, g.flatten(next)...))
}

func (g *generator) loop(v ir.Value) {
	first := g.firstValues(v)
	if !g.isScalar() {
		block, carried := g.beginLoop(g.runsOf(v), first)
		next := g.pass(v, carried)
		g.leaveLoop(v, g.repeat(block, g.any(next[0]), next))
		return
	}
	// A pass whose guard is false changes nothing. It is skipped, and so the guard is known in all the others.
	var entry lir.Block
	isCertain := g.b.IsTrue(first[0][0])
	if !isCertain {
		entry = g.enter(first[0], g.b.Runs)
	}
	block, carried := g.beginLoop(g.runsOf(v), first[1:])
	next := g.pass(v, append([]value{g.always(true)}, carried...))
	last := g.repeat(block, g.any(next[0]), next[1:])
	if !isCertain {
		last = g.join(entry, last, first[1:])
	}
	g.leaveLoop(v, append([]value{g.always(false)}, last...))
}

func (g *generator) leaveLoop(loop ir.Value, last []value) {
	end := g.end[loop]
	for i, n := range g.following(end, ir.Last) {
		g.values[end+1+ir.Value(i)] = last[n.A-loop-1]
	}
}
