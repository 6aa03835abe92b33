package model_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
)

func TestAnOverrideTakesTheKindOfItsDefault(t *testing.T) {
	for _, c := range []struct{ initial, override, want any }{
		{10, 12.0, int64(12)}, {10, 12.5, 12.5}, {10, uint8(3), int64(3)}, {10, 1e30, 1e30}, {0.5, 1, 1.0},
		{true, false, false}, {"axe", "1:5", "1:5"},
		{10, "12", nil}, {10, true, nil}, {true, 1, nil}, {"axe", 1, nil}, {0.5, math.Inf(1), nil}, {10, nil, nil},
	} {
		if got, err := (model.Param{Name: "x", Default: c.initial}).Coerce(c.override); got != c.want || (err != nil) != (c.want == nil) {
			t.Errorf("%#v over %#v gives %#v, %v", c.override, c.initial, got, err)
		}
	}
}

func TestAWholeParameterRefusesFractions(t *testing.T) {
	dice := model.Param{Name: "dice", Default: 2, Whole: true}
	if got, err := dice.Coerce(3.0); got != int64(3) || err != nil {
		t.Errorf("3.0 gives %#v, %v", got, err)
	}
	if _, err := dice.Coerce(2.5); fmt.Sprint(err) != "dice must be a whole number, not 2.5" {
		t.Errorf("2.5 gives the error %v", err)
	}
}

func play(ctx context.Context, batch model.Batch, trial func(model.Values, *model.Trial)) (*model.Outcomes, error) {
	m := model.Func(nil, func(v model.Values) func(*model.Trial) { return func(t *model.Trial) { trial(v, t) } })
	out := new(model.Outcomes)
	return out, m.NewPlayer().Play(ctx, batch, out)
}

func TestATrialAloneEqualsItselfInABatch(t *testing.T) {
	roll := func(_ model.Values, t *model.Trial) { t.Number("u", t.Stream.Float64()) }
	all, _ := play(t.Context(), model.Batch{Seed: 3, First: 10, Count: 50}, roll)
	for i, want := range all.Columns[0].Values {
		if one, _ := play(t.Context(), model.Batch{Seed: 3, First: 10 + int64(i), Count: 1}, roll); one.Columns[0].Values[0] != want {
			t.Errorf("trial %d differs", 10+i)
		}
	}
}

func TestTheStepLimitAllowsExactlyThatManyPasses(t *testing.T) {
	passes := 0
	out, err := play(t.Context(), model.Batch{Count: 3, MaxSteps: 5}, func(_ model.Values, t *model.Trial) {
		t.Number("zero", math.Copysign(0, -1))
		for i := 0; i < 4+passes && t.Step(); i++ {
		}
		passes++
	})
	if got := fmt.Sprint(out.Unfinished, out.Columns[0].Values, err); got != "[2] [0 0 NaN] <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestCancellingEndsAnEndlessTrial(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := play(ctx, model.Batch{Count: 1, MaxSteps: math.MaxInt}, func(_ model.Values, t *model.Trial) {
		for cancel(); t.Step(); {
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAMisreadParameterNamesItsLine(t *testing.T) {
	for name, want := range map[string]string{"speeed": `did you mean "speed"`, "speed": "speed must be a whole number, not 1.5"} {
		_, err := play(t.Context(), model.Batch{Values: model.Values{"speed": 1.5}, First: 4, Count: 2}, func(v model.Values, _ *model.Trial) { v.Int(name) })
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "trial 4: model_test.go:") || !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
