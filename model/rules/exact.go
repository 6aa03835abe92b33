package rules

import (
	"context"

	"github.com/swingset/swingset/internal/odds"
)

var _ odds.Solver = (*Model)(nil)

// Solve works out a cell's exact answer. It is for Swingset's own packages.
func (m *Model) Solve(ctx context.Context, q odds.Question) (*odds.Answer, error) {
	return nil, &odds.Refusal{At: m.sources.Main + ":1", Reason: "the solver is not built yet", Advice: "sample instead"}
}
