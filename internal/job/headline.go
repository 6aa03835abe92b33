package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// checkHeadline refuses a subject that is no parameter, and warns of keys that can have no effect on the answer.
func (j *Job) checkHeadline(plan montecarlo.Plan) error {
	s := j.Study
	for _, key := range []study.Key{headline.AboutKey, study.Minimize} {
		if s.Has(key) && !s.Has(study.Metric) {
			j.observer.Warn(fmt.Sprintf("%s: run uses %s only with a metric; name one with --metric", s.Where(key), key.Name()))
		}
	}
	about := headline.AboutKey.In(s)
	if about == "" {
		return nil
	}
	if _, err := model.Find(j.Params, about); err != nil {
		return fmt.Errorf("%s: %w", s.Where(headline.AboutKey), err)
	}
	if !slices.ContainsFunc(plan.Vary, func(a montecarlo.Axis) bool { return a.Name == about && len(a.Values) > 1 }) {
		j.observer.Warn(fmt.Sprintf("%s: the answer cannot be about %s, which is not varied", s.Where(headline.AboutKey), about))
	}
	return nil
}

// explain answers a run's question, if its study names a metric.
func (j *Job) explain(ctx context.Context, o *Outcome) (*headline.Answer, error) {
	request := headline.RequestOf(j.Study)
	if request.Metric == "" || len(o.Result.Metrics) == 0 {
		return nil, nil
	}
	found, result := o.Answer, o.Result
	return Await(ctx, func() (*headline.Answer, error) {
		if found == nil {
			found = breakpoints.Find(result)
		}
		explained, err := headline.Explain(result, breakpoints.In(found), request)
		if err != nil {
			return nil, j.unanswered(err)
		}
		return explained, explained.Doubt(ctx, j.Model, result)
	})
}

// unanswered returns the error for a metric that no trial reported, if a flag named it.
// One in a study file may only be too rare for a short run, and gets a warning.
func (j *Job) unanswered(cause error) error {
	where := j.Study.Where(study.Metric)
	if j.Study.FromFlag(study.Metric) {
		return fmt.Errorf("%s: %w", where, cause)
	}
	j.observer.Warn(where + ": " + cause.Error())
	return nil
}
