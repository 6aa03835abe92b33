package job

import (
	"cmp"
	"context"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// Run plays the study's grid, saving its progress on the way and its result at the end.
func (j *Job) Run(ctx context.Context) (*Outcome, error) {
	j.Reads("run", "trials", "vary", "precision", breakpoints.RefineKey.Name(), breakpoints.SizeKey.Name())
	plan, err := j.Study.Plan(j.Model.Params(), j.observer.Warn)
	if err != nil {
		return nil, err
	}
	o := &Outcome{Dir: j.folder("")}
	w, err := store.Create(o.Dir)
	if err != nil {
		return nil, err
	}
	tracking := store.Tracking{Resume: j.options.Resume, KeepTrials: j.options.KeepTrials, Note: j.observer.Note}
	// A large result takes seconds to take up, and is safe if that is cut short.
	options, err := Await(ctx, func() (montecarlo.Options, error) {
		options, err := w.Track(j.Model.Params(), plan, j.info(), tracking)
		if err != nil {
			w.Close()
		}
		return options, err
	})
	if err != nil {
		return nil, err
	}
	o.Result, err = j.play(ctx, plan, options)
	if err != nil {
		defer w.Close()
		return nil, markResumable(err, w.Resumable())
	}
	o.Caveats, err = caveat.OfRun(ctx, j.Model, o.Result)
	if err != nil && ctx.Err() == nil {
		j.observer.Warn("the rules were not searched for rare rolls: " + err.Error())
	}
	o.Answer = j.seekBreakpoints(ctx, o.Result)
	// A large folder takes seconds to write, and one cut short can be resumed.
	resumable, err := Await(ctx, func() (bool, error) {
		defer w.Close()
		err := j.commit(w, o)
		return err != nil && w.Resumable(), err
	})
	if err != nil {
		return nil, markResumable(AsFailure(err), resumable || ctx.Err() != nil)
	}
	return o, nil
}

// seekBreakpoints returns a run's breakpoints if the study has them refined or sets their size, and otherwise nil.
// A failure only warns, so that the run itself is still saved.
func (j *Job) seekBreakpoints(ctx context.Context, result *montecarlo.Result) *answer.Answer {
	refine := breakpoints.RefineKey.In(j.Study)
	if !refine && !j.Study.Has(breakpoints.SizeKey) {
		return nil
	}
	size := cmp.Or(breakpoints.SizeKey.In(j.Study), breakpoints.DefaultSize)
	var found *answer.Answer
	var err error
	if refine {
		found, err = breakpoints.Refine(ctx, j.simulator(result.Plan), result, size)
	} else {
		found, err = Await(ctx, func() (*answer.Answer, error) { return breakpoints.FindOfSize(result, size), nil })
	}
	if err != nil {
		if ctx.Err() == nil {
			j.observer.Warn("the breakpoints were not refined: " + err.Error())
		}
		return nil
	}
	for _, warning := range found.Warnings {
		j.observer.Warn(warning)
	}
	return found
}
