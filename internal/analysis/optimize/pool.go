package optimize

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// firstTrials is what a combination plays at first: one for each lane of the engine.
	firstTrials = 64
	// mostAtOnce bounds the cells of a plan, which hold every metric until they are narrowed.
	mostAtOnce = 2048
)

// A candidate is a combination that has been played.
type candidate struct {
	combination
	cell *montecarlo.Cell         // with only the metrics that are read
	seen []*distributions.Summary // the metric after each round
	// shortfall is 0 if its means so far meet the requirements on metrics, and grows as they stray.
	shortfall float64
	fate      fate
}

// A fate says why a candidate has left the race.
type fate int

const (
	open     fate = iota
	beaten        // another is clearly better
	broken        // it clearly breaks a requirement
	setAside      // there were too many to play on
)

func (c *candidate) round() int { return len(c.seen) - 1 }

func (c *candidate) latest() *distributions.Summary { return c.seen[c.round()] }

// isLegal reports whether its metric has had a value, and most of its trials have finished.
func (c *candidate) isLegal() bool { return !c.cell.Abandoned && answer.Finite(c.latest().Mean()) }

// A pool holds the problem and every candidate, and plays them in rounds of doubling length.
type pool struct {
	sim    analysis.Simulator
	space  space
	metric string
	better float64 // 1 if more is better, and otherwise −1
	// The requirements on parameters alone are met before a combination is played, and the others are measured.
	onParams, onMetrics []*requirement

	sizes []int64 // the trials at the end of each round
	all   []*candidate
	byKey map[string]*candidate
	known map[string]montecarlo.Metric // those that some trial has reported
	// fullest has the metrics of the plan that had the most, and no cells. It words the error for an unknown name.
	fullest *montecarlo.Result
	spent   int64
}

func roundSizes(most int64) (sizes []int64) {
	for size := int64(firstTrials); size+size/2 <= most; size *= 2 {
		sizes = append(sizes, size)
	}
	return append(sizes, most)
}

func (p *pool) lastRound() int { return len(p.sizes) - 1 }

func (p *pool) isRate() bool { return analysis.IsRate(p.known[p.metric].Kind) }

// metricsRead returns the metric, and then those of the requirements.
func (p *pool) metricsRead() []string {
	names := []string{p.metric}
	for _, r := range p.onMetrics {
		for _, t := range r.metrics {
			if !slices.Contains(names, t.name) {
				names = append(names, t.name)
			}
		}
	}
	return names
}

// add returns a combination's candidate, which has played nothing if it is new.
func (p *pool) add(c combination) *candidate {
	key := c.key()
	if p.byKey[key] == nil {
		p.byKey[key] = &candidate{combination: c, cell: new(montecarlo.Cell)}
		p.all = append(p.all, p.byKey[key])
	}
	return p.byKey[key]
}

// bringTo plays candidates until each has finished a round.
func (p *pool) bringTo(ctx context.Context, candidates []*candidate, round int) error {
	for {
		behind := keep(candidates, func(c *candidate) bool { return c.round() < round && !c.cell.Abandoned })
		if len(behind) == 0 {
			return nil
		}
		if err := p.playRound(ctx, behind); err != nil {
			return err
		}
	}
}

// playRound plays each candidate's next round.
func (p *pool) playRound(ctx context.Context, candidates []*candidate) error {
	read := p.metricsRead()
	for chunk := range slices.Chunk(candidates, mostAtOnce) {
		e, cells := p.sim.For(read...).NewExperiment(), make([]*montecarlo.Cell, len(chunk))
		for i, c := range chunk {
			e.Add(p.space.values(c.combination), p.sizes[len(c.seen)])
			cells[i] = c.cell
		}
		if err := e.CarryOn(cells); err != nil {
			return err
		}
		if err := e.Play(ctx); err != nil {
			return err
		}
		p.noteMetrics(e.Result)
		for i, c := range chunk {
			p.spent += e.Result.Cells[i].Trials - c.cell.Trials
			c.cell = e.Result.Cells[i].Only(read...)
			c.seen = append(c.seen, c.cell.Metric(p.metric))
			c.shortfall = p.metricShortfall(c)
		}
	}
	return nil
}

// valuesOf returns the function by which a requirement reads a combination.
func (p *pool) valuesOf(c combination) func(axis int) any {
	return func(axis int) any { return p.space[axis].value(c[axis]) }
}

// paramShortfall is 0 if a combination meets the requirements on parameters, and grows as it strays from them.
func (p *pool) paramShortfall(c combination) (total float64) {
	for _, r := range p.onParams {
		total += r.shortfall(r.fixedPart(p.valuesOf(c)))
	}
	return total
}

// metricShortfall is the same for the requirements on metrics, going by a candidate's means so far.
func (p *pool) metricShortfall(c *candidate) (total float64) {
	for _, r := range p.onMetrics {
		total += r.shortfall(r.excessIn(c.cell, p.valuesOf(c.combination), analysis.UsualRisk))
	}
	return total
}

// verdict says whether a candidate clearly meets the requirements on metrics, or clearly breaks one.
func (p *pool) verdict(c *candidate, risk float64) answer.Verdict {
	verdict := answer.Pass
	for _, r := range p.onMetrics {
		verdict = worse(verdict, r.judge(r.excessIn(c.cell, p.valuesOf(c.combination), risk)))
	}
	return verdict
}

// merit returns a mean such that more is better, without the last digits, which the order of a sum can change.
func (p *pool) merit(mean float64) float64 {
	if !answer.Finite(mean) {
		return math.Inf(-1)
	}
	const dropped = 1<<14 - 1
	return p.better * math.Float64frombits((math.Float64bits(mean)+dropped/2)&^dropped)
}

// sorted returns candidates with the greatest score first. Of equals, the one that is nearest to the defaults leads.
func (p *pool) sorted(candidates []*candidate, score func(*candidate) float64) []*candidate {
	type scored struct {
		*candidate
		score   float64
		changes int
	}
	list := make([]scored, len(candidates))
	for i, c := range candidates {
		list[i] = scored{c, score(c), p.space.changes(c.combination)}
	}
	slices.SortFunc(list, func(a, b scored) int {
		if order := cmp.Or(cmp.Compare(b.score, a.score), a.changes-b.changes); order != 0 {
			return order
		}
		return slices.Compare(a.combination, b.combination)
	})
	sorted := make([]*candidate, len(list))
	for i, s := range list {
		sorted[i] = s.candidate
	}
	return sorted
}

// keep returns the items that pass a test, in a new list.
func keep[T any](items []T, passes func(T) bool) (kept []T) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// firstOf returns up to count items from the start of a list.
func firstOf[T any](items []T, count int) []T { return slices.Clip(items[:min(len(items), count)]) }
