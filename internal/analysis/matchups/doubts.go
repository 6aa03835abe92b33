package matchups

import (
	"context"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/internal/study"
)

// allowForDoubts widens an answer's intervals by all that unfinished trials and barely
// seen rolls could add. If that takes away any verdict, the answer is undecided.
func (l *league) allowForDoubts(ctx context.Context, e *analysis.Experiment, builds []study.Build, ans *answer.Answer) error {
	var rares []*caveat.Rare
	reason, worst := "", 0.0
	plain := ans.Detail.(*Matchups)
	atRisk := l.cellsAtRisk(plain, e.Plan.Trials)
	for index, cell := range e.Result.Cells {
		won := cell.Metric("win")
		bias := caveat.UnfinishedShare(cell, "win")
		if bias > worst {
			reason, worst = caveat.UnfinishedReason(cell, e.Result.Describe(index)), bias
		}
		var found *caveat.Rare
		if atRisk[index] {
			var err error
			found, err = findRare(ctx, e, index)
			if err != nil {
				return err
			}
		}
		if found != nil {
			rares = append(rares, found)
			bias += rare.Sightings / float64(won.N())
		}
		if bias > worst {
			reason, worst = found.Reason(), bias
		}
		l.wins[index].Bias, l.draws[index].Bias = bias, bias
	}
	if worst == 0 {
		if plain.isOpen() {
			ans.Undecided = true
			ans.Findings = slices.Insert(ans.Findings, 0, "Undecided: some builds look even, but "+caveat.WideBounds)
		}
		return nil
	}
	widened := l.matchups(builds)
	for i, row := range widened.Pairs {
		for j := range row {
			inSeatA, inSeatB := e.Result.Cells[row[j].Cell], e.Result.Cells[widened.Pairs[j][i].Cell]
			row[j].FinishedAlone = inSeatA.Unfinished+inSeatB.Unfinished > 0
		}
	}
	ans.Detail, ans.Findings = widened, widened.findings()
	ans.Warnings = append(ans.Warnings, caveat.RareWarnings(rares)...)
	ans.Undecided = !slices.Equal(plain.verdicts(), widened.verdicts())
	if ans.Undecided {
		ans.Findings = slices.Insert(ans.Findings, 0, "Undecided: some pairs look settled, but "+reason)
	}
	if slices.ContainsFunc(e.Result.Cells, analysis.HasUnfinished) {
		ans.Findings = append(ans.Findings, "The figures are of the finished trials alone, and their intervals allow for any end to the rest.")
	}
	return nil
}

// cellsAtRisk returns the cells behind the verdicts that are narrow enough for a barely seen roll to undo.
// Only those are worth a survey, which can cost more than a cell's trials.
func (l *league) cellsAtRisk(m *Matchups, trials int64) map[int]bool {
	reach := 1.5 * rare.Sightings / float64(trials) // on a score, through wins and half the draws
	narrow := func(e answer.Estimate, level, by float64) bool {
		return e.Side(level) != 0 && max(e.Low-level, level-e.High) <= by
	}
	cells := map[int]bool{}
	for place, row := range m.Pairs {
		for _, pair := range row {
			i, j := pair.Cell/l.size, pair.Cell%l.size
			inLead := place < 2 && i != j && narrow(m.Lead, 0, 3*reach)
			if inLead || narrow(l.score(i, j).Estimate(l.risk), 0.5, reach) {
				cells[i*l.size+j], cells[j*l.size+i] = true, true
			}
		}
	}
	return cells
}

// findRare returns a barely seen outcome that could move a cell's wins or draws by enough to matter, or nil.
func findRare(ctx context.Context, e *analysis.Experiment, cell int) (*caveat.Rare, error) {
	// A draw counts in a score as half a win, so the same shift is too small to matter in either.
	wins := analysis.Mean(e.Result.Cells[cell].Metric("win"), analysis.UsualRisk)
	margin := (wins.High - wins.Low) / 2
	for _, metric := range []string{"win", "draw"} {
		found, err := e.FindRare(ctx, cell, metric, margin)
		if found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

// isExact reports whether the figures were worked out, and not sampled.
func (m *Matchups) isExact() bool { return m.FirstMove.Exact }

// isOpen reports whether the bounds of exact figures leave the lead or a pair unsettled.
func (m *Matchups) isOpen() bool {
	hasOpen := func(row []Matchup) bool {
		return slices.ContainsFunc(row, func(pair Matchup) bool { return pair.Score.IsOpen(0.5, true) })
	}
	return m.Lead.IsOpen(0, false) || slices.ContainsFunc(m.Pairs, hasOpen)
}

// isEven reports whether a pair is known to be a true tie.
func (p Matchup) isEven() bool { return p.Score.Is(0.5, true) }

// isUnsure reports whether a pair has no winner, and is no true tie either.
func (p Matchup) isUnsure() bool { return p.Edge == 0 && !p.isEven() }

// soFar qualifies a finding that an unsure pair could undo.
func (m *Matchups) soFar() string {
	if m.isExact() {
		return "as far as the bounds show"
	}
	return "as far as these trials show"
}

// verdicts returns the sides of the lead and of every pair.
func (m *Matchups) verdicts() []int {
	sides := []int{m.Lead.Side(0)}
	for _, row := range m.Pairs {
		for _, pair := range row {
			sides = append(sides, pair.Edge)
		}
	}
	return sides
}
