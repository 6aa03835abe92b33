package builtins

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/model"
)

// A Series is what series() makes: a list that is reported along an axis.
type Series struct {
	inert
	Values starlark.Indexable // a list or a tuple
	Axis   model.Axis
}

// The axis of a plain list, and those that series and timeline have unless they are given others.
var (
	ListAxis     = model.Axis{Step: 1}
	SeriesAxis   = model.Axis{Name: "day", Start: 1, Step: 1}
	TimelineAxis = model.Axis{Name: "time"}
)

func newSeries(c call) (starlark.Value, error) {
	var values, start, step, name starlark.Value
	if err := c.bind(&values, &start, &step, &name); err != nil {
		return nil, err
	}
	axis, err := NewAxis(SeriesAxis, start, step, name)
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	switch values.(type) {
	case *starlark.List, starlark.Tuple:
		return &Series{Values: values.(starlark.Indexable), Axis: axis}, nil
	}
	return nil, c.errorf("values must be a list, not %s", Describe(values))
}

// NewAxis returns axis with those of its start, step and name that are not nil.
func NewAxis(axis model.Axis, start, step, name starlark.Value) (model.Axis, error) {
	const largest, longestName = 1e12, 100
	var ok bool
	if start != nil {
		axis.Start, ok = starlark.AsFloat(start)
		if !ok || !(math.Abs(axis.Start) <= largest) {
			return axis, fmt.Errorf("start must be a number within ±%g, not %s", largest, Describe(start))
		}
	}
	if step != nil {
		axis.Step, ok = starlark.AsFloat(step)
		if !ok || !(axis.Step > 0 && axis.Step <= largest) {
			return axis, fmt.Errorf("step must be a number above 0 and at most %g, not %s", largest, Describe(step))
		}
	}
	if name != nil {
		text, isText := name.(starlark.String)
		axis.Name = string(text)
		if !isText || len(text) > longestName || !utf8.ValidString(axis.Name) || strings.ContainsFunc(axis.Name, unicode.IsControl) {
			return axis, fmt.Errorf(`axis must be a short name, such as "round", not %s`, Describe(name))
		}
	}
	return axis, nil
}

// Freeze freezes its values.
func (s *Series) Freeze() { s.Values.Freeze() }

// Type returns "series".
func (*Series) Type() string { return "series" }

func (*Series) String() string { return "series(...)" }

// A Timeline is what timeline() makes: bins of time that gather a flow, or sample a level at their starts.
// lanes/timelines.star does the same sums in the same order.
type Timeline struct {
	inert
	Axis  model.Axis
	until float64
	bins  []float64
	kept  int // the bins that are reported

	hasFlow bool
	// setAt is nil until a level is set. It then holds the time of each bin's level, or −∞ where the bin before carries on.
	setAt  []float64
	frozen bool
}

// slack, in bins, puts a time such as 0.3 in the bin that starts at 3 × 0.1.
const slack = 1e-9

func newTimeline(c call) (starlark.Value, error) {
	var step, until, name starlark.Value
	if err := c.bind(&step, &until, &name); err != nil {
		return nil, err
	}
	axis, err := NewAxis(TimelineAxis, nil, step, name)
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	t := &Timeline{Axis: axis}
	t.until, err = c.finiteNumber("until", until)
	if err != nil {
		return nil, err
	}
	count := max(math.Ceil(t.until/axis.Step-slack), 1)
	switch {
	case t.until <= 0:
		return nil, c.errorf("until must be above 0, not %v", until)
	case count > model.MaxPoints:
		return nil, c.errorf("steps of %v until %v make over %s bins, which is the limit; use a larger step", step, until, grouped(model.MaxPoints))
	}
	t.bins, t.kept = make([]float64, int(count)), int(count)
	return t, RunOf(c.thread).allocate(t.kept)
}

var errFlowAndLevel = errors.New("one timeline cannot take both add, for a flow, and set, for a level; make one for each")

func (t *Timeline) add(time, amount float64) error {
	if t.setAt != nil {
		return errFlowAndLevel
	}
	t.hasFlow = true
	if place := time/t.Axis.Step + slack; place >= 0 && place < float64(len(t.bins)) && time < t.until {
		t.bins[int(place)] += amount
	}
	return nil
}

func (t *Timeline) set(time, level float64) error {
	if t.hasFlow {
		return errFlowAndLevel
	}
	for len(t.setAt) < len(t.bins) {
		t.setAt = append(t.setAt, math.Inf(-1))
	}
	// The first bin that starts at or after the time.
	if k := math.Ceil(max(time/t.Axis.Step-slack, 0)); k < float64(len(t.bins)) && time >= t.setAt[int(k)] {
		t.bins[int(k)], t.setAt[int(k)] = level, time
	}
	return nil
}

func (t *Timeline) end(time, _ float64) error {
	t.kept = int(min(max(time/t.Axis.Step+slack+1, 0), float64(t.kept)))
	return nil
}

// Points returns the value of each bin up to the timeline's end.
func (t *Timeline) Points() starlark.Tuple {
	points, value := make(starlark.Tuple, t.kept), 0.0
	for k := range points {
		if t.setAt == nil || !math.IsInf(t.setAt[k], -1) {
			value = t.bins[k]
		}
		points[k] = starlark.Float(value)
	}
	return points
}

// Attr returns a method.
func (t *Timeline) Attr(name string) (starlark.Value, error) {
	var change func(time, amount float64) error
	switch name {
	case "add":
		change = t.add
	case "set":
		change = t.set
	case "end":
		change = t.end
	default:
		return nil, nil
	}
	method := starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return starlark.None, t.apply(call{builtin: Method(t.Type(), name), thread: thread, name: name, args: args, kwargs: kwargs}, change)
	})
	return method.BindReceiver(t), nil
}

// apply checks a method's arguments, which are a time and perhaps an amount, and makes its change.
func (t *Timeline) apply(c call, change func(time, amount float64) error) error {
	var first, second starlark.Value = nil, starlark.MakeInt(0)
	if err := c.bind(&first, &second); err != nil {
		return err
	}
	time, err := c.finiteNumber("time", first)
	if err != nil {
		return err
	}
	amount, err := c.finiteNumber(c.paramName(len(c.builtin.Signature.Params)-1), AsNumber(second))
	if err != nil {
		return err
	}
	if t.frozen {
		return c.errorf("cannot change a frozen timeline")
	}
	if err := change(time, amount); err != nil {
		return c.errorf("%w", err)
	}
	return nil
}

// AttrNames lists its methods.
func (*Timeline) AttrNames() []string { return []string{"add", "end", "set"} }

// Freeze makes its methods fail.
func (t *Timeline) Freeze() {
	if !t.frozen { // trials on other goroutines may be reading one that is
		t.frozen = true
	}
}

// Type returns "timeline".
func (*Timeline) Type() string { return "timeline" }

func (*Timeline) String() string { return "timeline(...)" }
