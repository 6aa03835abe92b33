package breakpoints

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
)

// DefaultSize is the size of breakpoint that is sought unless another is asked for. A size is
// a kink's least change of slope; the least sizes of the other kinds are in proportion to it.
const DefaultSize = leastBend

// SizeKey sets the size of breakpoint that a run seeks.
var SizeKey = study.NewKey("breakpoint_size",
	func(f study.Field) (float64, error) { return study.ParseField(f, ParseSize) },
	func(_ float64, args []string) (float64, error) {
		size, err := ParseSize(args[len(args)-1])
		if err != nil {
			return 0, fmt.Errorf("--breakpoint-size: %w", err)
		}
		return size, nil
	})

// SizeHelp is the help of the flag that sets the size.
const SizeHelp = "seek changes of slope as small as `SHARE` (default 15%)"

// ParseSize reads a size, as a share or a percentage.
func ParseSize(text string) (float64, error) {
	size, err := study.ParseNumber(text)
	if err == nil && !(size >= 0.001 && size <= 1) {
		err = fmt.Errorf("%s is not from 0.1%% to 100%%; write a change of slope, such as 5%%", study.Shorten(text))
	}
	return size, err
}

// least scales one of the default least sizes to the size sought.
func (c *curve) least(byDefault float64) float64 { return byDefault * (c.size / DefaultSize) }

const soughtOpening = "Sought: "

// sought returns the last finding of a search, which says what it could have missed.
func sought(size float64) string {
	percent := func(share float64) string { return digits.Significant(100*share, 2) + "%" }
	return fmt.Sprintf("%skinks of %s of the slope and steps of %s of the height, or more (--breakpoint-size).",
		soughtOpening, percent(size), percent(leastStep*size/DefaultSize))
}

// Sought returns the finding that says what size was sought, or "" if there was no curve to search.
func Sought(a *answer.Answer) string {
	i := slices.IndexFunc(a.Findings, func(finding string) bool { return strings.HasPrefix(finding, soughtOpening) })
	if i < 0 {
		return ""
	}
	return a.Findings[i]
}
