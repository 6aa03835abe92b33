package interp

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// Limits on what a trial reports. Parameters share the last two.
const (
	maxMetrics    = 1000
	MaxGroupDepth = 20
	MaxNameBytes  = 500 // of a name or a label's value
)

// A Metric is one value that a trial reported.
type Metric struct {
	Name string // dotted within groups
	Kind model.Kind
	// Value is a number, 0 or 1 for a rate, or a ratio's numerator.
	Value       float64
	Denominator float64    // of a ratio
	Label       string     // of a label
	Part        model.Part // of a series or a tally
}

// A metricList flattens what a trial returned.
type metricList struct {
	machine *machine
	list    []Metric // those that have a value, in the order returned
	// names has every name, those of groups and of None included. A group is also there with a dot after it.
	names  []string
	points int // how many of list are parts of series
}

var errTooManyMetrics = fmt.Errorf("there are over %d metrics, which is the limit", maxMetrics)

// collect replaces m's list with the metrics of result.
func (m *metricList) collect(result starlark.Value) error {
	m.list, m.names, m.points = m.list[:0], m.names[:0], 0
	result = m.plain(result)
	if tally, ok := result.(builtins.Tallier); ok {
		return m.addTally("", tally.Amounts())
	}
	dict, ok := result.(*starlark.Dict)
	if !ok {
		return fmt.Errorf(`trial must return a dict of metrics, such as {"win": hp > 0}, not %s`, builtins.Describe(result))
	}
	return m.addGroup("", dict, MaxGroupDepth)
}

// plain returns an instance as what it is reported as. One that counts becomes a tally.
func (m *metricList) plain(v starlark.Value) starlark.Value {
	o, ok := v.(*builtins.Instance)
	switch {
	case !ok:
		return v
	case m.machine.truth(m.machine.operator("is_tally", o)):
		return &builtins.Tally{Dict: o.Base.(*starlark.Dict)}
	}
	return m.machine.operator("metric", o)
}

func (m *metricList) plainKey(key starlark.Value) starlark.Value {
	if o, ok := key.(*builtins.Instance); ok {
		return m.machine.operator("metric_key", o)
	}
	return key
}

func (m *metricList) addGroup(prefix string, dict *starlark.Dict, depth int) error {
	if depth == 0 {
		return fmt.Errorf("metrics are nested over %d deep, which is the limit", MaxGroupDepth)
	}
	for _, item := range dict.Items() {
		name, ok := m.plainKey(item[0]).(starlark.String)
		if !ok {
			return fmt.Errorf("a metric's name must be a string, not %s; convert it with str(x)", builtins.Describe(item[0]))
		}
		if err := CheckName("metric", prefix, string(name)); err != nil {
			return err
		}
		// Groups and None count too, or a dict that holds another twice over could take for ever.
		m.names = append(m.names, prefix+string(name))
		if len(m.names) > maxMetrics*MaxGroupDepth {
			return errTooManyMetrics
		}
		if err := m.add(m.names[len(m.names)-1], item[1], depth); err != nil {
			return err
		}
	}
	return nil
}

func (m *metricList) add(name string, v starlark.Value, depth int) error {
	v = m.plain(v)
	switch v := v.(type) {
	case builtins.Tallier:
		return m.addTally(name, v.Amounts())
	case *starlark.Dict:
		m.names = append(m.names, name+".")
		return m.addGroup(name+".", v, depth-1)
	case *starlark.List, starlark.Tuple:
		return m.addSeries(name, builtins.ListAxis, v.(starlark.Indexable))
	case *builtins.Series:
		return m.addSeries(name, v.Axis, v.Values)
	case *builtins.Timeline:
		return m.addSeries(name, v.Axis, v.Points())
	}
	return m.addValue(Metric{Name: name}, v)
}

func (m *metricList) addValue(metric Metric, v starlark.Value) error {
	name := metric.Name
	switch v := builtins.Unwrap(v).(type) {
	case starlark.NoneType:
		return nil
	case starlark.Int, starlark.Float:
		metric.Value, _ = starlark.AsFloat(v)
		if math.IsNaN(metric.Value) || math.IsInf(metric.Value, 0) {
			return fmt.Errorf("metric %q is %v; report None when a trial has no value for it", name, starlark.Float(metric.Value))
		}
	case starlark.Bool:
		metric.Kind = model.Rate
		if v {
			metric.Value = 1
		}
	case starlark.String:
		if len(v) > MaxNameBytes || !utf8.ValidString(string(v)) {
			return fmt.Errorf("label %q must be whole characters, at most %d bytes of them", name, MaxNameBytes)
		}
		metric.Kind, metric.Label = model.Label, string(v)
	case builtins.Ratio:
		metric.Kind = model.Ratio
		metric.Value = v.Numerator
		metric.Denominator = v.Denominator + 0 // −0 becomes 0
	default:
		return fmt.Errorf("metric %q is %s; a metric is a number, a bool, a string, None, ratio(x, y), a list of numbers, a series, a timeline, a tally or a dict of those", name, builtins.Describe(v))
	}
	if metric.Part.Shape == model.Series {
		m.points++
	} else if len(m.list)-m.points == maxMetrics {
		return errTooManyMetrics
	}
	if len(m.list) == model.MaxMetrics {
		return errTooManyPoints
	}
	metric.Value += 0 // −0 becomes 0
	m.list = append(m.list, metric)
	return nil
}

// write puts the collected metrics at one position of out.
func (m *metricList) write(position int, out *model.Outcomes) error {
	for _, metric := range m.list {
		known := len(out.Columns)
		column, err := Column(out, metric.Name, metric.Kind, metric.Part)
		switch {
		case err != nil:
			return err
		case len(out.Columns) > max(known, maxMetrics) && len(out.Columns)-countPoints(out) > maxMetrics:
			return errTooManyMetrics
		case !math.IsNaN(column.Values[position]):
			return fmt.Errorf("metric %q is reported twice", metric.Name)
		case metric.Kind == model.Ratio:
			column.Denominators[position] = metric.Denominator
		case metric.Kind == model.Label:
			metric.Value, err = LabelIndex(column, metric.Label)
			if err != nil {
				return err
			}
		}
		column.Values[position] = metric.Value
	}
	return nil
}

// Column returns a metric's column, whether or not it is part of something.
func Column(out *model.Outcomes, name string, kind model.Kind, part model.Part) (*model.Column, error) {
	if part.Shape == model.Single {
		return out.Column(name, kind)
	}
	return out.PartColumn(part, kind)
}

// LabelIndex returns the place of a label among a column's, adding it if it is new.
func LabelIndex(column *model.Column, label string) (float64, error) {
	index := slices.Index(column.Labels, label)
	if index < 0 {
		index = len(column.Labels)
		if index >= model.MaxLabels {
			return 0, fmt.Errorf("label %q has more than %d values; report a number instead, or group the values", column.Name, model.MaxLabels)
		}
		column.Labels = append(column.Labels, label)
	}
	return float64(index), nil
}

// CheckName refuses what could not be typed after a flag or told from a label's row.
func CheckName(of, prefix, name string) error {
	switch {
	case name == "":
		return fmt.Errorf("a %s's name is empty", of)
	case len(prefix)+len(name) > MaxNameBytes:
		return fmt.Errorf("a %s's name is over the limit of %d bytes", of, MaxNameBytes)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return r == '=' || unicode.IsControl(r) }):
		return fmt.Errorf("the %s name %q must be printable text without =", of, prefix+name)
	}
	return nil
}
