package exact

import (
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A column is one number that a trial may report, or one list of them.
type column struct {
	present, value *node
	isList         bool

	// A column that follows from counters is worked out from the trial's end. Its results there start
	// at first: whether it is present, the rest of its sum, and the factor of each of its counters.
	atEnd    bool
	first    int
	counters []int
}

// An approach says how a plan is to be solved.
type approach struct {
	useCounters bool
	isPart      bool
	ceiling     float64 // of a part
	// hasFallback says that there is another way to try if there are too many states, and isBrief that this try has little work allowed.
	hasFallback, isBrief bool
}

// A run is a solved plan.
type run struct {
	*solver
	*chain
	approach
	columns  []column
	counters int
	flow     *tide

	states    int
	roundings int
	// unexplored is the probability of all the trials that were not followed to their end.
	unexplored float64
	stopped    []outcome // the probability of each ending but that of finishing
	// These are by column, and filled in as they are needed.
	tallies map[int][]*tally
	spans   map[int]span
	all     *view
}

// run solves a plan. The splits' presence and values are the first results of each end.
func (s *solver) run(p *plan, columns []column, splits []column, how approach) *run {
	for {
		if r := s.runUnlessDoubted(p, columns, splits, how); r != nil {
			return r
		}
	}
}

// A doubt is what the machine panics with when a variable proves to be no counter, or a list no log.
type doubt struct{ of ir.Value }

func (s *solver) runUnlessDoubted(p *plan, columns []column, splits []column, how approach) *run {
	defer func() {
		fault := recover()
		if d, ok := fault.(doubt); ok {
			s.wasDoubted[d.of] = true
		} else if fault != nil {
			panic(fault)
		}
	}()
	all := slices.Concat(splits, columns)
	p = settle(p, all)
	s.poolSums(p.withResults(all))
	if s.resolvePools(p) {
		p = settle(p, all)
	}
	r := &run{solver: s, approach: how, columns: all[len(splits):], tallies: map[int][]*tally{}, spans: map[int]span{}}
	p.withResults(all[:len(splits)])
	r.report(p)
	var root *node
	if how.isPart {
		root = p.results[r.columns[0].first+1]
	}
	s.extractParts(p, root)
	p.findThresholds()

	l := p.layOut()
	c := l.assemble()
	c.lumps = s.newLumper(l)
	b, solved, flow := s.explore(c, how)
	r.chain, r.flow, r.states = solved, flow, len(b.edges)
	r.roundings = solved.roundings(func(state int32) int64 { return int64(b.roundings[b.pcOf(state)] + 6) })
	s.states += r.states
	if b.isBlurred {
		s.blurs = max(s.blurs, flow.visits())
	}
	r.findStops(b)
	return r
}

func (p *plan) withResults(columns []column) *plan {
	p.results = nil
	for _, c := range columns {
		p.results = append(p.results, c.present, c.value)
	}
	return p
}

// settle copies a plan until no loop has a variable that never changes. It points the columns at the copy.
func settle(p *plan, columns []column) *plan {
	for again := true; again; {
		c := newCopier(p.budget)
		copies := c.copyAll(p.top.effects, p.withResults(columns).results)
		for i := range columns {
			columns[i].present, columns[i].value = copies[2*i], copies[2*i+1]
		}
		p, again = c.plan, false
		for _, n := range c.done {
			again = again || n.op == ir.Carry && n.isSteady()
			p.at = max(p.at, n.at)
		}
	}
	return p
}

// report has each column reported as soon as it is known, so that it need not stay in the state, or else kept for the end.
func (r *run) report(p *plan) {
	last, splits := p.at, len(p.results)
	var values []*node
	for i, c := range r.columns {
		if c.isList {
			c.value = soleList(c.value, p.top)
		}
		p.results, values = append(p.results, c.present), append(values, c.value)
		if c.isList {
			p.effect(node{op: opReportItems, in: []*node{c.value}, guard: c.present, aux: i}, p.top)
		} else if !r.useCounters {
			p.results = append(p.results, c.value)
		}
	}
	p.findLogs(slices.DeleteFunc(slices.Clone(values), func(n *node) bool { return n.op == ir.New }), r.wasDoubted)
	sums, counters := r.splitCounters(p, values)
	p.results, p.at, r.counters = p.results[:splits], last, len(counters)
	for i := range r.columns {
		c, s := &r.columns[i], sums[i]
		switch {
		case c.isList:
		case s.terms == nil && !r.isPart:
			p.effect(node{op: opReport, in: []*node{s.rest}, guard: c.present, aux: i, traits: traits{readsUniform: s.rest.isLazy}}, p.top)
		default:
			c.atEnd, c.first = true, len(p.results)
			p.results = append(p.results, c.present, p.merge(c.present, s.rest, p.no))
			for _, t := range s.terms {
				c.counters, p.results = append(c.counters, slices.Index(counters, t.carry)), append(p.results, p.merge(c.present, t.factor, p.no))
			}
		}
	}
}

// findStops adds up the trials that do not finish.
func (r *run) findStops(b *builder) {
	add := func(why ending, probability float64) {
		if why.fate >= unexplored {
			r.unexplored += max(probability, tiniest)
		}
		i := slices.IndexFunc(r.stopped, func(o outcome) bool { return o.ending == why })
		if i < 0 {
			i, r.stopped = len(r.stopped), append(r.stopped, outcome{ending: why})
		}
		r.stopped[i].probability += probability
	}
	for i, e := range r.ends {
		if e.fate != finished {
			add(e.ending, r.flow.ends[i].value())
		}
	}
	busiest := b.instructions[b.busiest()].node.at
	for state, edges := range r.edges {
		if edges == nil {
			add(ending{unexplored, busiest}, r.flow.states[state])
		}
	}
	for _, block := range r.blocks {
		if block.kind != closed {
			continue
		}
		members := r.order[block.from:block.to]
		loop := b.loopOf[b.pcOf(members[0])]
		for _, state := range members {
			for !loop.holds(b.loopOf[b.pcOf(state)]) {
				loop = loop.parent
			}
		}
		for _, state := range members {
			add(ending{endless, loop.loop.at}, r.flow.states[state])
			r.edges[state] = r.edges[state][:0] // what goes on there counts for nothing
		}
	}
}
