package montecarlo

import (
	"cmp"
	"slices"

	"github.com/swingset/swingset/model"
)

// A task is a cell in play. Its trials count from the cell's first, as 0.
//
// No trial is handed out beyond the goal, the next count at which the cell might
// stop. So no work is wasted, and every failure is one that a lone worker would meet.
type task struct {
	index  int
	values model.Values
	goal   int64
	gaps   []gap           // trials not yet handed out, in rising order
	early  map[int64]*Cell // pieces, by their start, that came back before those below them
	busy   int             // spans out
	closed bool
}

type gap struct{ from, to int64 }

// waiting returns the trials in the lowest gap that lie below limit.
func (t *task) waiting(limit int64) int64 {
	if len(t.gaps) == 0 {
		return 0
	}
	return max(min(t.gaps[0].to, limit)-t.gaps[0].from, 0)
}

// cut hands out the lowest count trials that are waiting, and returns the first.
func (t *task) cut(count int64) (from int64) {
	from = t.gaps[0].from
	t.gaps[0].from += count
	if t.gaps[0].from == t.gaps[0].to {
		t.gaps = slices.Delete(t.gaps, 0, 1)
	}
	t.busy++
	return from
}

// putBack returns trials that a worker did not play.
func (t *task) putBack(g gap) {
	i, _ := slices.BinarySearchFunc(t.gaps, g, func(a, b gap) int { return cmp.Compare(a.from, b.from) })
	if i < len(t.gaps) && t.gaps[i].from == g.to {
		t.gaps[i].from = g.from
	} else {
		t.gaps = slices.Insert(t.gaps, i, g)
	}
}

// join returns cell grown by a piece and by any early ones that now follow on.
// A cell is thus always an unbroken run of trials, fit to be saved and resumed.
func (t *task) join(cell *Cell, from int64, played *Cell) *Cell {
	if from > cell.Trials {
		if t.early == nil {
			t.early = map[int64]*Cell{}
		}
		t.early[from] = played
		return cell
	}
	for played != nil {
		cell = cell.followedBy(played)
		played = t.early[cell.Trials]
		delete(t.early, cell.Trials)
	}
	return cell
}
