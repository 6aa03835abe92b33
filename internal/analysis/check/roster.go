package check

import (
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Roster is the builds that a gate checks, each on the whole grid. The zero Roster has none.
type Roster struct {
	Builds []study.Build
	// Paired is set if the builds meet each other in seats a and b. Their values are then named within a seat.
	Paired bool
}

// The names that a roster adds to those of the rules.
const (
	scoreMetric  = "score"
	buildName    = "build"
	opponentName = "opponent"
)

// rosterOf reads a study's builds, if it has any.
func rosterOf(r analysis.Request) (roster Roster, err error) {
	switch {
	case !r.Study.Has(study.Builds):
		for _, key := range []study.Key{study.As, study.Sheet} {
			if r.Study.Has(key) {
				r.Warn(fmt.Sprintf("%s: %s is ignored, since no builds are named", r.Study.Where(key), key.Name()))
			}
		}
	case r.Study.Has(study.As) || !study.HasSeats(r.Params):
		roster.Builds, err = r.Study.ReadBuilds(r.Params, r.Warn)
	default:
		roster.Paired = true
		roster.Builds, err = r.Study.ReadSeatBuilds(r.Params, r.Warn)
	}
	return roster, err
}

// layout returns the cells of a plan's grid for each build or ordered pair, before any trial.
func (r Roster) layout(params []model.Param, plan montecarlo.Plan) (*montecarlo.Result, error) {
	if r.Paired {
		return matchups.Layout(params, plan, r.Builds)
	}
	plan.Cells, plan.Names, plan.Precision = nil, nil, nil
	for _, build := range r.Builds {
		plan.Cells = append(plan.Cells, build.Values)
		plan.Names = append(plan.Names, build.Name)
	}
	if err := study.CheckUnvaried(plan); err != nil {
		return nil, err
	}
	return montecarlo.NewResult(params, plan)
}

// names returns the settings that name a cell's build, and its opponent if it has one.
func (r Roster) names(layout *montecarlo.Result, cell int) answer.Settings {
	if len(r.Builds) == 0 {
		return nil
	}
	listed := cell / gridSize(layout)
	if !r.Paired {
		return answer.Settings{{Name: buildName, Value: r.Builds[listed].Name}}
	}
	return answer.Settings{
		{Name: buildName, Value: r.Builds[listed/len(r.Builds)].Name},
		{Name: opponentName, Value: r.Builds[listed%len(r.Builds)].Name},
	}
}

// gridSize returns the number of cells that each build or pair has.
func gridSize(layout *montecarlo.Result) int {
	return len(layout.Cells) / max(len(layout.Plan.Cells), 1)
}

// where tells a cell from the others, with its builds' names in place of their values.
func (r Roster) where(layout *montecarlo.Result, cell int) answer.Settings {
	settings := answer.CellSettings(layout, cell)
	return append(r.names(layout, cell), settings[len(settings)-len(layout.Plan.Vary):]...)
}

// values returns what an expectation picks a cell by: its parameters and, unless those hide them, its builds' names.
func (r Roster) values(layout *montecarlo.Result, cell int) model.Values {
	values := layout.Values(cell)
	for _, setting := range r.names(layout, cell) {
		if _, hidden := values[setting.Name]; !hidden {
			values[setting.Name] = setting.Value
		}
	}
	return values
}

// params returns the rules' parameters, and then text ones that stand for the builds' names.
func (r Roster) params(layout *montecarlo.Result) []model.Param {
	params := slices.Clone(layout.Params)
	for _, setting := range r.names(layout, 0) {
		params = append(params, model.Param{Name: setting.Name, Default: ""})
	}
	return params
}

// fights returns the cells behind the score of the build whose mirror match is given: against each other build,
// the cell with it in seat a and then the one with it in seat b. An opponent counts if picks accepts the first
// of the two. For a cell that is no mirror match, it returns nil.
func (r Roster) fights(layout *montecarlo.Result, mirror int, picks func(cell int) bool) (cells []int, opponents []string) {
	n, size := len(r.Builds), gridSize(layout)
	build, point := mirror/size/n, mirror%size
	if mirror/size%n != build {
		return nil, nil
	}
	for other := range n {
		inSeatA, inSeatB := (build*n+other)*size+point, (other*n+build)*size+point
		if other != build && picks(inSeatA) {
			cells = append(cells, inSeatA, inSeatB)
			opponents = append(opponents, r.Builds[other].Name)
		}
	}
	return cells, opponents
}

// score returns a build's wins and half its draws, averaged over its fights.
func score(result *montecarlo.Result, fights []int) (*analysis.Combination, error) {
	total := analysis.Constant(0)
	for i, cell := range fights {
		share, err := matchups.ScoreOfSeatA(result, cell)
		if err != nil {
			return nil, err
		}
		if inSeatB := i%2 == 1; inSeatB {
			share = analysis.Constant(1).Minus(share)
		}
		total = analysis.Combine(1, total, 1/float64(len(fights)), share)
	}
	return total, nil
}
