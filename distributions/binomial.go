package distributions

import "math"

// binomial draws from s as often as it needs.
func (s *Stream) binomial(n int, p float64) int {
	switch {
	case n <= 0 || p <= 0 || math.IsNaN(p):
		return 0
	case p >= 1:
		return n
	}
	// Above one half, count failures. Mirroring the draw as well keeps the result
	// rising with p, so that neighbouring cells meet the same luck.
	b := binomialLaw{n: float64(n), p: min(p, 1-p), mirrored: p > 0.5}
	var k int
	if b.n*b.p < 30 {
		k = b.invert(s)
	} else {
		k = b.reject(s)
	}
	if b.mirrored {
		return n - k
	}
	return k
}

// A binomialLaw has p ≤ 1/2.
type binomialLaw struct {
	n, p     float64
	mirrored bool
}

// draw returns a number strictly between 0 and 1.
func (b binomialLaw) draw(s *Stream) float64 {
	u := s.Float64() + 0x1p-53
	if b.mirrored {
		return 1 - u
	}
	return u
}

// invert walks up the distribution from 0, which takes about n × p steps.
func (b binomialLaw) invert(s *Stream) int {
	q := 1 - b.p
	// log(1 − p), with the part of p that rounding dropped from q put back.
	none := Exp(float64(b.n * (Log(q) - (b.p-(1-q))/q)))
	for odds := b.p / q; ; {
		u, mass := b.draw(s), none
		for k := 0.0; mass > 0; k++ {
			if u -= mass; u < 0 {
				return int(k)
			}
			mass = odds * mass * (b.n - k) / (k + 1)
		}
	}
}

// reject is Hörmann's transformed rejection with a squeeze (BTRS, 1993).
func (b binomialLaw) reject(s *Stream) int {
	mean := float64(b.n * b.p)
	sd := math.Sqrt(mean * (1 - b.p))
	width := 1.15 + float64(2.53*sd)
	bend := -0.0873 + float64(0.0248*width) + float64(0.01*b.p)
	for {
		u, v := b.draw(s)-0.5, s.Float64()
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*bend/edge+width)*u) + mean + 0.5)
		if k < 0 || k > b.n {
			continue
		}
		if edge >= 0.07 && v <= 0.92-4.2/width {
			return int(k)
		}
		height := v * (2.83 + 5.1/width) * sd / (bend/(edge*edge) + width)
		if Log(height) <= b.logMass(k)-b.logMass(math.Floor((b.n+1)*b.p)) {
			return int(k)
		}
	}
}

// logMass is the log of the probability of k, less a term that depends only on
// n. It is Loader's saddle-point form (2000), which loses no digits for large n.
func (b binomialLaw) logMass(k float64) float64 {
	mean := float64(b.n * b.p)
	return logPoisson(k, mean) + logPoisson(b.n-k, b.n-mean)
}

// logPoisson returns log(mean^k × e^−mean / k!).
func logPoisson(k, mean float64) float64 {
	if k < 16 {
		factorial := 1.0
		for i := 2.0; i <= k; i++ {
			factorial *= i
		}
		return float64(k*Log(mean)) - mean - Log(factorial)
	}
	k2 := float64(k * k)
	stirling := (1.0/12 - (1.0/360-(1.0/1260-(1.0/1680)/k2)/k2)/k2) / k
	return -deviance(k, mean) - stirling - float64(0.5*Log(2*math.Pi*k))
}

// deviance returns k log(k/mean) + mean − k, by a series where the terms cancel.
func deviance(k, mean float64) float64 {
	v := (k - mean) / (k + mean)
	if math.Abs(v) >= 0.1 {
		return float64(k*Log(k/mean)) + mean - k
	}
	total, power := float64((k-mean)*v), 2*k*v
	for j := 3.0; j < 20; j += 2 {
		power *= v * v
		total += power / j
	}
	return total
}
