package montecarlo

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"unique"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

// A solution is what an exact cell holds besides its metrics.
type solution struct {
	endless, unexplored float64  // probabilities
	order               []string // see [Result.Order]
}

// exactCell files a solver's answer under the names that sampling gives.
func exactCell(a *odds.Answer, by []string) (*Cell, error) {
	c := &Cell{Trials: 1, by: by, solution: &solution{endless: a.Endless, unexplored: a.Unexplored}}
	if a.Endless > 0 {
		c.Unfinished, c.UnfinishedAt = 1, a.EndlessAt
	}
	for i := range a.Metrics {
		m := &a.Metrics[i]
		c.addLaw(m, Split{}, 1)
		c.solution.order = append(c.solution.order, cmp.Or(m.Part.Of, m.Name))
	}
	c.solution.order = slices.Compact(c.solution.order)
	for i := range a.Groups {
		if err := c.addGroup(a, &a.Groups[i]); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(c.metrics, compareMetrics)
	return c, nil
}

func (c *Cell) addGroup(a *odds.Answer, g *odds.Group) error {
	at := slices.IndexFunc(a.Metrics, func(m odds.Metric) bool { return m.Name == g.By })
	if at < 0 {
		return nil
	}
	column := &model.Column{Name: g.By, Kind: a.Metrics[at].Kind, Labels: []string{g.Label}}
	value := g.Value
	if column.Kind == model.Label {
		value = 0
	}
	text, err := splitValue(column, value)
	if err != nil {
		return err
	}
	split := Split{g.By, text}
	// A metric split by itself says how likely the split is. A tally's total keeps its part, which its keys need.
	own := odds.Metric{Name: g.By, Present: 1, Mean: odds.Bounded{Value: value, Low: value, High: value}, Min: value, Max: value}
	own.Points = []odds.Point{{Value: value, Probability: 1}}
	if (role{part: a.Metrics[at].Part}).isTotal() {
		own.Part = a.Metrics[at].Part
	}
	c.addLaw(&own, split, g.Probability)
	for i := range g.Metrics {
		c.addLaw(&g.Metrics[i], split, g.Probability)
	}
	return nil
}

// addLaw adds a metric over the trials of a split, which have that probability.
func (c *Cell) addLaw(m *odds.Metric, split Split, probability float64) {
	law := &distributions.Law{
		Present: m.Present * probability,
		Mean:    tidied(m.Mean), Low: m.Mean.Low, High: m.Mean.High,
		SD: math.Sqrt(max(m.Variance, 0)), Min: m.Min, Max: m.Max,
		Tail: m.Tail, TailFrom: m.TailFrom,
	}
	for _, p := range m.Points {
		law.Points = append(law.Points, distributions.Point(p))
	}
	for _, label := range m.Labels {
		law.Labels = append(law.Labels, distributions.LabelShare{Text: label.Text, Share: tidied(label.Share), Low: label.Share.Low, High: label.Share.High})
	}
	switch m.Kind {
	case model.Ratio:
		law.SD, law.Min, law.Max, law.Tail, law.TailFrom = math.NaN(), math.NaN(), math.NaN(), 1, math.Inf(-1)
	case model.Label:
		law.Tail = c.solution.unexplored / law.Present
	case model.Rate:
		sharpenNearOne(law)
	case model.Number:
		const resolution = 1e-9
		if law.Low < 0 && 0 < law.High && law.High-law.Low <= resolution*law.SD {
			law.Mean = 0 // what is left of gains and losses that cancel is rounding
		}
	}
	key := metricKey{m.Name + split.suffix(), m.Kind, unique.Make(role{m.Part, split})}
	c.metrics = append(c.metrics, cellMetric{key, law.Summary(), noGap})
}

// tidied returns a short decimal in place of a value that only the last bits of rounding part from it: 0.05 for 0.05000000000000001.
func tidied(b odds.Bounded) float64 {
	const shortDigits, lastBits = 12, 2e-15
	short, _ := strconv.ParseFloat(strconv.FormatFloat(b.Value, 'g', shortDigits, 64), 64)
	if b.Low <= short && short <= b.High && math.Abs(short-b.Value) <= lastBits*math.Abs(b.Value) {
		return short
	}
	return b.Value
}

// sharpenNearOne bounds a rate that is nearly 1 by the chance of false, which has all its digits.
func sharpenNearOne(rate *distributions.Law) {
	const nearly, rounding = 1e-3, 1e-11
	if len(rate.Points) != 2 || rate.Points[0].Probability > nearly {
		return
	}
	miss := rate.Points[0].Probability
	rate.Low = max(rate.Low, math.Nextafter(1-float64(miss*(1+rounding))-rate.Tail, 0))
	rate.High = min(rate.High, math.Nextafter(1-float64(miss*(1-rounding)), 2), math.Nextafter(1, 0)) // it is not certain
	rate.Mean = min(max(rate.Mean, rate.Low), rate.High)
}

// IsExact reports whether the cell was solved, and not sampled: see [Plan.Exact].
func (c *Cell) IsExact() bool { return c.solution != nil }

// UnfinishedShare returns the share of trials that did not finish. In an exact cell, it is the probability that one never would.
func (c *Cell) UnfinishedShare() float64 {
	if c.IsExact() {
		return c.solution.endless
	}
	return float64(c.Unfinished) / float64(max(c.Trials, 1))
}

// Share returns the share of a split's finished trials in which a metric has a value.
// With the zero Split and the name "win|win=true", that is the share of trials in that split.
func (c *Cell) Share(name string, of Split) float64 {
	s := c.Metric(name)
	if s.Law() == nil {
		return float64(s.N()) / float64(max(c.TrialsIn(of), 1))
	}
	whole := 1 - c.solution.endless
	if of.By != "" {
		whole = c.Metric(of.By + of.suffix()).Law().Present
	}
	const rounding = 1e-11
	if s.Law().Present+c.solution.unexplored >= whole*(1-rounding) {
		return 1
	}
	return s.Law().Present / whole
}
