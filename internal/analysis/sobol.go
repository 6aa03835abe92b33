package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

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
	if _, err := findMetric(result, metric); err != nil {
		return s, err
	}
	points := float64(len(result.Cells) / (factors + 2))
	readings, centre := make([]*reading, len(result.Cells)), constant(0)
	for i, cell := range result.Cells {
		if err := needValues(result, i, metric); err != nil {
			return s, fmt.Errorf("sensitivity needs a mean at every point, but %w", err)
		}
		if readings[i] = read(cell.Metric(metric), false); i%(factors+2) < 2 {
			centre = mix(1, centre, 0.5/points, readings[i])
		}
	}
	product := func(a, b *reading) float64 { return (float64(a.value*b.value) - a.covariance(b)) / points }
	for group := range slices.Chunk(readings, factors+2) {
		a, b := group[0].minus(centre), group[1].minus(centre)
		s.variance += float64((product(a, a) + product(b, b)) / 2)
		for i, picked := range group[2:] {
			change := picked.minus(group[0])
			s.first[i] += product(b, change)
			s.total[i] += float64(product(change, change) / 2)
		}
	}
	s.mean = centre.value
	return s, nil
}

// overReplicates returns the mean of a figure, with Student's interval.
func overReplicates(parts []shares, figure func(shares) float64) Estimate {
	n := float64(len(parts))
	var mean, squares float64
	for _, part := range parts {
		mean += figure(part) / n
	}
	for _, part := range parts {
		squares += float64((figure(part) - mean) * (figure(part) - mean))
	}
	return around(mean, critical(usualRisk, len(parts)-1)*math.Sqrt(squares/(n-1)/n))
}

// fill works out the indices, and returns their widest margin.
func (s *Sensitivity) fill(factors []Factor, parts []shares) (widest float64) {
	variance := overReplicates(parts, func(p shares) float64 { return p.variance })
	s.Mean, s.SD = overReplicates(parts, func(p shares) float64 { return p.mean }).Value, math.Sqrt(max(variance.Value, 0))
	moves := variance.side(0) > 0 && s.SD > 100*roundoff*math.Abs(s.Mean)
	index := func(part func(shares) float64) Estimate {
		if !moves {
			return unknown()
		}
		ratio := overReplicates(parts, part).Value / variance.Value
		miss := overReplicates(parts, func(p shares) float64 { return part(p) - float64(ratio*p.variance) })
		margin := (miss.High - miss.Low) / 2 / variance.Value
		widest = max(widest, margin)
		return around(ratio, margin).share()
	}
	s.Parameters = nil
	for i, f := range factors {
		s.Parameters = append(s.Parameters, Influence{f.Name, f.String(),
			index(func(p shares) float64 { return p.first[i] }), index(func(p shares) float64 { return p.total[i] })})
	}
	slices.SortStableFunc(s.Parameters, func(a, b Influence) int { return cmp.Compare(b.Total.Value, a.Total.Value) })
	return widest
}
