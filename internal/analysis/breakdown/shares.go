package breakdown

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// Shares is a tally in one cell.
type Shares struct {
	Name  string // "damage", without any split
	Total Part
	Parts []Part // the largest first
	// Divisible says that the parts are shares of the total: it is positive, and none is negative.
	Divisible bool
}

// A Part is one key of a tally, or their total.
type Part struct {
	montecarlo.Metric
	Summary *distributions.Summary
	Mean    answer.Estimate
	// Share is its mean over the total's. Tenths is that in tenths of a percent, rounded
	// so that the parts add up to 1,000. Both are 0 unless the tally is divisible.
	Share  float64
	Tenths int
}

// NewShares reads a tally, or one of its splits, in a cell.
func NewShares(cell *montecarlo.Cell, g montecarlo.Group) Shares {
	read := func(m montecarlo.Metric) Part {
		s := cell.Metric(m.Name)
		return Part{Metric: m, Summary: s, Mean: answer.FromInterval(s.Estimate())}
	}
	s := Shares{Name: g.Metrics[0].Part.Of, Total: read(TotalOf(g))}
	for _, m := range g.Metrics {
		s.Parts = append(s.Parts, read(m))
	}
	slices.SortStableFunc(s.Parts, func(a, b Part) int { return analysis.CompareRounded(b.Mean.Value, a.Mean.Value) })
	s.Divisible = s.Total.Mean.Value > 0 && answer.Finite(s.Total.Mean.Value) && s.Parts[len(s.Parts)-1].Mean.Value >= 0
	if s.Divisible {
		s.apportion()
	}
	return s
}

// apportion rounds the shares by largest remainders: each down, and then those that lost most up.
func (s *Shares) apportion() {
	left := 1000
	order := make([]*Part, len(s.Parts))
	for i := range s.Parts {
		p := &s.Parts[i]
		p.Share = p.Mean.Value / s.Total.Mean.Value
		p.Tenths = int(math.Floor(1000 * p.Share))
		left, order[i] = left-p.Tenths, p
	}
	lost := func(p *Part) float64 { return 1000*p.Share - float64(p.Tenths) }
	slices.SortStableFunc(order, func(a, b *Part) int { return cmp.Compare(lost(b), lost(a)) })
	for _, p := range order[:min(max(left, 0), len(order))] {
		p.Tenths++
	}
}

// Percent writes the share of some parts together, "41.3%", or nothing if the tally is not divisible.
func (s Shares) Percent(parts ...Part) string {
	tenths, share := 0, 0.0
	for _, p := range parts {
		tenths, share = tenths+p.Tenths, share+p.Share
	}
	switch {
	case !s.Divisible:
		return ""
	case tenths == 0 && share > 0:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", float64(tenths)/10)
}

// ShareOf returns a part's share with its interval, which allows for the noise in the total.
func (s Shares) ShareOf(p Part) answer.Estimate {
	if !s.Divisible {
		return answer.Unknown()
	}
	ratio := func(means []float64) float64 { return means[0] / means[1] }
	return answer.FromInterval(distributions.Jackknife(ratio, p.Summary, s.Total.Summary)).AsShare()
}

// Finding names the largest parts of the total.
func (s Shares) Finding() string {
	total := s.Total.Mean.Text(false)
	if s.Total.Summary.N() == 0 {
		return s.Name + " has no value."
	}
	const most = 3
	var told []string
	for _, p := range s.Parts[:min(len(s.Parts), most)] {
		told = append(told, fmt.Sprintf("%s (%s)", p.Part.Key, answer.TileText(s.ShareOf(p), true)))
	}
	top, bottom := s.Parts[0], s.Parts[len(s.Parts)-1]
	switch {
	case bottom.Mean.Value < 0:
		return fmt.Sprintf("%s comes to %s in all; its parts run from %s (%s) down to %s (%s).",
			s.Name, total, top.Part.Key, top.Mean.Brief(false), bottom.Part.Key, bottom.Mean.Brief(false))
	case !s.Divisible:
		return fmt.Sprintf("%s comes to %s in all.", s.Name, total)
	case len(s.Parts) == 1:
		return fmt.Sprintf("%s comes to %s, all of it from %s.", s.Name, total, top.Part.Key)
	case !s.hasLargest():
		return fmt.Sprintf("%s comes to %s in all, from %s%s; no one part is %sthe largest.",
			s.Name, total, answer.List(told), answer.Note(len(s.Parts) > most, " among others"), answer.Note(!top.Mean.Exact, "clearly "))
	}
	return fmt.Sprintf("%s is the largest part of %s, at %s of a total of %s, ahead of %s.",
		top.Part.Key, s.Name, answer.TileText(s.ShareOf(top), true), total, answer.List(told[1:]))
}

// hasLargest reports whether the first part is clearly above every other.
func (s Shares) hasLargest() bool {
	risk := analysis.UsualRisk / float64(len(s.Parts)*(len(s.Parts)-1)/2)
	return !slices.ContainsFunc(s.Parts[1:], func(p Part) bool {
		return analysis.Difference(s.Parts[0].Summary, p.Summary, risk).Side(0) <= 0
	})
}
