package study

import (
	"errors"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// An Expect is one item of a study's expect list.
type Expect struct {
	band  analysis.Expectation
	where []Variation
}

const expectForm = "each item needs a metric, and min or max or both, as in {metric: win, min: 0.45, max: 0.55}"

// keyedByMetric spots win: {min: 0.45}, whose key would pass for a mistyped min.
func keyedByMetric(item Field) bool {
	entries, _ := item.Entries() // Read reports any error
	return len(entries) > 0 && !slices.ContainsFunc(entries, func(e Field) bool {
		return e.Key == "where" || !e.IsMap() && !e.IsList()
	})
}

func readExpect(f Field) (list []Expect, err error) {
	for _, item := range f.Items() {
		if !item.IsMap() || keyedByMetric(item) {
			return nil, item.Errorf(expectForm)
		}
		e := Expect{band: analysis.Expectation{Source: item.Where()}}
		limit := func(f Field) (*float64, error) {
			x, err := f.Number()
			return &x, err
		}
		err := item.Read(Keys{
			"metric": Into(&e.band.Metric, Field.Text),
			"min":    Into(&e.band.Min, limit),
			"max":    Into(&e.band.Max, limit),
			"stat":   Into(&e.band.Quantile, func(f Field) (float64, error) { return parseField(f, parseStat) }),
			"where":  Into(&e.where, Field.Variations),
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
	switch text = strings.ToLower(tidy(text)); {
	case text == "mean":
		return 0, nil
	case text == "median":
		return 0.5, nil
	case strings.HasPrefix(text, "p"):
		text = text[1:] + "%"
	}
	level, err := ParseNumber(text)
	if err != nil || level <= 0 || level >= 1 {
		return 0, errors.New("write mean, median, or a quantile between p0 and p100, such as p05 or p99.9")
	}
	return level, nil
}

// Expectations returns what the gate checks on the plan's grid.
func (a *Ask) Expectations(params []model.Param, plan montecarlo.Plan) ([]analysis.Expectation, error) {
	if len(a.Expect) == 0 {
		return nil, errors.New(`there is nothing to check; give a study with a line such as "expect: [{metric: win, min: 0.45, max: 0.55}]"`)
	}
	fixed, err := model.Resolve(params, plan.Set)
	if err != nil {
		return nil, err
	}
	var expectations []analysis.Expectation
	for _, e := range a.Expect {
		allowed := map[string]map[any]bool{}
		for _, v := range e.where {
			onGrid := []any{fixed[v.Name]}
			if i := slices.IndexFunc(plan.Vary, func(axis montecarlo.Axis) bool { return axis.Name == v.Name }); i >= 0 {
				onGrid = plan.Vary[i].Values
			}
			if allowed[v.Name], err = v.pick(params, onGrid); err != nil {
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

// pick returns the grid's values that a where clause names. A listed value that the
// grid lacks is an error, since a gate must not pass on cells that it never played.
func (v Variation) pick(params []model.Param, onGrid []any) (map[any]bool, error) {
	span, err := v.asSpan(params)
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
		if picked[value] = true; !slices.Contains(onGrid, value) {
			return nil, v.Errorf("no cell has %s=%s; where picks among the values under vary", v.Name, digits.Value(value))
		}
	}
	return picked, nil
}
