package exact

import (
	"math"
	"slices"
)

// negligible is the share of a flow that iterating may leave behind.
const negligible = 1e-22

// costOfIterating estimates the work of solving a block with no factors a few times. It works for a while
// longer on each state's chance of being inside still, and sees how fast that falls.
func (c *chain) costOfIterating(b block, edges int, inside *[]float64, work int) int {
	const solves = 3
	members, perSweep := c.order[b.from:b.to], 2*costOfFlow*edges
	if *inside == nil {
		*inside = slices.Repeat([]float64{1}, len(members))
	}
	var before, now float64
	for range max(2, work/perSweep) {
		before, now = now, 0
		for i, state := range members {
			stays := 0.0
			for _, e := range c.edges[state] {
				if index, ok := c.within(b, e); ok {
					stays += e.probability * (*inside)[index]
				}
			}
			(*inside)[i], now = flushed(stays), now+stays
		}
		c.budget.spend(perSweep)
		if now < negligible {
			return 0
		}
	}
	sweeps := math.Log(negligible) / math.Log(min(now/before, 1-1e-9))
	return int(min(sweeps*solves*float64(perSweep), maxWork))
}

// visitByIterating is visit for a block with no factors. It passes the flow on until next to none is left inside.
func (c *chain) visitByIterating(b block, x []float64) {
	members := c.order[b.from:b.to]
	pending, inflow := make([]float64, len(members)), 0.0
	for i, state := range members {
		pending[i], x[state] = x[state], 0
		inflow += math.Abs(pending[i])
	}
	for moved := inflow; moved > negligible*inflow; {
		moved = 0
		c.budget.spend(costOfFlow * len(members))
		for i, state := range slices.Backward(members) {
			amount := pending[i]
			if math.Abs(amount) < tiniest {
				continue
			}
			pending[i], x[state], moved = 0, x[state]+amount, moved+math.Abs(amount)
			for _, e := range c.edges[state] {
				if index, ok := c.within(b, e); ok {
					pending[index] += amount * e.probability
				}
			}
			c.budget.spend(2*costOfFlow*len(c.edges[state]) + costOfInstruction)
		}
	}
}

// expectByIterating is expect for such a block. Beside the gains it follows the chance of being inside still, which bounds what they lack.
func (c *chain) expectByIterating(b block, x []float64) {
	members := c.order[b.from:b.to]
	direct, inside := make([]float64, len(members)), make([]float64, len(members))
	for i, state := range members {
		direct[i], inside[i] = x[state], 1
	}
	for slices.Max(inside) > negligible {
		for i, state := range members {
			gain, stays := direct[i], 0.0
			for _, e := range c.edges[state] {
				if index, ok := c.within(b, e); ok {
					gain, stays = gain+e.probability*x[e.to], stays+e.probability*inside[index]
				}
			}
			x[state], inside[i] = flushed(gain), flushed(stays)
			c.budget.spend(2*costOfFlow*len(c.edges[state]) + costOfInstruction)
		}
	}
}
