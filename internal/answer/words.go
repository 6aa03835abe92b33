package answer

import (
	"fmt"
	"strings"

	"github.com/swingset/swingset/internal/digits"
)

// Amount formats the size of a difference. One between rates is in percentage
// points, since "by 3%" would read as a share of the rate.
func Amount(e Estimate, rate bool) string {
	if e.Value < 0 {
		e = Estimate{-e.Value, -e.High, -e.Low, e.Exact}
	}
	if rate {
		return e.Times(100).change(false) + " percentage points"
	}
	return e.change(false)
}

// Given formats a number that the user gave, such as a goal.
func Given(x float64, rate bool) string {
	if rate {
		return digits.Significant(x*100, 10) + "%"
	}
	return digits.Full(x)
}

// Either returns up for a positive x, and otherwise down.
func Either(x float64, up, down string) string {
	if x > 0 {
		return up
	}
	return down
}

// List joins names as "a, b and c", naming at most five.
func List(names []string) string { return listOf(names, 5) }

func listOf(names []string, most int) string {
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %s others", strings.Join(names[:most], ", "), digits.Count(len(names)-most))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
