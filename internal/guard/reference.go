package guard

import "sync/atomic"

// leastSteps take long enough that reading the clock is no part of their time.
const leastSteps = 50_000

var referenceSink atomic.Int64 // keeps the compiler from dropping the work

func runReference(steps int) { referenceSink.Store(reference(steps)) }

// reference plays one swing for each step, and returns the total damage. Every saved
// baseline is in its units, so it must never change, and it shares no code with the
// engine. It has no branches and is bound by the core's throughput, so a neighbour
// that never rests slows it at least as much as the rules, and raises no false alarm.
//
//go:noinline
func reference(steps int) (total int64) {
	var state uint64
	for range steps {
		const gamma = 0x9e3779b97f4a7c15
		a := state + gamma
		b := a + gamma
		c := b + gamma
		state = c + gamma
		damage := 20 + draw(a)*21>>32
		damage += damage & ((draw(b) - 1<<32/4) >> 63)
		damage >>= (draw(c) - 1<<32/5) >> 63 & 1
		total += (damage - 5) &^ ((draw(state) - 1<<32*3/20) >> 63)
	}
	return total
}

// draw returns the top 32 bits of SplitMix64's output.
func draw(z uint64) int64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int64((z ^ z>>31) >> 32)
}
