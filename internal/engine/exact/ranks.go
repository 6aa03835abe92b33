package exact

import (
	"cmp"
	"math"
	"slices"
)

// A pool is dice or cards that are drawn in sorted order. Each draw gives the next value that turns up, and how many times it
// does. The rest are then independent dice with only the later faces, or a hand from the later cards. A place is a face's
// index × size + how many more ranks have that face.
type pool struct {
	roll         *node     // one of the dice; of a hand, only its guard
	cards        []outcome // the deck of a hand
	size, wanted int       // wanted counts the ranks that are drawn
	falling      bool

	faces  []face         // for each value of the roll's operands, a run of them; the first is a stand-in
	starts map[string]int // of those runs
	steps  map[[2]int][]outcome
}

type face struct {
	value float64
	// weight is its probability or its number of cards, and later that of the faces after it.
	weight, later float64
	stops         []outcome // at the start of a run: the outcomes of a die that have no value
}

func (p *pool) faceAt(place float64) face {
	if place == 0 {
		return face{}
	}
	return p.faces[int(place)/p.size]
}

// tie returns the next place if it is certain to have the same face.
func (p *pool) tie(place float64) (float64, bool) { return place - 1, int(place)%p.size > 0 }

// ranks lists the outcomes of a rank.
func (m *machine) ranks(in *instruction) []outcome {
	p, drawn := in.node.pool, in.node.aux
	from := int(m.registers[in.a])/p.size + 1
	if drawn == 0 {
		from = m.startOf(p, m.operands(in)[1:])
	}
	key := [2]int{from, drawn}
	if p.steps[key] == nil {
		p.steps[key] = p.nextPlaces(from, drawn)
		m.spend(costOfLookup * len(p.steps[key]) * p.size)
		m.bytes += 24 * len(p.steps[key])
	}
	return p.steps[key]
}

// startOf returns the index of a die's first face.
func (m *machine) startOf(p *pool, operands []float64) int {
	var key []byte
	for _, x := range operands {
		key = appendNumber(key, x)
	}
	if p.starts == nil {
		p.faces, p.starts, p.steps = []face{{}}, map[string]int{}, map[[2]int][]outcome{}
	}
	if start, known := p.starts[string(key)]; known {
		return start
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
	if run == nil {
		run = []face{{}}
	}
	run[0].stops = stops
	m.roundings = max(m.roundings, 8*p.size*len(run))
	p.starts[string(key)], p.faces = len(p.faces), append(p.faces, run...)
	return p.starts[string(key)]
}

func (p *pool) nextPlaces(from, drawn int) (places []outcome) {
	left, needed := p.size-drawn, p.wanted-drawn
	reached := 1.0 // the probability that no earlier face turns up
	if drawn == 0 {
		// The first die that has no value stops the trial.
		first := p.faces[from]
		for _, stopped := range first.stops {
			whole, tries := first.weight+first.later, 0.0
			for k := range left {
				tries += math.Pow(whole, float64(k))
			}
			stopped.probability *= tries
			places, reached = append(places, stopped), math.Pow(whole, float64(left))
		}
	}
	for index := from; p.faces[index].weight > 0; index++ {
		f := p.faces[index]
		odds, fewest := p.timesSeen(f, left)
		for times := max(fewest, 1); times < len(odds); times++ {
			if times > max(needed, fewest, 1) {
				places[len(places)-1].probability += reached * odds[times]
				continue
			}
			places = append(places, outcome{value: float64(index*p.size + min(times, needed) - 1), probability: reached * odds[times]})
		}
		if fewest > 0 {
			break
		}
		reached *= odds[0]
	}
	return places
}

// timesSeen returns the probability of each number of times that a face turns up in n draws from it and the later
// ones, which is binomial for dice and hypergeometric for cards. The numbers below fewest cannot happen.
func (p *pool) timesSeen(f face, n int) (odds []float64, fewest int) {
	most, used := n, 0.0 // used is what a draw takes from a weight
	if p.cards != nil {
		most, fewest, used = min(n, int(f.weight)), max(0, n-int(f.later)), 1
	} else if f.later == 0 {
		fewest = n
	}
	odds = make([]float64, most+1)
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
		odds[times] = product
	}
	return odds, fewest
}
