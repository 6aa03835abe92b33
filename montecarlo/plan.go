package montecarlo

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/swingset/swingset/model"
)

// The default number of trials, and the limits of a plan.
const (
	DefaultTrials = 100_000
	MaxCells      = 1_000_000
	MaxTrials     = 1_000_000_000_000 // in one cell
)

// A Plan says what to play. With the model, it decides every digit of the result.
//
// Its cells are the cross product of Cells and the axes of Vary, the last varying
// fastest. A plan with neither has one cell.
type Plan struct {
	Set   model.Values   // overrides for every cell that has no value of its own
	Cells []model.Values // overrides for cells listed one by one
	Names []string       // optional: a name for each of Cells, such as a build's
	Vary  []Axis

	Trials     int64   // for each cell; 0 means DefaultTrials
	CellTrials []int64 // optional: each cell's own number, in place of Trials
	First      int64   // the number of each cell's first trial
	Seed       uint64  // 0 is a seed like any other; the commands use 1 by default
	MaxSteps   int     // 0 means model.DefaultMaxSteps

	// Precision stops each cell once the interval of every metric named is no wider
	// than ± its entry. The number of trials is then the cap. Rules with a rare roll that
	// could move the metric by more than that play on until it has shown.
	Precision map[string]float64

	// By names bools, labels or whole numbers. For each value that one of them takes, every
	// other metric is also summarised over the trials with that value, as "rounds|win=true".
	By []string

	// Exact has each cell solved, and not sampled. The model must be a rules file. A solved cell counts as one trial that
	// holds every outcome, and its summaries have a [distributions.Law]. Trials, Seed, MaxSteps and Precision play no part.
	Exact bool
}

// An Axis lists the values that one parameter takes.
type Axis struct {
	Name   string
	Values []any
}

// A PlanError is a mistake in a plan, as against a failure of the model.
type PlanError struct{ Err error }

func (e *PlanError) Error() string { return e.Err.Error() }

func (e *PlanError) Unwrap() error { return e.Err }

// Range returns the axis lo, lo+step, … as far as hi. It counts in decimal, so
// the fourth value of 0, 0.1, … is 0.3 and not 0.30000000000000004.
func Range(name string, lo, hi, step float64) (Axis, error) {
	var decimals [3]*big.Rat
	for i, x := range [...]float64{lo, hi, step} {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return Axis{}, fmt.Errorf("the range of %s must be made of finite numbers", name)
		}
		decimals[i], _ = new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
	}
	if step == 0 {
		return Axis{}, fmt.Errorf("the step of %s must not be 0", name)
	}
	next, stride := decimals[0], decimals[2]
	steps := new(big.Rat).Sub(decimals[1], next)
	if steps.Quo(steps, stride).Sign() < 0 {
		return Axis{}, fmt.Errorf("steps of %v never take %s from %v to %v", step, name, lo, hi)
	}
	if steps.Cmp(big.NewRat(MaxCells, 1)) >= 0 {
		return Axis{}, fmt.Errorf("%s would take over %d values, which is the most cells in a grid; use a larger step", name, MaxCells)
	}
	values := make([]any, new(big.Int).Quo(steps.Num(), steps.Denom()).Int64()+1)
	for i := range values {
		if next.IsInt() && next.Num().IsInt64() {
			values[i] = next.Num().Int64()
		} else {
			values[i], _ = next.Float64()
		}
		next.Add(next, stride)
	}
	return Axis{name, values}, nil
}

// size returns the number of cells, or an error if they are too many.
func (p *Plan) size() (int, error) {
	size := big.NewInt(int64(max(len(p.Cells), 1)))
	for _, axis := range p.Vary {
		if len(axis.Values) == 0 {
			return 0, fmt.Errorf("%s is varied over no values", axis.Name)
		}
		size.Mul(size, big.NewInt(int64(len(axis.Values))))
	}
	if size.Cmp(big.NewInt(MaxCells)) > 0 {
		return 0, fmt.Errorf("the grid has %v cells, and the limit is %d; vary fewer parameters or use larger steps", size, MaxCells)
	}
	return int(size.Int64()), nil
}

// names returns the parameters that the plan sets or varies.
func (p *Plan) names() map[string]bool {
	names := map[string]bool{}
	for _, values := range append([]model.Values{p.Set}, p.Cells...) {
		for name := range values {
			names[name] = true
		}
	}
	for _, axis := range p.Vary {
		names[axis.Name] = true
	}
	return names
}

// trials returns the most trials that a cell may play.
func (p *Plan) trials(cell int) int64 {
	if p.CellTrials != nil {
		return p.CellTrials[cell]
	}
	return p.Trials
}

