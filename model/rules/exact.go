package rules

import (
	"context"
	"errors"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/engine/exact"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/odds"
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
		if traps, ok := errors.AsType[*exact.Traps](err); ok {
			return nil, m.explainTrap(ctx, params, traps.All, q.Glance)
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
