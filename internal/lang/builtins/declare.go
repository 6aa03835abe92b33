package builtins

import (
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// inert gives a value that rules only pass along the methods of a [starlark.Value].
type inert struct{}

func (inert) Freeze()               {}
func (inert) Truth() starlark.Bool  { return true }
func (inert) Hash() (uint32, error) { return 0, errors.New("unhashable type") }

// A Ratio is a metric that is reported as total over total. Both parts are finite.
type Ratio struct {
	Numerator, Denominator float64
}

// newRatio takes numbers, and bools as 0 and 1.
func newRatio(c call) (starlark.Value, error) {
	above, below, err := c.two()
	if err != nil {
		return nil, err
	}
	c.args, c.kwargs = starlark.Tuple{AsNumber(above), AsNumber(below)}, nil
	numerator, denominator, err := c.twoFiniteNumbers()
	return Ratio{numerator, denominator}, err
}

// Type returns "ratio".
func (Ratio) Type() string { return "ratio" }

// Freeze has nothing to do.
func (Ratio) Freeze() {}

// Truth is always true.
func (Ratio) Truth() starlark.Bool { return true }

// Hash fails: a ratio is no dict key.
func (Ratio) Hash() (uint32, error) { return 0, errors.New("unhashable type: ratio") }

func (r Ratio) String() string {
	return "ratio(" + starlark.Float(r.Numerator).String() + ", " + starlark.Float(r.Denominator).String() + ")"
}

// A Param is what param() declares. Package rules checks that its parts agree.
type Param struct {
	inert
	Default     starlark.Value
	Doc, Origin string
	Min, Max    *float64
	Choices     []starlark.Value // nil when any value will do
	Whole       bool             // fractions are refused
	At          syntax.Position  // of the call
}

// Type returns "param".
func (*Param) Type() string { return "param" }

func (p *Param) String() string { return "param(...)" }

func newParam(c call) (starlark.Value, error) {
	var p Param
	var low, high starlark.Value
	var choices starlark.Iterable
	err := c.bind(&p.Default, &p.Doc, &low, &high, &choices, &p.Origin, &p.Whole)
	if err != nil {
		return nil, err
	}
	if p.Min, err = c.bound("min", low); err != nil {
		return nil, err
	}
	if p.Max, err = c.bound("max", high); err != nil {
		return nil, err
	}
	if choices != nil {
		if err := RunOf(c.thread).allocate(length(choices)); err != nil {
			return nil, err
		}
		for v := range starlark.Elements(choices) {
			p.Choices = append(p.Choices, v)
		}
		if p.Choices == nil {
			return nil, c.errorf("choices is empty")
		}
	}
	p.At = Caller(c.thread)
	return &p, nil
}

func (c call) bound(name string, v starlark.Value) (*float64, error) {
	if v == nil {
		return nil, nil
	}
	x, err := c.finiteNumber(name, v)
	return &x, err
}

// A TableCall holds the arguments of table().
type TableCall struct {
	Path, Sheet string
	Key         []string // the columns that name a row; none means the first
	ByTuple     bool     // the key was a list, so that a row is named by a tuple
	NoKey       bool     // the key was None, so that the rows are a list
}

func table(c call) (starlark.Value, error) {
	var t TableCall
	var key starlark.Value
	if err := c.bind(&t.Path, &t.Sheet, &key); err != nil {
		return nil, err
	}
	switch key := key.(type) {
	case nil:
	case starlark.NoneType:
		t.NoKey = true
	case starlark.String:
		t.Key = []string{string(key)}
	case *starlark.List, starlark.Tuple:
		t.ByTuple = true
		for item := range starlark.Elements(key.(starlark.Iterable)) {
			name, ok := starlark.AsString(item)
			if !ok {
				return nil, c.errorf("key lists columns by name, and %s is not a string", Brief(item))
			}
			t.Key = append(t.Key, name)
		}
		if len(t.Key) == 0 {
			return nil, c.errorf("key is empty; for a list of rows, write key = None")
		}
	default:
		return nil, c.errorf("key is a column's name, a list of names or None, not %s", Describe(key))
	}
	r := RunOf(c.thread)
	if r.ReadTable == nil {
		return nil, c.errorf("tables are read once, before any trial; at the top of the file, write NAME = table(%q)", t.Path)
	}
	return r.ReadTable(Caller(c.thread).Filename(), t)
}

// CopyList returns a list of a table's rows, within the run's budgets.
func (r *Run) CopyList(rows []starlark.Value) (starlark.Value, error) {
	return r.Binary(syntax.PLUS, starlark.NewList(rows), new(starlark.List))
}

// CopyDict returns a copy of a table, within the run's budgets.
func (r *Run) CopyDict(rows *starlark.Dict) (starlark.Value, error) {
	return r.Binary(syntax.PIPE, rows, new(starlark.Dict))
}
