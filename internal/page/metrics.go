package page

import (
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A metric holds one metric's figures in every cell.
type metric struct {
	montecarlo.Metric
	percent   bool // it is a rate
	exact     bool
	summaries []*distributions.Summary
	means     []answer.Estimate
	spreads   []*plots.Spread // nil unless it is a number with a value there
	// lowest and highest are the cells with the extreme means, or −1 if none has a value.
	lowest, highest int
	random          bool // it differs between the trials of some cell
}

func newMetric(r *montecarlo.Result, from montecarlo.Metric) *metric {
	m := &metric{Metric: from, percent: analysis.IsRate(from.Kind), exact: r.Plan.Exact, lowest: -1, highest: -1}
	m.spreads = make([]*plots.Spread, len(r.Cells))
	for i, cell := range r.Cells {
		s := cell.Metric(m.Name)
		e := s.Estimate()
		m.summaries, m.means = append(m.summaries, s), append(m.means, answer.FromInterval(e))
		if math.IsNaN(e.Value) {
			continue
		}
		if m.lowest < 0 || e.Value < m.means[m.lowest].Value {
			m.lowest = i
		}
		if m.highest < 0 || e.Value > m.means[m.highest].Value {
			m.highest = i
		}
		m.random = m.random || m.varies(i)
		if m.Kind == model.Number {
			m.spreads[i] = spreadIn(s)
		}
	}
	return m
}

func spreadIn(s *distributions.Summary) *plots.Spread {
	q := s.Quantiles(0.05, 0.25, 0.5, 0.75, 0.95)
	if math.IsNaN(q[0] + q[4]) {
		return nil // an exact summary's tail hides them
	}
	return &plots.Spread{P05: q[0], P25: q[1], P50: q[2], P75: q[3], P95: q[4]}
}

func (m *metric) axis(title string) plots.Axis { return answer.MetricAxis(title, m.percent) }

func (m *metric) interval(e answer.Estimate) string { return withOdds(e, m.percent) }

// varies reports whether a cell's trials differ.
func (m *metric) varies(cell int) bool {
	if m.exact {
		return m.summaries[cell].Differing() > 0
	}
	if m.percent {
		return m.means[cell].Value > 0 && m.means[cell].Value < 1
	}
	return m.summaries[cell].Min() < m.summaries[cell].Max()
}

// moves reports whether the cells differ by more than the widths of their intervals together,
// which noise hardly manages even among thousands of cells.
func (m *metric) moves() bool {
	if m.lowest < 0 {
		return false
	}
	least, most := math.Inf(1), math.Inf(-1)
	for _, e := range m.means {
		if width := e.High - e.Low; !math.IsNaN(width) {
			least, most = min(least, e.Value+width), max(most, e.Value-width)
		}
	}
	return least < most
}

// isWin reports whether the metric is a win rate, for which 50% is the line to beat.
func (m *metric) isWin() bool {
	name := m.Name[strings.LastIndexAny(m.Name, ".=")+1:]
	return m.percent && slices.Contains([]string{"win", "wins", "won"}, name)
}

// average names what the metric's figure is.
func (m *metric) average() string {
	switch {
	case m.percent:
		return "rate"
	case m.Kind == model.Ratio:
		return "ratio"
	}
	return "mean"
}

// half is not called even, which with draws it is not.
var half = plots.Rule{Value: 0.5, Name: "wins 50% of fights"}

func (m *metric) rules() []plots.Rule {
	if m.isWin() && m.lowest >= 0 && m.means[m.lowest].Value < 0.65 && m.means[m.highest].Value > 0.35 {
		return []plots.Rule{half}
	}
	return nil
}

// quantile writes a quantile to the digits that its summary knows.
func quantile(s *distributions.Summary, value float64) string {
	switch {
	case s.Exact() && s.Whole():
		return digits.Number(value)
	case s.Exact():
		return digits.Significant(value, 4)
	}
	return digits.Significant(value, 3)
}

// columns names the figures of [metric.values].
func (m *metric) columns() []string {
	if m.Kind == model.Number && m.random {
		return []string{m.Name, "median", "middle 90% of " + unitOf(m.exact) + "s", "trials"}
	}
	return []string{m.Name, "trials"}
}

func (m *metric) values(cell int) []string {
	s, values := m.summaries[cell], []string{m.interval(m.means[cell])}
	if m.Kind == model.Number && m.random {
		median, middle := m.middle(cell)
		values = append(values, median, middle)
	}
	return append(values, trialsIn(s, m.exact))
}

// middle returns a cell's median and the range of the middle 90% of its trials, or nothing.
func (m *metric) middle(cell int) (median, middle string) {
	return middleOf(m.summaries[cell], m.spreads[cell])
}

func middleOf(s *distributions.Summary, spread *plots.Spread) (median, middle string) {
	if spread == nil {
		return "", ""
	}
	return quantile(s, spread.P50), quantile(s, spread.P05) + " to " + quantile(s, spread.P95)
}

// claim ranks a metric by its claim to open a page, from 0: the win rate, then those
// that the grid moves, those that only luck moves, and last the constant ones.
func (m *metric) claim() int {
	rank := 8
	switch {
	case m.Name == "win" && m.lowest >= 0 && (m.random || m.moves()):
		return 0
	case m.moves():
		rank = 2
	case m.random:
		rank = 5
	}
	if m.Kind == model.Label || m.Part.Key != "" {
		return rank + 2 // these have figures of their own
	}
	if !m.random {
		rank++
	}
	return rank
}

// metricSelector offers metrics in their order, and opens on the lead metric, or on the one with the best claim.
func (r *result) metricSelector(metrics []*metric) answer.Selector {
	s := answer.Selector{Name: "metric", Count: len(metrics), Label: func(i int) string { return metrics[i].Name }, Ranked: true}
	s.First = slices.Index(metrics, r.lead)
	if s.First < 0 {
		s.First = slices.Index(metrics, mostTelling(metrics))
	}
	s.Minor = func(i int) bool { return metrics[i].Kind == model.Label || !metrics[i].random && !metrics[i].moves() }
	return s
}

func mostTelling(metrics []*metric) *metric {
	return slices.MinFunc(metrics, func(a, b *metric) int { return a.claim() - b.claim() })
}
