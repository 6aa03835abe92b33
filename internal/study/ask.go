package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/model"
)

// An Ask holds the keys of a study that belong to the analyses.
type Ask struct {
	Metric   string
	Builds   string // a sheet's path
	Sheet    string // its tab, in a workbook
	As       string
	Minimize bool
	Stats    []Setting
	For      []Variation
	Goal     Setting
	Samples  int64 // 0 when not given
	Expect   []Expect
	Refine   bool

	buildsFromFlag bool // so its path is from the working folder
}

// addKeys adds the analyses' keys to a study's.
func (a *Ask) addKeys(keys Keys) Keys {
	keys["metric"] = Into(&a.Metric, Field.Text)
	keys["builds"] = Into(&a.Builds, Field.Text)
	keys["sheet"] = Into(&a.Sheet, Field.Text)
	keys["as"] = Into(&a.As, Field.Text)
	keys["minimize"] = Into(&a.Minimize, Field.Bool)
	keys["stat"] = Into(&a.Stats, readStats)
	keys["for"] = Into(&a.For, readFor)
	keys["goal"] = Into(&a.Goal, func(f Field) (Setting, error) {
		text, err := f.Text()
		return Setting{Text: text, Where: f.Where()}, err
	})
	keys["samples"] = Into(&a.Samples, func(f Field) (int64, error) { return f.Count(analysis.MostSamples) })
	keys["expect"] = Into(&a.Expect, readExpect)
	keys["refine"] = Into(&a.Refine, Field.Bool)
	return keys
}

// readFlagForm reads NAME=TEXT items, as a flag takes them.
func readFlagForm(f Field, example string) (settings []Setting, err error) {
	for _, item := range f.Items() {
		text, err := item.Text()
		if err != nil {
			return nil, item.Errorf("write it as %s", example)
		}
		setting, err := ParseSetting("", "", text)
		if err != nil {
			return nil, item.Errorf("write it as %s", example)
		}
		setting.Where = item.Where()
		settings = append(settings, setting)
	}
	return settings, nil
}

func readStats(f Field) ([]Setting, error) {
	if f.IsMap() {
		return f.Settings()
	}
	return readFlagForm(f, "{NAME: STEP}, such as {a.str: 5}")
}

func readFor(f Field) (variations []Variation, err error) {
	if f.IsMap() {
		return f.Variations()
	}
	settings, err := readFlagForm(f, "{NAME: {from: LO, to: HI}}")
	for _, setting := range settings {
		variations = append(variations, Variation{Setting: setting})
	}
	return variations, err
}

// Command returns the sweep command that answers the study's question.
func (s *Study) Command() string {
	switch {
	case len(s.Expect) > 0:
		return "check"
	case s.Goal.Text != "" || len(s.For) > 0:
		return "solve"
	case len(s.Stats) > 0:
		return "weights"
	case s.Builds != "" && s.Metric != "":
		return "compare"
	case s.Builds != "":
		return "matchups"
	case s.Metric != "" && len(s.Vary) > 0:
		return "sensitivity"
	}
	return "run"
}

// AskFlags holds the arguments of the analyses' flags. An empty one was not given.
type AskFlags struct {
	Metric, Builds, Sheet, As, For, Goal, Samples string
	Stats                                         []string
}

// Apply replaces the study's entries with the flags of the same names.
func (a *Ask) Apply(flags AskFlags) (err error) {
	if flags.Builds != "" {
		a.Builds, a.Sheet, a.buildsFromFlag = flags.Builds, "", true
	}
	for target, value := range map[*string]string{&a.Metric: flags.Metric, &a.Sheet: flags.Sheet, &a.As: flags.As} {
		if value != "" {
			*target = value
		}
	}
	for _, arg := range flags.Stats {
		setting, err := ParseSetting("--stat", "NAME=STEP", arg)
		if err != nil {
			return err
		}
		a.Stats = replace(a.Stats, setting)
	}
	if flags.For != "" {
		setting, err := ParseSetting("--for", "NAME=LO:HI[:STEP]", flags.For)
		if err != nil {
			return err
		}
		a.For = []Variation{{Setting: setting}}
	}
	if flags.Goal != "" {
		a.Goal = Setting{Text: flags.Goal, Where: "--goal " + shorten(flags.Goal)}
	}
	if flags.Samples != "" {
		if a.Samples, err = ParseCount(flags.Samples, analysis.MostSamples); err != nil {
			return fmt.Errorf("--samples: %w", err)
		}
	}
	return nil
}

