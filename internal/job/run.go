package job

import (
	"cmp"
	"context"
	"slices"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// Run plays the study's grid, saving its progress on the way and its result at the end.
func (j *Job) Run(ctx context.Context) (*Outcome, error) {
	j.Reads("run", "trials", "vary", "precision", breakpoints.RefineKey.Name(), breakpoints.SizeKey.Name(),
		study.Metric.Name(), study.Minimize.Name(), headline.AboutKey.Name(), study.Exact.Name())
	if err := j.checkExact(); err != nil {
		return nil, err
	}
	plan, err := j.Study.Plan(j.Params, j.warnOfInput)
	if err != nil {
		return nil, err
	}
	if err := j.checkHeadline(plan); err != nil {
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
		options, err := w.Track(j.Params, plan, j.info(), tracking)
		if err != nil {
			w.Close()
		}
		return options, err
	})
	if err != nil && j.options.Resume && j.adoptBuiltIns(ctx, o.Dir) {
		return j.Run(ctx)
	}
	if err != nil {
		return nil, err
	}
	refine := breakpoints.RefineKey.In(j.Study)
	play := j.play
	if refine {
		play = j.playAndCheckpoint
	}
	o.Result, err = play(ctx, plan, options)
	if err == nil && (refine || j.Study.Has(breakpoints.SizeKey)) {
		o.Answer, err = j.seekBreakpoints(ctx, w, o)
	}
	if err != nil {
		defer w.Close()
		return nil, markResumable(err, w.Resumable())
	}
	o.Result = o.Result.Ordered(ctx, j.Model)
	o.Warnings, err = caveat.OfRun(ctx, j.Model, o.Result)
	if err != nil && ctx.Err() == nil {
		j.observer.Warn("the rules were not searched for rare rolls: " + err.Error())
	}
	o.Headline, o.Unanswered = j.explain(ctx, o)
	// A large folder takes seconds to write, and one cut short can be resumed.
	resumable, err := Await(ctx, func() (bool, error) {
		defer w.Close()
		err := j.commit(w, o, slices.Concat(j.inputWarnings, o.Warnings))
		return err != nil && w.Resumable(), err
	})
	if err != nil {
		return nil, markResumable(AsFailure(err), resumable || ctx.Err() != nil)
	}
	return o, nil
}

// seekBreakpoints returns the breakpoints of a run that has them refined or sets their size. Only
// an interruption is an error. A failure warns and gives nil, so that the run itself is still saved.
func (j *Job) seekBreakpoints(ctx context.Context, w *store.Writer, o *Outcome) (*answer.Answer, error) {
	size := cmp.Or(breakpoints.SizeKey.In(j.Study), breakpoints.DefaultSize)
	var found *answer.Answer
	var err error
	if breakpoints.RefineKey.In(j.Study) {
		found, err = j.refine(ctx, w, o, size)
	} else {
		found, err = Await(ctx, func() (*answer.Answer, error) {
			return breakpoints.FindOfSize(o.Result, size, study.Metric.In(j.Study)), nil
		})
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		j.observer.Warn("the breakpoints were not refined: " + err.Error())
		return nil, nil
	}
	for _, warning := range found.Warnings {
		j.observer.Warn(warning)
	}
	return found, nil
}

// refine narrows a run's breakpoints. Its cells are saved and taken up as any analysis's are.
func (j *Job) refine(ctx context.Context, w *store.Writer, o *Outcome, size float64) (*answer.Answer, error) {
	r, err := j.newRecorder(w, o.Dir, o.Result.Plan)
	if err != nil {
		return nil, err
	}
	defer r.journal.close()
	found, err := breakpoints.Refine(ctx, r.simulator(o.Result.Plan), o.Result, size, study.Metric.In(j.Study))
	return found, r.stopped(err)
}
