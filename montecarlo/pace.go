package montecarlo

import "time"

// Batches and hand-outs are sized by the clock, so that progress shows and workers
// end together. Summaries are exact, so no size changes a digit.

const (
	maxBatch  = 8192                   // 64 kB a metric, which stays in the L2 cache
	batchTime = 100 * time.Millisecond // slow models get smaller batches
	// maxBatchValues bounds the memory of a model with many metrics.
	maxBatchValues = 1 << 18
)

// A player with lanes ends each batch by waiting for its longest trials, with most
// lanes idle. When lengths are exponential, 64 lanes wait for about ln 64 = 4 mean
// trials. So a batch gives each lane many trials, even if that takes far longer
// than batchTime.
const (
	idealTrialsPerLane  = 64 // the wait is then 6% of a batch
	fewestTrialsPerLane = 8  // and here a third
	// longestBatch is how long a batch may take to get from the fewest to the ideal.
	longestBatch = 5 * time.Second
)

// Joining a piece to its cell takes time that grows with the cell's histograms, not
// with the piece. Where that is slow, hand-outs grow so that it stays a small share.
const (
	playPerJoin = 10
	longestSpan = time.Second // which bounds a worker's own histograms
)

// spanTime returns how long a hand-out should take, given how long the last took to join.
func spanTime(target, join time.Duration) time.Duration {
	return max(target, min(playPerJoin*join, longestSpan))
}

// A pace is how fast some trials were played.
type pace struct {
	trials int64
	took   time.Duration
	lanes  int // see [model.Outcomes.Lanes]
}

// trialsIn returns how many trials would take the given time.
func (p pace) trialsIn(d time.Duration) int64 {
	perNanosecond := float64(p.trials) / float64(max(p.took, 1))
	return int64(min(perNanosecond*float64(d), MaxTrials))
}

// resize returns the size that follows size, aiming at the target time. It changes
// by limited steps, since one slow spell may be a cell compiling.
func (p pace) resize(size int64, target time.Duration) int64 {
	lowest, highest := max(size/4, 1), max(size, 16*p.trials)
	return max(lowest, min(p.trialsIn(target), highest))
}

// fullBatch returns the fewest trials that keep the lanes busy, or 0 if there are none.
func (p pace) fullBatch() int64 {
	lanes := int64(p.lanes)
	return max(fewestTrialsPerLane*lanes, min(p.trialsIn(longestBatch), idealTrialsPerLane*lanes))
}

// nextBatch returns the size of the batch after one of the given size and number of metrics.
func (p pace) nextBatch(size int64, metrics int) int64 {
	wanted := max(p.resize(size, batchTime), p.fullBatch())
	fitsInMemory := max(maxBatchValues/int64(metrics+1), 64)
	return min(wanted, maxBatch, fitsInMemory)
}
