package distributions

import (
	"math"
	"strconv"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the level of every interval for which no other is named.
const Confidence = 0.95

// An Estimate is a figure with its 95% interval. What cannot be told is NaN.
type Estimate struct {
	Value, Low, High float64
	StdErr           float64
	DF               float64 // degrees of freedom of StdErr
	// Thin marks a paired estimate that rests on fewer than 10 differing batches.
	// Its interval has been widened, and says more than StdErr does.
	Thin bool
	// Exact marks a figure of a [Law]. Low and High then bound the truth, at any confidence.
	Exact bool

	trials float64 // of a rate, whose interval is Wilson's
	jump   float64 // how far one more differing trial could move a thin estimate

	parts *[2]Estimate // of a difference between an exact figure and a sampled one
}

// Interval returns the estimate's two-sided interval at any confidence.
func (e Estimate) Interval(confidence float64) (low, high float64) {
	if e.Exact {
		return e.Low, e.High
	}
	if e.parts != nil {
		aLow, aHigh := e.parts[0].Interval(confidence)
		bLow, bHigh := e.parts[1].Interval(confidence)
		return aLow - bHigh, aHigh - bLow
	}
	if e.trials > 0 {
		return wilson(e.Value, e.trials, Critical(confidence, math.Inf(1)))
	}
	half := float64(Critical(confidence, e.DF) * e.StdErr)
	if e.jump > 0 {
		// z² is Wilson's upper bound on the count of an event never yet seen.
		z := Critical(confidence, math.Inf(1))
		half += float64(float64(z*z) * e.jump)
	}
	return e.Value - half, e.Value + half
}

// Estimate returns the mean with its interval: Student's for a number, Wilson's
// for a rate, and the delta method's for a ratio.
func (s *Summary) Estimate() Estimate {
	if s.law != nil {
		return s.law.estimate()
	}
	e := Estimate{Value: s.Mean(), StdErr: s.ifAny(s.stdErr), DF: float64(s.n - 1)}
	if s.kind == rateKind {
		e.trials = float64(s.n)
	}
	e.Low, e.High = e.Interval(Confidence)
	return e
}

// Interval returns the mean's two-sided interval at any confidence.
func (s *Summary) Interval(confidence float64) (low, high float64) {
	return s.Estimate().Interval(confidence)
}

// Wilson returns the score interval for a rate of hits in n trials.
func Wilson(hits, n int64, confidence float64) (low, high float64) {
	return wilson(float64(hits)/float64(n), float64(n), Critical(confidence, math.Inf(1)))
}

// wilson returns (p + z²/2n ± z √(p(1 − p)/n + z²/4n²)) / (1 + z²/n).
func wilson(p, n, z float64) (low, high float64) {
	k := float64(z*z) / n
	centre := p + float64(k/2)
	half := math.Sqrt(float64(k*p*(1-p)) + float64(k*k/4))
	low, high = (centre-half)/(1+k), (centre+half)/(1+k)
	if p == 0 {
		low = 0
	}
	if p == 1 {
		high = 1
	}
	return low, high
}

// Critical returns how many standard errors a two-sided interval reaches on each
// side: Student's t for df degrees of freedom, or the normal value if df is infinite.
// It has about ten digits, the same on every processor.
func Critical(confidence, df float64) float64 {
	switch {
	case !(confidence > 0 && confidence < 1 && df >= 1):
		return math.NaN()
	case df < 100 || math.IsInf(df, 1):
		return lookUpCritical(confidence, df)
	}
	// The Cornish-Fisher expansion: Abramowitz and Stegun, 26.7.5.
	z := lookUpCritical(confidence, math.Inf(1))
	term := func(divisor float64, coefficients ...float64) (sum float64) {
		for _, c := range coefficients {
			sum = float64(sum*z*z) + c
		}
		return sum * z / divisor
	}
	g1, g2, g3 := term(4, 1, 1), term(96, 5, 16, 3), term(384, 3, 19, 17, -15)
	g4 := term(92160, 79, 776, 1482, -1920, -945)
	return z + (g1+(g2+(g3+g4/df)/df)/df)/df
}

// criticals remembers values that take gonum microseconds to find.
var criticals struct {
	sync.Mutex
	known map[[2]float64]float64
}

func lookUpCritical(confidence, df float64) float64 {
	criticals.Lock()
	defer criticals.Unlock()
	key := [2]float64{confidence, df}
	if value, ok := criticals.known[key]; ok {
		return value
	}
	tail := (1 - confidence) / 2
	value := -distuv.UnitNormal.Quantile(tail)
	if !math.IsInf(df, 1) {
		value = -distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(tail)
	}
	// gonum's last digits differ between processors.
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 9, 64), 64)
	if criticals.known == nil || len(criticals.known) > 1<<12 {
		criticals.known = map[[2]float64]float64{}
	}
	criticals.known[key] = value
	return value
}
