package job

import (
	"context"
	"errors"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// Ask puts a question to the study, saving its progress on the way and its answer at the end.
// If only that last step fails, it returns the outcome as well as the error.
func (j *Job) Ask(ctx context.Context, q *analysis.Question) (*Outcome, error) {
	suffix := "-" + q.Name
	if j.fits == q {
		suffix = "" // the study's name is its question's already
	}
	base, err := j.basePlan(q)
	if err != nil {
		return nil, err
	}
	o := &Outcome{Dir: j.folder(suffix)}
	w, err := store.Create(o.Dir)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	r, err := j.newRecorder(w, o.Dir, base)
	if err != nil {
		return nil, err
	}
	defer r.journal.close()
	if err := r.announce(o.Dir); err != nil {
		return nil, err
	}

	o.Answer, o.Result, err = q.Ask(ctx, analysis.Request{Simulator: r.simulator(base), Study: j.Study, Warn: j.warnOfInput, Note: j.observer.Note})
	if _, noData := errors.AsType[*analysis.NoDataError](err); noData {
		return nil, AsFailure(j.withExactHint(ctx, err, base))
	}
	if err != nil {
		return nil, r.stopped(err)
	}
	if base.Exact {
		o.Answer.Exact, o.Answer.Trials = true, 0
	}
	o.Result = o.Result.Ordered(ctx, j.Model)
	o.Warnings = slices.Concat(o.Answer.Warnings, text.UnfinishedWarnings(o.Result))
	o.Answer.Warnings = slices.Concat(j.inputWarnings, o.Warnings)
	r.journal.close() // a commit removes it, which Windows refuses while it is open
	return o, r.stopped(AsFailure(j.commit(w, o, nil)))
}

// basePlan returns the plan that a question starts from, and warns of what the study holds that it does not use.
func (j *Job) basePlan(q *analysis.Question) (montecarlo.Plan, error) {
	s := j.Study
	for _, option := range q.Options {
		if option.IfMissing != "" && !s.Has(option.Key) {
			return montecarlo.Plan{}, errors.New(option.IfMissing)
		}
	}
	if s.Trials == 0 {
		s.Trials = q.Trials
	}
	j.Reads(q.Name, keysOf(q)...)
	if err := j.checkExact(q.ReadIfExact...); err != nil {
		return montecarlo.Plan{}, err
	}
	return s.BasePlan(j.Params)
}
