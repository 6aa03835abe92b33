package matchups

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// BuildsIn returns the names of the builds if a result's cells are their [Pairings], and otherwise nil.
func BuildsIn(result *montecarlo.Result) []string {
	names := result.Plan.Names
	builds := make([]string, int(math.Sqrt(float64(len(names)))))
	for i := range builds {
		mirror := names[i*len(builds)+i]
		builds[i] = mirror[:max(len(mirror)-len(versus), 0)/2]
	}
	var pairs []string
	for _, a := range builds {
		for _, b := range builds {
			pairs = append(pairs, a+versus+b)
		}
	}
	if len(builds) < 2 || !slices.Equal(pairs, names) {
		return nil
	}
	return builds
}

// A Score is one build's mean against the others, at one point of a grid.
type Score struct {
	Where answer.Settings // the build, and then what is varied
	// Its Bias is the most that unfinished trials could move it.
	*analysis.Combination
}

// ScoresIn returns the builds' scores in a result of matchups or of a gate, or nil if it has none.
func ScoresIn(result *montecarlo.Result) (scores []Score) {
	builds := BuildsIn(result)
	n := len(builds)
	size := len(result.Cells) / max(n*n, 1)
	for i, build := range builds {
		for point := range size {
			settings := answer.CellSettings(result, point)
			where := append(answer.Settings{{Name: "build", Value: build}}, settings[len(settings)-len(result.Plan.Vary):]...)
			total := analysis.Constant(0.5)
			for j := range n {
				if j == i {
					continue
				}
				for seat, cell := range []int{(i*n+j)*size + point, (j*n+i)*size + point} {
					share, err := ScoreOfSeatA(result, cell)
					if err != nil {
						return nil
					}
					share.Bias = result.Cells[cell].UnfinishedShare()
					total = analysis.Combine(1, total, float64(1-2*seat)/float64(2*(n-1)), share)
				}
			}
			scores = append(scores, Score{where, total})
		}
	}
	return scores
}
