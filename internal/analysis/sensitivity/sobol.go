package sensitivity

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// shares are one replicate's estimates of the parts of the variance.
type shares struct {
	mean, variance float64
	first, total   []float64
}

// measureShares applies the estimators of Saltelli (first order) and Jansen (total). The
// product of two noisy means overshoots by their covariance, so each has that taken off.
func measureShares(result *montecarlo.Result, metric string, factors int) (shares, error) {
	s := shares{first: make([]float64, factors), total: make([]float64, factors)}
	if _, err := analysis.FindMetric(result, metric); err != nil {
		return s, err
	}
	points := float64(len(result.Cells) / (factors + 2))
	means, centre := make([]*analysis.Combination, len(result.Cells)), analysis.Constant(0)
	for i, cell := range result.Cells {
		if err := analysis.NeedValues(result, i, metric); err != nil {
			return s, fmt.Errorf("sensitivity needs a mean at every point, but %w", err)
		}
		means[i] = analysis.MeanOf(cell.Metric(metric), false)
		if i%(factors+2) < 2 {
			centre = analysis.Combine(1, centre, 0.5/points, means[i])
		}
	}
	product := func(a, b *analysis.Combination) float64 { return (float64(a.Value*b.Value) - a.Covariance(b)) / points }
	for group := range slices.Chunk(means, factors+2) {
		a, b := group[0].Minus(centre), group[1].Minus(centre)
		s.variance += float64((product(a, a) + product(b, b)) / 2)
		for i, picked := range group[2:] {
			change := picked.Minus(group[0])
			s.first[i] += product(b, change)
			s.total[i] += float64(product(change, change) / 2)
		}
	}
	s.mean = centre.Value
	return s, nil
}

// overReplicates returns the mean of a figure, with Student's interval.
func overReplicates(parts []shares, figure func(shares) float64) answer.Estimate {
	n := float64(len(parts))
	var mean, squares float64
	for _, part := range parts {
		mean += figure(part) / n
	}
	for _, part := range parts {
		squares += float64((figure(part) - mean) * (figure(part) - mean))
	}
	return answer.Around(mean, analysis.Critical(analysis.UsualRisk, len(parts)-1)*math.Sqrt(squares/(n-1)/n))
}

// fill works out the indices, and returns their widest margin.
func (s *Sensitivity) fill(factors []Factor, parts []shares) (widest float64) {
	variance := overReplicates(parts, func(p shares) float64 { return p.variance })
	s.Mean = overReplicates(parts, func(p shares) float64 { return p.mean }).Value
	s.SD = math.Sqrt(max(variance.Value, 0))
	moves := variance.Side(0) > 0 && s.SD > 100*analysis.Roundoff*math.Abs(s.Mean)
	index := func(part func(shares) float64) answer.Estimate {
		if !moves {
			return answer.Unknown()
		}
		ratio := overReplicates(parts, part).Value / variance.Value
		miss := overReplicates(parts, func(p shares) float64 { return part(p) - float64(ratio*p.variance) })
		margin := (miss.High - miss.Low) / 2 / variance.Value
		widest = max(widest, margin)
		return answer.Around(ratio, margin).AsShare()
	}
	s.Parameters = nil
	for i, f := range factors {
		s.Parameters = append(s.Parameters, Influence{f.Name, f.String(),
			index(func(p shares) float64 { return p.first[i] }), index(func(p shares) float64 { return p.total[i] })})
	}
	slices.SortStableFunc(s.Parameters, func(a, b Influence) int { return cmp.Compare(b.Total.Value, a.Total.Value) })
	return widest
}
