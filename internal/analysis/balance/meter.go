package balance

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// A meter plays the gate's cells under patches, and remembers what they gave. A cell is
// played with only the edits that can reach it, so patches that agree on those share its trials.
type meter struct {
	*game
	figures []check.Figure
	inCell  map[int][]int   // the figures of each cell
	cells   []int           // those that have any, in order
	terms   [][]term        // for each target
	rates   map[string]bool // by metric
	reach   map[int][]int   // the knobs that can reach each cell

	readings map[stage][]reading         // one for each of the cell's figures
	kept     map[string]*montecarlo.Cell // the longest run of a cell that may be asked for more trials
	spent    int64
}

// A term is a figure, by its number, with its weight in a target.
type term struct {
	figure int
	weight float64
}

// A request is for the first trials of a cell under a patch.
type request struct {
	cell   int
	patch  patch
	trials int64
}

// A stage is what decides the answer to a request.
type stage struct {
	setting string
	trials  int64
}

// A reading is what some trials gave for a figure or a target.
type reading struct {
	*analysis.Combination // its Value is NaN if there was none
	// spread is noise that the combination does not hold, as a standard error.
	spread     float64
	unfinished bool
}

func (r reading) stdErr() float64 { return math.Sqrt(r.Covariance(r.Combination)) + r.spread }

func newMeter(g *game) *meter {
	m := &meter{game: g, inCell: map[int][]int{}, readings: map[stage][]reading{}, kept: map[string]*montecarlo.Cell{}}
	numbers := map[check.Figure]int{}
	for _, target := range g.survey.Targets {
		var terms []term
		for _, t := range target.Terms {
			if _, known := numbers[t.Figure]; !known {
				numbers[t.Figure] = len(m.figures)
				m.inCell[t.Cell] = append(m.inCell[t.Cell], len(m.figures))
				m.figures = append(m.figures, t.Figure)
				m.cells = append(m.cells, t.Cell)
			}
			terms = append(terms, term{numbers[t.Figure], t.Weight})
		}
		m.terms = append(m.terms, terms)
	}
	slices.Sort(m.cells)
	m.cells = slices.Compact(m.cells)
	return m
}

// within returns p without the edits that cannot reach a cell.
func (m *meter) within(cell int, p patch) patch {
	own := m.knobs.unedited()
	for _, k := range m.reach[cell] {
		own[k] = p[k]
	}
	return own
}

func (m *meter) stageOf(r request) stage {
	setting := binary.AppendUvarint(nil, uint64(r.cell))
	for _, k := range m.reach[r.cell] {
		if r.patch[k] != m.knobs[k].home {
			setting = binary.AppendUvarint(binary.AppendUvarint(setting, uint64(k)), uint64(r.patch[k]))
		}
	}
	return stage{string(setting), r.trials}
}

// mostAtOnce bounds the cells of one plan, and so the memory that their summaries take.
const mostAtOnce = 2048

// play answers the requests that have not been. With keep, their cells can be taken further later.
func (m *meter) play(ctx context.Context, requests []request, keep bool) error {
	asked := map[stage]bool{}
	requests = slices.DeleteFunc(slices.Clone(requests), func(r request) bool {
		s := m.stageOf(r)
		known := asked[s] || m.readings[s] != nil
		asked[s] = true
		return known
	})
	for some := range slices.Chunk(requests, mostAtOnce) {
		from := make([]*montecarlo.Cell, len(some))
		for i, r := range some {
			some[i].patch = m.within(r.cell, r.patch)
			if earlier := m.kept[m.stageOf(r).setting]; earlier != nil && earlier.Trials <= r.trials {
				from[i] = earlier
			}
		}
		result, err := m.playAsGiven(ctx, some, from)
		if err != nil {
			return err
		}
		if err := m.note(some, result, keep); err != nil {
			return err
		}
	}
	return nil
}

