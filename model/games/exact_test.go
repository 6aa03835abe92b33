package games_test

import (
	"math"
	"testing"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

func exactDamage(t *testing.T, name string) float64 {
	t.Helper()
	m := scenario(t, name, fastEngine)
	values, err := model.Resolve(m.Params(), nil)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := m.Solve(t.Context(), odds.Question{Values: values})
	if err != nil {
		t.Fatal(err)
	}
	for _, metric := range answer.Metrics {
		if metric.Name == "damage" {
			return metric.Mean.Value
		}
	}
	t.Fatalf("%s has no damage", name)
	return 0
}

func TestSingleBlowsSolveExactly(t *testing.T) {
	for _, name := range []string{"uo/swing", "combats/strike"} {
		play(t, name, exactTrials, nil).near(t, "damage", exactDamage(t, name))
	}
	if got, want := exactDamage(t, seafightVolley), 0.9*19950+0.1*25935; math.Abs(got-want) > 1e-9 {
		t.Errorf("a volley does %v, want %v", got, want)
	}
}
