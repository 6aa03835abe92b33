package store

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// Tracking says how [Writer.Track] saves a run.
type Tracking struct {
	// Resume carries on from an interrupted run, or extends a finished one. Either
	// must have had the same rules, grid and seed. If there is neither, the run starts
	// from nothing.
	Resume bool
	// KeepTrials adds trials.arrow, with a row for each trial. A resumed run that
	// kept its trials goes on keeping them.
	KeepTrials bool
	// Note, if set, is told what has become of earlier work.
	Note func(message string)
}

// Track returns the options with which [montecarlo.Run] saves its progress in
// DIR.partial as it plays the plan. Call it at most once, before that run.
func (w *Writer) Track(params []model.Param, plan montecarlo.Plan, info Info, t Tracking) (o montecarlo.Options, err error) {
	if w.lock == nil || w.journal != nil {
		return o, cannotWrite(w.name, fs.ErrClosed)
	}
	layout, err := montecarlo.NewResult(params, plan)
	if err != nil {
		return o, err
	}
	if t.Note == nil {
		t.Note = func(string) {}
	}
	w.note = t.Note
	m := newManifest(layout, info)
	from, err := w.choose(m, layout, t)
	if err != nil {
		return o, err
	}
	keep := t.KeepTrials || from.keptTrials
	if err := w.checkRoom(layout, keep); err != nil {
		return o, err
	}
	cells := slices.Clone(layout.Cells)
	if from.result != nil {
		copy(cells, from.result.Cells)
	}
	if err := w.begin(m, layout, from, cells, keep); err != nil {
		return o, cannotWrite(w.name, err)
	}
	if t.Resume {
		t.Note(from.resumed(totalTrials(cells)))
	}
	if totalTrials(cells) > 0 {
		if o.From, err = layout.WithCells(cells); err != nil {
			return o, err
		}
	}
	o.Checkpoint = func(changed map[int]*montecarlo.Cell) error { return w.worded(w.journal.save(changed)) }
	if keep {
		o.Keep = func(cell int, first int64, out *model.Outcomes) error { return w.worded(w.spool.add(cell, first, out)) }
	}
	return o, nil
}

func (w *Writer) worded(err error) error {
	if err != nil {
		return cannotWrite(w.name, err)
	}
	return nil
}

// begin makes progressDir hold cells. It empties those whose kept trials are missing.
func (w *Writer) begin(m *manifest, layout *montecarlo.Result, from earlier, cells []*montecarlo.Cell, keep bool) error {
	if err := os.MkdirAll(w.inPartial(progressDir), 0o777); err != nil {
		return err
	}
	data, err := m.encode()
	if err != nil {
		return err
	}
	path := w.inPartial(progressDir, manifestFile)
	if err := os.WriteFile(path+".new", data, 0o666); err != nil {
		return err
	}
	if err := os.Rename(path+".new", path); err != nil {
		return err
	}
	if keep {
		if w.spool, err = openSpool(w.inPartial(progressDir, spoolFile)); err != nil {
			return err
		}
		if from.folder != nil && from.keptTrials {
			if err := from.folder.eachTrials(w.spool.add); err != nil {
				return err
			}
		}
		for index, count := range w.spool.covered(len(cells), layout.Plan.First) {
			if count < cells[index].Trials {
				cells[index] = layout.Cells[index]
			}
		}
	}
	w.journal, err = newJournal(w.inPartial(progressDir, journalFile), cells)
	return err
}

// checkRoom refuses a run that cannot fit even if it reports a single metric.
func (w *Writer) checkRoom(layout *montecarlo.Result, keep bool) error {
	const (
		perCell        = 1500 // a summary row's batch totals, and the cell's state
		perTrial       = 12   // its cell and number
		leastPrecision = 4096 // trials before a cell can stop early
	)
	need := float64(len(layout.Cells)) * perCell
	for index := 0; keep && index < len(layout.Cells); index++ {
		trials := plannedTrials(layout, index)
		if len(layout.Plan.Precision) > 0 {
			trials = min(trials, leastPrecision)
		}
		need += float64(trials * perTrial)
	}
	if free, known := freeSpace(w.partial); known && need > float64(free) {
		return fmt.Errorf("cannot write %s: it needs at least %s of disk space, and only %s is free", w.name, byteSize(need), byteSize(float64(free)))
	}
	return nil
}

func plannedTrials(r *montecarlo.Result, cell int) int64 {
	if r.Plan.CellTrials != nil {
		return r.Plan.CellTrials[cell]
	}
	return r.Plan.Trials
}

func byteSize(bytes float64) string {
	units := []string{"kB", "MB", "GB", "TB"}
	for bytes /= 1000; bytes >= 1000 && len(units) > 1; bytes /= 1000 {
		units = units[1:]
	}
	return fmt.Sprintf("%.1f %s", bytes, units[0])
}
