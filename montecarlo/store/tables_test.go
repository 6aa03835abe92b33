package store_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

var mixedPlan = montecarlo.Plan{
	Set:   model.Values{"crit": 2},
	Cells: []model.Values{{"hp": 12.5, "n": true}, {"hp": 20}}, Names: []string{"tank", "rogue"},
	Vary:   []montecarlo.Axis{{Name: "weapon", Values: []any{"меч", "axe, two-handed"}}},
	Trials: 700, First: 1 << 40, Seed: math.MaxUint64, MaxSteps: 5, Precision: map[string]float64{"win": 1e-3},
}

func TestOpenReturnsWhatWasSaved(t *testing.T) {
	want, dir := must(montecarlo.Run(t.Context(), skirmish, mixedPlan, montecarlo.Options{})), filepath.Join(t.TempDir(), "a", "b")
	check(t, store.Save(dir+string(filepath.Separator), want, info))
	f := must(store.Open(dir))
	got := f.Result
	for name, pair := range map[string][2]any{
		"info": {f.Info, info}, "plan": {got.Plan, want.Plan}, "metrics": {got.Metrics, want.Metrics},
		"values": {got.Values(3), want.Values(3)}, "generator": {f.Generator, distributions.GeneratorVersion},
		"hp":   {got.Params[0], model.Param{Name: "hp", Default: int64(10), Min: new(1.0), Doc: "Hit points", Origin: "assumed"}},
		"crit": {got.Params[1].Default, 1.0}, "imprecise": {got.Cells[0].Imprecise, true},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %#v, want %#v", name, pair[0], pair[1])
		}
	}
	for i, cell := range want.Cells {
		if !slices.Equal(must(got.Cells[i].AppendBinary(nil)), must(cell.AppendBinary(nil))) {
			t.Errorf("cell %d differs", i)
		}
	}
}

// Every version must read this folder as the one that wrote it did. Never remake it.
func TestFormat1StillOpens(t *testing.T) {
	const dir = "testdata/format1"
	r, i := must(store.Open(dir)).Result, 0
	saved, _ := readTable(t, dir, "summary.arrow")
	for row := range r.Rows() {
		got := []any{int32(row.Cell), r.Value(row.Cell, "weapon"), r.Value(row.Cell, "crit"), row.Metric.Name, row.N}
		for _, v := range row.Stats {
			if got = append(got, v); math.IsNaN(v) {
				got[len(got)-1] = nil
			}
		}
		for k, v := range append(got, row.Unfinished) {
			if name := r.Columns()[k]; v != saved[name][i] {
				t.Errorf("row %d has %s = %v, and was saved with %v", i, name, v, saved[name][i])
			}
		}
		i++
	}
	if i != 28 {
		t.Errorf("%d rows", i)
	}
}

func TestAResultWithNothingInIt(t *testing.T) {
	silent := model.Func(nil, func(model.Values) func(*model.Trial) { return func(*model.Trial) {} })
	dir := t.TempDir()
	check(t, store.Save(dir, must(montecarlo.Run(t.Context(), silent, montecarlo.Plan{Trials: 3}, montecarlo.Options{})), store.Info{}))
	if r := must(store.Open(dir)).Result; len(r.Metrics) != 0 || r.Cells[0].Trials != 3 {
		t.Errorf("got %+v", r)
	}
	if columns, _ := readTable(t, dir, "summary.arrow"); len(columns) != 0 {
		t.Errorf("got rows %v", columns)
	}
}

