package exact

import (
	"cmp"
	"slices"
)

// A chain is a graph in blocks: sets of states that all lead to each other, in an order in which edges only go forwards.
type chain struct {
	*graph
	budget *budget
	// isLeftOut marks the labels whose edges count as leaving the chain. It may be nil.
	isLeftOut []bool
	order     []int32
	place     []int32 // of each state in order
	blocks    []block
	factors
	// isIterated says that some block was too large to eliminate.
	isIterated bool
	// keepsTraces has an amount that is too small to follow still mark where it can go.
	keepsTraces bool
}

// A block is the states from order[from] up to order[to].
type block struct {
	from, to int32
	kind     blockKind
}

type blockKind uint8

const (
	passing    blockKind = iota // states that no trial comes back to
	eliminated                  // its factors are known
	iterated
	closed // no trial leaves it
)

func newChain(g *graph, isLeftOut []bool, b *budget) *chain {
	b.spend(3*costOfFlow*g.edgeCount + 3*costOfLookup*len(g.edges))
	c := &chain{graph: g, budget: b, isLeftOut: isLeftOut, place: make([]int32, len(g.edges))}
	c.findBlocks()
	for i, state := range c.order {
		c.place[state] = int32(i)
	}
	for i := range c.blocks {
		if c.blocks[i].kind != passing {
			c.blocks[i].kind = c.eliminate(c.blocks[i])
			c.isIterated = c.isIterated || c.blocks[i].kind == iterated
		}
	}
	return c
}

func (c *chain) follows(e edge) bool {
	return e.to >= 0 && (c.isLeftOut == nil || !c.isLeftOut[e.label])
}

// within returns the index in a block of an edge's target, or false if the edge leaves it.
func (c *chain) within(b block, e edge) (int32, bool) {
	if !c.follows(e) || c.place[e.to] >= b.to {
		return 0, false
	}
	return c.place[e.to] - b.from, true
}

// findBlocks is Tarjan's algorithm, with a stack of its own. It meets the last block first.
func (c *chain) findBlocks() {
	const done = 1<<31 - 1
	type call struct {
		state, low, next int32
		loops            bool
	}
	var calls []call
	var open []int32
	number := make([]int32, len(c.edges)) // in open, from 1
	enter := func(state int32) {
		open = append(open, state)
		number[state] = int32(len(open))
		calls = append(calls, call{state: state, low: number[state]})
	}
	c.order = make([]int32, len(c.edges))
	end := int32(len(c.order))
	for start := range c.edges {
		if number[start] == 0 {
			enter(int32(start))
		}
	calling:
		for len(calls) > 0 {
			top := &calls[len(calls)-1]
			for edges := c.edges[top.state]; int(top.next) < len(edges); {
				e := edges[top.next]
				top.next++
				switch {
				case !c.follows(e):
				case number[e.to] == 0:
					enter(e.to)
					continue calling
				case number[e.to] != done:
					top.low, top.loops = min(top.low, number[e.to]), true
				}
			}
			calls = calls[:len(calls)-1]
			if top.low < number[top.state] {
				caller := &calls[len(calls)-1]
				caller.low, caller.loops = min(caller.low, top.low), true
				continue
			}
			members := open[top.low-1:]
			open = open[:top.low-1]
			for _, state := range members {
				number[state] = done
			}
			end = c.addBlock(members, end, top.loops)
		}
	}
	slices.Reverse(c.blocks)
}

// addBlock puts states before those that have their places, and returns where they start.
func (c *chain) addBlock(members []int32, end int32, loops bool) int32 {
	from := end - int32(len(members))
	// Those that were found last are eliminated first. Edges back to the start then cost one column, and not a full matrix.
	slices.SortFunc(members, func(a, b int32) int { return cmp.Compare(b, a) })
	copy(c.order[from:], members)
	switch last := len(c.blocks) - 1; {
	case loops:
		c.blocks = append(c.blocks, block{from, end, eliminated})
	case last >= 0 && c.blocks[last].kind == passing:
		c.blocks[last].from = from
	default:
		c.blocks = append(c.blocks, block{from, end, passing})
	}
	return from
}

// roundings bounds the number of roundings that any probability in a solution has been through, given those of each state's edges.
// No step subtracts, so each adds at most 2^-53 to its relative error. In a block, each state's errors may count once.
func (c *chain) roundings(ofEdges func(state int32) int64) int {
	c.budget.spend(costOfFlow * c.edgeCount)
	depth, deepest := make([]int64, len(c.edges)), int64(0)
	leave := func(state int32, d int64) {
		deepest = max(deepest, d)
		for _, e := range c.edges[state] {
			if e.to >= 0 {
				depth[e.to] = max(depth[e.to], d) + 1
			}
		}
	}
	for _, b := range c.blocks {
		members := c.order[b.from:b.to]
		if b.kind == passing {
			for _, state := range members {
				leave(state, depth[state]+ofEdges(state))
			}
			continue
		}
		worst, sum := int64(0), int64(0)
		for _, state := range members {
			worst, sum = max(worst, depth[state]), sum+ofEdges(state)+8
		}
		for _, state := range members {
			leave(state, worst+sum)
		}
	}
	return int(deepest)
}
