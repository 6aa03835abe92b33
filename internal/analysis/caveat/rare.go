package caveat

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Rare is the worst of the outcomes that a cell's trials have barely seen, and that could move a metric.
type Rare struct {
	rare.Outcome
	Metric string
	Trials int64   // played
	Needed float64 // the trials in which every such outcome would show

	where string
}

// FindRare returns what could move a metric's mean in a cell by more than margin, or nil.
func FindRare(ctx context.Context, m model.Model, r *montecarlo.Result, cell int, metric string, margin float64) (*Rare, error) {
	return FindRareIn(ctx, m, r, cell, r.Cells[cell].Trials, metric, margin)
}

// FindRareIn is [FindRare] for a figure that rests on another number of trials than the cell has.
func FindRareIn(ctx context.Context, m model.Model, r *montecarlo.Result, cell int, trials int64, metric string, margin float64) (*Rare, error) {
	return findRare(ctx, m, r, cell, rare.Question{Trials: trials, Metric: metric, Margin: margin})
}

// GlanceForRare is [FindRare] for a warning, which must not slow the run that it is about.
func GlanceForRare(ctx context.Context, m model.Model, r *montecarlo.Result, cell int, metric string, margin float64) (*Rare, error) {
	return findRare(ctx, m, r, cell, rare.Question{Trials: r.Cells[cell].Trials, Metric: metric, Margin: margin, Glance: true})
}

// findRare fills in the rest of the question from the cell.
func findRare(ctx context.Context, m model.Model, r *montecarlo.Result, cell int, q rare.Question) (*Rare, error) {
	metric, margin := q.Metric, q.Margin
	if r.Plan.Exact || !answer.Finite(margin) || r.Cells[cell].Abandoned {
		return nil, nil // there is no interval to doubt
	}
	if n := r.Cells[cell].Metric(metric).N(); isRate(r, metric) && margin*float64(n) >= rare.Sightings {
		return nil, nil // a trial moves a rate by 1/n at most, so what is barely seen cannot move it that far
	}
	q.Values, q.Seed = r.Batch(cell, 0).Values, r.Plan.Seed
	q.First, q.MaxSteps = r.Plan.First, r.Plan.MaxSteps
	outcomes, err := rare.Unseen(ctx, m, q)
	if err != nil || len(outcomes) == 0 {
		return nil, err
	}
	found := &Rare{Outcome: outcomes[0], Metric: metric, Trials: q.Trials, where: in(r, cell)}
	for _, outcome := range outcomes {
		found.Needed = max(found.Needed, rare.Sightings/outcome.Chance)
	}
	return found, nil
}

func isRate(r *montecarlo.Result, name string) bool {
	return slices.ContainsFunc(r.Metrics, func(m montecarlo.Metric) bool {
		return m.Name == name && (m.Kind == model.Rate || m.Kind == model.Label)
	})
}

const barelySeen = "have barely seen it"

// Cause says what has not been seen, as a clause.
func (r *Rare) Cause() string {
	return fmt.Sprintf("the roll at %s%s has an outcome that comes once in about %s trials, and %s "+barelySeen,
		r.Place, r.where, digits.Count(int64(twoDigits(min(1/r.Chance, 1e18), math.Round))), digits.Count(r.Trials))
}

// Advice says how many trials would do, as a sentence.
func (r *Rare) Advice() string {
	if r.Needed > montecarlo.MaxTrials {
		return "No run is long enough to show it; work out its share by hand."
	}
	return fmt.Sprintf("It takes --trials %.0f or more.", twoDigits(r.Needed*(1-1e-12), math.Ceil))
}

// Reason is the cause and the advice, to follow "but".
func (r *Rare) Reason() string { return r.Cause() + ". " + r.Advice() }

// twoDigits rounds x, which is at least 1, to two significant digits or to a whole number.
func twoDigits(x float64, round func(float64) float64) float64 {
	unit := math.Pow10(max(len(strconv.FormatFloat(x, 'f', 0, 64))-2, 0))
	return round(x/unit) * unit
}

// RareWarnings returns a warning for each of the first few lines that were found. It skips nil.
func RareWarnings(found []*Rare) []string {
	const mostLines = 3
	var worst []*Rare // for each line, the one that takes the most trials
	metrics := map[string][]string{}
	for _, r := range found {
		if r == nil {
			continue
		}
		if !slices.Contains(metrics[r.Place], r.Metric) {
			metrics[r.Place] = append(metrics[r.Place], r.Metric)
		}
		i := slices.IndexFunc(worst, func(other *Rare) bool { return other.Place == r.Place })
		if i < 0 {
			worst = append(worst, r)
		} else if r.Needed > worst[i].Needed {
			worst[i] = r
		}
	}
	var warnings []string
	for _, r := range worst[:min(len(worst), mostLines)] {
		warnings = append(warnings, rareOpening+fmt.Sprintf("%s by more than the margin of error: %s. %s",
			answer.List(metrics[r.Place]), r.Cause(), r.Advice()))
	}
	if len(worst) > mostLines {
		warnings = append(warnings, fmt.Sprintf("Rare rolls on %s have barely been seen either.", digits.Counted(len(worst)-mostLines, "more line")))
	}
	return warnings
}
