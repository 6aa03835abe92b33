package store_test

import (
	"path/filepath"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// BenchmarkCell times a cell of a duel's three metrics, with so few trials that they cost little.
func BenchmarkCell(b *testing.B) {
	duel := model.Func([]model.Param{{Name: "hp", Default: 1}}, func(model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			swings := float64(10 + t.Stream.Uint64()%20)
			t.Number("swings", swings)
			t.Number("seconds", swings*1.1)
			t.Rate("win", swings < 20)
		}
	})
	plan := montecarlo.Plan{Vary: []montecarlo.Axis{must(montecarlo.Range("hp", 1, 5000, 1))}, Trials: 512}
	play := func() *montecarlo.Result {
		return must(montecarlo.Run(b.Context(), duel, plan, montecarlo.Options{Workers: 1}))
	}
	r, dir := play(), filepath.Join(b.TempDir(), "result")
	perCell := func(name string, step func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := step(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(r.Cells)), "µs/cell")
		})
	}
	perCell("play", func() error { play(); return nil })
	perCell("save", func() error { return store.Save(dir, r, store.Info{}) })
}
