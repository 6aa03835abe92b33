package job

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// An analysis is resumed by asking it again. It decides what to play from its request and its
// results alone, and a cell's first n trials are the same whenever they are played. So the job
// saves every cell that an analysis plays, and hands it back when the same cell is asked for:
// the analysis runs through its earlier rounds at once, and goes on to the answer of an unbroken
// run. No analysis has any state of its own to save, and a saved cell cannot change an answer.

// saveEvery is how long a played cell may wait to be saved. A quicker analysis saves nothing.
const saveEvery = 400 * time.Millisecond

// A recorder plays an analysis's plans, saves their cells, and takes up those of an earlier attempt.
type recorder struct {
	job     *Job
	origin  origin
	journal *journal
	unsaved map[stage]*montecarlo.Cell
	savedAt time.Time
	broken  bool // the journal could not be written
}

// newRecorder opens the journal that belongs to the job's rules and base plan, in the scratch folder of dir.
func (j *Job) newRecorder(w *store.Writer, dir string, base montecarlo.Plan) (*recorder, error) {
	now := j.origin(base)
	header, err := json.Marshal(now)
	if err != nil {
		return nil, err
	}
	// Each origin has a file of its own, so that starting again by mistake loses nothing.
	name := fmt.Sprintf("%.8x.log", sha256.Sum256(header))
	saved, err := openJournal(filepath.Join(w.Scratch(), name), header)
	if err != nil {
		return nil, AsFailure(fmt.Errorf("cannot write %s: %w", dir, err))
	}
	return &recorder{job: j, origin: now, journal: saved, unsaved: map[stage]*montecarlo.Cell{}, savedAt: time.Now()}, nil
}

// announce says what becomes of an earlier attempt's trials, or why they cannot be taken up.
func (r *recorder) announce(dir string) error {
	note, trials := r.job.observer.Note, r.journal.trials()
	work := digits.Counted(trials, "trial")
	if r.origin.Exact {
		work = digits.Counted(trials, "solved cell")
	}
	switch {
	case r.job.options.Resume && trials == 0:
		if err := r.origin.differsFromAny(filepath.Dir(r.journal.path)); err != nil {
			return fmt.Errorf("cannot resume %s: %w; to start again, leave out --resume", dir, err)
		}
		note("nothing to resume; starting from the first trial")
	case r.job.options.Resume:
		note("resuming after " + work)
	case trials > 0:
		note(fmt.Sprintf("starting again; the %s of an interrupted run stay in %s.partial until this one finishes, and --resume would take them up",
			work, dir))
	}
	return nil
}

// simulator lets an analysis play trials wherever the job does.
func (r *recorder) simulator(base montecarlo.Plan) analysis.Simulator {
	return analysis.Simulator{Params: r.job.Params, Model: r.job.Model, Base: base, Play: r.player(), PlayFor: r.player}
}

// player returns the function that plays plans. If metrics are named, it saves no others.
func (r *recorder) player(metrics ...string) analysis.PlayFunc {
	return func(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
		result, err := r.play(ctx, plan, o, metrics)
		return result, r.job.locate(err, plan)
	}
}

func (r *recorder) play(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options, metrics []string) (*montecarlo.Result, error) {
	layout, err := montecarlo.NewResult(r.job.Params, plan)
	if err != nil {
		return nil, err
	}
	stageOf := stagesOf(layout, metrics)
	if r.job.options.Resume {
		o.From, err = r.takeUp(layout, o.From, stageOf)
		if err != nil {
			return nil, err
		}
	}
	o.Checkpoint = func(grown map[int]*montecarlo.Cell) error {
		for index, cell := range grown {
			if len(metrics) > 0 {
				cell = cell.Only(metrics...)
			}
			r.unsaved[stageOf(index)] = cell
		}
		if time.Since(r.savedAt) >= saveEvery {
			r.save()
		}
		return nil
	}
	return r.job.playAndCheckpoint(ctx, plan, o)
}

// takeUp returns what to carry on from: each cell as from has it, or as the journal does if that is further on.
func (r *recorder) takeUp(layout, from *montecarlo.Result, stageOf func(int) stage) (*montecarlo.Result, error) {
	cells, found := slices.Clone(layout.Cells), false
	if from != nil {
		copy(cells, from.Cells)
	}
	for index, cell := range cells {
		if cell.Trials >= goalOf(layout, index) {
			continue
		}
		saved := r.journal.longest(stageOf(index))
		if saved.trials <= cell.Trials {
			continue
		}
		further, err := r.journal.read(saved)
		if err != nil {
			return nil, AsFailure(fmt.Errorf("cannot read %s: %w", r.journal.path, err))
		}
		cells[index], found = further, true
	}
	if !found {
		return from, nil
	}
	resumed, err := layout.WithCells(cells)
	if err != nil {
		return from, nil // the rules failed in these cells, and playing them again will say where
	}
	return resumed, nil
}

// save writes the cells that wait. An analysis needs no disk to reach its answer, so a failure only warns.
func (r *recorder) save() {
	if !r.broken {
		if err := r.journal.save(r.unsaved); err != nil {
			r.broken = true
			r.job.observer.Warn("no more progress will be saved for --resume: " + err.Error())
		}
	}
	clear(r.unsaved)
	r.savedAt = time.Now()
}

// stopped saves what is left after an error, unless trying again would only repeat it.
// It returns the error, marked if there is something to resume.
func (r *recorder) stopped(err error) error {
	_, failed := errors.AsType[*Failure](err)
	if !failed && !errors.Is(err, context.Canceled) || !worthResuming(err) {
		return err
	}
	r.save()
	return markResumable(err, r.journal.trials() > 0)
}

func goalOf(layout *montecarlo.Result, cell int) int64 {
	if layout.Plan.CellTrials != nil {
		return layout.Plan.CellTrials[cell]
	}
	return layout.Plan.Trials
}

// stagesOf returns the function that gives the stage of each of a plan's cells, saved with some metrics or with all.
func stagesOf(layout *montecarlo.Result, metrics []string) func(cell int) stage {
	plan := layout.Plan
	// Maps are printed in the order of their keys.
	shared := sha256.Sum256(fmt.Appendf(nil, "%q %d %d %d %#v %#v %q", metrics, plan.Seed, plan.First, plan.MaxSteps, plan.Precision, plan.Set, plan.By))
	return func(cell int) stage {
		text := slices.Clone(shared[:])
		for _, name := range layout.Varied {
			text = fmt.Appendf(text, "%q=%#v,", name, layout.Value(cell, name))
		}
		sum := sha256.Sum256(text)
		return stage{cellID(sum[:]), goalOf(layout, cell)}
	}
}
