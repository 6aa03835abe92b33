package exact

import (
	"math"
	"slices"
)

// A tide is an amount at each state and each end: a probability, or its product with something that trials have counted.
type tide struct {
	states []float64
	ends   []total
}

// A total is a sum that keeps what rounding takes from it, by Neumaier's method.
type total struct{ sum, lost float64 }

func (t *total) add(x float64) {
	sum := t.sum + x
	if math.Abs(t.sum) >= math.Abs(x) {
		t.lost += t.sum - sum + x
	} else {
		t.lost += x - sum + t.sum
	}
	t.sum = sum
}

func (t total) value() float64 { return t.sum + t.lost }

func (g *graph) newTide() *tide {
	return &tide{make([]float64, len(g.edges)), make([]total, len(g.ends))}
}

func (t *tide) add(to int32, amount float64) {
	if to >= 0 {
		t.states[to] += amount
	} else {
		t.ends[^to].add(amount)
	}
}

// visits returns how many states a trial goes through, on average.
func (t *tide) visits() (sum float64) {
	for _, x := range t.states {
		sum += x
	}
	return sum
}

// spread lets a tide run through the chain. It leaves at each state all that has passed through. What takes an edge
// that is left out goes to the tide that aside has for its label.
func (c *chain) spread(t *tide, aside []*tide) {
	var visits []float64
	for _, b := range c.blocks {
		members := c.order[b.from:b.to]
		switch {
		case b.kind == passing:
			c.send(members, nil, t, aside)
			continue
		case b.kind == closed || !slices.ContainsFunc(members, func(state int32) bool { return t.states[state] != 0 }):
			continue
		case b.kind == eliminated:
			c.visit(b, t.states)
		default:
			c.visitByIterating(b, t.states)
		}
		visits = visits[:0]
		for _, state := range members {
			if c.keepsTraces {
				t.states[state] = max(t.states[state], trace) // each member leads to all the others
			}
			visits = append(visits, t.states[state])
		}
		c.send(members, visits, t, aside)
		for i, state := range members {
			t.states[state] = visits[i]
		}
	}
	c.budget.spend(2 * len(c.order))
}

// send passes the states' amounts along their edges. Amounts is nil if they are to be read from the tide, each in its turn.
func (c *chain) send(states []int32, amounts []float64, t *tide, aside []*tide) {
	work := 0
	for i, state := range states {
		amount := t.states[state]
		if amounts != nil {
			amount = amounts[i]
		}
		isLost := math.Abs(amount) < tiniest
		if amount == 0 || isLost && !c.keepsTraces {
			continue
		}
		work += len(c.edges[state])
		for edges := c.edges[state]; len(edges) > 0; {
			into := t
			if aside != nil && aside[edges[0].label] != nil {
				into = aside[edges[0].label]
			}
			if isLost {
				into.add(edges[0].to, trace)
				edges = edges[1:]
			} else {
				edges = into.receive(edges, amount)
			}
		}
	}
	c.budget.work += costOfFlow * work
}

// receive takes an amount along the first edges, as far as they have one label, and returns the rest. Most of a large solve is spent here.
func (t *tide) receive(edges []edge, amount float64) []edge {
	states, label := t.states, edges[0].label
	for i, e := range edges {
		switch {
		case e.label != label:
			return edges[i:]
		case uint(e.to) < uint(len(states)):
			states[e.to] += amount * e.probability
		default:
			t.ends[^e.to].add(amount * e.probability)
		}
	}
	return nil
}

// weigh adds to a tide what another sends along each edge, times the weight of the edge's label.
func (c *chain) weigh(from *tide, weights []float64, into *tide) {
	c.budget.spend(costOfFlow * c.edgeCount)
	for state, edges := range c.edges {
		for _, e := range edges {
			if weights[e.label] != 0 {
				into.add(e.to, from.states[state]*e.probability*weights[e.label])
			}
		}
	}
}

// chances returns each state's probability of coming to one of the marked ends.
func (c *chain) chances(isWanted []bool) []float64 {
	c.budget.spend(2 * costOfFlow * c.edgeCount)
	x := make([]float64, len(c.edges))
	for _, b := range slices.Backward(c.blocks) {
		for _, state := range slices.Backward(c.order[b.from:b.to]) {
			for _, e := range c.edges[state] {
				switch {
				case e.to < 0:
					x[state] += e.probability * truth(isWanted[^e.to])
				case b.kind == passing || c.place[e.to] >= b.to:
					x[state] += e.probability * x[e.to]
				}
			}
			x[state] = flushed(x[state])
		}
		switch b.kind {
		case eliminated:
			c.expect(b, x)
		case iterated:
			c.expectByIterating(b, x)
		}
	}
	return x
}

// flushed returns 0 for an amount that is as good as lost.
func flushed(x float64) float64 { return either(math.Abs(x) < tiniest, 0, x) }
