package serve

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// curveTrials is the most trials at each point. With a fight's full number, a curve would keep the processor busy for minutes.
const curveTrials = 10_000

// curve is the fight at every value of one parameter, as "sweep run --vary" plays it. Dragging that
// parameter changes only the mark on it. It returns nil if there is no curve along the parameter.
func (s *Server) curve(sc *scene, along string, lead func() string) *subject {
	p, err := model.Find(sc.params, along)
	if err != nil { // none has been touched, or it has left the files since
		p, err = model.Find(sc.params, sc.firstAlong())
	}
	if err != nil || sc.feedsHeld(p.Name) {
		return nil
	}
	fight, err := sc.asked(nil).BasePlan(sc.params)
	if err != nil {
		return nil // the fight says why
	}
	here, isSet := fight.Set[p.Name]
	if !isSet {
		here = p.Default
	}
	plan := fight
	plan.Set, plan.Precision = maps.Clone(fight.Set), nil
	delete(plan.Set, p.Name)
	plan.Vary = []montecarlo.Axis{{Name: p.Name, Values: sc.valuesAlong(p, here)}}
	if len(plan.Vary[0].Values) < 2 {
		return nil
	}
	seated := sc.seatOwner(p.Name, plan.Set)
	most := min(plan.Trials, curveTrials)

	read := func(ctx context.Context, trials int64, progress func(float64)) reading {
		shorter := plan
		shorter.Trials = trials
		r := playCurve(ctx, s.player(sc.edition, progress), shorter)
		if r.err == nil && trials == most {
			r.warnings = append(r.warnings, sc.caveats(ctx, r.result)...)
		}
		return r
	}
	key := fmt.Sprintf("curve %s %t %#v %#v", sc.id, plan.Exact, plan.Set, plan.Vary)
	return &subject{
		name: "curve", heading: "Along " + p.Name, climb: s.climbFor(key, &climb{most: most, read: read}),
		tell: func(r *reading) telling { return tellCurve(r.result, lead(), here, seated) },
	}
}

// firstAlong names the parameter of the curve until one is touched: the last number that the study varies, or else the first slider.
func (e *edition) firstAlong() string {
	for _, varied := range slices.Backward(e.study.Vary) {
		if p, err := varied.Param(e.params); err == nil && len(e.variedNumbers(p)) > 1 {
			return p.Name
		}
	}
	for _, p := range e.declared() {
		if c := e.controlOf(p); c.Kind == "slider" && c.Curved {
			return p.Name
		}
	}
	return ""
}

func (sc *scene) valuesAlong(p model.Param, here any) []any {
	c := sc.controlOf(p)
	if ref, isCell := sc.cell(p.Name); isCell {
		c = sc.cellControl(ref)
	}
	switch {
	case !c.Curved:
		return nil
	case c.Kind == "switch":
		return []any{false, true}
	case c.Kind == "menu":
		return p.Choices
	}
	x, _ := analysis.AsNumber(here)
	span := analysis.Span{Low: c.Low, High: c.High, Step: c.Step}
	if x < span.Low || x > span.High {
		span = stepped(span, x, c.Step == 1)
	}
	return pointsOf(span)
}

// seatOwner puts a build in seat a if the parameter is a cell of its row, and it has no seat. The curve
// would otherwise be flat. It returns words for the figure's title, or nothing if it has changed nothing.
func (sc *scene) seatOwner(name string, set model.Values) string {
	ref, isCell := sc.cell(name)
	if !isCell || !sc.roster.paired {
		return ""
	}
	at := slices.IndexFunc(sc.roster.builds, func(b study.Build) bool { return b.Name == ref.RowName() })
	if at < 0 {
		return ""
	}
	owner := sc.roster.builds[at]
	values, _ := model.Resolve(sc.params, set) // they have been checked
	if sc.roster.seated("a.", values) == owner.Name || sc.roster.seated("b.", values) == owner.Name {
		return ""
	}
	for key, value := range owner.Values {
		set["a."+key] = value
	}
	return owner.Name + " in seat a"
}

// playCurve leaves out the values at which the rules fail. A slider's range may be a guess, and its ends nonsense.
func playCurve(ctx context.Context, play analysis.PlayFunc, plan montecarlo.Plan) (r reading) {
	axis := plan.Vary[0]
	var left []string
	var first error
	for {
		r.result, r.err = play(ctx, plan, montecarlo.Options{})
		failure, failed := errors.AsType[*montecarlo.CellError](r.err)
		if !failed || isRefusal(r.err) || len(axis.Values) <= 2 {
			break
		}
		if first == nil {
			first = failure.Err
		}
		left = append(left, digits.Value(axis.Values[failure.Cell]))
		axis.Values = slices.Delete(slices.Clone(axis.Values), failure.Cell, failure.Cell+1)
		plan.Vary = []montecarlo.Axis{axis}
	}
	if r.err != nil {
		return r
	}
	r.warnings = text.UnfinishedWarnings(r.result)
	if first != nil {
		r.warnings = append(r.warnings, fmt.Sprintf("The curve leaves out %s=%s, where the rules fail: %v", axis.Name, answer.List(left), first))
	}
	return r
}

func tellCurve(result *montecarlo.Result, metric string, here any, seated string) telling {
	if len(result.Metrics) == 0 {
		return telling{findings: []string{"No trial gave any metric a value, so there is nothing to draw."}}
	}
	found := breakpoints.In(breakpoints.FindOfSize(result, breakpoints.DefaultSize, metric))
	view, findings := page.ViewAlong(result, metric, found)
	view.Figure.Title = answer.Within(view.Figure.Title, seated)
	chart, isCurve := view.Figure.Chart.(plots.Curves)
	if x, isNumber := analysis.AsNumber(here); isCurve && isNumber {
		chart.Here = &plots.Rule{Value: x, Name: "now " + digits.Value(here)}
		view.Figure.Chart = chart
	}
	return telling{findings: findings, sections: []answer.Section{answer.Fixed("Along "+result.Varied[0], view)}}
}