func TestColumnsAreTyped(t *testing.T) {
	dir := saved(t, mixedPlan, true)
	for name, want := range map[string]string{
		"summary.arrow": "cell:int32 hp:float64 param.n:bool weapon:utf8 metric:utf8 n:int64 mean:float64 ci_low:float64 " +
			"ci_high:float64 sd:float64 min:float64 p05:float64 p25:float64 p50:float64 p75:float64 p95:float64 p99:float64 " +
			"max:float64 unfinished:int64 batch_numerators:fixed_size_list batch_denominators:fixed_size_list",
		"histograms.arrow": "cell:int32 metric:utf8 low:float64 high:float64 count:int64",
		"cells.arrow":      "cell:int32 name:utf8 trials:int64 unfinished:int64 abandoned:bool imprecise:bool state:binary",
		"trials.arrow": "cell:int32 trial:int64 unfinished:bool dps.numerator:float64 dps.denominator:float64 " +
			"end:dictionary swings:float64 metric.trial:float64 win:bool",
	} {
		if _, got := readTable(t, dir, name); got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
	if columns, _ := readTable(t, saved(t, grid(10), false), "summary.arrow"); columns["hp"][0] != int64(10) {
		t.Errorf("a whole parameter is %T", columns["hp"][0])
	}
}

// The trials are worked out here from the model's formulas, and the other tables from the trials.
func TestTablesAgreeWithTheTrials(t *testing.T) {
	const trials = 11_000 // so that a record batch ends inside a cell
	dir := saved(t, grid(trials), true)
	kept, _ := readTable(t, dir, "trials.arrow")
	if len(kept["cell"]) != 3*trials {
		t.Fatalf("%d rows", len(kept["cell"]))
	}
	var wins, finished [3][distributions.BatchCount]float64
	swings := map[[2]float64]int64{}
	for row := range 3 * trials {
		cell, trial := row/trials, int64(row%trials)
		stream := distributions.NewStream(7, trial)
		u := stream.Float64()
		want := map[string]any{"cell": int32(cell), "trial": trial, "unfinished": u < 0.01}
		count := math.Floor(float64(int(10)<<cell) * u)
		if u >= 0.01 {
			want["swings"], want["metric.trial"], want["win"] = count, u, u < 0.3
			swings[[2]float64{float64(cell), count}]++
			if finished[cell][trial/8%64]++; u < 0.3 {
				wins[cell][trial/8%64]++
			}
		}
		if u > 0.5 {
			want["dps.numerator"], want["dps.denominator"], want["end"] = 100*u, count+1, []string{"rout", "draw", "ничья"}[int(u*1000)%3]
		}
		for name, column := range kept {
			if column[row] != want[name] {
				t.Fatalf("row %d has %s = %v, want %v", row, name, column[row], want[name])
			}
		}
	}

	bins, _ := readTable(t, dir, "histograms.arrow")
	got := map[[2]float64]int64{}
	for row, metric := range bins["metric"] {
		if metric == "swings" && bins["low"][row] == bins["high"][row] {
			got[[2]float64{float64(bins["cell"][row].(int32)), bins["low"][row].(float64)}] = bins["count"][row].(int64)
		}
	}
	if !reflect.DeepEqual(got, swings) {
		t.Errorf("histogram %v, want %v", got, swings)
	}

	summary, _ := readTable(t, dir, "summary.arrow")
	for cell := range 3 {
		row := 7*cell + 6
		var totals [2][distributions.BatchCount]float64
		check(t, json.Unmarshal(summary["batch_numerators"][row].(json.RawMessage), &totals[0]))
		check(t, json.Unmarshal(summary["batch_denominators"][row].(json.RawMessage), &totals[1]))
		var hits, n float64
		for batch := range distributions.BatchCount {
			hits, n = hits+wins[cell][batch], n+finished[cell][batch]
		}
		if totals[0] != wins[cell] || totals[1] != finished[cell] {
			t.Errorf("cell %d has batch totals %v", cell, totals)
		}
		for name, want := range map[string]any{"metric": "win", "n": int64(n), "mean": hits / n, "p50": nil, "unfinished": trials - int64(n)} {
			if summary[name][row] != want {
				t.Errorf("cell %d has %s = %v, want %v", cell, name, summary[name][row], want)
			}
		}
	}
}
