package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// probeRisk is the risk in placing a value on one side of the goal before the last round.
const probeRisk = 1e-4

// A search holds the values tried in solving for a goal.
type search struct {
	*analysis.Experiment
	span   analysis.Span
	goal   Goal
	metric montecarlo.Metric
	probes []*probe // by rising x
	// jumps is set if an exact search has found that the metric leaps over the target.
	jumps bool
}

// A probe is one value tried.
type probe struct {
	x    float64
	cell int
	y    answer.Estimate // unknown if the cell has no mean
	// side is 1 above the target and -1 below it, or for an inequality 1 where it
	// holds and -1 where it does not. It is 0 when that is too close to call.
	side  int
	plain bool // side is beyond any doubt that many probes could raise
	exact bool // every trial gave the target itself, or its exact mean is the target
	// doubt is why its side is unknown, if that is more than chance. It can follow "but".
	doubt string
}

// A bracket runs from one probe to a later one, by their places in the search.
type bracket struct{ from, to int }

func (p *probe) known() bool { return answer.Finite(p.y.Value) }

// try plays the values not yet tried, each until its side is clear or its trials run out.
// It reports whether there were any.
func (s *search) try(ctx context.Context, values ...float64) (bool, error) {
	var open []*probe
	for _, x := range values {
		i, tried := slices.BinarySearchFunc(s.probes, x, func(p *probe, x float64) int { return cmp.Compare(p.x, x) })
		if !tried {
			p := &probe{x: x, cell: s.Add(model.Values{s.span.Name: x}, 0)}
			s.probes = slices.Insert(s.probes, i, p)
			open = append(open, p)
		}
	}
	tried := len(open) > 0
	for _, trials := range analysis.RoundSizes(s.Plan.Trials, 4) {
		if len(open) == 0 {
			break
		}
		for _, p := range open {
			s.Plan.CellTrials[p.cell] = trials
		}
		err := s.Play(ctx)
		if err == nil {
			s.metric, err = analysis.FindMetric(s.Result, s.goal.Metric)
		}
		if err != nil {
			return false, err
		}
		open, err = s.judgeAll(ctx, open)
		if err != nil {
			return false, err
		}
	}
	return tried, nil
}

// scan returns the first values to try: all of a short range, or some spread evenly.
func scan(s analysis.Span) []float64 {
	const intervals, short = 32, 64
	n := intervals
	if s.Step > 0 && s.Steps() <= short {
		n = int(s.Steps())
	}
	values := []float64{s.Low}
	for i := 1; i < n; i++ {
		along := float64(i) / float64(n)
		if s.Step > 0 {
			values = append(values, s.At(float64(int64(along*s.Steps()+0.5))))
		} else {
			values = append(values, analysis.RoundTo(s.Low+float64(along*(s.High-s.Low)), (s.High-s.Low)/intervals/5))
		}
	}
	return append(values, s.High)
}

// split tries a value in each of the gaps that follow the given probes.
func (s *search) split(ctx context.Context, after ...int) (bool, error) {
	var values []float64
	for _, i := range after {
		if i < 0 || i+1 >= len(s.probes) {
			continue
		}
		if x, ok := s.span.Between(s.probes[i].x, s.probes[i+1].x); ok {
			values = append(values, x)
		}
	}
	return s.try(ctx, values...)
}

// crossings returns the runs of probes over which the side changes, with only undecided ones inside.
func (s *search) crossings(plainOnly bool) []bracket {
	var found []bracket
	last := -1
	for i, p := range s.probes {
		if p.side == 0 || plainOnly && !p.plain {
			continue
		}
		if last >= 0 && s.probes[last].side != p.side {
			found = append(found, bracket{last, i})
		}
		last = i
	}
	return found
}

// nearest returns the probe of a bracket whose mean is nearest the target, or -1 if none has one.
func (s *search) nearest(within bracket) int {
	best := -1
	miss := func(i int) float64 { return max(s.probes[i].y.Value-s.goal.Target, s.goal.Target-s.probes[i].y.Value) }
	for i := within.from; i <= within.to; i++ {
		if s.probes[i].known() && (best < 0 || miss(i) < miss(best)) {
			best = i
		}
	}
	return best
}

func (s *search) all() bracket { return bracket{0, len(s.probes) - 1} }

// run scans the range, looks closer at the nearest miss if nothing crossed, and then narrows the first crossing.
func (s *search) run(ctx context.Context) error {
	const closerTries = 6
	more, err := s.try(ctx, scan(s.span)...)
	for i := 0; i < closerTries && more && err == nil && len(s.crossings(false)) == 0; i++ {
		nearest := s.nearest(s.all())
		if nearest < 0 || s.probes[nearest].side == 0 {
			break
		}
		more, err = s.split(ctx, nearest-1, nearest)
	}
	if s.Plan.Exact && s.span.Step == 0 && err == nil {
		err = s.closeIn(ctx)
	}
	for more = true; more && err == nil && len(s.crossings(false)) > 0; {
		more, err = s.split(ctx, s.wideGaps(s.crossings(false)[0])...)
	}
	return err
}

// wideGaps returns the gaps at the ends of a crossing that are worth splitting.
// Inside it, where noise hides the side, more values would show nothing.
func (s *search) wideGaps(c bracket) []int {
	if s.span.Step == 0 && s.firstHit(c) >= 0 {
		return nil
	}
	width := s.probes[c.to].x - s.probes[c.from].x
	return slices.DeleteFunc([]int{c.from, c.to - 1}, func(i int) bool { return s.probes[i+1].x-s.probes[i].x <= width/5 })
}

// sorted returns the search's cells as a grid along the parameter.
func (s *search) sorted() (*montecarlo.Result, error) {
	plan, axis := s.Plan, montecarlo.Axis{Name: s.span.Name}
	plan.Cells, plan.CellTrials = nil, nil
	var cells []*montecarlo.Cell
	for _, p := range s.probes {
		axis.Values = append(axis.Values, p.x)
		cells = append(cells, s.Result.Cells[p.cell])
		plan.CellTrials = append(plan.CellTrials, s.Plan.CellTrials[p.cell])
	}
	plan.Vary = []montecarlo.Axis{axis}
	layout, err := montecarlo.NewResult(s.Sim.Params, plan)
	if err != nil {
		return nil, err
	}
	return layout.WithCells(cells)
}
