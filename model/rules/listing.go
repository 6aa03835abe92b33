package rules

import (
	"context"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/model"
)

// IR lists the intermediate code of a trial, for those who tune the rules or the engine. The numbers that
// differ between the given cells are its uniforms; all else is as in the first. Its form may change.
func (m *Model) IR(ctx context.Context, first model.Values, others ...model.Values) (string, error) {
	original := m
	m, first, err := original.copyFor(first)
	if err != nil {
		return "", err
	}
	c, err := m.newCell(first, m.options.MaxSteps)
	if err != nil {
		return "", err
	}
	seen := c.box()
	for _, values := range others {
		copied, values, err := original.copyFor(values)
		if err != nil || copied != m {
			continue
		}
		other, err := m.newCell(values, m.options.MaxSteps)
		if err != nil {
			return "", err
		}
		if other.shape == c.shape {
			seen = seen.including(other)
		}
	}
	ps := m.engine.programs
	p, err := ps.compile(ctx, compile.NewCompiler(), &entry{tuning: new(tuning), cell: c, uniforms: m.uniforms(seen, c)})
	if err != nil {
		return "", err
	}
	p.IR = ir.Run(p.IR, ir.CloseBranches)
	return p.String(), nil
}
