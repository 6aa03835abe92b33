// Package odds describes the exact answer for one cell of a model: each metric's
// distribution, worked out and not sampled. It holds no method. A rules file is
// a [Solver] by way of package exact, and the runner turns its answers into results.
//
// As in a sampled run, a metric's figures are over the trials that have a value for
// it. The step limit plays no part: a trial is unfinished only if it would never end.
package odds

import (
	"context"
	"fmt"

	"github.com/swingset/swingset/model"
)

// A Solver is a model that can work out exact answers. It is safe for concurrent use.
type Solver interface {
	// Solve fails with a *Refusal, a *Failure, the context's error, or an error about the values.
	Solve(ctx context.Context, q Question) (*Answer, error)
}

// A Question asks for one cell.
type Question struct {
	Values model.Values
	// By names the metrics to split the others by, each on its own. One that no trial reports gives no groups.
	By []string
	// Glance allows only some milliseconds of work, to see whether the rules are worth solving.
	Glance bool
}

// An Answer is all that is known of a cell.
type Answer struct {
	// Metrics are in the order in which the rules report them. One that no trial has is left out.
	Metrics []Metric
	// Groups has an entry for each value of each metric in [Question.By], in the order of By and then of the values.
	Groups []Group
	// Endless is the probability that a trial never ends, and EndlessAt the "file:line" of the loop.
	Endless   float64
	EndlessAt string
	// Unexplored is the probability of the trials that were too unlikely to follow. The bounds allow for it.
	Unexplored float64
	// States counts the weighted states that were visited.
	States int64
}

// A Group is the trials in which one metric has one value.
type Group struct {
	By string
	// Value is 0 or 1 for a rate. A label has Label instead.
	Value       float64
	Label       string
	Probability float64
	// Metrics are as in the answer, given that a trial is in the group. They leave out By itself.
	Metrics []Metric
}

// A Bounded is a figure with bounds that hold its true value. They allow for rounding and for
// unexplored trials. One is infinite if those trials could move the figure by any amount.
// Value is then NaN, unless the rarest trials that were followed have plainly ceased to move it.
type Bounded struct{ Value, Low, High float64 }

// A Metric is the distribution of one thing that a trial reports.
// A tally's key counts as 0 wherever the tally's total has a value.
type Metric struct {
	Name string
	Kind model.Kind
	Part model.Part
	// Present is the probability that a trial has a value. All that follows is given that it has one.
	Present float64
	// Mean is a number's mean, a rate, or a ratio's mean numerator over its mean denominator, which is NaN if that is 0.
	// A label has none.
	Mean Bounded
	// Variance is that of a number or a rate, and NaN if it is not known.
	Variance float64
	// Min and Max are the least and the greatest possible value of a number or a rate. They are NaN if not known, as for an endless tail.
	Min, Max float64
	// Points lists the values of a number or a rate in rising order. Their probabilities add up to 1 − Tail.
	Points []Point
	// Tail is the probability of the values that Points leaves out. It is 1 if only the moments are known.
	Tail float64
	// TailFrom is a number that none of those values is below, or −Inf.
	TailFrom float64
	// Labels has a label's values, in the order of their text.
	Labels []Label
}

// A Point is one value of a metric.
type Point struct{ Value, Probability float64 }

// A Label is one value of a label.
type Label struct {
	Text  string
	Share Bounded
}

// Quantile returns the least value at or below which a share q of the trials lie. It reports false if the tail hides it.
func (m *Metric) Quantile(q float64) (float64, bool) {
	const rounding = 1e-12 // so that a half, added up from parts, is a half
	below := 0.0
	for _, p := range m.Points {
		if p.Value > m.TailFrom && below+m.Tail >= q-rounding && m.Tail > rounding {
			return 0, false
		}
		below += p.Probability
		if below >= q-rounding {
			return p.Value, true
		}
	}
	return 0, false
}

// A Refusal says why a cell is beyond exact solving.
type Refusal struct {
	At             string // "file:line"
	Reason, Advice string
	// TooLarge is set if only the work or the memory was wanting.
	TooLarge bool
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s: no exact answer: %s (%s)", r.At, r.Reason, r.Advice)
}

// A Failure is an error in the rules that some trials meet.
type Failure struct {
	// Probability is at most that of meeting it.
	Probability float64
	Err         error
}

func (f *Failure) Error() string {
	return fmt.Sprintf("with a probability of at least %.3g: %v", f.Probability, f.Err)
}

func (f *Failure) Unwrap() error { return f.Err }
