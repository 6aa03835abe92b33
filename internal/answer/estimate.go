package answer

import (
	"encoding/json"
	"math"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/digits"
)

// An Estimate is a value with its interval, at 95% unless its field says otherwise.
// A part that is unknown or unbounded is NaN or infinite; it is null in JSON, and NaN when read back.
type Estimate struct {
	Value, Low, High float64
	// Exact is set if it was worked out, and not sampled. Low and High then bound the truth.
	Exact bool
}

type estimateJSON struct {
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	Exact bool     `json:"exact,omitempty"`
}

// MarshalJSON writes null for a part that is not finite.
func (e Estimate) MarshalJSON() ([]byte, error) {
	orNull := func(x float64) *float64 {
		if !Finite(x) {
			return nil
		}
		return &x
	}
	return json.Marshal(estimateJSON{orNull(e.Value), orNull(e.Low), orNull(e.High), e.Exact})
}

// UnmarshalJSON reads null as NaN.
func (e *Estimate) UnmarshalJSON(data []byte) error {
	var parts estimateJSON
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	orNaN := func(x *float64) float64 {
		if x == nil {
			return math.NaN()
		}
		return *x
	}
	*e = Estimate{orNaN(parts.Value), orNaN(parts.Low), orNaN(parts.High), parts.Exact}
	return nil
}

// Finite reports whether x is neither NaN nor infinite.
func Finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// A Point is a metric's estimate at one value of a parameter.
type Point struct {
	X float64  `json:"x"`
	Y Estimate `json:"y"`
}

// Exactly returns an estimate that has no error.
func Exactly(value float64) Estimate { return Estimate{Value: value, Low: value, High: value} }

// Around returns the estimate value ± margin.
func Around(value, margin float64) Estimate {
	margin = float64(margin)
	return Estimate{Value: value, Low: value - margin, High: value + margin}
}

// Unknown returns the estimate of something that was not measured.
func Unknown() Estimate { return Exactly(math.NaN()) }

// FromInterval converts the estimate of a summary.
func FromInterval(e distributions.Estimate) Estimate {
	return Estimate{e.Value, e.Low, e.High, e.Exact}
}

// Times returns e multiplied by a positive factor.
func (e Estimate) Times(factor float64) Estimate {
	return Estimate{e.Value * factor, e.Low * factor, e.High * factor, e.Exact}
}

// Side returns 1 if e's interval is above level, -1 if it is below, and otherwise 0.
func (e Estimate) Side(level float64) int {
	switch {
	case e.Low > level:
		return 1
	case e.High < level:
		return -1
	}
	return 0
}

// AsShare keeps an estimate of a share from 0 to 1.
func (e Estimate) AsShare() Estimate {
	clamp := func(x float64) float64 { return min(max(x, 0), 1) }
	return Estimate{clamp(e.Value), clamp(e.Low), clamp(e.High), e.Exact}
}

// Text formats e with its margin: "19.350 ± 0.016", or for a rate "54.2% ± 0.3%".
func (e Estimate) Text(rate bool) string {
	if e.Exact {
		return digits.Bounded(e.Value, e.Low, e.High, rate, digits.InFull)
	}
	if rate {
		return digits.PercentInterval(e.Value, e.Low, e.High)
	}
	return digits.Interval(e.Value, e.Low, e.High)
}

// Brief formats e's value alone, to the digits that its interval supports.
func (e Estimate) Brief(rate bool) string {
	if e.Exact {
		return digits.Bounded(e.Value, e.Low, e.High, rate, digits.InBrief)
	}
	if rate {
		return digits.Percent(e.Value, e.Low, e.High)
	}
	return digits.Estimate(e.Value, e.Low, e.High)
}

// Signed is Text with a plus sign for a gain.
func (e Estimate) Signed(rate bool) string {
	if e.Value > 0 && (!e.Exact || Finite(e.High-e.Low)) {
		return "+" + e.change(rate)
	}
	return e.change(rate)
}

// change formats a difference, which needs fewer digits than the exact figures that it is between.
func (e Estimate) change(rate bool) string {
	if e.Exact {
		return e.Brief(rate)
	}
	return e.Text(rate)
}
