package montecarlo

import (
	"context"
	"errors"
	"time"

	"github.com/swingset/swingset/model"
)

// A span is a run of one cell's trials, handed to one worker.
type span struct {
	cell    int
	batch   model.Batch // Count is unused
	count   int64
	by      []string // the plan's
	opening bool     // it starts the cell, so the worker must stop if the cell is abandoned
}

func (s span) start() position { return position{s.cell, s.batch.First} }

// A piece is the part of a span that was played: some or all, from its start.
type piece struct {
	*Cell
	failure error // of the trial after those played
	lanes   int   // of its last batch
}

// A Worker plays trials for one goroutine. [Run] makes its own; one is needed only
// at the far end of a [Remote].
type Worker struct {
	model     model.Model
	player    model.Player
	keep      func(cell int, first int64, out *model.Outcomes) error
	out       model.Outcomes
	gatherer  gatherer
	batchSize int64
}

// NewWorker returns a worker that plays m.
func NewWorker(m model.Model) *Worker {
	return &Worker{model: m, player: m.NewPlayer(), batchSize: probeTrials}
}

// play plays a span until it ends, fails or passes the deadline. The piece is valid
// even with an error, which is never a fault of the model's.
func (w *Worker) play(ctx context.Context, s span, deadline time.Time) (p piece, err error) {
	p.Cell = &Cell{by: s.by}
	for p.Trials < s.count {
		count := min(s.count-p.Trials, w.batchSize)
		if s.opening && p.Trials < probeTrials {
			count = min(count, probeTrials-p.Trials)
		}
		start := time.Now()
		err = w.playBatch(ctx, s, int(count), &p)
		if err != nil || p.failure != nil {
			break
		}
		end := time.Now()
		p.lanes = w.out.Lanes
		w.batchSize = pace{count, end.Sub(start), p.lanes}.nextBatch(w.batchSize, len(w.out.Columns))

		abandoned := s.opening && p.Trials == probeTrials && p.hopeless()
		if abandoned || end.After(deadline) || w.gatherer.isOverfull() {
			break
		}
	}
	return p, errors.Join(err, w.gatherer.finish(p.Cell))
}

// playBatch adds the next count trials of a span to p.
func (w *Worker) playBatch(ctx context.Context, s span, count int, p *piece) error {
	batch := s.batch
	batch.First, batch.Count = s.batch.First+p.Trials, count
	batch.SkipUnfinishedAt = s.batch.SkipUnfinishedAt || p.Unfinished > 0
	err := w.player.Play(ctx, batch, &w.out)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil {
		err = w.gatherer.divide(s.by, batch.First, &w.out)
	}
	if failure, ok := errors.AsType[*model.TrialError](err); ok {
		// The trials before it may hold an earlier fault, such as a change of kind.
		p.failure = failure.Err
		if before := failure.Trial - batch.First; before > 0 && before < int64(count) {
			return w.playBatch(ctx, s, int(before), p)
		}
		return nil
	}
	if err != nil {
		p.failure = err
		return nil //nolint:nilerr // the model's failure travels in the piece
	}
	if w.keep != nil {
		if err := w.keep(s.cell, batch.First, &w.out); err != nil {
			return err
		}
	}
	w.gather(batch, p.Cell)
	return nil
}

func (w *Worker) gather(batch model.Batch, cell *Cell) {
	if len(w.out.Unfinished) > 0 && cell.Unfinished == 0 {
		cell.FirstUnfinished, cell.UnfinishedAt = batch.First+int64(w.out.Unfinished[0]), w.out.UnfinishedAt
	}
	cell.Trials += int64(batch.Count)
	cell.Unfinished += int64(len(w.out.Unfinished))
	w.gatherer.add(batch.First, &w.out)
}
