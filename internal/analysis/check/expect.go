package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// An expectItem is one item of a study's expect list.
type expectItem struct {
	band  Expectation
	where []study.Variation
}

const expectForm = "each item needs a metric, and min or max or both, as in {metric: win, min: 0.45, max: 0.55}"

// keyedByMetric spots win: {min: 0.45}, whose key would pass for a mistyped min.
func keyedByMetric(item study.Field) bool {
	entries, _ := item.Entries() // Read reports any error
	return len(entries) > 0 && !slices.ContainsFunc(entries, func(e study.Field) bool {
		return e.Key == "where" || !e.IsMap() && !e.IsList()
	})
}

func readExpect(f study.Field) (list []expectItem, err error) {
	for _, item := range f.Items() {
		if !item.IsMap() || keyedByMetric(item) {
			return nil, item.Errorf(expectForm)
		}
		e := expectItem{band: Expectation{Source: item.Where()}}
		limit := func(f study.Field) (*float64, error) {
			x, err := f.Number()
			return &x, err
		}
		err := item.Read(study.Keys{
			"metric": study.Into(&e.band.Metric, study.Field.Text),
			"min":    study.Into(&e.band.Min, limit),
			"max":    study.Into(&e.band.Max, limit),
			"stat":   study.Into(&e.band.Quantile, func(f study.Field) (float64, error) { return study.ParseField(f, parseStat) }),
			"where":  study.Into(&e.where, study.Field.Variations),
		})
		switch {
		case err != nil:
			return nil, err
		case e.band.Metric == "" || e.band.Min == nil && e.band.Max == nil:
			return nil, item.Errorf(expectForm)
		case e.band.Min != nil && e.band.Max != nil && *e.band.Min > *e.band.Max:
			return nil, item.Errorf("min is above max")
		}
		list = append(list, e)
	}
	return list, nil
}

// parseStat returns a quantile's level, or 0 for the mean.
func parseStat(text string) (float64, error) {
	switch text = strings.ToLower(study.Tidy(text)); {
	case text == "mean":
		return 0, nil
	case text == "median":
		return 0.5, nil
	case strings.HasPrefix(text, "p"):
		text = text[1:] + "%"
	}
	level, err := study.ParseNumber(text)
	if err != nil || level <= 0 || level >= 1 {
		return 0, errors.New("write mean, median, or a quantile between p0 and p100, such as p05 or p99.9")
	}
	return level, nil
}

// expectationsOf returns what the gate checks on the plan's grid.
func expectationsOf(items []expectItem, roster Roster, params []model.Param, plan montecarlo.Plan) ([]Expectation, error) {
	if len(items) == 0 {
		return nil, errors.New(`there is nothing to check; give a study with a line such as "expect: [{metric: win, min: 0.45, max: 0.55}]"`)
	}
	layout, err := roster.layout(params, plan)
	if err != nil {
		return nil, err
	}
	var expectations []Expectation
	for _, e := range items {
		allowed := map[string]map[any]bool{}
		for _, v := range e.where {
			allowed[v.Name], err = pick(v, roster.params(layout), valuesOnGrid(roster, layout, v.Name))
			if err != nil {
				return nil, err
			}
		}
		e.band.Applies = func(cell model.Values) bool {
			for name, values := range allowed {
				if !values[cell[name]] {
					return false
				}
			}
			return true
		}
		expectations = append(expectations, e.band)
	}
	return expectations, nil
}

// valuesOnGrid returns the values that a name takes in any cell.
func valuesOnGrid(roster Roster, layout *montecarlo.Result, name string) []any {
	if i := slices.IndexFunc(layout.Plan.Vary, func(axis montecarlo.Axis) bool { return axis.Name == name }); i >= 0 {
		return layout.Plan.Vary[i].Values
	}
	var values []any
	for cell := 0; cell < len(layout.Cells); cell += gridSize(layout) {
		values = append(values, roster.values(layout, cell)[name])
	}
	return values
}

// pick returns the grid's values that a where clause names. A listed value that the
// grid lacks is an error, since a gate must not pass on cells that it never played.
func pick(v study.Variation, params []model.Param, onGrid []any) (map[any]bool, error) {
	span, err := analysis.SpanOf(v, params)
	if err != nil {
		return nil, err
	}
	picked := map[any]bool{}
	if span != nil && span.Step == 0 {
		for _, value := range onGrid {
			x := model.Values{v.Name: value}.Float(v.Name)
			picked[value] = span.Low <= x && x <= span.High
		}
		return picked, nil
	}
	axis, err := v.Axis(params, nil)
	if err != nil {
		return nil, err
	}
	for _, value := range axis.Values {
		picked[value] = true
		if !slices.Contains(onGrid, value) {
			return nil, v.Errorf("no cell has %s=%s; where picks among the values under vary, and the builds", v.Name, digits.Value(value))
		}
	}
	return picked, nil
}
