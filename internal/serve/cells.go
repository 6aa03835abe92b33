package serve

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// keptSummaries bounds the cells that are kept, each of which has a summary of a few kilobytes for every metric.
const keptSummaries = 32_000

// A cellKey is a hash of all that decides a cell's trials.
type cellKey [sha256.Size]byte

// snapshots are one cell after several numbers of trials, the fewest first.
type snapshots []*montecarlo.Cell

// upTo returns the longest that has no more than so many trials, or nil.
func (all snapshots) upTo(trials int64) *montecarlo.Cell {
	for _, cell := range slices.Backward(all) {
		if cell.Trials <= trials {
			return cell
		}
	}
	return nil
}

// with adds a cell. Of those that an interruption left between two rungs, only the latest is worth keeping.
func (all snapshots) with(cell *montecarlo.Cell) snapshots {
	useless := func(old *montecarlo.Cell) bool {
		isOnRung := old.Trials&(old.Trials-1) == 0
		return old.Trials == cell.Trials || !isOnRung && old.Trials < cell.Trials
	}
	all = append(slices.DeleteFunc(slices.Clone(all), useless), cell)
	slices.SortFunc(all, func(a, b *montecarlo.Cell) int { return analysis.SignOf(float64(a.Trials - b.Trials)) })
	return all
}

// player returns [montecarlo.Run] for an edition. It carries on from the cells that any request has played,
// and keeps its own, even when it is cancelled. progress is told the share of each plan that is done.
func (s *Server) player(e *edition, progress func(share float64)) analysis.PlayFunc {
	return func(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
		params, err := model.ParamsOf(e.rules, plan.Set)
		if err != nil {
			return nil, err
		}
		layout, err := montecarlo.NewResult(params, plan)
		if err != nil {
			return nil, err
		}
		keys := keysOf(e, layout)
		o.From = s.takeUp(layout, o.From, keys)
		o.Workers = s.workers
		o.Progress = func(p montecarlo.Progress) { progress(float64(p.Trials) / float64(max(p.Total, 1))) }
		result, err := montecarlo.Run(ctx, e.player, plan, o)
		if result != nil {
			s.keep(result, keys)
		}
		return result, err
	}
}

func keysOf(e *edition, layout *montecarlo.Result) []cellKey {
	plan := layout.Plan
	// Maps are printed in the order of their keys.
	shared := sha256.Sum256(fmt.Appendf(nil, "%s %t %d %d %d %#v %#v %q", e.id, plan.Exact, plan.Seed, plan.First, plan.MaxSteps, plan.Precision, plan.Set, plan.By))
	keys := make([]cellKey, len(layout.Cells))
	for cell := range keys {
		text := slices.Clone(shared[:])
		for _, name := range layout.Varied {
			text = fmt.Appendf(text, "%q=%#v,", name, layout.Value(cell, name))
		}
		keys[cell] = sha256.Sum256(text)
	}
	return keys
}

// takeUp returns what to carry on from: each cell as from has it, or as it was kept if that is further on.
func (s *Server) takeUp(layout, from *montecarlo.Result, keys []cellKey) *montecarlo.Result {
	cells := slices.Clone(layout.Cells)
	if from != nil {
		copy(cells, from.Cells)
	}
	for i, key := range keys {
		goal := layout.Plan.Trials
		if layout.Plan.CellTrials != nil {
			goal = layout.Plan.CellTrials[i]
		}
		kept, _ := s.cells.get(key)
		if longest := kept.upTo(goal); longest != nil && longest.Trials > cells[i].Trials {
			cells[i] = longest
		}
	}
	resumed, err := layout.WithCells(cells)
	if err != nil {
		return from // these cells disagree about a metric, and playing them again will say where
	}
	return resumed
}

// keep may lose a snapshot to another request that keeps the same cell at once, which costs only time.
func (s *Server) keep(result *montecarlo.Result, keys []cellKey) {
	for i, cell := range result.Cells {
		if cell.Trials > 0 {
			kept, _ := s.cells.get(keys[i])
			kept = kept.with(cell)
			s.cells.put(keys[i], kept, len(kept)*(len(result.Metrics)+1))
		}
	}
}
