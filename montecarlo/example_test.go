package montecarlo_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// This sweeps a model written in Go, saves the result and reads it back.
// Three hits kill, so the exact mean is 3 / accuracy swings.
func Example() {
	params := []model.Param{
		{Name: "hp", Default: 30},
		{Name: "accuracy", Default: 0.5, Doc: "Chance that a swing hits"},
	}
	duel := model.Func(params, func(p model.Values) func(*model.Trial) {
		full, accuracy := p.Int("hp"), p.Float("accuracy")
		return func(t *model.Trial) {
			swings := 0.0
			for hp := full; hp > 0 && t.Step(); swings++ {
				if t.Stream.Chance(accuracy) {
					hp -= 10
				}
			}
			t.Number("swings", swings)
		}
	})

	plan := montecarlo.Plan{
		Vary:   []montecarlo.Axis{{Name: "accuracy", Values: []any{0.5, 0.6, 0.75}}},
		Trials: 100_000,
		Seed:   1,
	}
	result, err := montecarlo.Run(context.Background(), duel, plan, montecarlo.Options{})
	if err != nil {
		log.Fatal(err)
	}

	parent, err := os.MkdirTemp("", "swingset")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(parent)
	dir := filepath.Join(parent, "accuracy")
	if err := store.Save(dir, result, store.Info{Name: "accuracy"}); err != nil {
		log.Fatal(err)
	}

	saved, err := store.Open(dir)
	if err != nil {
		log.Fatal(err)
	}
	cells := saved.Result.Cells
	for i, cell := range cells {
		fmt.Printf("%s: %.1f swings\n", saved.Result.Describe(i), cell.Metric("swings").Mean())
	}
	gain := distributions.Difference(cells[0].Metric("swings"), cells[1].Metric("swings"))
	fmt.Printf("the first step saves %.1f ± %.2f\n", gain.Value, gain.High-gain.Value)
	// Output:
	// accuracy=0.5: 6.0 swings
	// accuracy=0.6: 5.0 swings
	// accuracy=0.75: 4.0 swings
	// the first step saves 1.0 ± 0.01
}
