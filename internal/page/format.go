package page

import (
	"math"
	"regexp"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// A unit says how a metric's values read.
type unit struct{ percent bool }

var percent = unit{percent: true}

func (u unit) axis(title string) plots.Axis { return plots.Axis{Title: title, Percent: u.percent} }

// interval writes an estimate with its margin of error.
func (u unit) interval(e answer.Estimate) string {
	if u.percent {
		return digits.PercentInterval(e.Value, e.Low, e.High)
	}
	return digits.Interval(e.Value, e.Low, e.High)
}

// optional is interval for an estimate that may not apply.
func (u unit) optional(e *answer.Estimate) string {
	if e == nil {
		return ""
	}
	return u.interval(*e)
}

// signed is interval for a change.
func (u unit) signed(e answer.Estimate) string {
	if e.Value > 0 {
		return "+" + u.interval(e)
	}
	return u.interval(e)
}

// exact writes a value that has no error, such as a goal.
func (u unit) exact(value float64) string {
	if u.percent {
		return digits.Number(value*100) + "%"
	}
	return digits.Number(value)
}

// brief writes an estimate for a tile of a heat map: to whole percents or three
// digits, or fewer if its interval supports no more.
func (u unit) brief(e answer.Estimate) string {
	switch {
	case math.IsNaN(e.Value):
		return ""
	case !u.percent:
		if short, supported := digits.Significant(e.Value, 3), digits.Estimate(e.Value, e.Low, e.High); len(short) <= len(supported) {
			return short
		}
		return digits.Estimate(e.Value, e.Low, e.High)
	case e.Value > 0 && e.Value < 0.01:
		return "<1%"
	case e.Value > 0.99 && e.Value < 1:
		return ">99%"
	}
	return digits.Fixed(e.Value*100, 0) + "%"
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func mark(e answer.Estimate, colour plots.Color, id int) plots.Estimate {
	return plots.Estimate{Value: e.Value, Low: e.Low, High: e.High, Color: colour, ID: id}
}

// within appends the slice of a grid that a title is about, if there is one.
func within(title, where string) string {
	if where == "" {
		return title
	}
	return title + " (" + where + ")"
}

var plainWord = regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)

// quoted returns a word as a POSIX shell needs it.
func quoted(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