// checkCounts fills in defaults, and checks everything but parameter values.
func (p *Plan) checkCounts(size int) error {
	if p.Exact {
		p.Trials, p.Precision = 1, nil
		if p.CellTrials != nil {
			p.CellTrials = slices.Repeat([]int64{1}, len(p.CellTrials))
		}
	}
	if p.Trials == 0 {
		p.Trials = DefaultTrials
	}
	if p.MaxSteps == 0 {
		p.MaxSteps = model.DefaultMaxSteps
	}
	p.CellTrials, p.Names, p.Precision = slices.Clone(p.CellTrials), slices.Clone(p.Names), maps.Clone(p.Precision)
	for _, trials := range append([]int64{p.Trials}, p.CellTrials...) {
		if trials < 1 || trials > MaxTrials {
			return fmt.Errorf("trials must be from 1 to %d, not %d", int64(MaxTrials), trials)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Precision)) {
		if half := p.Precision[name]; !(half > 0 && half <= math.MaxFloat64) {
			return fmt.Errorf("the precision of %s must be a number above 0, not %v", name, half)
		}
	}
	p.By = slices.Compact(slices.Sorted(slices.Values(p.By)))
	for _, name := range p.By {
		if label, _, isValue := strings.Cut(name, "="); isValue {
			return fmt.Errorf("cannot split by %q; name the metric alone, as in %q, to split by all its values", name, label)
		}
	}
	switch {
	case p.CellTrials != nil && len(p.CellTrials) != size:
		return fmt.Errorf("the plan has %d cells, but numbers of trials for %d", size, len(p.CellTrials))
	case len(p.Names) > 0 && len(p.Names) != len(p.Cells):
		return fmt.Errorf("the plan lists %d cells, but %d names", len(p.Cells), len(p.Names))
	case p.First < 0 || p.First > math.MaxInt64-MaxTrials:
		return fmt.Errorf("the first trial cannot be number %d", p.First)
	case p.MaxSteps < 0:
		return errors.New("the step limit must be at least 1")
	}
	return nil
}

// A coercer checks values against the parameters, by name.
type coercer struct {
	params []model.Param
	byName map[string]*model.Param
}

func newCoercer(params []model.Param) coercer {
	c := coercer{params, make(map[string]*model.Param, len(params))}
	for i := range params {
		c.byName[params[i].Name] = &params[i]
	}
	return c
}

func (c coercer) value(name string, value any) (any, error) {
	if p, ok := c.byName[name]; ok {
		return p.Coerce(value)
	}
	_, err := model.Find(c.params, name)
	return nil, err
}

func (c coercer) values(overrides model.Values) (coerced model.Values, err error) {
	coerced = make(model.Values, len(overrides))
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		coerced[name], err = c.value(name, overrides[name])
		if err != nil {
			return nil, err
		}
	}
	return coerced, nil
}

func (c coercer) axis(axis Axis) (_ Axis, err error) {
	values, seen := make([]any, len(axis.Values)), make(map[any]bool, len(axis.Values))
	for i, value := range axis.Values {
		values[i], err = c.value(axis.Name, value)
		if err != nil {
			return Axis{}, err
		}
		if seen[values[i]] {
			return Axis{}, fmt.Errorf("%s takes the value %v twice", axis.Name, values[i])
		}
		seen[values[i]] = true
	}
	return Axis{axis.Name, values}, nil
}

// coerce replaces p's values with checked copies, and returns the names that vary:
// those of listed cells in declared order, and then those of the axes.
func (p *Plan) coerce(params []model.Param) (varied []string, err error) {
	c := newCoercer(params)
	p.Set, err = c.values(p.Set)
	if err != nil {
		return nil, err
	}
	p.Cells, p.Vary = slices.Clone(p.Cells), slices.Clone(p.Vary)
	listed := model.Values{}
	for i := range p.Cells {
		p.Cells[i], err = c.values(p.Cells[i])
		if err != nil {
			if len(p.Names) > 0 {
				return nil, fmt.Errorf("%s: %w", p.Names[i], err)
			}
			return nil, fmt.Errorf("cell %d: %w", i, err)
		}
		maps.Copy(listed, p.Cells[i])
	}
	for _, param := range params {
		if _, ok := listed[param.Name]; ok {
			varied = append(varied, param.Name)
		}
	}
	for i, axis := range p.Vary {
		if slices.Contains(varied, axis.Name) {
			return nil, fmt.Errorf("%s is varied twice", axis.Name)
		}
		p.Vary[i], err = c.axis(axis)
		if err != nil {
			return nil, err
		}
		varied = append(varied, axis.Name)
	}
	return varied, nil
}
