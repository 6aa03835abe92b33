// Package compare ranks builds by a metric. It races them: all play a round, those
// that the leader has clearly beaten stop, and the rest play a round twice as long.
// The winner is then measured on fresh trials, which had no part in picking it.
// Against a baseline, no build stops early, since each one's gain is wanted (baseline.go).
package compare

import (
	"context"
	"fmt"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "compare"

var baselineKey = study.TextKey("baseline")

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Ranking](Name, "ranking")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   10,
		Title:   "Ranking of",
		Summary: "Rank a sheet of builds, and stop once the best is known",
		Help: `Compare ranks builds by a metric. The sheet has a build in each row, its name in the first
column, and parameters as the others; an empty cell keeps the default. Clear losers stop early,
and builds that are too close to call share a rank. With --baseline, none stops early, and each
is measured against that one.`,
		Example: `  sweep compare uo-loadouts
  sweep compare uo/duel --builds builds.csv --as a --metric win
  sweep compare uo-upgrades --baseline nothing
  sweep compare boss.star --builds gear.xlsx --metric seconds --minimize`,
		TrialsHelp: "play at most `N` trials for a build (default 100000)",
		Options: []analysis.Option{
			analysis.BuildsOption,
			analysis.SheetOption,
			analysis.MetricOption("rank by the mean of metric `M`"),
			analysis.AsOption,
			{Key: study.Minimize, Flag: "rank the lowest first, as for a time"},
			{Key: baselineKey, Flag: "measure every build against the build `NAME`"},
		},
		Fits: func(s *study.Study) bool { return s.Has(study.Builds) && s.Has(study.Metric) },
		Ask:  ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	builds, err := r.Study.ReadBuilds(r.Params, r.Warn)
	if err != nil {
		return nil, nil, err
	}
	metric, minimize := study.Metric.In(r.Study), study.Minimize.In(r.Study)
	if !r.Study.Has(baselineKey) {
		return Compare(ctx, r.Simulator, builds, metric, minimize)
	}
	baseline, err := findBuild(builds, baselineKey.In(r.Study))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", r.Study.Where(baselineKey), err)
	}
	return Against(ctx, r.Simulator, builds, baseline, metric, minimize)
}
