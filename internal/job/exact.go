package job

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// exactEngine is the engine that an exact result names.
const exactEngine = "exact"

// IsExact reports whether the job solves its cells, and samples nothing.
func (j *Job) IsExact() bool { return study.Exact.In(j.Study) }

// ExactHint suggests --exact after a sampled answer that it could mend, and otherwise returns "".
func (j *Job) ExactHint(ctx context.Context, o *Outcome) string {
	said := o.Warnings
	if o.Answer != nil {
		said = slices.Concat(said, o.Answer.Findings)
	}
	isNeeded := caveat.NeedsExact(o.Result, said)
	// A rate that never varied may be only rare. It more often cannot vary, so that is worth a hint only if solving is quick.
	isWorthTrying := o.Answer == nil && j.Model.IsSmall() && text.HasUnseenRate(o.Result)
	if !isNeeded && !isWorthTrying {
		return ""
	}
	cell := max(slices.IndexFunc(o.Result.Cells, analysis.HasUnfinished), 0)
	return j.hintFor(ctx, o.Result.Batch(cell, 0).Values, isNeeded)
}

// longestGlance bounds the wait for a hint. The solver's budget does not cover compiling.
const longestGlance = 2 * time.Second

// hintFor takes a glance at one cell, so as not to suggest --exact where it plainly cannot work.
func (j *Job) hintFor(ctx context.Context, values model.Values, isNeeded bool) string {
	const merits = ": it misses no rare outcome, and has no step limit"
	ctx, cancel := context.WithTimeout(ctx, longestGlance)
	defer cancel()
	found, err := Await(ctx, func() (*odds.Answer, error) {
		return j.Model.Solve(ctx, odds.Question{Values: values, Glance: true})
	})
	refusal, refused := errors.AsType[*odds.Refusal](err)
	switch {
	case err == nil && found.Endless == 0:
		return "Try --exact, which can solve these rules" + merits
	case refused && refusal.TooLarge && isNeeded:
		return "Try --exact, which may be able to solve these rules" + merits
	}
	return ""
}

// withExactHint adds a hint to the error of an analysis that failed for its unfinished trials.
func (j *Job) withExactHint(ctx context.Context, err error, base montecarlo.Plan) error {
	if noData, ok := errors.AsType[*analysis.NoDataError](err); !ok || !noData.Unfinished {
		return err
	}
	if hint := j.hintFor(ctx, base.Set, true); hint != "" {
		return fmt.Errorf("%w\n%s", err, hint)
	}
	return err
}

// checkExact refuses the options that an exact job cannot honour, and warns of those that it has no use for.
// stillRead names the keys for sampling that its command reads all the same.
func (j *Job) checkExact(stillRead ...string) error {
	if !j.IsExact() {
		return nil
	}
	where := j.Study.Where(study.Exact)
	switch {
	case j.options.KeepTrials:
		return errors.New(where + ": an exact answer has no trials to keep, so leave out --keep-trials; histograms.arrow has each value's probability")
	case j.options.Connect != nil:
		return errors.New(where + ": an exact answer is worked out on this machine, so leave out --temporal")
	case j.options.Engine != "" && j.options.Engine != "auto":
		j.observer.Warn(fmt.Sprintf("%s: an exact answer does not use --engine", where))
	}
	if warning := j.Study.UnreadIfExact(stillRead...); warning != "" {
		j.warnOfInput(warning)
	}
	return nil
}
