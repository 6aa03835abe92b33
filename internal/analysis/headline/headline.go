// Package headline answers a run's question in sentences, from the one metric that the study names.
//
// The sentences are about one varied parameter, the subject. A choice is answered by which of its
// values leads, by how much, and where along a swept number. A swept number is answered by the
// course of each curve: its ends, its peak, and where it bends, steps or passes 50%. With several
// choices and no subject, the parameters are ranked by how far they move the metric.
//
// Cells share their luck, so every comparison is paired. A lead is claimed only if it stands out
// from noise, with the 5% risk shared among all the comparisons that could have been reported.
package headline

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// File is the name of the saved Answer in a result folder.
const File = "headline.json"

// AboutKey names the subject.
var AboutKey = study.TextKey("about")

// A Request says what a run is to answer.
type Request struct {
	Metric   string
	About    string // a varied parameter, or empty to leave that to the grid's shape
	Minimize bool   // less of the metric is better
	// Beside lists other metrics, whose values are given where the lead metric peaks or passes 50%.
	Beside []string
}

// RequestOf returns what a study asks. Its Metric is empty if the study names none.
func RequestOf(s *study.Study) Request {
	return Request{Metric: study.Metric.In(s), About: AboutKey.In(s), Minimize: study.Minimize.In(s), Beside: Named(s.Question)}
}

var backquoted = regexp.MustCompile("`([^`]+)`")

// Named returns the metrics that a study's question names in backquotes.
func Named(question string) []string {
	var names []string
	for _, match := range backquoted.FindAllStringSubmatch(question, -1) {
		names = append(names, match[1])
	}
	return names
}

// An Answer is what a run says of its lead metric. Its JSON is part of the result format.
type Answer struct {
	Metric string `json:"metric"`
	// Findings are plain sentences, the most important first.
	Findings []string `json:"findings"`
}

// Encode returns the contents of [File].
func (a *Answer) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(a, "", "  ")
	return append(data, '\n'), err
}

// Decode reads the contents of [File].
func Decode(data []byte) (*Answer, error) {
	a := new(Answer)
	if err := json.Unmarshal(data, a); err != nil {
		return nil, fmt.Errorf("%s: %w", File, err)
	}
	return a, nil
}

// Explain answers a request from a grid and its breakpoints. It fails if no trial reported the metric.
func Explain(result *montecarlo.Result, found breakpoints.List, r Request) (*Answer, error) {
	metric, err := analysis.FindMetric(result, r.Metric)
	if err != nil {
		return nil, err
	}
	g := newGrid(result, metric, found, r)
	findings := slices.Concat(g.qualified(g.findings()), analysis.PartialWarning(result, metric.Name), caveat.HeavyTailWarnings(result, metric.Name))
	return &Answer{Metric: metric.Name, Findings: findings}, nil
}

// Doubt puts first any rare roll that the trials have barely seen, and that could overturn the answer.
func (a *Answer) Doubt(ctx context.Context, m model.Model, result *montecarlo.Result) error {
	var found []*caveat.Rare
	for _, cell := range caveat.CellsToSurvey(result) {
		e := result.Cells[cell].Metric(a.Metric).Estimate()
		rare, err := caveat.GlanceForRare(ctx, m, result, cell, a.Metric, (e.High-e.Low)/2)
		if err != nil {
			return err
		}
		found = append(found, rare)
	}
	warnings := caveat.RareWarnings(found)
	if len(warnings) > 0 {
		a.Findings = slices.Concat([]string{"What follows is not settled. " + warnings[0]}, a.Findings)
	}
	return nil
}

// qualified marks sentences whose figures leave out unfinished trials.
func (g *grid) qualified(sentences []string) []string {
	if slices.ContainsFunc(g.result.Cells, analysis.HasUnfinished) {
		for i := range sentences {
			sentences[i] += caveat.FinishedAlone
		}
	}
	return sentences
}

func (g *grid) findings() []string {
	if len(g.axes) == 0 {
		return []string{fmt.Sprintf("%s is %s.", g.metric, g.estimate(0, g.metric).Text(g.rate))}
	}
	if !slices.ContainsFunc(g.readings, func(r *reading) bool { return r != nil }) {
		if g.result.Plan.Exact {
			return []string{g.metric + " has no value in any cell."}
		}
		return []string{fmt.Sprintf("No cell has enough values of %s to compare: that takes at least %s. Raise --trials.",
			g.metric, digits.Count(analysis.LeastValues))}
	}
	subject, sweep := g.subject(), g.sweep()
	switch {
	case subject == nil:
		return g.effects()
	case subject.isSweep():
		return slices.Concat(g.courses(subject), g.rivalry(subject))
	case sweep != nil && len(g.axes) == 2:
		return slices.Concat(g.leaders(subject, sweep), g.courses(sweep))
	case sweep != nil:
		return g.leaders(subject, sweep)
	}
	return g.rankings(subject)
}

// subject returns the parameter that the answer is about, or nil if several have an equal claim.
func (g *grid) subject() *axis {
	var choices []*axis
	for _, a := range g.axes {
		if a.name == g.About {
			return a
		}
		if !a.isNumeric() {
			choices = append(choices, a)
		}
	}
	switch {
	case len(g.axes) == 1:
		return g.axes[0]
	case len(choices) == 1:
		return choices[0]
	case len(choices) == 0:
		return g.sweep()
	}
	return nil
}

// sweep returns the last swept number, or nil.
func (g *grid) sweep() *axis {
	for _, a := range slices.Backward(g.axes) {
		if a.isSweep() {
			return a
		}
	}
	return nil
}

// rivalry says which curve leads where, if the curves are those of one choice.
func (g *grid) rivalry(sweep *axis) []string {
	others := g.except(sweep)
	if len(others) != 1 || others[0].isNumeric() {
		return nil
	}
	return g.leaders(others[0], sweep)
}

// mostSlices is the most slices of a grid that get a sentence each.
const mostSlices = 6

// shortened keeps the first sentences, and counts the rest.
func shortened(sentences []string, noun string) []string {
	if len(sentences) <= mostSlices {
		return sentences
	}
	const kept = mostSlices - 1
	return append(sentences[:kept], fmt.Sprintf("The report has the other %s.", digits.Counted(len(sentences)-kept, noun)))
}
