package job

import (
	"context"
	"errors"
	"fmt"

	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// exactEngine is the engine that an exact result names.
const exactEngine = "exact"

// IsExact reports whether the job solves its cells, and samples nothing.
func (j *Job) IsExact() bool { return study.Exact.In(j.Study) }

// MaySolve reports false if the rules, with those values, are plainly beyond an exact answer.
func (j *Job) MaySolve(ctx context.Context, values model.Values) bool {
	screen, ok := any(j.Model).(interface {
		MaySolve(context.Context, model.Values) bool
	})
	return ok && screen.MaySolve(ctx, values)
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
