package model

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
)

// Func returns a model written as one Go function per trial. setup reads a cell's
// parameters and returns that function. It is called often and from many goroutines,
// but each function that it returns is used by one. A trial must take all its luck
// from [Trial.Stream] and leave nothing behind for the next. A panic in either
// function stops the run with an error that names the trial.
func Func(params []Param, setup func(Values) func(*Trial)) Model {
	return &funcModel{params, setup}
}

type funcModel struct {
	params []Param
	setup  func(Values) func(*Trial)
}

func (m *funcModel) Params() []Param { return m.params }

func (m *funcModel) NewPlayer() Player { return m }

func (m *funcModel) Play(ctx context.Context, batch Batch, out *Outcomes) (err error) {
	out.Reset(batch.Count)
	t := &Trial{ctx: ctx, out: out, maxSteps: batch.MaxSteps}
	if t.maxSteps == 0 {
		t.maxSteps = DefaultMaxSteps
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = &TrialError{batch.First + int64(t.position), panicError(cause)}
		}
	}()
	play := m.setup(batch.Values)
	for ; t.position < batch.Count; t.position++ {
		if t.position%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		t.Stream, t.steps, t.next = distributions.NewStream(batch.Seed, batch.First+int64(t.position)), 0, 0
		if play(t); t.steps > t.maxSteps {
			t.discard()
		}
	}
	return ctx.Err()
}

// panicError names the innermost line of the model that led to a panic.
func panicError(cause any) error {
	err, ok := cause.(error)
	if !ok {
		err = fmt.Errorf("%v", cause)
	}
	return fmt.Errorf("%s: %w", modelLine(), err)
}

// modelLine returns the innermost caller outside this package and the runtime.
func modelLine() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	self, more := frames.Next()
	here := strings.TrimSuffix(self.Function, "modelLine")
	for more {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, here) && !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
	return "model"
}

// A Trial is what a [Func] model's function plays with: a source of luck, and
// a place to report metrics. A metric left unreported has no value in that trial.
type Trial struct {
	// Stream is the trial's own randomness.
	Stream distributions.Stream

	ctx             context.Context
	out             *Outcomes
	position        int
	next            int // the column likely to be reported next
	steps, maxSteps int
}

// Step counts one pass of a loop that might never end. Once it returns false the
// trial is unfinished: its metrics are dropped, and its function should return.
func (t *Trial) Step() bool {
	t.steps++
	return t.steps <= t.maxSteps && t.steps%4096 != 0 || t.mayGoOn()
}

func (t *Trial) mayGoOn() bool {
	if t.ctx.Err() != nil {
		t.maxSteps = 0
	}
	if t.steps > t.maxSteps && t.out.UnfinishedAt == "" {
		t.out.UnfinishedAt = modelLine()
	}
	return t.steps <= t.maxSteps
}

func (t *Trial) discard() {
	t.out.Unfinished = append(t.out.Unfinished, t.position)
	for _, c := range t.out.Columns {
		c.Values[t.position] = math.NaN()
	}
}

// Number reports a metric that is summarised by its mean, spread and quantiles.
func (t *Trial) Number(name string, v float64) {
	if c := t.column(name, Number); c != nil {
		c.Values[t.position] = finite(name, v)
	}
}

// Rate reports a metric that is summarised by how often it is true.
func (t *Trial) Rate(name string, v bool) {
	hit := 0
	if v {
		hit = 1
	}
	if c := t.column(name, Rate); c != nil {
		c.Values[t.position] = float64(hit)
	}
}

// Ratio reports a metric that is summarised as total over total.
func (t *Trial) Ratio(name string, numerator, denominator float64) {
	if c := t.column(name, Ratio); c != nil {
		c.Values[t.position], c.Denominators[t.position] = finite(name, numerator), finite(name, denominator)
	}
}

// Label reports a metric that is summarised by a rate for each of its values.
func (t *Trial) Label(name, value string) {
	c := t.column(name, Label)
	if c == nil {
		return
	}
	index := slices.Index(c.Labels, value)
	if index < 0 {
		if index = len(c.Labels); index == MaxLabels {
			panic(fmt.Errorf("label %q has more than %d values", name, MaxLabels))
		}
		c.Labels = append(c.Labels, value)
	}
	c.Values[t.position] = float64(index)
}

// Series reports numbers along an axis, such as gold by day. A trial may report fewer
// than another, and NaN marks a point with no value.
func (t *Trial) Series(name string, axis Axis, values []float64) {
	if len(values) > MaxPoints {
		panic(fmt.Errorf("series %q has %d points, and the limit is %d", name, len(values), MaxPoints))
	}
	if !(axis.Step > 0) {
		panic(fmt.Errorf("the axis of series %q must have a step above 0, not %v", name, axis.Step))
	}
	for i, v := range values {
		if !math.IsNaN(v) {
			t.setPart(axis.Point(name, i), v)
		}
	}
}

// Tally reports amounts by key, such as damage by source. A key that this trial
// lacks counts as 0.
func (t *Trial) Tally(name string, amounts map[string]float64) {
	total := 0.0
	for _, key := range slices.Sorted(maps.Keys(amounts)) {
		if key == "" {
			panic(fmt.Errorf("tally %q has an empty key", name))
		}
		t.setPart(Part{Shape: Tally, Of: name, Key: key}, amounts[key])
		total += amounts[key]
	}
	t.setPart(Part{Shape: Tally, Of: name}, total)
}

func (t *Trial) setPart(part Part, v float64) {
	if t.steps > t.maxSteps {
		return
	}
	var c *Column
	if t.next < len(t.out.Columns) && t.out.Columns[t.next].Part == part {
		c = t.out.Columns[t.next]
		t.next++
	} else {
		var err error
		c, err = t.out.PartColumn(part, Number)
		if err != nil {
			panic(err)
		}
	}
	c.Values[t.position] = finite(c.Name, v)
}

// column returns where a metric goes, or nil if the trial is unfinished.
func (t *Trial) column(name string, kind Kind) *Column {
	if t.steps > t.maxSteps {
		return nil
	}
	if t.next < len(t.out.Columns) {
		if c := t.out.Columns[t.next]; c.Kind == kind && c.Name == name && c.Part.Shape == Single {
			t.next++
			return c
		}
	}
	c, err := t.out.Column(name, kind)
	if err != nil {
		panic(err)
	}
	return c
}

func finite(name string, v float64) float64 {
	if !(math.Abs(v) <= math.MaxFloat64) {
		panic(notFinite{name, v})
	}
	return v + 0 // −0 becomes 0
}

type notFinite struct {
	name  string
	value float64
}

func (e notFinite) Error() string { return fmt.Sprintf("metric %q is %v", e.name, e.value) }
