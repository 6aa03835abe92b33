package montecarlo

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/swingset/swingset/model"
)

// A Result is a plan and what its cells have shown. It is read-only.
type Result struct {
	Plan   Plan          // with its defaults filled in and its values coerced
	Params []model.Param // all that the model declares, and then the cells of its sheets that the plan names
	Varied []string      // the parameters that cells set for themselves
	// Metrics has every one seen in any cell, sorted by name. The points of a series
	// come in the order of their axis, and each metric is followed by its splits.
	Metrics []Metric
	// Totals has the total of each tally, sorted likewise. They are not rows of the summary table.
	Totals []Metric
	Cells  []*Cell
	// Order lists metrics, series and tallies as the model returns them: see [Result.Ordered].
	Order []string

	base model.Values
}

// A Metric names one row of each cell's summary. A label has one for each value.
type Metric struct {
	Name  string     // "swings" or "outcome=draw"
	Kind  model.Kind // model.Label for a label's value, which is summarised as a rate
	Label string     // of a label's value, the label's name: "outcome"
	Part  model.Part // of a series or a tally
	Split Split      // if it is over only some of the trials
}

func (m Metric) role() role { return role{m.Part, m.Split} }

// NewResult checks a plan against a model's parameters, and returns its result
// before any trial. Its errors are of type [*PlanError].
func NewResult(params []model.Param, plan Plan) (*Result, error) {
	r := &Result{Plan: plan, Params: params}
	size, err := r.Plan.size()
	if err == nil {
		err = r.Plan.checkCounts(size)
	}
	if err == nil {
		r.Params, err = model.WithCells(params, r.Plan.names())
	}
	if err == nil {
		r.base, err = model.Resolve(r.Params, plan.Set)
	}
	if err == nil {
		r.Varied, err = r.Plan.coerce(r.Params)
	}
	if err != nil {
		return nil, &PlanError{err}
	}
	r.Cells = slices.Repeat([]*Cell{{}}, size)
	return r, nil
}

// WithCells returns the result of r's plan that has the given cells, such as those
// read back from a file. It works out the list of metrics and each cell's flags.
func (r *Result) WithCells(cells []*Cell) (*Result, error) {
	if len(cells) != len(r.Cells) {
		return nil, fmt.Errorf("the plan has %d cells, not %d", len(r.Cells), len(cells))
	}
	seen := newCatalogue()
	for index, cell := range cells {
		seen.add(index, cell)
	}
	if fault := seen.fault(); fault != nil {
		return nil, r.cellError(fault)
	}
	return r.with(slices.Clone(cells), seen), nil
}

func (r *Result) with(cells []*Cell, seen *catalogue) *Result {
	for index, cell := range cells {
		capped := cell.Trials >= r.Plan.trials(index)
		abandoned := cell.hopeless() && (capped || cell.Trials == probeTrials)
		imprecise := capped && !abandoned && !cell.precise(r.Plan.Precision)
		if abandoned != cell.Abandoned || imprecise != cell.Imprecise {
			flagged := *cell
			flagged.Abandoned, flagged.Imprecise = abandoned, imprecise
			cells[index] = &flagged
		}
	}
	result := *r
	result.Cells = cells
	result.Metrics, result.Totals = seen.metrics()
	return &result
}

// Values returns every parameter's value in a cell.
func (r *Result) Values(cell int) model.Values {
	return r.overlay(maps.Clone(r.base), cell)
}

// played returns the values that a player is given in a cell. Once a sheet is edited, a default may no longer
// be what it was, so those that the plan does not set are left for the model to work out.
func (r *Result) played(cell int) model.Values {
	if !r.editsSheets() {
		return r.Values(cell)
	}
	values := model.Values{}
	maps.Copy(values, r.Plan.Set)
	return r.overlay(values, cell)
}

func (r *Result) editsSheets() bool { return len(r.Params) > 0 && r.Params[len(r.Params)-1].Cell != "" }

// overlay adds a cell's own values to those that all share.
func (r *Result) overlay(values model.Values, cell int) model.Values {
	for _, axis := range slices.Backward(r.Plan.Vary) {
		values[axis.Name] = axis.Values[cell%len(axis.Values)]
		cell /= len(axis.Values)
	}
	if len(r.Plan.Cells) > 0 {
		maps.Copy(values, r.Plan.Cells[cell])
	}
	return values
}

// Value returns one parameter's value in a cell, or nil if there is none of that name.
func (r *Result) Value(cell int, name string) any {
	for _, axis := range slices.Backward(r.Plan.Vary) {
		if axis.Name == name {
			return axis.Values[cell%len(axis.Values)]
		}
		cell /= len(axis.Values)
	}
	if len(r.Plan.Cells) > 0 {
		if value, ok := r.Plan.Cells[cell][name]; ok {
			return value
		}
	}
	return r.base[name]
}

// Describe tells a cell from the others, as in "crit=0.25, hp=500". It puts a
// listed cell's name, if it has one, in place of the values listed.
func (r *Result) Describe(cell int) string {
	var parts []string
	varied := r.Varied
	if names := r.Plan.Names; len(names) > 0 {
		cellsPerName := len(r.Cells) / len(names)
		parts = append(parts, names[cell/cellsPerName])
		varied = varied[len(varied)-len(r.Plan.Vary):] // the axes alone
	}
	for _, name := range varied {
		value := r.Value(cell, name)
		if x, ok := value.(float64); ok && x >= 1e-6 && x < 1e15 {
			value = strconv.FormatFloat(x, 'f', -1, 64)
		}
		parts = append(parts, fmt.Sprintf("%s=%v", name, value))
	}
	return strings.Join(parts, ", ")
}

// Batch returns the batch that plays one trial of a cell again.
func (r *Result) Batch(cell int, trial int64) model.Batch {
	return model.Batch{Values: r.played(cell), Seed: r.Plan.Seed, First: trial, Count: 1, MaxSteps: r.Plan.MaxSteps}
}

// A CellError is a failure of the model: the one in the lowest cell and trial.
type CellError struct {
	Cell  int
	Trial int64  // −1 in an exact cell
	Where string // see [Result.Describe]
	Err   error
}

func (e *CellError) Error() string {
	where := e.Where
	if where != "" {
		where = " (" + where + ")"
	}
	if e.Trial == noTrial {
		return fmt.Sprintf("cell %d%s: %v", e.Cell, where, e.Err)
	}
	return fmt.Sprintf("cell %d%s, trial %d: %v", e.Cell, where, e.Trial, e.Err)
}

func (e *CellError) Unwrap() error { return e.Err }

func (r *Result) cellError(f *fault) *CellError {
	return &CellError{f.at.cell, f.at.trial, r.Describe(f.at.cell), f.err}
}
