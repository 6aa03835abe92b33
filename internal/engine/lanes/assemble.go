package lanes

import (
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A Program is ready for any number of machines to run.
type Program struct {
	source   *ir.Program // for its prologue and its tables
	code     []instruction
	words    []uint64 // the start of memory, with the constants in place
	fixed    []linkedWord
	columns  int
	calls    []linkedCall
	outputs  []int32
	maxSteps float64

	stay        int  // the passes of the machine that a trial may be there for, if it counts none; 0 for any number
	counts      bool // whether it counts loop passes
	usesHeap    bool
	asksForInts bool  // whether it needs to know which numbers on the heap are ints
	patience    int64 // idle lane-passes that cost as much as one refill; 0 if it has no loop
}

// A Limit says when a trial is unfinished: after more than Steps passes.
type Limit struct {
	Steps int
	// Exact counts each lane's passes. Otherwise a long trial may end a run with ErrNeedsExactLimit.
	Exact bool
}

type linkedCall struct {
	bind func(ir.Env) ir.Apply
	args []int32
}

// A linkedWord says where in memory a result of the prologue goes.
type linkedWord struct {
	from   ir.Value
	offset int32
}

// refillOverhead is the cost, in quarter operations, of fetching new trials.
const refillOverhead = 150

// An assembler gives nodes registers in one linear scan.
type assembler struct {
	*graph
	program        *Program
	masks, columns registers
	at             []int32   // each value's register
	last           []value   // each value's last use
	dying          [][]value // the values whose last use each node is
	wordOf         []int32   // each constant's place, or 0
	spread         map[value]int32
	streamAt       []int32
	pinned         map[int32]bool // registers that keep their lanes across a refill
	mainLoop       value
	inMainLoop     bool
	jumpAt         map[value]int // where each open branch or loop starts in the code
	detours        []detour
}

// Assemble prepares a program that has been through [ir.Simplify].
func Assemble(source *ir.Program, limit Limit) *Program {
	source = ir.Run(source, ir.ExpandRolls, ir.HoistInvariants, ir.CloseBranches)
	g := lower(source)
	program := &Program{source: source, maxSteps: float64(limit.Steps), code: make([]instruction, 0, len(g.nodes)+16)}
	program.stay = g.dropTicks(limit)
	g.fuse()
	mainLoop, bodyCost, totalCost := g.chooseControl()
	a := &assembler{
		graph:    g,
		program:  program,
		mainLoop: mainLoop,
		masks:    registers{next: firstFreeWord, size: 8},
		columns:  registers{next: firstFreeColumn, size: columnBytes},
		at:       make([]int32, len(g.nodes)),
		last:     g.lastUses(),
		dying:    make([][]value, len(g.nodes)+1),
		spread:   map[value]int32{},
		pinned:   map[int32]bool{},
		jumpAt:   map[value]int{},
	}
	a.startTrials()
	if mainLoop != 0 {
		refillCost := totalCost - bodyCost + 4*len(a.program.code) + refillOverhead
		a.program.patience = int64(1 + Width*refillCost/(bodyCost+4))
	} else {
		a.transfer(transfer{doneOffset, occupiedOffset, true})
	}
	for v, last := range a.last {
		if last != 0 {
			a.dying[last] = append(a.dying[last], value(v))
		}
	}
	for v := range g.nodes {
		a.translate(value(v))
	}
	for _, v := range g.outputs {
		a.program.outputs = append(a.program.outputs, a.column(v))
	}
	a.endTrials()
	a.addDetours()
	a.link()
	return program
}

// startTrials seeds the streams that are drawn from, and clears the count of passes.
func (a *assembler) startTrials() {
	a.streamAt = make([]int32, len(a.program.source.Streams)+1)
	a.streamAt[ir.Expanded+1] = expandedOffset
	key := int32(spareColumnOffset)
	a.add(instruction{op: drawBits, dst: key, a: trialOffset, m: freshOffset})
	for i := range a.nodes {
		switch n := &a.nodes[i]; {
		case n.op >= drawUnit && n.op <= drawBits && a.streamAt[n.aux+1] == 0:
			stream := a.columns.fresh()
			a.streamAt[n.aux+1] = stream
			branch := a.operand(a.word(mix(a.program.source.Streams[n.aux] + gamma)))
			in := instruction{op: addBits, dst: stream, a: key, b: branch}
			if a.mainLoop != 0 {
				in.isMerged, in.c, in.m = true, stream, freshOffset
			}
			a.add(in)
		case n.op == tick && !a.program.counts:
			a.program.counts = true
			a.mergeFresh(transfer{stepsOffset, a.operand(a.number(0)), false})
		}
	}
}

// endTrials notes who is past the step limit. With no loop to refill, it also moves every lane on to its next trial.
func (a *assembler) endTrials() {
	if a.program.counts {
		limit := a.operand(a.number(a.program.maxSteps))
		a.add(instruction{op: Less, dst: runawayOffset, a: limit, b: stepsOffset, m: occupiedOffset})
	}
	if a.mainLoop == 0 {
		step := uint64(gamma)
		a.add(instruction{op: addBits, dst: trialOffset, a: trialOffset, b: a.operand(a.word((Width - 1) * step))})
	}
	a.add(instruction{op: halt})
}

func (a *assembler) add(in instruction) { a.program.code = append(a.program.code, in) }

func (a *assembler) pool(isMask bool) *registers {
	if isMask {
		return &a.masks
	}
	return &a.columns
}

// operand returns where a value lies.
func (a *assembler) operand(v value) int32 {
	if v >= 0 {
		return a.at[v]
	}
	if missing := int(-v) - len(a.wordOf); missing > 0 {
		a.wordOf = append(a.wordOf, make([]int32, missing)...)
	}
	if a.wordOf[-v-1] == 0 {
		a.wordOf[-v-1] = a.masks.fresh()
	}
	return a.wordOf[-v-1]
}

// release frees the registers of the values whose last use is v.
func (a *assembler) release(v value) {
	for _, dead := range a.dying[v] {
		a.free(dead)
	}
}

func (a *assembler) free(v value) {
	n := &a.nodes[v]
	if offset := a.at[v]; !a.pinned[offset] && offset != freshOffset && offset != expandedOffset {
		pool := a.pool(n.isMask)
		pool.free = append(pool.free, offset)
	}
}

// define gives v a register: that of old if this is its last use, so that merges happen in place.
func (a *assembler) define(v, old value) int32 {
	pool := a.pool(a.nodes[v].isMask)
	dies := old > 0 && a.last[old] == v
	if dies && (a.inMainLoop && a.pinned[a.at[old]] || pool.claim(a.at[old])) {
		a.at[v] = a.at[old]
	} else {
		a.at[v] = pool.take()
	}
	if a.last[v] == 0 {
		a.free(v)
	}
	return a.at[v]
}

func (a *assembler) translate(v value) {
	switch n := &a.nodes[v]; n.op {
	case 0, phi, exit:
	case register:
		a.at[v] = n.aux
	case beginBranch:
		a.jumpAt[v] = len(a.program.code)
		a.add(instruction{op: jumpIfNone, m: a.operand(n.m)})
		a.release(v)
	case endBranch:
		a.endBranch(value(n.aux), v)
	case beginLoop:
		a.beginLoop(v)
	case endLoop:
		a.endLoop(value(n.aux), v)
	default:
		in, hasResult := a.instruction(n)
		a.release(v)
		if hasResult {
			in.dst = a.define(v, n.c)
		}
		a.add(in)
	}
}

// instruction returns the instruction for n, and whether it still needs a destination.
func (a *assembler) instruction(n *node) (in instruction, hasResult bool) {
	in = instruction{op: n.op, a: a.operand(n.a), b: a.operand(n.b), c: a.operand(n.c), m: a.operand(n.m)}
	switch n.op {
	case trap:
		return instruction{op: or, dst: deadOffset, a: deadOffset, b: in.m}, false
	case tick:
		passes := a.operand(a.number(float64(n.aux)))
		return instruction{op: Add, isMerged: true, dst: stepsOffset, a: stepsOffset, b: passes, c: stepsOffset, m: in.m}, false
	case drawUnit, drawChance, drawInt:
		in.a = a.streamAt[n.aux+1]
	case drawBits:
		in.a, in.dst = a.streamAt[n.aux+1], expandedOffset
		return in, false
	case check:
		in.a = a.column(n.a)
		return in, false
	case store, push, insert, remove, extend, shuffle, sort:
		in.dst = a.operand(n.d)
		return in, false
	case lookup:
		in.a, in.b = a.column(n.a), n.aux
	case fill:
		in.b = n.aux
		return in, false
	case newObject:
		a.program.usesHeap = true
	case loadWhole:
		a.program.asksForInts = true
	case call:
		linked := linkedCall{bind: a.calls[n.aux].bind}
		for _, arg := range a.calls[n.aux].args {
			linked.args = append(linked.args, a.operand(arg))
		}
		in.b = int32(len(a.program.calls))
		a.program.calls = append(a.program.calls, linked)
	}
	if n.op <= SameTag {
		a.chooseForm(n, &in)
	}
	return in, true
}

func (a *assembler) chooseForm(n *node, in *instruction) {
	// A kernel takes a word for one of two operands, or as the source of a move.
	takesWord := n.a < 0 && (n.b > 0 || n.op == move)
	if !takesWord {
		in.a = a.column(n.a)
	}
	if n.m == 0 && n.op.isComparison() {
		in.m = a.operand(allLanes)
	}
	if n.m == 0 || n.op.isComparison() {
		return
	}
	in.isMerged = true
	in.c = a.column(n.c)
}

// column is operand for a kernel that needs a whole column. A word is spread over one, once for each cell.
func (a *assembler) column(v value) int32 {
	if v > 0 {
		return a.at[v]
	}
	if a.spread[v] == 0 {
		a.spread[v] = a.columns.fresh()
	}
	return a.spread[v]
}

// link lays out the memory, and turns column numbers into offsets.
func (a *assembler) link() {
	p := a.program
	spreading := make([]instruction, 0, len(a.spread)+1)
	for _, v := range slices.Sorted(maps.Keys(a.spread)) {
		spreading = append(spreading, instruction{op: move, dst: a.spread[v], a: a.operand(v)})
	}
	for _, f := range a.fixed {
		p.fixed = append(p.fixed, linkedWord{f.from, a.operand(f.word)})
	}
	p.code = append(append(spreading, instruction{op: halt}), p.code...)
	base := (a.masks.next + 63) &^ 63
	p.words = make([]uint64, base/8)
	for i, offset := range a.wordOf {
		if offset != 0 {
			p.words[offset/8] = a.words[i]
		}
	}
	p.columns = int(a.columns.next-columnFlag) / columnBytes
	fix := func(offsets ...*int32) {
		for _, offset := range offsets {
			if *offset >= columnFlag {
				*offset += base - columnFlag
			}
		}
	}
	for i := range p.code {
		in := &p.code[i]
		fix(&in.dst, &in.a, &in.b, &in.c)
	}
	for i := range p.outputs {
		fix(&p.outputs[i])
	}
	for _, c := range p.calls {
		for i := range c.args {
			fix(&c.args[i])
		}
	}
}
