// Package solve finds the value of a parameter at which a metric meets a goal. It scans
// the range, plays each value only until its side of the goal is clear, and bisects the
// first crossing until noise hides the side. The answer is then measured on fresh trials.
package solve

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "solve"

var (
	forKey  = study.NewKey("for", readFor, parseFor)
	goalKey = study.NewKey("goal", readGoal, parseGoal)
)

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Solution](Name, "solution")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   50,
		Title:   "Solution of",
		Summary: "Find the value of a parameter that meets a goal",
		Help: `Solve finds where a metric's mean equals a target or, for >= and <=, the smallest value that
meets it. It tries whole values when the default, LO and HI are whole and there is no step.

It exits 1 when the goal is out of reach, and 3 when even that is too close to call.`,
		Example: `  sweep solve uo-handicap
  sweep solve uo/duel --set a.armour=leather --for a.hp=50:400 --goal "win=0.5"
  sweep solve examples/mtg_land_drops.star --for lands=17:30 --goal "on_curve>=75%"`,
		TrialsHelp: "play at most `N` trials at a value (default 1000000)",
		Trials:     defaultTrials,
		Options: []analysis.Option{
			{Key: forKey, Flag: "search `NAME=LO:HI[:STEP]`", NamesParameter: true, RefusesRepeats: true},
			{Key: goalKey, Flag: "meet `GOAL`: \"M=X\", \"M>=X\" or \"M<=X\", in quotes", RefusesRepeats: true},
		},
		MayAbandon: true, // a search may well try a value at which no fight ends
		Fits:       func(s *study.Study) bool { return s.Has(goalKey) || len(forKey.In(s)) > 0 },
		Ask:        ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	span, err := spanOf(forKey.In(r.Study), r.Params)
	if err != nil {
		return nil, nil, err
	}
	for _, setting := range r.Study.Set {
		if setting.Name == span.Name {
			r.Warn(fmt.Sprintf("%s: this value is ignored, since solve is looking for that of %s", setting.Where, span.Name))
		}
	}
	goal, err := goalOf(goalKey.In(r.Study))
	if err != nil {
		return nil, nil, err
	}
	return Solve(ctx, r.Simulator, span, goal)
}

// oneAtATime says what to do about a second unknown or goal.
const oneAtATime = `solve finds one parameter at a time, for one goal; run "sweep solve" for each, ` +
	`holding the others with --set, or try them together with "sweep run" and a --vary for each`

// onlyArgument returns the argument of a flag, and refuses a second.
func onlyArgument(flag string, args []string) (string, error) {
	for _, arg := range args {
		if arg != args[0] {
			return "", fmt.Errorf("%s %s: %s", flag, study.Shorten(arg), oneAtATime)
		}
	}
	return args[0], nil
}

func readFor(f study.Field) (variations []study.Variation, err error) {
	if f.IsMap() {
		return f.Variations()
	}
	settings, err := f.FlagSettings("{NAME: {from: LO, to: HI}}")
	for _, setting := range settings {
		variations = append(variations, study.Variation{Setting: setting})
	}
	return variations, err
}

func parseFor(_ []study.Variation, args []string) ([]study.Variation, error) {
	arg, err := onlyArgument("--for", args)
	if err != nil {
		return nil, err
	}
	setting, err := study.ParseSetting("--for", "NAME=LO:HI[:STEP]", arg)
	return []study.Variation{{Setting: setting}}, err
}

// spanOf returns the range to solve over.
func spanOf(unknowns []study.Variation, params []model.Param) (analysis.Span, error) {
	switch {
	case len(unknowns) == 0:
		return analysis.Span{}, errors.New("name the parameter to solve for with --for NAME=LO:HI[:STEP]")
	case len(unknowns) > 1:
		return analysis.Span{}, unknowns[1].Errorf("%s", oneAtATime)
	}
	span, err := analysis.SpanOf(unknowns[0], params)
	if err == nil && span == nil {
		err = unknowns[0].Errorf("solve needs a number and its range, as NAME=LO:HI[:STEP]")
	}
	if err != nil {
		return analysis.Span{}, err
	}
	return *span, nil
}

func readGoal(f study.Field) (study.Setting, error) {
	if len(f.Items()) > 1 {
		return study.Setting{}, f.Errorf("%s", oneAtATime)
	}
	text, err := f.Text()
	return study.Setting{Text: text, Where: f.Where()}, err
}

func parseGoal(_ study.Setting, args []string) (study.Setting, error) {
	text, err := onlyArgument("--goal", args)
	return study.Setting{Text: text, Where: "--goal " + study.Shorten(text)}, err
}

// goalOf reads the goal. It splits at the last sign, since a label's value is named with one.
func goalOf(written study.Setting) (goal Goal, err error) {
	const form = `"METRIC=X", "METRIC>=X" or "METRIC<=X", in quotes`
	if written.Text == "" {
		return goal, errors.New("name the goal with --goal " + form)
	}
	text := strings.NewReplacer("≥", ">=", "≤", "<=", "==", "=").Replace(written.Text)
	at := strings.LastIndexAny(text, "=<>")
	if at < 1 || text[at] != '=' {
		return goal, written.Errorf("write it as %s", form)
	}
	goal.Metric, goal.Relation = text[:at], "="
	if strings.ContainsAny(text[at-1:at], "<>") {
		goal.Metric, goal.Relation = text[:at-1], text[at-1:at+1]
	}
	goal.Target, err = study.ParseNumber(text[at+1:])
	if err != nil {
		return goal, written.Errorf("%w; write it as %s", err, form)
	}
	goal.Metric = study.TidyName(goal.Metric)
	return goal, nil
}
