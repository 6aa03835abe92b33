package solve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// defaultTrials is the default for the most trials at one value. Few values need as many.
const defaultTrials = 1_000_000

// A Goal is a level for a metric's mean.
type Goal struct {
	Metric   string
	Relation string // "=", ">=" or "<="
	Target   float64
}

// Solve finds the value of a parameter at which a metric equals a target, or the smallest at which an inequality holds.
func Solve(ctx context.Context, sim analysis.Simulator, span analysis.Span, goal Goal) (*answer.Answer, *montecarlo.Result, error) {
	span, err := span.Checked(sim.Params)
	if err != nil {
		return nil, nil, err
	}
	s := &search{Experiment: sim.NewExperiment(), span: span, goal: goal}
	if err := s.run(ctx); err != nil {
		return nil, nil, err
	}
	if s.nearest(s.all()) < 0 {
		return nil, nil, analysis.NeedValues(s.Result, 0, goal.Metric)
	}
	if analysis.IsRate(s.metric.Kind) && (goal.Target < 0 || goal.Target > 1) {
		return nil, nil, fmt.Errorf("%s is a rate, so its goal must be from 0 to 1, such as 0.5 or 50%%", goal.Metric)
	}
	solution := s.solution()
	fresh, err := s.Confirm(ctx, model.Values{span.Name: solution.Value})
	if err != nil {
		return nil, nil, err
	}
	solution.Achieved = analysis.Mean(fresh.Metric(goal.Metric), analysis.UsualRisk).Settled(solution.Rate, goal.Target)
	ans := &answer.Answer{Question: Name, Detail: solution, Trials: s.Spent() + fresh.Trials}
	doubt := s.doubt(solution)
	if doubt == "" && caveat.BiasOf(fresh, goal.Metric, solution.Rate).Overturns(solution.Achieved, goal.Target) {
		// The search may have stopped before it met a stall.
		doubt = caveat.UnfinishedReason(fresh, span.Name+"="+digits.Full(solution.Value))
	}
	if doubt != "" {
		solution.Status = TooClose
	}
	ans.Undecided = doubt != "" || solution.Status == TooClose && len(s.crossings(false)) == 0
	ans.Findings = s.findings(solution, doubt)
	if fresh.Unfinished > 0 {
		solution.FinishedAlone = true
		ans.Findings[1] += caveat.FinishedAlone
	}
	ans.Warnings = s.warnings(solution, analysis.Mean(fresh.Metric(goal.Metric), probeRisk))
	result, err := s.sorted()
	return ans, result, err
}

func (s *search) solution() *Solution {
	solution := &Solution{Parameter: s.span.Name, Metric: s.goal.Metric, Rate: analysis.IsRate(s.metric.Kind),
		Relation: s.goal.Relation, Target: s.goal.Target, Status: Solved}
	for _, p := range s.probes {
		if p.known() {
			solution.Curve = append(solution.Curve, answer.Point{X: p.x, Y: p.y})
		}
	}
	if all := s.crossings(true); len(all) > 1 {
		for _, c := range all {
			solution.Crossings = append(solution.Crossings, [2]float64{s.probes[c.from].x, s.probes[c.to].x})
		}
	}
	crossings := s.crossings(false)
	switch {
	case s.metAtOnce():
		solution.Value, solution.Low, solution.High = s.span.Low, s.span.Low, s.span.Low
	case s.goal.Relation != "=" && slices.ContainsFunc(s.probes, func(p *probe) bool { return p.side > 0 }):
		s.placeFirstMet(solution)
	case len(crossings) > 0:
		s.placeCrossing(solution, crossings[0])
	default:
		s.placeNearest(solution)
	}
	return solution
}

func (s *search) metAtOnce() bool { return s.goal.Relation != "=" && s.probes[0].side > 0 }

// placeFirstMet brackets the smallest value that meets an inequality: from the
// first that may do so to the first that clearly does.
func (s *search) placeFirstMet(solution *Solution) {
	maybe := slices.IndexFunc(s.probes, func(p *probe) bool { return p.side >= 0 })
	surely := slices.IndexFunc(s.probes, func(p *probe) bool { return p.side > 0 })
	likely := slices.IndexFunc(s.probes, func(p *probe) bool { return p.side >= 0 && s.goal.met(p.y.Value) })
	solution.Value = s.probes[likely].x
	solution.Low = s.probes[max(maybe-1, 0)].x
	solution.High = s.probes[surely].x
	if s.span.Step > 0 && maybe > 0 {
		solution.Low = analysis.Shifted(solution.Low, s.span.Step)
	}
	if s.span.Step > 0 && solution.Low < solution.High {
		solution.Status = TooClose
	}
	if s.span.Step == 0 && maybe < surely && likely > 0 && s.probes[likely-1].known() {
		solution.Value = s.interpolate(likely-1, solution)
	}
}

func (g Goal) met(y float64) bool { return y == g.Target || (y > g.Target) == (g.Relation == ">=") }

func (s *search) placeCrossing(solution *Solution, c bracket) {
	if hit := s.firstHit(c); hit >= 0 {
		solution.Value, solution.Low, solution.High = s.probes[hit].x, s.probes[hit].x, s.probes[hit].x
		return
	}
	solution.Value = s.probes[s.nearest(c)].x
	solution.Low = s.probes[c.from].x
	solution.High = s.probes[c.to].x
	for i := c.from; i < c.to && s.span.Step == 0 && c.to > c.from+1; i++ {
		if (s.probes[i].y.Value-s.goal.Target)*(s.probes[i+1].y.Value-s.goal.Target) < 0 {
			solution.Value = s.interpolate(i, solution)
			return
		}
	}
}

