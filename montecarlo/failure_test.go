package montecarlo_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func TestTheLowestFailureIsReported(t *testing.T) {
	const rare = 0.00005
	for want, fail := range map[string]func(*model.Trial){
		"failure_test.go:":             func(*model.Trial) { panic("no such unit") },
		`metric "m" is NaN`:            func(t *model.Trial) { t.Number("m", math.NaN()) },
		`metric "m" is +Inf`:           func(t *model.Trial) { t.Ratio("m", 1, math.Inf(1)) },
		`"hit" is a rate here, but a `: func(t *model.Trial) { t.Rate("hit", true) },
	} {
		m := ofX(func(x float64, t *model.Trial) {
			if t.Stream.Float64() < x {
				fail(t)
			} else {
				t.Number("hit", 1)
			}
		})
		texts := map[string]bool{}
		for name, o := range everyWay(m) {
			r, err := montecarlo.Run(t.Context(), m, overX(100_000, 0.0, rare, 1.0), o)
			failure, ok := errors.AsType[*montecarlo.CellError](err)
			if !ok || r != nil || failure.Cell != 1 || failure.Trial != firstTrialBelow(rare) || failure.Where != "x=0.00005" || !strings.Contains(err.Error(), want) {
				t.Fatalf("%s workers: got %v, want %q in trial %d", name, err, want, firstTrialBelow(rare))
			}
			texts[err.Error()] = true
		}
		if len(texts) > 1 {
			t.Errorf("the message depends on the workers: %v", texts)
		}
	}
}

// runaway fails in trial 0 once another batch has begun. The others end only if cancelled.
type runaway struct{ begun chan struct{} }

func (r runaway) Params() []model.Param   { return nil }
func (r runaway) NewPlayer() model.Player { return r }

func (r runaway) Play(ctx context.Context, batch model.Batch, _ *model.Outcomes) error {
	if batch.First == 0 {
		<-r.begun
		return &model.TrialError{Trial: 0, Err: errors.New("over the limit")}
	}
	r.begun <- struct{}{}
	<-ctx.Done()
	return ctx.Err()
}

func TestAFailureStopsTheWorkAboveIt(t *testing.T) {
	const workers = 4
	_, err := montecarlo.Run(t.Context(), runaway{make(chan struct{}, workers)}, montecarlo.Plan{}, montecarlo.Options{Workers: workers})
	if got, want := fmt.Sprint(err), "cell 0, trial 0: over the limit"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLimitsOnWhatIsReported(t *testing.T) {
	for _, c := range []struct {
		cells float64
		trial func(x float64, t *model.Trial)
		want  string
	}{
		{256, func(x float64, t *model.Trial) { t.Label("l", fmt.Sprint(x)) }, ""},
		{300, func(x float64, t *model.Trial) { t.Label("l", fmt.Sprint(x)) }, `cell 256 (x=256), trial 0: label "l" has more than 256 values`},
		{1, func(_ float64, t *model.Trial) { t.Label("l", fmt.Sprint(t.Stream.Uint64())) }, `label "l" has more than 256 values`},
		{20, func(x float64, t *model.Trial) { t.Rate(fmt.Sprint(x, t.Stream.Uint64()), true) }, "a run may report 4096"},
		{2, func(x float64, t *model.Trial) {
			if x == 0 {
				t.Number("m", 1)
			} else {
				t.Label("m", "one")
			}
		}, `cell 1 (x=1), trial 0: metric "m" is a label here, but a number in cell 0`},
		{1, func(_ float64, t *model.Trial) {
			t.Label("end", "draw")
			t.Rate("end=draw", true)
		}, "names both"},
	} {
		axis, _ := montecarlo.Range("x", 0, c.cells-1, 1)
		_, err := montecarlo.Run(t.Context(), ofX(c.trial), overX(300, axis.Values...), montecarlo.Options{Workers: 3})
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// Each new name costs a column, so a run must not play on until its memory is gone.
func TestAMetricNamedAfterARollIsRefusedAtOnce(t *testing.T) {
	played := 0
	m := ofX(func(_ float64, t *model.Trial) {
		played++
		t.Rate(fmt.Sprint(t.Stream.Uint64()), true)
	})
	_, err := montecarlo.Run(t.Context(), m, overX(1e9, 0.5), montecarlo.Options{Workers: 1})
	if failure, ok := errors.AsType[*montecarlo.CellError](err); !ok || failure.Trial != 4096 || played > 20_000 {
		t.Errorf("after %d trials: %v", played, err)
	}
}
