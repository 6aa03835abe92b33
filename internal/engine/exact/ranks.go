package exact

import (
	"cmp"
	"math"
	"slices"
)

// A pool is dice or cards that are drawn in sorted order. It goes through the faces, and rolls for how many times each turns up. The
// rest are then independent dice with only the later faces, or a hand from the later cards. A place is a face's
// index × size + how many more ranks have that face.
type pool struct {
	roll         *node     // one of the dice; of a hand, only its guard
	cards        []outcome // the deck of a hand
	size, wanted int       // wanted counts the ranks that are drawn
	falling      bool
	roundings    int // of a face's weight

	faces  []face               // for each value of the roll's operands, a run of them after a stand-in
	starts map[string][]outcome // the place of each run's stand-in, and the ways in which dice can fail to have a value
	steps  map[[2]int][]outcome
}

type face struct {
	value float64
	// weight is its probability or its number of cards, and later that of the faces after it.
	weight, later float64
}

func (p *pool) faceAt(place float64) face {
	if place == 0 {
		return face{}
	}
	return p.faces[int(place)/p.size]
}

// rank moves a pool on to its next rank.
func (m *machine) rank(in *instruction, place float64) outcome {
	p, drawn := in.node.pool, in.node.aux
	if int(place)%p.size > 0 {
		return value(place - 1)
	}
	for index := int(place)/p.size + 1; ; index++ {
		key := [2]int{index, drawn}
		if p.steps[key] == nil {
			p.steps[key] = p.timesSeen(p.faces[index], drawn)
			m.spend(costOfLookup * p.size * len(p.steps[key]))
		}
		m.allow(5 * p.size)
		times := m.takeFrom(p.steps[key])
		if times.fate != goesOn {
			// The next state goes on from this face. Nothing else reads the earlier place any more.
			m.registers[in.a] = float64((index - 1) * p.size)
			return times
		}
		if times.value > 0 {
			return value(float64(index*p.size) + times.value - 1)
		}
	}
}

// startOf lists the outcomes of starting a pool whose dice have the given operands.
func (m *machine) startOf(p *pool, operands []float64) []outcome {
	var key []byte
	for _, x := range operands {
		key = appendNumber(key, x)
	}
	if p.starts == nil {
		p.faces, p.starts, p.steps = []face{{}}, map[string][]outcome{}, map[[2]int][]outcome{}
	}
	if known := p.starts[string(key)]; known != nil {
		return known
	}
	all := slices.Clone(p.cards)
	if all == nil {
		all = m.outcomesOf(p.roll, operands, nil)
	}
	slices.SortStableFunc(all, func(a, b outcome) int {
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(math.Float64bits(a.value), math.Float64bits(b.value)))
	})
	if p.falling {
		slices.Reverse(all)
	}
	var run []face
	var stops []outcome
	for _, one := range all {
		switch last := len(run) - 1; {
		case one.fate != goesOn:
			stops = append(stops, one)
		case last >= 0 && math.Float64bits(run[last].value) == math.Float64bits(one.value):
			run[last].weight += one.probability
		case one.probability > 0:
			run = append(run, face{value: one.value, weight: one.probability})
		}
	}
	for i := len(run) - 2; i >= 0; i-- {
		run[i].later = run[i+1].later + run[i+1].weight
	}
	whole, tries := 0.0, 0.0 // a die has a value with the first, and each that is thrown may be the first that has none
	if run != nil {
		whole = either(stops == nil, 1, min(run[0].weight+run[0].later, 1))
	}
	for k := range p.size {
		tries += math.Pow(whole, float64(k))
	}
	for i := range stops {
		stops[i].probability *= tries
	}
	if run != nil {
		stops = append(stops, outcome{value: float64(len(p.faces) * p.size), probability: math.Pow(whole, float64(p.size))})
	}
	p.roundings = max(p.roundings, 2*m.roundings[m.began]+len(run))
	p.starts[string(key)], p.faces = stops, slices.Concat(p.faces, []face{{}}, run)
	return stops
}

// timesSeen lists how many times a face can turn up in the draws that are left, from it and the later ones. That is
// binomial for dice and hypergeometric for cards. Counts past the last rank that is wanted are one outcome.
func (p *pool) timesSeen(f face, drawn int) (all []outcome) {
	n := p.size - drawn
	fewest, most, used := 0, n, 0.0 // used is what a draw takes from a weight
	if p.cards != nil {
		fewest, most, used = max(0, n-int(f.later)), min(n, int(f.weight)), 1
	} else if f.later == 0 {
		fewest = n
	}
	for times := fewest; times <= most; times++ {
		product := 1.0
		for k := range n {
			rest := f.weight + f.later - used*float64(k)
			if k < times {
				product *= (f.weight - used*float64(k)) / rest * float64(n-k) / float64(k+1)
			} else {
				product *= (f.later - used*float64(k-times)) / rest
			}
		}
		if all != nil && times > p.wanted-drawn {
			all[len(all)-1].probability += product
		} else {
			all = append(all, outcome{value: float64(min(times, p.wanted-drawn)), probability: product})
		}
	}
	return all
}