// playAsGiven plays each request with its whole patch, carrying on from the cell in from where that has one.
func (m *meter) playAsGiven(ctx context.Context, requests []request, from []*montecarlo.Cell) (*montecarlo.Result, error) {
	e := m.sim.NewExperiment()
	for _, r := range requests {
		values, err := m.valuesIn(r.cell, r.patch)
		if err != nil {
			return nil, err
		}
		e.Add(values, r.trials)
		e.Plan.Names = append(e.Plan.Names, m.describe(r))
	}
	layout, err := montecarlo.NewResult(m.sim.Params, e.Plan)
	if err != nil {
		return nil, err
	}
	for i, cell := range from {
		if cell != nil {
			layout.Cells[i] = cell
		}
	}
	e.Result = layout
	before := e.Spent()
	if err := e.Play(ctx); err != nil {
		return nil, err
	}
	m.spent += e.Spent() - before
	return e.Result, nil
}

// note keeps the figures of each request's cell, which is the result's cell of the same number.
func (m *meter) note(requests []request, result *montecarlo.Result, keep bool) error {
	for i, r := range requests {
		s, cell := m.stageOf(r), result.Cells[i]
		var readings []reading
		for _, figure := range m.inCell[r.cell] {
			got, err := m.read(result, i, m.figures[figure])
			if err != nil {
				return err
			}
			readings = append(readings, got)
		}
		m.readings[s] = readings
		if keep && (m.kept[s.setting] == nil || m.kept[s.setting].Trials < cell.Trials) {
			m.kept[s.setting] = cell
		}
	}
	return nil
}

func (m *meter) read(result *montecarlo.Result, cell int, f check.Figure) (r reading, err error) {
	played := result.Cells[cell]
	r = reading{Combination: analysis.Constant(math.NaN()), unfinished: played.Unfinished > 0}
	summary := played.Metric(f.Metric)
	switch {
	case f.Score && played.Unfinished > 0 && (played.Abandoned || played.Metric("win").N() == 0):
	case f.Score:
		r.Combination, err = matchups.ScoreOfSeatA(result, cell)
	case summary.N() == 0:
	case f.Quantile > 0:
		r.Value = summary.Quantile(f.Quantile)
		// A wide interval, since a narrow one of whole numbers often has no width at all, and it errs on the wide side.
		const threeStdErrs = 0.9973
		low, high := summary.QuantileInterval(f.Quantile, threeStdErrs)
		r.spread = max(high-r.Value, r.Value-low) / 2
		if !answer.Finite(r.spread) {
			r.spread = math.Abs(r.Value-summary.Quantile(0.5)) / 2 // too few trials to bound it
		}
	default:
		r.Combination = analysis.MeanOf(summary, m.rates[f.Metric])
	}
	return r, err
}

// figure returns a reading that has been played.
func (m *meter) figure(figure int, p patch, trials int64) reading {
	cell := m.figures[figure].Cell
	return m.readings[m.stageOf(request{cell, p, trials})][slices.Index(m.inCell[cell], figure)]
}

// measure plays the cells of some targets, and returns a reading for each of them.
func (m *meter) measure(ctx context.Context, targets []int, p patch, trials int64) ([]reading, error) {
	var requests []request
	for _, target := range targets {
		for _, t := range m.terms[target] {
			requests = append(requests, request{m.figures[t.figure].Cell, p, trials})
		}
	}
	if err := m.play(ctx, requests, true); err != nil {
		return nil, err
	}
	readings := make([]reading, len(targets))
	for i, target := range targets {
		sum := reading{Combination: analysis.Constant(m.survey.Targets[target].Offset)}
		for _, t := range m.terms[target] {
			r := m.figure(t.figure, p, trials)
			sum = reading{analysis.Combine(1, sum.Combination, t.weight, r.Combination), sum.spread + r.spread, sum.unfinished || r.unfinished}
		}
		if t := &m.survey.Targets[target]; sum.IsExact() {
			low, high := t.Limits()
			sum.Value = sum.Estimate(analysis.UsualRisk).Settled(t.Rate, low, high).Value // on a limit is inside it
		}
		readings[i] = sum
	}
	return readings, nil
}

// upTo returns the numbers below n.
func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
