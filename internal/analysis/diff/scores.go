package diff

import (
	"fmt"
	"math"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/answer"
)

// scoreMetric stands for a build's score among the metrics.
const scoreMetric = "score against the field"

// scoreChanges returns each build's change of score, if both runs played builds against each other.
func scoreChanges(before, after Run) (changes []Change) {
	was := map[string]*analysis.Combination{}
	for _, score := range matchups.ScoresIn(before.Result) {
		was[score.Where.Key()] = score.Combination
	}
	scores := matchups.ScoresIn(after.Result)
	for _, is := range scores {
		old := was[is.Where.Key()]
		if old == nil {
			continue
		}
		risk := analysis.UsualRisk / float64(len(scores))
		difference := is.Minus(old)
		c := Change{
			Metric: scoreMetric, Rate: true, Where: is.Where,
			Old: old.Estimate(analysis.UsualRisk).AsShare(), New: is.Estimate(analysis.UsualRisk).AsShare(),
			Difference: difference.Estimate(analysis.UsualRisk), tested: difference.Estimate(risk), FinishedAlone: difference.Bias > 0,
		}
		c.Size, c.Clear = math.Abs(c.Difference.Value), c.tested.Side(0) != 0
		difference.Bias = 0
		c.Undecided = !c.Clear && difference.Estimate(risk).Side(0) != 0
		changes = append(changes, c)
	}
	return changes
}

// scoreFinding names the builds whose scores changed clearly. They come first, the largest first.
func scoreFinding(changes []Change) string {
	var moves []string
	for _, c := range changes {
		if c.Clear {
			moves = append(moves, fmt.Sprintf("%s %s → %s%s", c.Where[0].Value, c.Old.Brief(true), c.New.Brief(true), c.Where[1:].Clause()))
		}
	}
	return "Scores changed: " + answer.List(moves) + "."
}
