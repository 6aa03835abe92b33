package montecarlo_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// ofX returns a model with the one parameter x.
func ofX(trial func(x float64, t *model.Trial)) model.Model {
	return model.Func([]model.Param{{Name: "x", Default: 0.5}}, func(v model.Values) func(*model.Trial) {
		x := v.Float("x")
		return func(t *model.Trial) { trial(x, t) }
	})
}

// fight swings until it hits, with chance x each time, and reports every kind of metric.
var fight = ofX(func(x float64, t *model.Trial) {
	swings := 1.0
	for t.Stream.Float64() >= x && t.Step() {
		swings++
	}
	damage := 10 * t.Stream.Float64()
	t.Number("swings", swings)
	t.Number("damage", damage)
	t.Rate("first", swings == 1)
	t.Ratio("dps", damage, swings)
	if damage > 2 {
		t.Label("wound", []string{"light", "deep"}[int(damage/6)])
	}
})

func overX(trials int64, values ...any) montecarlo.Plan {
	return montecarlo.Plan{Vary: []montecarlo.Axis{{Name: "x", Values: values}}, Trials: trials, Seed: 1}
}

func run(t *testing.T, m model.Model, plan montecarlo.Plan, o montecarlo.Options) *montecarlo.Result {
	t.Helper()
	r, err := montecarlo.Run(t.Context(), m, plan, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// digits returns everything that a result holds.
func digits(r *montecarlo.Result) (b []byte) {
	for row := range r.Rows() {
		b = fmt.Appendln(b, row.Cell, row.Metric, row.N, row.Unfinished, row.Stats)
	}
	for _, cell := range r.Cells {
		b, _ = cell.AppendBinary(fmt.Append(b, cell.Abandoned, cell.Imprecise))
	}
	return b
}

// everyWay returns options that share out the work in different ways.
func everyWay(m model.Model) map[string]montecarlo.Options {
	remote := &montecarlo.Remote{Slots: 3, Play: func(ctx context.Context, shard []byte) ([]byte, error) {
		return montecarlo.NewWorker(m).Play(ctx, shard)
	}}
	return map[string]montecarlo.Options{"1": {Workers: 1}, "2": {Workers: 2}, "7": {Workers: 7}, "remote": {Remote: remote}}
}

func TestWorkersChangeNoDigit(t *testing.T) {
	plain, stuck, precise := overX(30_011, 0.1, 0.5, 0.9), overX(5000, 0.0, 0.2, 0.9), overX(60_000, 0.1, 0.5, 0.9)
	stuck.MaxSteps, stuck.First, precise.Precision = 8, 12_345, map[string]float64{"swings": 0.03}
	for _, plan := range []montecarlo.Plan{plain, stuck, precise, overX(1, 0.5), overX(200_000, 0.7)} {
		want := digits(run(t, fight, plan, montecarlo.Options{Workers: 1}))
		for name, o := range everyWay(fight) {
			if !bytes.Equal(digits(run(t, fight, plan, o)), want) {
				t.Errorf("%+v differs on %s workers", plan, name)
			}
		}
	}
}

func TestListsAndNoneReachEveryWorker(t *testing.T) {
	params := []model.Param{{Name: "deck", Default: []string{"a"}}, {Name: "cap", Default: model.None}}
	m := model.Func(params, func(p model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			t.Number("cards", float64(len(p.List("deck"))))
			t.Rate("capped", p["cap"] != model.None)
		}
	})
	plan := montecarlo.Plan{
		Trials: 3, Set: model.Values{"deck": []string{"a", "b"}}, Vary: []montecarlo.Axis{{Name: "cap", Values: []any{model.None, 2}}},
	}
	for name, o := range everyWay(m) {
		for i, cell := range run(t, m, plan, o).Cells {
			if cards, capped := cell.Metric("cards").Mean(), cell.Metric("capped").Mean(); cards != 2 || capped != float64(i) {
				t.Errorf("on %s workers, cell %d has %v cards and is capped at the rate %v", name, i, cards, capped)
			}
		}
	}
}

func TestIntervalsCoverKnownAnswers(t *testing.T) {
	// The swings are geometric, with mean 1/x, and the damage is uniform.
	const runs = 1500
	truths, covered := map[string]float64{"swings": 2.5, "damage": 5, "first": 0.4, "dps": 2, "wound=deep": 0.5, "wound=light": 0.5}, map[string]float64{}
	for seed := range uint64(runs) {
		r := run(t, fight, montecarlo.Plan{Set: model.Values{"x": 0.4}, Trials: 600, Seed: seed}, montecarlo.Options{Workers: 1})
		for row := range r.Rows() {
			if truth := truths[row.Metric.Name]; row.Stats[1] <= truth && truth <= row.Stats[2] {
				covered[row.Metric.Name]++
			}
		}
	}
	for name := range truths {
		if share := covered[name] / runs; math.Abs(share-0.95) > 0.018 { // 3.2 standard errors
			t.Errorf("%s was covered %v of the time", name, share)
		}
	}
	t.Log(covered)
}

func TestEveryTrialIsPlayedOnce(t *testing.T) {
	plan := overX(0, 0.2, 0.6)
	plan.CellTrials, plan.First = []int64{20_001, 7}, 500
	var mu sync.Mutex
	var last montecarlo.Progress
	times := map[[2]int64]int{}
	r := run(t, fight, plan, montecarlo.Options{
		Workers: 7, Progress: func(p montecarlo.Progress) { last = p },
		Keep: func(cell int, first int64, out *model.Outcomes) error {
			mu.Lock()
			defer mu.Unlock()
			for i := range int64(out.Len()) {
				times[[2]int64{int64(cell), first + i}]++
			}
			return nil
		},
	})
	for key, n := range times {
		if n != 1 || key[1] < 500 || key[1] >= 500+plan.CellTrials[key[0]] {
			t.Fatalf("cell and trial %v were played %d times", key, n)
		}
	}
	if want := (montecarlo.Progress{Cells: 2, CellsDone: 2, Trials: 20_008, Total: 20_008, Played: 20_008}); last != want || len(times) != 20_008 {
		t.Errorf("%d trials, and the progress %+v", len(times), last)
	}
	var out model.Outcomes
	longest := r.Cells[0].Metric("swings")
	if err := fight.NewPlayer().Play(t.Context(), r.Batch(0, longest.MaxTrial()), &out); err != nil || out.Columns[0].Values[0] != longest.Max() {
		t.Errorf("the longest fight, played alone, took %v swings and not %v: %v", out.Columns[0].Values, longest.Max(), err)
	}
}

func TestACancelledRunCarriesOnToTheSameDigits(t *testing.T) {
	plan := overX(40_000, 0.3, 0.6, 0.9)
	want := run(t, fight, plan, montecarlo.Options{})
	var r *montecarlo.Result
	for stops := 0; ; stops++ {
		ctx, cancel := context.WithCancel(t.Context())
		var kept atomic.Int64
		saved := map[int]*montecarlo.Cell{}
		o := montecarlo.Options{Workers: 3, From: r}
		o.Checkpoint = func(changed map[int]*montecarlo.Cell) error {
			for index, cell := range changed {
				saved[index] = cell
			}
			return nil
		}
		o.Keep = func(_ int, _ int64, out *model.Outcomes) error {
			if kept.Add(int64(out.Len())) > 30_000 {
				cancel()
			}
			return nil
		}
		var err error
		r, err = montecarlo.Run(ctx, fight, plan, o)
		if cancel(); err == nil && stops >= 2 {
			break
		} else if !errors.Is(err, context.Canceled) || len(saved) == 0 && stops == 0 {
			t.Fatalf("after %d stops, with %d cells saved: %v", stops, len(saved), err)
		}
		for index, cell := range saved {
			if cell.Trials != r.Cells[index].Trials {
				t.Errorf("cell %d was saved at %d trials of %d", index, cell.Trials, r.Cells[index].Trials)
			}
		}
	}
	if !bytes.Equal(digits(r), digits(want)) {
		t.Error("the digits differ")
	}
}

func TestAFailureToSaveStopsTheRun(t *testing.T) {
	full := errors.New("the disk is full")
	for _, o := range []montecarlo.Options{
		{Keep: func(int, int64, *model.Outcomes) error { return full }},
		{Checkpoint: func(map[int]*montecarlo.Cell) error { return full }},
		{Remote: &montecarlo.Remote{Play: func(context.Context, []byte) ([]byte, error) { return nil, full }}},
	} {
		if _, err := montecarlo.Run(t.Context(), fight, overX(montecarlo.MaxTrials, 0.5), o); !errors.Is(err, full) {
			t.Errorf("got %v", err)
		}
	}
}

// firstRoll returns the first number that a trial draws with seed 1.
func firstRoll(trial int64) float64 {
	stream := distributions.NewStream(1, trial)
	return stream.Float64()
}

func firstTrialBelow(x float64) (trial int64) {
	for firstRoll(trial) >= x {
		trial++
	}
	return trial
}

func TestUnfinishedTrialsAndAbandonedCells(t *testing.T) {
	hangs := ofX(func(x float64, t *model.Trial) {
		u := t.Stream.Float64()
		t.Number("u", u)
		for u < x && t.Step() {
		}
	})
	plan := overX(3000, 0.0, 0.9, 0.3)
	plan.MaxSteps = 10
	r := run(t, hangs, plan, montecarlo.Options{Workers: 2})
	for index, want := range []struct {
		x      float64
		trials int64
	}{{0, 3000}, {0.9, 256}, {0.3, 3000}} {
		var unfinished int64
		for trial := range want.trials {
			if firstRoll(trial) < want.x {
				unfinished++
			}
		}
		c := r.Cells[index]
		if u := c.Metric("u"); c.Trials != want.trials || c.Unfinished != unfinished || c.Abandoned != (index == 1) || u.N() != want.trials-unfinished || u.Min() < want.x {
			t.Errorf("cell %d is %+v, with %d values from %v", index, c, u.N(), u.Min())
		}
		if index > 0 && (c.FirstUnfinished != firstTrialBelow(want.x) || !strings.HasPrefix(c.UnfinishedAt, "run_test.go:")) {
			t.Errorf("cell %d first hung in trial %d at %q", index, c.FirstUnfinished, c.UnfinishedAt)
		}
	}
}

func TestALabelSeenAnywhereHasARowEverywhere(t *testing.T) {
	m := ofX(func(x float64, t *model.Trial) {
		if t.Label("end", fmt.Sprint("v", x)); x > 0 {
			t.Number("only here", 3)
		}
	})
	var got []string
	for row := range run(t, m, overX(10, 0, 1), montecarlo.Options{}).Rows() {
		got = append(got, fmt.Sprintf("%d %s %d %v", row.Cell, row.Metric.Name, row.N, row.Stats[0]))
	}
	if want := "0 end=v0 10 1|0 end=v1 10 0|0 only here 0 NaN|1 end=v0 10 0|1 end=v1 10 1|1 only here 10 3"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}
