// Package weights measures what a point of each stat adds to a metric: the slope from
// a step below its value to a step above, on shared luck. Where the two sides differ,
// it plays a finer curve and looks there for the cap.
package weights

import (
	"context"
	"errors"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "weights"

var statKey = study.NewKey("stat", readStats, parseStats)

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Weights](Name, "weights")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   40,
		Title:   "Stat weights of",
		Summary: "Measure what a point of each stat is worth",
		Help: `Weights moves each stat a step down and a step up, and gives the metric's gain per point, also
relative to the first stat. Where the two sides differ, it shows both and looks for the cap.`,
		Example: `  sweep weights lotro-weights
  sweep weights uo/duel --metric win --stat a.str=10 --stat a.dex=10 --stat a.hp=10`,
		TrialsHelp: "play `N` trials at each value (default 100000)",
		Options: []analysis.Option{
			analysis.MetricOption("measure the gain in metric `M`"),
			{Key: statKey, Flag: "weigh a parameter, as `NAME=STEP`; repeatable", NamesParameter: true},
		},
		Fits: func(s *study.Study) bool { return len(statKey.In(s)) > 0 },
		Ask:  ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	stats, err := statsOf(statKey.In(r.Study), r.Params)
	if err != nil {
		return nil, nil, err
	}
	return Weigh(ctx, r.Simulator, study.Metric.In(r.Study), stats)
}

func readStats(f study.Field) ([]study.Setting, error) {
	if f.IsMap() {
		return f.Settings()
	}
	return f.FlagSettings("{NAME: STEP}, such as {a.str: 5}")
}

func parseStats(stats []study.Setting, args []string) ([]study.Setting, error) {
	for _, arg := range args {
		setting, err := study.ParseSetting("--stat", "NAME=STEP", arg)
		if err != nil {
			return nil, err
		}
		stats = study.Replace(stats, setting)
	}
	return stats, nil
}

// statsOf returns the stats to weigh.
func statsOf(settings []study.Setting, params []model.Param) ([]Stat, error) {
	if len(settings) == 0 {
		return nil, errors.New("name the stats to weigh with --stat NAME=STEP, once for each")
	}
	stats := make([]Stat, len(settings))
	for i, setting := range settings {
		if _, err := setting.Param(params); err != nil {
			return nil, err
		}
		step, err := study.ParseNumber(setting.Text)
		if err != nil {
			return nil, setting.Errorf("%w; the step is how far to move the stat each way", err)
		}
		if slices.ContainsFunc(stats[:i], func(s Stat) bool { return s.Name == setting.Name }) {
			return nil, setting.Errorf("%s is already a stat", setting.Name)
		}
		stats[i] = Stat{Name: setting.Name, Step: step}
	}
	return stats, nil
}
