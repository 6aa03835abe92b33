package breakpoints

import (
	"math"

	"github.com/swingset/swingset/internal/analysis"
)

// leastLead is the lead that a choice must take on both sides of a crossover, as a share of the two curves' range.
const leastLead = 0.01

// A swap is a segment over which a lead changes sign.
type swap struct {
	segment
	direction int
	lead      float64 // the smaller of the greatest leads before and after
}

// swaps finds where the lead at n points changes sign. The lead must pass least and
// z standard errors on both sides. exact is called only where value is not enough.
func swaps(n int, value func(int) float64, exact func(int) *analysis.Combination, least, z float64) []swap {
	var found []swap
	var greatest []float64 // the greatest lead between one swap and the next
	side, latest := 0, 0
	for i := range n {
		lead := value(i)
		switch {
		case math.Abs(lead) < least || lead == 0:
		case analysis.SignOf(lead) == side:
			latest, greatest[len(found)] = i, max(greatest[len(found)], math.Abs(lead))
		case exact(i).Sign(z) != 0:
			if side != 0 {
				found = append(found, swap{segment: tighten(latest, i, side, exact), direction: -side})
			}
			side = analysis.SignOf(lead)
			latest = i
			greatest = append(greatest, math.Abs(lead))
		}
	}
	for i := range found {
		found[i].lead = min(greatest[i], greatest[i+1])
	}
	return found
}

// tighten moves from and to onto the nearest points at which the lead is plainly side and -side.
func tighten(from, to, side int, exact func(int) *analysis.Combination) segment {
	for from > 0 && exact(from).Sign(bracketZ) != side {
		from--
	}
	for i := from + 1; i < to; i++ {
		switch exact(i).Sign(bracketZ) {
		case side:
			from = i
		case -side:
			return segment{from, i}
		}
	}
	return segment{from, to}
}

// evenPoints returns where a win rate passes 50%.
func (c *curve) evenPoints() []Breakpoint {
	half := analysis.Constant(0.5)
	value := func(i int) float64 { return c.at[i].Value - half.Value }
	exact := func(i int) *analysis.Combination { return c.at[i].Minus(half) }
	var found []Breakpoint
	for _, s := range swaps(len(c.x), value, exact, 0, c.z) {
		b := c.breakpoint(Crossover, s.segment)
		b.Size = c.height / c.extent
		found = append(found, b)
	}
	return found
}

// crossings returns where two curves trade places. They differ in their setting at index choice.
func crossings(a, b *curve, choice int) []site {
	var shared [][2]int // the points that both have
	for i, j := 0, 0; i < len(a.x) && j < len(b.x); {
		switch {
		case a.x[i] < b.x[j]:
			i++
		case a.x[i] > b.x[j]:
			j++
		default:
			shared = append(shared, [2]int{i, j})
			i, j = i+1, j+1
		}
	}
	value := func(k int) float64 { return a.at[shared[k][0]].Value - b.at[shared[k][1]].Value }
	exact := func(k int) *analysis.Combination { return a.at[shared[k][0]].Minus(b.at[shared[k][1]]) }
	var found []site
	for _, s := range swaps(len(shared), value, exact, a.least(leastLead)*max(a.height, b.height), a.z) {
		riser, other, column := a, b, 0
		if s.direction < 0 {
			riser, other, column = b, a, 1
		}
		crossing := riser.breakpoint(Crossover, segment{shared[s.from][column], shared[s.to][column]})
		crossing.Overtaken, crossing.Size = &other.where[choice], min(s.lead/a.extent, 1)
		crossing.FinishedAlone = crossing.FinishedAlone || other.unfinishedIn(crossing.Low, crossing.High)
		crossing.describe()
		found = append(found, site{crossing, riser, other})
	}
	return found
}
