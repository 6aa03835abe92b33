package rare

import (
	"context"
	"math"
	"testing"

	"github.com/swingset/swingset/internal/ir"
)

// surveyOf surveys a program whose one output is the metric x, and counts the trials that it plays.
func surveyOf(t *testing.T, x func(b *ir.Builder) ir.Value) (survey *Survey, played int) {
	b := ir.NewBuilder()
	b.At(ir.Place{File: "r.star", Line: 1})
	p := ir.Run(b.Finish(ir.Output{Name: "x", Value: x(b)}), ir.CloseBranches)
	read := func(e *ir.Evaluator) map[string]Reading {
		played++
		return map[string]Reading{"x": {e.Get(p.Outputs[0].Value), 1}}
	}
	survey, err := NewSurvey(context.Background(), Compiled(Cell{Program: p, Read: read}), Effort{})
	if err != nil {
		t.Fatal(err)
	}
	return survey, played
}

func TestAMaximumIsAComparisonToo(t *testing.T) {
	// max(0, randint(1, 100000) - 99999) × 10^6 has a mean of 10.
	survey, _ := surveyOf(t, func(b *ir.Builder) ir.Value {
		roll := b.Roll(ir.Range, ir.Root, b.Stream(1), b.Constant(1), b.Constant(1e5))
		return b.Binary(ir.Mul, b.Binary(ir.Max, b.Constant(0), b.Binary(ir.Sub, roll, b.Constant(99999))), b.Constant(1e6))
	})
	found := survey.Unseen(Question{Trials: 4096, Metric: "x", Margin: 9})
	if len(found) != 1 || math.Abs(found[0].Chance-1e-5) > 1e-12 {
		t.Errorf("got %+v", found)
	}
}

func TestRulesWithNothingRareAreSoonSurveyed(t *testing.T) {
	_, played := surveyOf(t, func(b *ir.Builder) ir.Value {
		return b.Merge(b.Roll(ir.Chance, ir.Root, b.Stream(1), b.Constant(0.1)), b.Constant(2), b.Constant(1))
	})
	if played != enoughUsual {
		t.Errorf("it played %d trials", played)
	}
}
