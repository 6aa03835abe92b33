package analysis

import (
	"fmt"
	"math"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// AsNumber converts a parameter's value, if it is a number.
func AsNumber(value any) (float64, bool) {
	switch v := value.(type) {
	case int64:
		return float64(v), true
	case float64:
		return v, true
	}
	return 0, false
}

// A Span is the values that a parameter may take, from Low to High.
// With no Step, that is every value, or the whole ones if the default, Low and High are whole.
type Span struct {
	Name            string
	Low, High, Step float64
}

// Checked returns the span with a Step of 1 if only whole values will do.
func (s Span) Checked(params []model.Param) (Span, error) {
	p, err := NumericParam(params, s.Name)
	if err != nil {
		return s, err
	}
	switch {
	case len(p.Choices) > 0 && s.Step == 0 && !(IsInt(p) && AreWhole(s.Low, s.High)):
		return s, fmt.Errorf("%s takes only the values listed in the rules, so give a step that lands on them", s.Name)
	case !(s.Low < s.High):
		return s, fmt.Errorf("the range of %s must rise, but runs from %s to %s", s.Name, digits.Full(s.Low), digits.Full(s.High))
	case s.Step < 0 || s.Step > Tidy(s.High-s.Low):
		return s, fmt.Errorf("the step of %s must be above 0 and no wider than its range", s.Name)
	case !answer.Finite(s.High-s.Low) || s.Step > 0 && (s.High-s.Low)/s.Step > 1e12:
		return s, fmt.Errorf("the range of %s has too many steps", s.Name)
	}
	if s.Step == 0 && IsInt(p) && AreWhole(s.Low, s.High) {
		s.Step = 1
	}
	if s.Step > 0 {
		s.High = s.At(math.Floor(float64((s.High-s.Low)/s.Step) + 1e-6))
	}
	if _, err := p.Coerce(s.Low); err != nil {
		return s, err
	}
	_, err = p.Coerce(s.High)
	return s, err
}

// At returns the value k steps above Low.
func (s Span) At(k float64) float64 { return Shifted(s.Low, float64(k*s.Step)) }

// Steps returns the number of steps from Low to High.
func (s Span) Steps() float64 { return math.Round((s.High - s.Low) / s.Step) }

// Between returns a value near the middle of a and b, if there is room for one.
func (s Span) Between(a, b float64) (float64, bool) {
	x := RoundTo((a+b)/2, (b-a)/5)
	if s.Step > 0 {
		x = s.At(math.Round(((a+b)/2 - s.Low) / s.Step))
	} else if b-a < 1e-6*min(s.High-s.Low, max(math.Abs(a), math.Abs(b), (s.High-s.Low)*1e-6)) {
		return 0, false
	}
	return x, a < x && x < b
}

func (s Span) String() string {
	text := digits.Full(s.Low) + " to " + digits.Full(s.High)
	if s.Step != 0 && s.Step != 1 {
		text += " by " + digits.Full(s.Step)
	}
	return text
}

// NumericParam finds a parameter, which must be a number.
func NumericParam(params []model.Param, name string) (model.Param, error) {
	p, err := model.Find(params, name)
	if err != nil {
		return p, err
	}
	switch p.Default.(type) {
	case string, bool, model.List:
		return p, fmt.Errorf("%s is not a number; to compare its values, use sweep run --vary or sweep compare", name)
	}
	return p, nil
}

// IsInt reports whether a numeric parameter's default is whole.
func IsInt(p model.Param) bool {
	_, isFloat := p.Default.(float64)
	return !isFloat
}

// SpanOf returns the range of a variation, or nil if it is a list.
func SpanOf(v study.Variation, params []model.Param) (*Span, error) {
	p, err := v.Param(params)
	if err != nil {
		return nil, err
	}
	r, err := v.Range(p)
	if r == nil {
		return nil, err
	}
	return &Span{Name: v.Name, Low: r.Low, High: r.High, Step: r.Step}, nil
}
