package rules

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/engine/exact"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

var _ odds.Solver = (*Model)(nil)

// noStepLimit keeps the compiler from counting on the step limit to bound a number.
const noStepLimit = 1 << 60

// maxKeyLessons bounds how often a cell is compiled again with the keys that its dicts have proved to get.
const maxKeyLessons = 8

// Solve works out a cell's exact answer. It is for Swingset's own packages.
func (m *Model) Solve(ctx context.Context, q odds.Question) (*odds.Answer, error) {
	m, err := m.edited(q.Values)
	if err != nil {
		return nil, err
	}
	params, err := m.parameters(q.Values)
	if err != nil {
		return nil, err
	}
	request := compile.Request{
		Trial:     m.program.Trial,
		Params:    params,
		MaxSteps:  noStepLimit,
		ValidName: func(prefix, name string) bool { return interp.CheckName("metric", prefix, name) == nil },
		Cautious:  true,
		Solving:   true,
		Keys:      map[compile.KeySite][]starlark.Value{},
	}
	compiler := compile.NewCompiler()
	var budget exact.Budget
	if q.Glance {
		budget = exact.Glance()
	}
	for lessons := 0; ; lessons++ {
		program, err := compiler.Compile(ctx, request)
		if refusal, ok := errors.AsType[*compile.Refusal](err); ok {
			return nil, &odds.Refusal{At: tree.Place(refusal.At), Reason: refusal.Reason, Advice: refusal.Advice}
		} else if err != nil {
			return nil, err
		}
		env := program.NewEnv()
		cell := exact.Cell{Program: program.IR, Env: env, At: tree.Place(m.program.Trial.Code.At)}
		for _, metric := range program.Metrics {
			cell.Metrics = append(cell.Metrics, exact.Metric(metric))
		}
		answer, err := exact.Solve(ctx, cell, q.By, &budget)
		if trap, ok := errors.AsType[*exact.Trap](err); ok {
			return nil, m.explainTrap(ctx, params, trap)
		}
		unknown, ok := errors.AsType[*exact.UnknownKeys](err)
		if !ok {
			return answer, err
		}
		for _, key := range unknown.Keys {
			site := program.KeySite(key.Site)
			request.Keys[site] = append(request.Keys[site], env.Value(key.Value, key.IsInt))
			if lessons == maxKeyLessons || len(request.Keys[site]) > maxLearntKeys {
				return nil, &odds.Refusal{At: unknown.At, Reason: "this dict or set can get too many different keys", Advice: "use fewer, or sample these rules"}
			}
		}
	}
}

// The search for a trial that fails plays at most so many, and so many of the interpreter's operations.
const (
	maxSearchedTrials = 200_000
	maxSearchWork     = 20_000_000
)

// explainTrap has the interpreter look for the error that a trap stands for. It may be very rare, so in
// most trials each roll leans to one of its outcomes, whatever their odds.
func (m *Model) explainTrap(ctx context.Context, params starlark.Value, trap *exact.Trap) error {
	in := m.newInterpreter()
	var luck distributions.Stream
	var lean float64
	favourites := map[string]int{}
	in.Steer(func(place string, totals []float64, drawn int) int {
		if !luck.Chance(lean) {
			return drawn
		}
		roll := fmt.Sprint(place, len(totals))
		if _, chosen := favourites[roll]; !chosen || luck.Chance(1-lean) {
			favourites[roll] = luck.Int(0, len(totals)-1)
		}
		favourite := favourites[roll]
		if totals[favourite] == 0 || favourite > 0 && totals[favourite] == totals[favourite-1] {
			return drawn // it has no weight
		}
		return favourite
	})
	var out model.Outcomes
	work := int64(0)
	for trial := int64(0); trial < maxSearchedTrials && work < maxSearchWork; trial++ {
		luck, lean = distributions.NewStream(1, trial), []float64{0, 0.5, 0.9, 1}[trial%4]
		clear(favourites)
		out.Reset(1)
		err := in.PlayOne(ctx, model.Batch{First: trial, Count: 1, MaxSteps: model.DefaultMaxSteps}, params, 0, &out)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failed, ok := errors.AsType[*model.TrialError](err); ok {
			return &odds.Failure{Probability: trap.Probability, Err: failed.Err}
		}
		work += in.Work()
	}
	return &odds.Refusal{
		At:     trap.At,
		Reason: fmt.Sprintf("with a probability of at least %.3g, a trial meets an error here, or something that cannot be compiled", trap.Probability),
		Advice: "check what this line does with its rarest values",
	}
}
