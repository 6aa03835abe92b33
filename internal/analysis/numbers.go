package analysis

import (
	"fmt"
	"math"
	"strconv"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
)

// A Span is the values that a parameter may take, from Low to High.
// With no Step, that is every value, or the whole ones if the default, Low and High are whole.
type Span struct {
	Name            string
	Low, High, Step float64
}

// checked returns the span with a Step of 1 if only whole values will do.
func (s Span) checked(params []model.Param) (Span, error) {
	p, err := numericParam(params, s.Name)
	if err != nil {
		return s, err
	}
	switch {
	case len(p.Choices) > 0 && s.Step == 0 && !(isInt(p) && whole(s.Low, s.High)):
		return s, fmt.Errorf("%s takes only the values listed in the rules, so give a step that lands on them", s.Name)
	case !(s.Low < s.High):
		return s, fmt.Errorf("the range of %s must rise, but runs from %s to %s", s.Name, digits.Full(s.Low), digits.Full(s.High))
	case s.Step < 0 || s.Step > tidy(s.High-s.Low):
		return s, fmt.Errorf("the step of %s must be above 0 and no wider than its range", s.Name)
	case !finite(s.High-s.Low) || s.Step > 0 && (s.High-s.Low)/s.Step > 1e12:
		return s, fmt.Errorf("the range of %s has too many steps", s.Name)
	}
	if s.Step == 0 && isInt(p) && whole(s.Low, s.High) {
		s.Step = 1
	}
	if s.Step > 0 {
		s.High = s.at(math.Floor(float64((s.High-s.Low)/s.Step) + 1e-6))
	}
	if _, err := p.Coerce(s.Low); err != nil {
		return s, err
	}
	_, err = p.Coerce(s.High)
	return s, err
}

// at returns the value k steps above Low.
func (s Span) at(k float64) float64 { return shifted(s.Low, float64(k*s.Step)) }

func (s Span) steps() float64 { return math.Round((s.High - s.Low) / s.Step) }

// between returns a value near the middle of a and b, if there is room for one.
func (s Span) between(a, b float64) (float64, bool) {
	x := roundTo((a+b)/2, (b-a)/5)
	if s.Step > 0 {
		x = s.at(math.Round(((a+b)/2 - s.Low) / s.Step))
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

func numericParam(params []model.Param, name string) (model.Param, error) {
	p, err := model.Find(params, name)
	if err != nil {
		return p, err
	}
	switch p.Default.(type) {
	case string, bool:
		return p, fmt.Errorf("%s is not a number; to compare its values, use sweep run --vary or sweep compare", name)
	}
	return p, nil
}

func isInt(p model.Param) bool {
	_, isFloat := p.Default.(float64)
	return !isFloat
}

func whole(numbers ...float64) bool {
	for _, x := range numbers {
		if x != math.Trunc(x) {
			return false
		}
	}
	return true
}

// tidy drops the float drift from a result of decimal arithmetic.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 13, 64), 64)
	return x + 0
}

// shifted returns x + by without drift, even where the two nearly cancel.
func shifted(x, by float64) float64 {
	if whole(x, by) {
		return x + by
	}
	return roundTo(x+by, max(math.Abs(x), math.Abs(by))*1e-13)
}

// powerOfTen returns the greatest that is no more than x.
func powerOfTen(x float64) float64 {
	text := strconv.FormatFloat(x, 'e', 12, 64)
	power, _ := strconv.ParseFloat("1"+text[len("1.")+12:], 64)
	return power
}

// roundTo rounds x to the last decimal place that is no wider than width.
func roundTo(x, width float64) float64 {
	if !(width > 0) || !finite(width) {
		return x
	}
	place := powerOfTen(width)
	return tidy(math.Round(x/place) * place)
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := powerOfTen(x)
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// inside returns up to most round values that lie strictly between low and high.
func inside(low, high float64, most int, wholeOnly bool) []float64 {
	step := roundStep((high - low) / float64(most))
	if wholeOnly {
		step = max(step, 1)
	}
	var values []float64
	for k := range most + 1 {
		if x := tidy((math.Floor(low/step) + float64(k)) * step); low < x && x < high && (len(values) == 0 || x > values[len(values)-1]) {
			values = append(values, x)
		}
	}
	return values
}
