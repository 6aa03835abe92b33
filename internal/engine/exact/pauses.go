package exact

// pauseEvery is about how many instructions cost as much as a state.
const pauseEvery = 200

// placePauses marks the point with the fewest live values in each stretch of code. A trial that gets
// there after a long way with no roll becomes a state, so that what follows is run once for all that agree.
func (c *code) placePauses() {
	change := make([]int, len(c.instructions)+1)
	for r, born := range c.born {
		if 0 < born && born <= c.dies[r] {
			change[born]++
			change[c.dies[r]+1]--
		}
	}
	live, fewest, at := 0, 0, 0
	for pc := range len(c.instructions) - pauseEvery/2 {
		live += change[pc]
		if pc%pauseEvery == 0 || live < fewest {
			fewest, at = live, pc
		}
		if pc%pauseEvery == pauseEvery-1 {
			c.instructions[at].pauses = true
		}
	}
}

// judgePause drops a pause at which too few trials prove to be alike.
func (b *builder) judgePause(pc int32) {
	b.arrivals[pc]++
	if b.arrivals[pc]%512 == 0 && 3*b.statesAt[pc] > 2*b.arrivals[pc] {
		b.instructions[pc].pauses = false
	}
}
