package exact

import "slices"

// An explorer decides which states to follow. It follows all of them if they are few enough, since then nothing is
// left out. Otherwise it goes by their probabilities, until those that are left weigh next to nothing.
type explorer struct {
	*builder
	approach
	// reached estimates the probability of getting to each state that is not explored.
	reached   []float64
	explored  int
	exploring int // the work that they took
	stopAt    int // the work at which to stop
	endsSeen  int
	// isCut says that a roll has outcomes that are unexplored, and hasTrap that a trial can be trapped.
	isCut, hasTrap bool

	// The latest solution, from when so many states were explored.
	solvedAt int
	solved   *chain
	flow     *tide
	open     float64
}

const (
	// littleWork is spent on states whatever their probability.
	littleWork = 3_000_000
	// maxJointStates is where solving for all the metrics at once gives way to solving for each.
	maxJointStates = 1_200_000
	// Past these a graph outgrows the caches, and takes longer than its work says.
	maxEdges, maxStates = 27_000_000, 2_500_000
	// maxExploring is the work after which no attempt explores further, however many came before it. It bounds the wait for a refusal.
	maxExploring = maxWork * 7 / 10
	// maxUnexplored is the most probability that an answer may leave out.
	maxUnexplored = 1e-10
)

// goal returns how little probability is worth leaving out, having worked so long for it.
func goal(work int) float64 {
	switch {
	case work < maxWork/200:
		return 1e-24
	case work < maxWork/10:
		return 1e-15
	}
	return 1e-12
}

// explore returns the solved graph of some code.
func (s *solver) explore(c *code, how approach) (*builder, *chain, *tide) {
	e := &explorer{builder: s.newBuilder(c), reached: []float64{1}, stopAt: min(s.work+s.left()*3/4, s.withheld+maxExploring)}
	e.approach = how
	began, before := s.work, 1.0
	e.solvedAt = -1
	e.follow(0, littleWork)
	for least := 1e-12; ; least = max(least/1e5, 1e-32) {
		e.follow(least, maxWork)
		solved, flow, open := e.solve()
		if open > before/100 && e.canGoOn() {
			e.follow(0, 3*(s.work-began)) // the estimates miss what comes by longer ways
			solved, flow, open = e.solve()
		}
		if open <= goal(s.work-began) && e.isOpen() && !e.isCut && e.canGoOn() {
			e.tryToFinish()
			solved, flow, open = e.solve()
		}
		switch {
		case !e.isOpen() || e.hasTrap || open <= goal(s.work-began) || !e.canGoOn() && open <= maxUnexplored && !how.isBrief:
			return e.builder, solved, flow
		case !e.canGoOn():
			panic(abort{&overrun{e.instructions[e.busiest()].node.at, len(e.edges)}})
		}
		before = open
	}
}

func (e *explorer) isOpen() bool { return e.explored < len(e.edges) }

func (e *explorer) canGoOn() bool {
	if e.hasFallback && len(e.edges) > maxJointStates {
		return false
	}
	return e.work < e.stopAt && e.bytes < maxBytes && e.edgeCount < maxEdges && len(e.edges) < maxStates && !(e.hasTrap && e.exploring > 10*littleWork)
}

// busiest returns the instruction that has the most states.
func (b *builder) busiest() int { return slices.Index(b.statesAt, slices.Max(b.statesAt)) }

// follow explores the states that are at least so likely, breadth first: for about so much work.
func (e *explorer) follow(least float64, work int) {
	e.spend(costOfCall + costOfInstruction*len(e.edges))
	var queue []int32
	for state, edges := range e.edges {
		if edges == nil && e.reached[state] >= least {
			queue = append(queue, int32(state))
		}
	}
	for until := e.exploring + work; len(queue) > 0 && e.exploring < until && e.canGoOn(); {
		before := e.work
		state := queue[0]
		queue = queue[1:]
		for _, next := range e.expand(state) {
			if next.to < 0 {
				continue
			}
			isNew := int(next.to) == len(e.reached)
			if isNew {
				e.reached = append(e.reached, 0)
			}
			was := e.reached[next.to]
			e.reached[next.to] += flushed(e.reached[state] * next.probability)
			if (isNew || was < least) && e.reached[next.to] >= least && e.edges[next.to] == nil {
				queue = append(queue, next.to)
			}
		}
		e.explored++
		e.exploring += e.work - before
		for ; e.endsSeen < len(e.ends); e.endsSeen++ {
			e.isCut = e.isCut || e.ends[e.endsSeen].fate >= unexplored
			e.hasTrap = e.hasTrap || e.ends[e.endsSeen].fate == trapped
		}
	}
}

// tryToFinish goes on for as long as the unexplored states look like coming to an end.
func (e *explorer) tryToFinish() {
	for before := len(e.edges) - e.explored; ; {
		e.follow(0, max(e.exploring, 5*littleWork))
		open := len(e.edges) - e.explored
		if open == 0 || open >= before || !e.canGoOn() {
			return
		}
		before = open
	}
}

// solve works out where trials go, and returns the probability that they get to a state that is not explored.
func (e *explorer) solve() (solved *chain, flow *tide, open float64) {
	if e.solvedAt == e.explored {
		return e.solved, e.flow, e.open
	}
	if !e.isOpen() && !e.isPart {
		e.limit = maxWork // there is no better way than one that has found all its states
	}
	if !e.hasTrap && e.estimateOpen() > 1e-3 {
		return nil, nil, 1 // there is plainly more to explore
	}
	e.graph.labels = e.machine.labels.all
	e.budget.at = e.instructions[e.busiest()].node.at
	solved = newChain(&e.graph, nil, e.machine.budget)
	flow = solved.newTide()
	flow.states[0] = 1
	solved.spread(flow, nil)
	for state, edges := range e.edges {
		if edges == nil {
			e.reached[state] = flow.states[state]
			open += flow.states[state]
		}
	}
	e.solvedAt, e.solved, e.flow, e.open = e.explored, solved, flow, open
	return solved, flow, open
}

// estimateOpen returns no more than the probability of getting to a state that is not explored.
func (e *explorer) estimateOpen() (open float64) {
	for state, edges := range e.edges {
		if edges == nil {
			open += e.reached[state]
		}
	}
	return open
}
