package native

import (
	"slices"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// refillCost is that of leaving the main loop and coming back, besides the program's own nodes.
const refillCost = 100

// playWithRefills leaves the main loop once enough lanes have to pay for it. Those finish their
// trials and start new ones, while the rest wait. So what comes before the loop runs in the fresh
// lanes, and is merged into what the others hold; and what comes after it runs in those that are done.
func (g *generator) playWithRefills() {
	b, loop := g.b, g.mainLoop
	g.next = b.Variable(b.Int(g.width))
	g.eachState(value{}, func(variable *value, _ func() value) { *variable = g.variable(g.int(0)) })
	outliving := g.outliving()
	held := slices.Clone(outliving)
	for i := range g.following(loop, ir.Carry) {
		held = append(held, loop+1+ir.Value(i))
	}
	first := []value{g.occupiedLanes(), g.occupiedLanes()}
	for _, v := range held {
		first = append(first, g.constant(g.kindFor(v), 0))
	}
	block, carried := g.beginLoop(1, first)
	fresh, occupied, kept := carried[0], carried[1], carried[2:]
	g.countRun(ir.Root)
	g.spend(b.Int(g.cost()*g.parts), func() {})
	g.eachState(g.loadRow(g.ints, g.seeds), func(variable *value, first func() value) {
		g.set(*variable, g.choose(fresh, first(), *variable))
	})
	g.values[ir.Root] = fresh
	g.nodes(g.Body, loop)

	for i, x := range g.firstValues(loop) {
		kept[len(outliving)+i] = g.choose(fresh, x, kept[len(outliving)+i])
	}
	for i, v := range outliving {
		kept[i] = g.choose(fresh, g.values[v], kept[i])
		g.values[v] = kept[i]
	}
	last := g.mainPasses(occupied, kept[len(outliving):])
	copy(kept[len(outliving):], last)
	done := g.andNot(occupied, last[0])

	g.leaveLoop(loop, last)
	for i := range g.following(g.end[loop], ir.Last) {
		outliving = append(outliving, g.end[loop]+1+ir.Value(i))
	}
	for _, v := range outliving {
		if g.TypeOf(v) == ir.Bool {
			g.values[v] = g.and(g.values[v], done)
		}
	}
	g.nodes(g.end[loop]+1, ir.Value(len(g.Nodes)))
	g.stopRunaways(done)
	g.replaceTrials(done)
	occupied = g.occupiedLanes()
	g.repeat(block, g.any(occupied), append([]value{g.and(done, occupied), occupied}, kept...))
}

func (g *generator) occupiedLanes() value {
	return g.compare(lir.IntLess, g.loadRow(g.ints, g.positions), g.batchSize(g.ints))
}

// mainPasses runs the main loop until lanes have stood idle for as long as a refill takes.
func (g *generator) mainPasses(occupied value, first []value) (last []value) {
	b, loop := g.b, g.mainLoop
	passCost := g.costWithin(loop)
	otherCost := g.cost() - passCost + len(first) + len(g.Streams) + len(g.Outputs) + refillCost/g.parts
	patience := b.Variable(b.Int(g.width * otherCost / (passCost + 1)))
	present := g.pack(occupied)
	block, carried := g.beginLoop(g.runsOf(loop), first)
	next := g.pass(loop, carried)
	active := g.pack(next[0])
	b.Update(patience, lir.IntSub, b.Unary(lir.CountBits, b.Binary(lir.Xor, active, present), 0))
	left := b.Select(active, patience, b.Int(-1))
	return g.repeat(block, lir.If(lir.NotIntLess, left, b.Int(0)), next)
}

// replaceTrials writes the outputs of the lanes that are done, and gives each the next position in the batch.
func (g *generator) replaceTrials(done value) {
	b := g.b
	g.storeRows(g.outputValues(done))
	if g.hasLists {
		g.retire(done)
	} else {
		b.Rarely(g.any(g.andNot(done, g.alive)), func() { g.retire(done) })
	}
	g.forLanes(g.pack(done), func(lane lir.Reg) {
		position := b.Load(lir.Word, inRow(g.positions, lane))
		for i := 0; i < len(g.Outputs) && !g.hasLists; i++ {
			buffer := b.Load(lir.Word, inFrame(g.outputs+i))
			b.Store(lir.Address{Base: buffer, Index: position}, b.Load(lir.Word, inRow(g.row(i), lane)))
		}
		b.Store(inRow(g.positions, lane), g.next)
		b.Store(inRow(g.seeds, lane), b.Binary(lir.IntAdd, g.times(g.next, gamma), b.Load(lir.Word, inFrame(g.origin))))
		b.Update(g.next, lir.IntAdd, b.Int(1))
		if g.usesHeap {
			b.Store(inRow(g.used, lane), b.Load(lir.Word, inRow(g.floor, lane)))
		}
	})
}

// outliving returns the values from before the main loop that are read in it or after it.
func (a *analysis) outliving() (values []ir.Value) {
	isRead := make([]bool, a.mainLoop)
	read := func(v ir.Value) {
		if v > ir.None && v < a.mainLoop && !a.IsFixed(v) {
			isRead[v] = true
		}
	}
	firstInside := int(a.mainLoop) + 1 + len(a.following(a.mainLoop, ir.Carry))
	for i := int(a.mainLoop); i < len(a.Nodes); i++ {
		if n := &a.Nodes[i]; i < firstInside {
			read(n.B)
		} else {
			a.EachInput(n, read)
		}
	}
	for _, out := range a.Outputs {
		read(out.Value)
	}
	for v := range isRead {
		if isRead[v] {
			values = append(values, ir.Value(v))
		}
	}
	return values
}
