package exact

import (
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A register holds a node's value. Its number is the node's id.
type register = int32

// An instruction is a node in its place.
type instruction struct {
	op                 ir.Op
	pauses             bool
	readsUniform       bool
	to, a, b, c, guard register
	jump               int32 // between the two ends of a loop
	node               *node
	in                 []register
	// A loop's ends copy values: onward if a pass follows, and outward if none does.
	onward, outward []move
}

type move struct{ to, from register }

// A code is a plan in a line, with the registers that are live at each point.
type code struct {
	instructions []instruction
	registers    []float64 // with the constants set
	// A register is live at the instructions from born to dies, both included.
	born, dies []int32
	live       [][]register // by instruction, once it is asked for
	loopOf     []*region    // by instruction
	hasHeap    bool
	lumps      *lumper
	spent      *budget
}

func (l *layout) assemble() *code {
	p := l.plan
	size := p.size + 1
	c := &code{registers: make([]float64, size), born: make([]int32, size), dies: make([]int32, size), spent: p.budget}
	for _, n := range p.constants {
		c.registers[n.id] = n.x
	}
	c.region(l, p.top)
	c.emit(l, &node{op: opFinish, in: p.results, at: p.at, home: p.top})
	c.placePauses()
	c.live = make([][]register, len(c.instructions))
	return c
}

func (c *code) region(l *layout, r *region) {
	for _, n := range l.order(r) {
		switch n.op {
		case ir.Carry, ir.Last:
		case ir.Loop:
			c.loop(l, n)
		default:
			c.emit(l, n)
		}
	}
}

func (c *code) here() int32 { return int32(len(c.instructions)) }

func (c *code) use(n *node) register {
	if !n.isConstant() {
		c.dies[n.id] = c.here()
	}
	return register(n.id)
}

func (c *code) define(n *node) register {
	c.born[n.id] = c.here() + 1
	return register(n.id)
}

func (c *code) emit(l *layout, n *node) {
	in := instruction{op: n.op, readsUniform: n.readsUniform, node: n, guard: c.use(l.guardOf(n)), to: c.define(n)}
	for _, m := range n.in {
		in.in = append(in.in, c.use(m))
	}
	var first [3]register
	copy(first[:], in.in)
	in.a, in.b, in.c = first[0], first[1], first[2]
	c.hasHeap = c.hasHeap || n.op == ir.New || n.op == ir.Deck || n.op == ir.Unit
	c.instructions, c.loopOf = append(c.instructions, in), append(c.loopOf, n.home)
}

func (c *code) loop(l *layout, loop *node) {
	carries := slices.DeleteFunc(slices.Clone(l.members[loop.body]), func(n *node) bool { return n.op != ir.Carry })
	lasts := slices.DeleteFunc(slices.Clone(l.readers[loop]), func(n *node) bool { return n.op != ir.Last || n.in[0] != loop })
	always := c.use(l.yes)

	begin := c.here()
	enter := instruction{op: opEnter, node: loop, guard: always, a: c.use(l.guardOf(loop))}
	for _, carry := range carries {
		enter.onward = append(enter.onward, move{c.define(carry), c.use(carry.in[0])})
	}
	for _, last := range lasts {
		enter.outward = append(enter.outward, move{register(last.id), c.use(last.in[2])})
	}
	c.instructions, c.loopOf = append(c.instructions, enter), append(c.loopOf, loop.home)

	c.region(l, loop.body)

	repeat := instruction{op: opRepeat, node: loop, guard: always, a: c.use(loop.body.again), jump: begin}
	for _, carry := range carries {
		repeat.onward = append(repeat.onward, move{register(carry.id), c.use(carry.next)})
	}
	for _, last := range lasts {
		repeat.outward = append(repeat.outward, move{c.define(last), c.use(last.in[1])})
	}
	for _, outer := range l.reads[loop] {
		if c.dies[outer.id] > begin {
			c.use(outer) // the next pass needs it too
		}
	}
	c.instructions[begin].jump = c.here()
	c.instructions, c.loopOf = append(c.instructions, repeat), append(c.loopOf, loop.body)
}

// liveAt lists the registers that an instruction or a later one may read before they are written.
func (c *code) liveAt(pc int32) []register {
	if c.live[pc] == nil {
		c.spent.spend(len(c.born))
		c.live[pc] = []register{}
		for r, born := range c.born {
			if 0 < born && born <= pc && pc <= c.dies[r] {
				c.live[pc] = append(c.live[pc], register(r))
			}
		}
	}
	return c.live[pc]
}
