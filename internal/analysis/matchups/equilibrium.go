package matchups

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/portable"
)

// A game holds each build's score against each other, less a half. It is symmetric and zero-sum, so a
// mix x of builds is an equilibrium when no build gains against it: Ax ≤ 0. Where many mixes do that,
// the one of greatest entropy is unique (Balduzzi and others, "Re-evaluating evaluation", 2018).
//
// That mix maximises H(x) + c·x subject to Ax ≤ ε, where the tilt c and the slack ε are usually 0.
// Its dual is x = softmax(c − Aᵀλ), for the λ > 0 that minimises
//
//	log Σ exp(c − Aᵀλ) + ε·λ − μ Σ log λ
//
// as the barrier μ falls to 0, and Newton's method finds it. The arithmetic is written out, since
// a library's vector kernels round differently on each processor.
type game [][]float64

const (
	firstBarrier, lastBarrier = 0.1, 1e-9
	barrierFall               = 10
	mostNewtonSteps           = 60
)

// A dual is the problem above for one barrier.
type dual struct {
	game
	tilt, slack []float64
	barrier     float64
}

// solve returns the mix of greatest entropy, after its tilt, against which no build gains more than its slack.
func (g game) solve(tilt, slack []float64) []float64 {
	d := dual{game: g, tilt: tilt, slack: slack}
	lambda := slices.Repeat([]float64{1}, len(g))
	var mix []float64
	for d.barrier = firstBarrier; d.barrier > lastBarrier/2; d.barrier /= barrierFall {
		for range mostNewtonSteps {
			if !d.improve(lambda) {
				break
			}
		}
		// Where edges differ by a millionth, λ grows until rounding stops the method, and the last mix is the better.
		next := d.mix(lambda)
		if mix != nil && !(d.excess(next) <= max(d.excess(mix), d.barrier)) {
			break
		}
		mix = next
	}
	return mix
}

// excess returns the most by which a build's gain against a mix passes its slack.
func (d *dual) excess(mix []float64) float64 {
	most := math.Inf(-1)
	for j, row := range d.game {
		most = max(most, dot(row, mix)-d.slack[j])
	}
	return most
}

// solveLike returns the equilibrium that picks the same builds as another mix, or nil if there is none. It takes
// a small part of the time of solve. The builds that are picked are even against it, so (AᵀA + 11ᵀ)x = 1 among them.
func (g game) solveLike(other []float64) []float64 {
	var picked []int
	for build, share := range other {
		if share > 1e-6 {
			picked = append(picked, build)
		}
	}
	among, normal := g.among(picked...), make([][]float64, len(picked))
	for i, row := range among {
		for j := range i + 1 {
			normal[i] = append(normal[i], dot(row, among[j])+1)
		}
	}
	mix := make([]float64, len(g))
	for i, share := range solveCholesky(normal, slices.Repeat([]float64{1}, len(picked))) {
		mix[picked[i]] = share
	}
	for build, row := range g {
		if !(mix[build] >= 0 && dot(row, mix) < lastBarrier) {
			return nil
		}
	}
	return mix
}

// among returns the game of some of the builds.
func (g game) among(builds ...int) game {
	part := make(game, len(builds))
	for i, build := range builds {
		for _, other := range builds {
			part[i] = append(part[i], g[build][other])
		}
	}
	return part
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// mix returns softmax(c − Aᵀλ), in which Aᵀ is −A.
func (d *dual) mix(lambda []float64) []float64 {
	x := make([]float64, len(lambda))
	for i, row := range d.game {
		x[i] = d.tilt[i] + dot(row, lambda)
	}
	greatest := slices.Max(x)
	for i := range x {
		x[i] = portable.Exp(x[i] - greatest)
	}
	return normalised(x)
}

// normalised scales weights, in place, to a sum of 1.
func normalised(x []float64) []float64 {
	var total float64
	for _, weight := range x {
		total += weight
	}
	for i := range x {
		x[i] /= total
	}
	return x
}

// gradient returns ε − Ax − μ/λ. The slack has μ added, since no mix has every gain below 0.
func (d *dual) gradient(lambda, x []float64) []float64 {
	gradient := make([]float64, len(x))
	for j, row := range d.game {
		gradient[j] = d.slack[j] + d.barrier - dot(row, x) - d.barrier/lambda[j]
	}
	return gradient
}

// hessian returns the lower triangle of the covariance of A's rows under x, plus μ/λ² on the diagonal.
func (d *dual) hessian(lambda, x []float64) [][]float64 {
	centred, h := make([][]float64, len(x)), make([][]float64, len(x))
	for j, row := range d.game {
		mean := dot(row, x)
		centred[j], h[j] = make([]float64, len(x)), make([]float64, j+1)
		for k := range row {
			centred[j][k] = (row[k] - mean) * math.Sqrt(x[k])
		}
		for k := range h[j] {
			h[j][k] = dot(centred[j], centred[k])
		}
		h[j][j] += d.barrier / (lambda[j] * lambda[j])
	}
	return h
}

// improve takes a step of Newton's method, and reports whether another is worth taking.
func (d *dual) improve(lambda []float64) bool {
	x := d.mix(lambda)
	gradient := d.gradient(lambda, x)
	step := solveCholesky(d.hessian(lambda, x), gradient)
	if !(dot(gradient, step) > d.barrier/100) {
		return false
	}
	length := 1.0
	for j := range lambda {
		if step[j] > 0 {
			length = min(length, 0.9*lambda[j]/step[j])
		}
	}
	moved := func(length float64) []float64 {
		at := make([]float64, len(lambda))
		for j := range at {
			at[j] = lambda[j] - float64(length*step[j])
		}
		return at
	}
	fall := func(length float64) float64 {
		at := moved(length)
		return dot(d.gradient(at, d.mix(at)), step)
	}
	// The dual is convex, so it has fallen over a step if its rates of fall at the middle and the end add up to more than 0.
	for atEnd := fall(length); length > 1e-12; length /= 2 {
		atMiddle := fall(length / 2)
		if atMiddle+atEnd > 0 {
			copy(lambda, moved(length))
			return true
		}
		atEnd = atMiddle
	}
	return false
}

// solveCholesky returns H⁻¹b, and overwrites H's lower triangle with its factor.
func solveCholesky(h [][]float64, b []float64) []float64 {
	y := slices.Clone(b)
	for i, row := range h {
		for j := range i {
			row[j] = (row[j] - dot(row[:j], h[j])) / h[j][j]
		}
		const leastPivot = 1e-14 // of the diagonal: rounding can take a nearly singular matrix below 0
		row[i] = math.Sqrt(max(row[i]-dot(row[:i], row), row[i]*leastPivot))
		y[i] = (y[i] - dot(row[:i], y)) / row[i]
	}
	for i, row := range slices.Backward(h) {
		y[i] /= row[i]
		for j := range i {
			y[j] -= float64(row[j] * y[i])
		}
	}
	return y
}