// StatSteps returns the stats to weigh.
func (a *Ask) StatSteps(params []model.Param) ([]analysis.Stat, error) {
	if len(a.Stats) == 0 {
		return nil, errors.New("name the stats to weigh with --stat NAME=STEP, once for each")
	}
	stats := make([]analysis.Stat, len(a.Stats))
	for i, setting := range a.Stats {
		if _, err := setting.Param(params); err != nil {
			return nil, err
		}
		step, err := ParseNumber(setting.Text)
		if err != nil {
			return nil, setting.Errorf("%w; the step is how far to move the stat each way", err)
		}
		if slices.ContainsFunc(stats[:i], func(s analysis.Stat) bool { return s.Name == setting.Name }) {
			return nil, setting.Errorf("%s is already a stat", setting.Name)
		}
		stats[i] = analysis.Stat{Name: setting.Name, Step: step}
	}
	return stats, nil
}

// Unknown returns the range to solve over.
func (a *Ask) Unknown(params []model.Param) (analysis.Span, error) {
	switch {
	case len(a.For) == 0:
		return analysis.Span{}, errors.New("name the parameter to solve for with --for NAME=LO:HI[:STEP]")
	case len(a.For) > 1:
		return analysis.Span{}, a.For[1].Errorf("solve finds one parameter at a time")
	}
	span, err := a.For[0].asSpan(params)
	if err == nil && span == nil {
		err = a.For[0].Errorf("solve needs a number and its range, as NAME=LO:HI[:STEP]")
	}
	if err != nil {
		return analysis.Span{}, err
	}
	return *span, nil
}

// asSpan returns nil for a list.
func (v Variation) asSpan(params []model.Param) (*analysis.Span, error) {
	p, err := v.Param(params)
	if err != nil {
		return nil, err
	}
	r, err := v.Range(p)
	if r == nil {
		return nil, err
	}
	return &analysis.Span{Name: v.Name, Low: r.Low, High: r.High, Step: r.Step}, nil
}

// Factors returns the varied parameters as ranges to sample.
func (s *Study) Factors(params []model.Param) ([]analysis.Factor, error) {
	factors := make([]analysis.Factor, len(s.Vary))
	for i, v := range s.Vary {
		span, err := v.asSpan(params)
		if err != nil {
			return nil, err
		}
		if span != nil {
			factors[i].Span = *span
			continue
		}
		axis, err := v.Axis(params, nil)
		if err != nil {
			return nil, err
		}
		factors[i].Name, factors[i].Choices = v.Name, axis.Values
	}
	return factors, nil
}

// ParsedGoal reads the goal. It splits at the last sign, since a label's value is named with one.
func (a *Ask) ParsedGoal() (goal analysis.Goal, err error) {
	const form = `'METRIC=X', 'METRIC>=X' or 'METRIC<=X', in quotes`
	if a.Goal.Text == "" {
		return goal, errors.New("name the goal with --goal " + form)
	}
	text := strings.NewReplacer("≥", ">=", "≤", "<=", "==", "=").Replace(a.Goal.Text)
	at := strings.LastIndexAny(text, "=<>")
	if at < 1 || text[at] != '=' {
		return goal, a.Goal.Errorf("write it as %s", form)
	}
	goal.Metric, goal.Relation = text[:at], "="
	if strings.ContainsAny(text[at-1:at], "<>") {
		goal.Metric, goal.Relation = text[:at-1], text[at-1:at+1]
	}
	if goal.Target, err = ParseNumber(text[at+1:]); err != nil {
		return goal, a.Goal.Errorf("%w; write it as %s", err, form)
	}
	goal.Metric = tidyName(goal.Metric)
	return goal, nil
}
