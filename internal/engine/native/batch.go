package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// playBatch makes the outermost loop, which starts trials and writes their outputs until the batch is done.
// Go has put the first trials in the rows of positions and seeds.
func (g *generator) playBatch() {
	b := g.b
	b.Runs = neverRun
	g.fuel = b.Variable(b.Int(fuelPerLook))
	g.onTrap, g.onOverrun = b.NewLabel(), b.NewLabel()
	if !g.isScalar() {
		g.alive, g.overran = g.variable(g.always(true)), g.variable(g.always(false))
	}
	if g.refills {
		g.playWithRefills()
	} else {
		g.playInStep()
	}
	b.Yield(requestEnd)
}

// batchSize returns the number of trials in the batch.
func (g *generator) batchSize(kind lir.Kind) value { return g.getFixed(fixedKey{ir.None, kind}) }

// eachState visits the variables that a trial keeps, each with a function that gives its first value.
func (g *generator) eachState(seeds value, visit func(variable *value, first func() value)) {
	zero := func() value { return g.int(0) }
	visit(&g.key, func() value {
		return g.each(func(i int) lir.Reg { return g.shiftXor(g.scramble(seeds[i]), 31) })
	})
	for s, draws := range g.draws {
		if draws > 1 {
			visit(&g.streams[s], func() value { return g.firstState(int32(s)) })
		}
	}
	if g.expands {
		visit(&g.expanded, zero)
	}
	switch {
	case g.counts && g.isExact:
		visit(&g.steps, zero)
	case g.counts:
		visit(&g.steps, func() value { return g.int(g.ticks[ir.Root]) })
	}
}

// playInStep has all the lanes start together, so their trials are consecutive.
func (g *generator) playInStep() {
	b := g.b
	g.next = b.Variable(b.Int(0))
	seeds, positions := g.variable(g.loadRow(g.ints, g.seeds)), value{g.next}
	if !g.isScalar() {
		positions = g.variable(g.loadRow(g.ints, g.positions))
	}
	block, _ := b.Loop(1)
	g.countRun(ir.Root)
	g.spend(b.Int(g.cost()*g.parts+1), func() {})
	occupied := g.always(true)
	if !g.isScalar() {
		occupied = g.compare(lir.IntLess, positions, g.batchSize(g.ints))
	}
	if g.usesHeap {
		g.storeRow(g.used, g.loadRow(g.ints, g.floor))
	}
	b.OpenScope()
	g.eachState(seeds, func(variable *value, first func() value) { *variable = g.variable(first()) })
	g.values[ir.Root] = occupied
	g.nodes(g.Body, ir.Value(len(g.Nodes)))
	g.stopRunaways(occupied)
	g.finishInStep(occupied, positions)
	b.CloseScope()
	if g.isScalar() {
		g.abandonTrial(g.onTrap, 0)
		g.abandonTrial(g.onOverrun, 1)
	} else {
		g.addWhere(g.always(true), positions, uint64(g.width))
	}
	g.addWhere(g.always(true), seeds, uint64(g.width)*gamma)
	b.Update(g.next, lir.IntAdd, b.Int(g.width))
	b.Repeat(block, lir.If(lir.IntLess, g.next, g.batchSize(lir.Word)[0]))
}

// finishInStep writes whole vectors of outputs, unless Go is needed for some lane.
func (g *generator) finishInStep(occupied, positions value) {
	b, outputs := g.b, g.outputValues(occupied)
	byGo := func() {
		g.storeRow(g.positions, positions)
		g.storeRows(outputs)
		g.retire(occupied)
	}
	if g.hasLists {
		byGo()
		return
	}
	unusual := b.NewLabel()
	if !g.isScalar() {
		b.Branch(g.any(g.andNot(g.always(true), g.living(occupied))), unusual)
	}
	for i, x := range outputs {
		g.storeLanes(lir.Address{Base: b.Load(lir.Word, inFrame(g.outputs+i)), Index: g.next}, x)
	}
	if !g.isScalar() {
		b.Detour(unusual, byGo)
	}
}

// abandonTrial makes the scalar code that tells Go of a trial that was stopped.
func (g *generator) abandonTrial(label lir.Label, isLate int) {
	b := g.b
	b.Detour(label, func() {
		b.Store(inFrame(g.positions), g.next)
		b.Store(inFrame(g.chosen), b.Int(1))
		b.Store(inFrame(g.dead), b.Int(1))
		b.Store(inFrame(g.late), b.Int(isLate))
		b.Yield(requestRetire)
	})
}

func (g *generator) outputValues(done value) (outputs []value) {
	for _, out := range g.Outputs {
		g.showHeader(g.living(done), out.Value)
		outputs = append(outputs, g.stored(out.Value))
	}
	g.row(len(outputs))
	return outputs
}

func (g *generator) storeRows(values []value) {
	for i, x := range values {
		g.storeRow(g.row(i), x)
	}
}

// retire has Go take the outputs of some lanes from the rows, and note those that were stopped.
func (g *generator) retire(done value) {
	b := g.b
	b.Store(inFrame(g.chosen), g.pack(done))
	if g.isScalar() {
		b.Store(inFrame(g.dead), b.Int(0))
		b.Yield(requestRetire)
		return
	}
	b.Store(inFrame(g.dead), g.pack(g.andNot(done, g.alive)))
	b.Store(inFrame(g.late), g.pack(g.overran))
	b.Yield(requestRetire)
	g.set(g.alive, g.or(g.alive, done))
	g.set(g.overran, g.andNot(g.overran, done))
}
