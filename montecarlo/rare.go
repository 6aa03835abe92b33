package montecarlo

import (
	"context"
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
)

// A rareWait keeps a cell from counting as precise while a roll that could move its metric by
// more than the precision has barely been seen: the interval knows nothing of such a roll.
type rareWait struct {
	model   model.Model
	layout  *Result
	least   map[int]int64 // by cell, the trials at which every such roll should have shown
	judged  map[int]int64 // by cell, its trials when it was last reviewed
	waiting map[int]bool  // cells that reached their cap first
}

func newRareWait(m model.Model, layout *Result) *rareWait {
	return &rareWait{model: m, layout: layout, least: map[int]int64{}, judged: map[int]int64{}, waiting: map[int]bool{}}
}

// review looks at the cells that have stopped as precise, and reports whether any must play on.
func (w *rareWait) review(ctx context.Context, cells []*Cell) (more bool, err error) {
	plan := &w.layout.Plan
	if len(plan.Precision) == 0 {
		return false, nil
	}
	for index, cell := range cells {
		if w.judged[index] == cell.Trials || !cell.precise(plan.Precision) {
			continue
		}
		w.judged[index] = cell.Trials
		enough, err := w.firstClearLook(ctx, index, cell.Trials)
		if err != nil {
			return false, err
		}
		w.least[index] = enough
		w.waiting[index] = enough > cell.Trials
		more = more || w.waiting[index] && cell.Trials < plan.trials(index)
	}
	return more, nil
}

// firstClearLook returns trials if no rare roll matters by then, and otherwise
// the first later look at which none does or that is past the cap.
func (w *rareWait) firstClearLook(ctx context.Context, cell int, trials int64) (int64, error) {
	plan := &w.layout.Plan
	most := max(plan.trials(cell), trials)
	q := rare.Question{Values: w.layout.played(cell), Seed: plan.Seed, First: plan.First, Trials: trials, MaxSteps: plan.MaxSteps}
	for _, name := range slices.Sorted(maps.Keys(plan.Precision)) {
		q.Metric, q.Margin = name, plan.Precision[name]
		for ; q.Trials <= most; q.Trials = nextLook(q.Trials) {
			unseen, err := rare.Unseen(ctx, w.model, q)
			if err != nil {
				return 0, err
			}
			if len(unseen) == 0 {
				break
			}
		}
	}
	return q.Trials, nil
}

// flag marks the cells that reached their cap while a rare roll still mattered.
func (w *rareWait) flag(r *Result) *Result {
	for index, waiting := range w.waiting {
		if waiting {
			flagged := *r.Cells[index]
			flagged.Imprecise = true
			r.Cells[index] = &flagged
		}
	}
	return r
}
