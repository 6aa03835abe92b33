package exact

import (
	"math"
	"slices"
	"strconv"
)

// The values of a sum of counters that only rises are listed from the lowest up. Trials at one level spread along the edges that add
// nothing, and the other edges put them aside for later levels. A sum that only falls is listed from the top in the same way.
type levels struct {
	reached []reached
	// tail has the trials that were not followed. Their sums are at least tailFrom, or at most that if they fall.
	tail     *tide
	tailFrom float64
	falls    bool
}

// A reached is the trials that come to an end with one sum.
type reached struct {
	sum, probability float64
	end              int32
}

const (
	maxLevels     = 1 << 17
	maxPartLevels = 1 << 21
	// maxLevelBytes bounds the tides that wait for their levels.
	maxLevelBytes = 256 << 20
)

// A climb is the state of listing levels.
type climb struct {
	*run
	waiting map[float64]*tide
	heights []float64 // their keys, falling
	// untidy has each height as it was first added up, so that the roundings of tidying do not pile up.
	untidy map[float64]total
	spare  []*tide
}

// climb returns nil if the levels are too many.
func (r *run) climb(steps []float64, t *tally, rivals int) *levels {
	result := &levels{tail: r.newTide(), tailFrom: math.Inf(1), falls: slices.Min(steps) < 0}
	steps = mapped(steps, math.Abs)
	sizes := slices.Compact(slices.Sorted(slices.Values(steps)))[1:]
	if !(slices.Max(steps) < math.MaxFloat64/maxPartLevels) {
		return nil // the levels could overflow
	}
	most, allowed := maxLevels, min(r.left()*3/(4*rivals), maxWork/200+200*r.edgeCount)
	if r.isPart {
		most, allowed = maxPartLevels, r.left()/(4*rivals)
	}
	mean, top := 0.0, math.Inf(-1) // the levels above top are all alike to what reads a part
	for _, end := range t.ends {
		mean += math.Abs(t.sums.ends[end].value())
		top = max(top, r.ceiling-r.ends[end].results[r.columns[0].first+1])
	}
	if !r.isPart || result.falls {
		top = math.Inf(1)
	}
	perLevel := 2*len(r.edges) + len(r.labels) + costOfState
	if passes := min(4*mean, top) / sizes[len(sizes)-1]; passes > float64(most) || passes*float64(perLevel) > 4*float64(allowed) {
		return nil
	}

	flat := newChain(r.graph, mapped(steps, func(d float64) bool { return d != 0 }), r.chain.budget)
	flat.keepsTraces = true // or 300 blows would seem never to miss them all
	c := &climb{run: r, waiting: map[float64]*tide{}, untidy: map[float64]total{}}
	c.tideAt(0).states[0] = 1
	bySize, aside := make([]*tide, len(sizes)), make([]*tide, len(steps))
	sizeOf := mapped(steps, func(d float64) int { i, _ := slices.BinarySearch(sizes, d); return i })
	began := r.work
	for count := 0; len(c.heights) > 0; count++ {
		height := c.heights[len(c.heights)-1]
		isFull := (len(c.heights)+len(sizes))*(8*len(r.edges)+16*len(r.ends)) > maxLevelBytes
		if count == most || height > top || r.work-began > allowed || isFull || count%8 == 7 && c.weight() < r.smallTail(r.work-began) {
			break
		}
		now, sum := c.waiting[height], c.untidy[height]
		c.heights = c.heights[:len(c.heights)-1]
		delete(c.waiting, height)
		delete(c.untidy, height)
		r.solver.spend(perLevel + costOfLookup*len(sizes))
		if !now.isEmpty() {
			for i, size := range sizes {
				bySize[i] = c.tideAbove(height, sum, size)
			}
			for label, step := range steps {
				if step != 0 {
					aside[label] = bySize[sizeOf[label]]
				}
			}
			flat.spread(now, aside)
			result.reached = r.atLevel(result.reached, either(result.falls, -sum.value(), sum.value()), now)
		}
		clear(now.states)
		clear(now.ends)
		c.spare = append(c.spare, now)
	}
	for _, height := range c.heights {
		if waiting := c.waiting[height]; !waiting.isEmpty() {
			result.tailFrom = height
			result.tail.addAll(waiting)
		}
	}
	r.spread(result.tail, nil)
	result.tailFrom = either(result.falls, -result.tailFrom, result.tailFrom)
	return result
}

// smallTail returns the probability that is not worth listing, after so much work.
func (r *run) smallTail(work int) float64 {
	if r.isPart && work < maxWork/50 || work < maxWork/5000 {
		return 1e-26
	}
	return 1e-13
}

// tidyLevel makes one level of sums that differ only by rounding, such as 0.1 + 0.2 and 0.3.
func tidyLevel(height float64) float64 {
	if height*1024 == math.Floor(height*1024) {
		return height
	}
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(height, 'e', 13, 64), 64)
	return tidy
}

// tideAbove returns the tide that a step leads to from a level, which has the given height and untidy sum.
func (c *climb) tideAbove(height float64, sum total, step float64) *tide {
	sum.add(step)
	above := max(tidyLevel(sum.value()), math.Nextafter(height, math.Inf(1)))
	if c.waiting[above] == nil {
		c.untidy[above] = sum
	}
	return c.tideAt(above)
}

func (c *climb) tideAt(height float64) *tide {
	t := c.waiting[height]
	if t != nil {
		return t
	}
	if last := len(c.spare) - 1; last >= 0 {
		t, c.spare = c.spare[last], c.spare[:last]
	} else {
		t = c.newTide()
	}
	at, _ := slices.BinarySearchFunc(c.heights, height, func(a, b float64) int { return int(truth(a < b) - truth(a > b)) })
	c.waiting[height], c.heights = t, slices.Insert(c.heights, at, height)
	return t
}

// weight returns the probability of all that waits.
func (c *climb) weight() (sum float64) {
	c.solver.spend(len(c.heights) * len(c.edges))
	for _, height := range c.heights {
		for _, x := range c.waiting[height].states {
			sum += x
		}
		for _, x := range c.waiting[height].ends {
			sum += x.sum
		}
	}
	return sum
}

func (r *run) atLevel(all []reached, sum float64, t *tide) []reached {
	for end, amount := range t.ends {
		if amount.sum > 0 || t == r.flow {
			all = append(all, reached{sum, flushed(amount.value()), int32(end)})
			r.work += costOfCall
		}
	}
	return all
}

func (t *tide) isEmpty() bool {
	return !slices.ContainsFunc(t.states, func(x float64) bool { return x != 0 }) && !slices.ContainsFunc(t.ends, func(x total) bool { return x.sum != 0 })
}

func (t *tide) addAll(other *tide) {
	for i, x := range other.states {
		t.states[i] += x
	}
	for i, x := range other.ends {
		t.ends[i].add(x.value())
	}
}
