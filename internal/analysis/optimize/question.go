// Package optimize finds the combination of choices and numbers with the best mean of a metric.
//
// It works in three stages, which share a pool of the combinations played so far:
//
//  1. Exploring. Every combination of a small space plays a few trials (enumerate.go). A large
//     space is searched instead, by breeding from the best combinations found (search.go).
//  2. Racing. Those that the leader has not clearly beaten play twice as many, and so on (race.go).
//  3. Confirming. The winner, its rivals, its swaps and the defaults play trials that had no part in
//     picking it, since the best of many looks better on the trials that picked it (confirm.go).
//     Every figure in the answer comes from these.
//
// The search draws its own rolls from the seed, and all effort is counted in trials and never by
// the clock, so the answer is the same on any machine.
package optimize

import (
	"context"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "optimize"

const defaultTrials = 20_000

var (
	requireKey = study.NewKey("require", readRequire, parseRequire)
	// markKey tells a study that is to be optimised from a grid with a metric, which has the same keys.
	markKey = study.SwitchKey("optimize")
)

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Optimum](Name, "optimum")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   52,
		Title:   "Optimum of",
		Summary: "Find the best combination of choices and numbers",
		Help: `Optimize finds the values of the varied parameters that give a metric its best mean. It tries
every combination if there are at most 20,000, and otherwise searches. One in which the metric
never has a value is illegal. The best, its ties and its swaps are then played on fresh trials.

A requirement compares sums of parameters, means of metrics and numbers. It exits 1 when no
combination is legal and meets them all, and 3 when it cannot tell which is best.`,
		Example: `  sweep optimize uo-outfit
  sweep optimize uo/duel --metric win --vary a.weapon --vary a.armour
  sweep optimize gear.py --metric dps --vary head --vary ring --require "cost<=30"`,
		TrialsHelp: "play at most `N` trials of a combination in each stage (default 20000)",
		Trials:     defaultTrials,
		Varies:     true,
		Options: []analysis.Option{
			analysis.MetricOption("seek the highest mean of metric `M`"),
			{Key: study.Minimize, Flag: "seek the lowest instead, as for a time"},
			{Key: requireKey, Flag: "keep to `RULE`, such as \"cost<=30\" or \"ring1!=ring2\"; repeatable", RefusesRepeats: true},
			{Key: markKey},
		},
		ReadIfExact: []string{"seed"}, // for the search
		MayAbandon:  true,             // the answer says so, and is undecided
		Fits:        func(s *study.Study) bool { return markKey.In(s) || s.Has(requireKey) },
		Ask:         ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	problem := Problem{Metric: study.Metric.In(r.Study), Minimize: study.Minimize.In(r.Study), Vary: r.Study.Vary, Require: requireKey.In(r.Study)}
	return Optimize(ctx, r.Simulator, problem, r.Warn)
}

func readRequire(f study.Field) (rules []study.Setting, err error) {
	for _, item := range f.Items() {
		text, err := item.Text()
		if err != nil {
			return nil, item.Errorf(`write a list of rules, such as ["cost<=30", "ring1!=ring2"]`)
		}
		rules = append(rules, study.Setting{Text: text, Where: item.Where()})
	}
	return rules, nil
}

func parseRequire(_ []study.Setting, args []string) (rules []study.Setting, err error) {
	for _, arg := range args {
		rules = append(rules, study.Setting{Text: arg, Where: "--require " + study.Shorten(arg)})
	}
	return rules, nil
}
