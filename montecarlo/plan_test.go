package montecarlo_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func TestRange(t *testing.T) {
	for ends, want := range map[[3]float64]string{
		{0, 0.5, 0.1}:       "[0 0.1 0.2 0.3 0.4 0.5]",
		{1, 10, 4}:          "[1 5 9]",
		{1, -1, -0.5}:       "[1 0.5 0 -0.5 -1]",
		{3, 3, 1}:           "[3]",
		{0, 1, 0}:           "must not be 0",
		{5, 1, 1}:           "never take x from 5 to 1",
		{0, 1e10, 1}:        "over 1000000 values",
		{0, math.Inf(1), 1}: "finite",
	} {
		axis, err := montecarlo.Range("x", ends[0], ends[1], ends[2])
		if got := fmt.Sprint(axis.Values, err); !strings.Contains(got, want) {
			t.Errorf("%v: got %s, want %s", ends, got, want)
		}
	}
}

var params = []model.Param{
	{Name: "hp", Default: 100, Min: new(1.0)}, {Name: "mean", Default: 0.5, Max: new(1.0)},
	{Name: "weapon", Default: "axe", Choices: []any{"axe", "katana"}}, {Name: "a.str", Default: 10},
}

func TestCellsAreACrossProduct(t *testing.T) {
	r, err := montecarlo.NewResult(params, montecarlo.Plan{
		Set: model.Values{"a.str": 20.0}, Cells: []model.Values{{"a.str": 30.5}, {}}, Names: []string{"strong", "plain"},
		Vary: []montecarlo.Axis{{Name: "weapon", Values: []any{"katana", "axe"}}, {Name: "mean", Values: []any{0, 0.25, 1}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for cell, want := range map[int]model.Values{
		1:  {"hp": int64(100), "mean": 0.25, "weapon": "katana", "a.str": 30.5},
		11: {"hp": int64(100), "mean": 1.0, "weapon": "axe", "a.str": int64(20)},
	} {
		for name, value := range want {
			if r.Values(cell)[name] != value || r.Value(cell, name) != value {
				t.Errorf("cell %d has %s=%#v, want %#v", cell, name, r.Value(cell, name), value)
			}
		}
	}
	if len(r.Cells) != 12 || r.Describe(7) != "plain, weapon=katana, mean=0.25" || !slices.Equal(r.Columns()[:5], []string{"cell", "a.str", "weapon", "param.mean", "metric"}) {
		t.Errorf("%d cells, %q, %v", len(r.Cells), r.Describe(7), r.Columns())
	}
}

func TestMistakesInAPlan(t *testing.T) {
	long, _ := montecarlo.Range("hp", 1, 100_000, 1)
	vary := func(axes ...montecarlo.Axis) montecarlo.Plan { return montecarlo.Plan{Vary: axes} }
	for want, plan := range map[string]montecarlo.Plan{
		`did you mean "weapon"`:     {Set: model.Values{"wepon": "axe"}},
		`did you mean "katana"`:     {Set: model.Values{"weapon": "katan"}},
		`"a" is a group`:            {Set: model.Values{"a": 1}},
		"hp must be a number":       {Set: model.Values{"hp": "12"}},
		"mean must be a number":     {Set: model.Values{"mean": math.NaN()}},
		"tank: hp must be at least": {Cells: []model.Values{{"hp": 0}}, Names: []string{"tank"}},
		"trials must be from 1":     {Trials: -1},
		"trials for 2":              {CellTrials: []int64{1, 2}},
		"must be a number above 0":  {Precision: map[string]float64{"win": 0}},
		"mean must be at most 1":    vary(montecarlo.Axis{Name: "mean", Values: []any{1, 2}}),
		"takes the value 1 twice":   vary(montecarlo.Axis{Name: "hp", Values: []any{1, 1.0}}),
		"over no values":            vary(montecarlo.Axis{Name: "hp"}),
		"hp is varied twice":        vary(long, montecarlo.Axis{Name: "hp", Values: []any{1}}),
		"has 10000000000 cells":     vary(long, montecarlo.Axis{Name: "a.str", Values: long.Values}),
	} {
		_, err := montecarlo.NewResult(params, plan)
		if _, ok := errors.AsType[*montecarlo.PlanError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
