package exact

import "math/bits"

// The factors of a block's I − Q are (D − L)(I − U), where Q has the probabilities of its edges. They come from removing one state after
// another, and passing the edges into it on to those out of it. A pivot is the sum of what leaves a state, and not 1 less what
// stays, as in Grassmann, Taksar and Heyman (1985). Nothing is subtracted, so a chance of 1e-12 to leave keeps all its digits.
type factors struct {
	rows    []row // by place
	entries []entry
}

// A row has its entries of L from first up to middle, and then those of U up to end.
type row struct {
	pivot, exit        float64
	first, middle, end int32
}

type entry struct {
	index  int32 // in the block
	weight float64
}

// maxEntries bounds the factors of a chain.
const maxEntries = 12 << 20

// A scatter is a row that is being reduced.
type scatter struct {
	weights     []float64
	isSet       []uint64
	least, most int32
}

func (s *scatter) add(index int32, weight float64) {
	s.weights[index] += weight
	s.isSet[index/64] |= 1 << (index % 64)
	s.least, s.most = min(s.least, index), max(s.most, index)
}

// addAll adds a multiple of entries that are in order.
func (s *scatter) addAll(entries []entry, by float64) {
	if len(entries) == 0 {
		return
	}
	weights, isSet := s.weights, s.isSet
	for _, e := range entries {
		if weights[e.index] == 0 {
			isSet[uint32(e.index)/64] |= 1 << (uint32(e.index) % 64)
		}
		weights[e.index] += by * e.weight
	}
	s.least, s.most = min(s.least, entries[0].index), max(s.most, entries[len(entries)-1].index)
}

// next removes the entry with the lowest index.
func (s *scatter) next() (index int32, weight float64, ok bool) {
	for word := s.least / 64; word <= s.most/64 && s.least <= s.most; word++ {
		if s.isSet[word] != 0 {
			index = word*64 + int32(bits.TrailingZeros64(s.isSet[word]))
			s.isSet[word] &= s.isSet[word] - 1
			weight, s.weights[index], s.least = s.weights[index], 0, index
			return index, weight, true
		}
	}
	s.least, s.most = int32(len(s.weights)), -1
	return 0, 0, false
}

// eliminate factors a block, unless it proves to be closed or too costly.
func (c *chain) eliminate(b block) blockKind {
	members := c.order[b.from:b.to]
	if c.isClosed(b) {
		return closed
	}
	if c.rows == nil {
		c.rows = make([]row, len(c.order))
	}
	s := scatter{weights: make([]float64, len(members)), isSet: make([]uint64, len(members)/64+1), least: int32(len(members)), most: -1}
	entriesBefore, work, allowed := len(c.entries), 0, c.budget.left()/2
	edges := 0
	for _, state := range members {
		edges += len(c.edges[state])
	}
	patience := 100*costOfFlow*edges + 10_000
	var inside []float64
	for i, state := range members {
		r := row{first: int32(len(c.entries)), middle: int32(len(c.entries))}
		for _, e := range c.edges[state] {
			if index, ok := c.within(b, e); ok {
				s.add(index, e.probability)
			} else {
				r.exit += e.probability
			}
		}
		spent := costOfLookup + costOfFlow*len(c.edges[state]) + c.reduce(b, int32(i), &r, &s)
		c.rows[b.from+int32(i)] = r
		c.budget.spend(spent)
		work += spent
		if work > patience {
			// Iterating is tried side by side, for a part of the work, until one way shows itself to be cheaper.
			allowed = min(allowed, c.costOfIterating(b, edges, &inside, patience/2))
			patience *= 2
		}
		if work > allowed || len(c.entries) > maxEntries {
			c.entries = c.entries[:entriesBefore]
			return iterated
		}
		if r.pivot < tiniest {
			panic(abort{&overrun{at: c.budget.at}}) // the way out is too unlikely for a float to weigh
		}
	}
	return eliminated
}

// reduce passes the i-th row's edges to earlier states on, and returns the work that this took.
func (c *chain) reduce(b block, i int32, r *row, s *scatter) (work int) {
	for {
		from := s.least
		index, weight, ok := s.next()
		if !ok {
			break
		}
		work += costOfInference + int(index-from)/64
		if index == i || weight < tiniest {
			continue
		}
		c.entries = append(c.entries, entry{index, weight})
		if index > i {
			r.pivot += weight
			continue
		}
		r.middle++
		earlier := &c.rows[b.from+index]
		r.exit += weight * earlier.exit
		s.addAll(c.entries[earlier.middle:earlier.end], weight)
		work += 20 + costOfInstruction*int(earlier.end-earlier.middle)
	}
	r.end = int32(len(c.entries))
	r.pivot += r.exit
	r.exit = flushed(r.exit / r.pivot)
	for k := r.middle; k < r.end; k++ {
		c.entries[k].weight /= r.pivot
	}
	return work
}

func (c *chain) isClosed(b block) bool {
	for _, state := range c.order[b.from:b.to] {
		for _, e := range c.edges[state] {
			if _, stays := c.within(b, e); !stays {
				return false
			}
		}
	}
	return true
}

// visit turns what flows into a block's states into how often each is visited.
func (c *chain) visit(b block, x []float64) {
	members := c.order[b.from:b.to]
	for i := b.from; i < b.to; i++ {
		r, inflow := &c.rows[i], flushed(x[c.order[i]])
		for _, e := range c.entries[r.middle:r.end] {
			x[members[e.index]] += inflow * e.weight
		}
	}
	for i := b.to - 1; i >= b.from; i-- {
		r := &c.rows[i]
		x[c.order[i]] /= r.pivot
		visits := flushed(x[c.order[i]])
		for _, e := range c.entries[r.first:r.middle] {
			x[members[e.index]] += visits * e.weight
		}
	}
	c.budget.spend(costOfInstruction*int(c.rows[b.to-1].end-c.rows[b.from].first) + costOfInference*len(members))
}

// expect turns what each state gains by the edges that leave its block into what it gains in the end.
func (c *chain) expect(b block, x []float64) {
	members := c.order[b.from:b.to]
	for i := b.from; i < b.to; i++ {
		r, state := &c.rows[i], c.order[i]
		for _, e := range c.entries[r.first:r.middle] {
			x[state] += e.weight * x[members[e.index]]
		}
		x[state] = flushed(x[state] / r.pivot)
	}
	for i := b.to - 1; i >= b.from; i-- {
		r, state := &c.rows[i], c.order[i]
		for _, e := range c.entries[r.middle:r.end] {
			x[state] += e.weight * x[members[e.index]]
		}
	}
	c.budget.spend(costOfInstruction*int(c.rows[b.to-1].end-c.rows[b.from].first) + costOfInference*len(members))
}