// interpolate returns where the chord from probe i to the next meets the target.
func (s *search) interpolate(i int, solution *Solution) float64 {
	a, b := s.probes[i], s.probes[i+1]
	x := a.x + (s.goal.Target-a.y.Value)/(b.y.Value-a.y.Value)*float64(b.x-a.x)
	return min(max(analysis.RoundTo(x, (solution.High-solution.Low)/10), a.x), b.x)
}

// placeNearest answers when nothing crossed: the metric may touch the goal, or miss it.
func (s *search) placeNearest(solution *Solution) {
	nearest := s.nearest(s.all())
	solution.Value = s.probes[nearest].x
	solution.Low, solution.High, solution.Status = solution.Value, solution.Value, OutOfReach
	for _, p := range s.probes {
		if p.known() && p.side == 0 {
			solution.Low = min(solution.Low, p.x)
			solution.High = max(solution.High, p.x)
			solution.Status = TooClose
		}
	}
	if s.probes[nearest].exact {
		solution.Status = Solved
	}
}

func (s *search) findings(solution *Solution, doubt string) []string {
	name, rate := solution.Parameter, solution.Rate
	goal := solution.Metric + " " + map[string]string{"=": "=", ">=": "≥", "<=": "≤"}[solution.Relation] + " " + answer.Given(solution.Target, rate)
	value := name + "=" + digits.Full(solution.Value)
	bounds := digits.Full(solution.Low) + " to " + digits.Full(solution.High)
	var first string
	switch {
	case doubt != "":
		first = fmt.Sprintf("The value that gives %s is too close to call: %s comes nearest so far, but %s", goal, value, doubt)
	case solution.Status == OutOfReach:
		first = fmt.Sprintf("%s is out of reach for %s from %s; the nearest is %s.", goal, name, s.span, value)
	case solution.Status == TooClose && len(s.crossings(false)) == 0:
		first = fmt.Sprintf("Whether %s can be met is too close to call; the nearest is %s. Widen the range or raise --trials.", goal, value)
	case solution.Status == TooClose:
		first = fmt.Sprintf("%s is probably the smallest value with %s, but %s are too close to call. Raise --trials to settle it.", value, goal, bounds)
	case s.metAtOnce():
		first = fmt.Sprintf("%s already holds at %s, the lowest value in the range.", goal, value)
	case solution.Relation != "=" && solution.Low == solution.High:
		first = fmt.Sprintf("%s is the smallest value with %s.", value, goal)
	case s.Plan.Exact && !s.skipsExactly():
		first = s.exactFinding(solution, goal)
	case solution.Relation != "=":
		first = fmt.Sprintf("%s is the smallest value with %s (95%% interval %s).", value, goal, bounds)
	case s.Plan.Exact || s.skips():
		c := s.crossings(false)[0]
		// A value that does give the goal exactly is put on one side of it in one search of twenty.
		surely := answer.Note(s.probes[c.from].plain && s.probes[c.to].plain, ", which no value gives exactly")
		first = fmt.Sprintf("%s comes nearest to %s%s: %s goes from %s at %s to %s at %s.", value, goal, surely, solution.Metric,
			s.probes[c.from].y.Brief(rate), digits.Full(solution.Low), s.probes[c.to].y.Brief(rate), digits.Full(solution.High))
	default:
		first = fmt.Sprintf("%s gives %s (95%% interval %s).", value, goal, bounds)
	}
	at := "On fresh trials at"
	if s.Plan.Exact {
		at = "At"
	}
	findings := []string{first, fmt.Sprintf("%s that value, %s is %s.", at, solution.Metric, solution.Achieved.Text(rate))}
	var places []string
	for _, c := range solution.Crossings {
		places = append(places, digits.Full(c[0])+" to "+digits.Full(c[1]))
	}
	if len(places) > 0 {
		return append(findings, fmt.Sprintf("The goal is crossed more than once: at %s %s. The answer is the lowest; narrow the range for another.", name, answer.List(places)))
	}
	if crossings := s.crossings(false); s.metAtOnce() && len(crossings) > 0 {
		c := crossings[0]
		findings = append(findings, fmt.Sprintf("It holds up to %s=%s, and fails at %s.", name, digits.Full(s.probes[c.from].x), digits.Full(s.probes[c.to].x)))
	}
	return findings
}

// skips reports whether the metric passes the target in a jump between neighbouring values.
func (s *search) skips() bool {
	crossings := s.crossings(false)
	if len(crossings) == 0 || crossings[0].to > crossings[0].from+1 {
		return false
	}
	a, b := s.probes[crossings[0].from].y.Value, s.probes[crossings[0].to].y.Value
	return s.span.Step > 0 || math.Abs(a-b) > 1e-3*max(math.Abs(a), math.Abs(b), 1e-1)
}

func (s *search) warnings(solution *Solution, fresh answer.Estimate) []string {
	warnings := analysis.PartialWarning(s.Result, s.goal.Metric)
	var empty []string
	for _, p := range s.probes {
		if !p.known() {
			empty = append(empty, digits.Full(p.x))
		}
	}
	if len(empty) > 0 {
		warnings = append(warnings, fmt.Sprintf("%s has no mean at %s %s, so the goal counts as not met there.", s.goal.Metric, s.span.Name, answer.List(empty)))
	}
	if solution.Status == Solved && s.goal.Relation != "=" && !s.Plan.Exact && fresh.Side(s.goal.Target) != 0 && !s.goal.met(fresh.Value) {
		warnings = append(warnings, "The fresh trials miss the goal. Take the top of the interval, or raise --trials.")
	}
	return append(warnings, caveat.HeavyTailWarnings(s.Result, s.goal.Metric)...)
}
