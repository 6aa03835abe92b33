package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// A fitted is a section with as many of its views as the page has room for. Each is drawn beforehand.
type fitted struct {
	answer.Section
	menus []menu // one for each selector
}

// A menu offers some of a selector's options.
type menu struct {
	answer.Selector
	offered []int // rising; always holds the first
}

// offer keeps n options: the earliest if they are ranked, and otherwise an even spread.
func (s *menu) offer(n int) {
	s.offered = make([]int, n)
	nearest := 0
	for i := range n {
		s.offered[i] = i
		if !s.Ranked && n > 1 {
			s.offered[i] = i * (s.Count - 1) / (n - 1)
		}
		if distance(s.offered[i], s.First) < distance(s.offered[nearest], s.First) {
			nearest = i
		}
	}
	s.offered[nearest] = s.First
}

func distance(a, b int) int { return max(a-b, b-a) }

const (
	// viewCost is what a figure's axes and labels cost, in data.
	viewCost = 40
	// mostWhole is the most views that a section draws to offer every slice of the grid.
	mostWhole = 2000
	// mostViews is the most that it draws once it cannot, since more would still leave gaps.
	mostViews = 240
	// leastMetrics is the number of metrics that a section keeps, even at the cost of slices.
	leastMetrics = 4
)

// cost returns the data that one of the section's views holds.
func (s *fitted) cost() int {
	if s.Plain {
		return s.Size + 1
	}
	return s.Size + viewCost
}

// views returns the number of views on offer, as a float since it may be vast.
func (s *fitted) views() float64 {
	views := 1.0
	for _, sel := range s.menus {
		views *= float64(len(sel.offered))
	}
	return views
}

// fit offers every slice of the grid if the allowance has room for that, if need be for the leading metrics alone.
func (s *fitted) fit(allowance int) {
	room := max(1, allowance/s.cost())
	most := min(cmp.Or(s.Limit, mostWhole), room)
	s.menus = make([]menu, len(s.Selectors))
	for i, sel := range s.Selectors {
		s.menus[i].Selector = sel
		s.menus[i].offer(sel.Count)
	}
	if s.views() <= float64(most) {
		return
	}
	if metrics := &s.menus[0]; metrics.Ranked {
		affordable := int(float64(most) / (s.views() / float64(metrics.Count)))
		if affordable >= leastMetrics {
			metrics.offer(affordable)
			return
		}
	}
	s.thin(float64(min(most, mostViews)))
}

// thin shortens the longest selectors until the section has no more than so many views.
func (s *fitted) thin(most float64) {
	for i, sel := range s.menus {
		s.menus[i].offer(min(sel.Count, int(most)))
	}
	weight := func(sel menu) int {
		if sel.Ranked && len(sel.offered) > 1 {
			return max(2, len(sel.offered)/2) // a metric is missed more than a slice
		}
		return len(sel.offered)
	}
	for s.views() > most {
		longest := &s.menus[0]
		for i := range s.menus {
			if weight(s.menus[i]) >= weight(*longest) {
				longest = &s.menus[i]
			}
		}
		longest.offer(min(len(longest.offered)-1, len(longest.offered)*9/10))
	}
}

// share fits the sections into one allowance. What a small one leaves goes to the others.
func share(all []answer.Section, allowance int) []fitted {
	sections := make([]fitted, len(all))
	order := make([]*fitted, len(sections))
	for i := range sections {
		sections[i].Section = all[i]
		sections[i].fit(allowance)
		order[i] = &sections[i]
	}
	cost := func(s *fitted) int { return int(s.views()) * s.cost() }
	slices.SortStableFunc(order, func(a, b *fitted) int { return cost(a) - cost(b) })
	for i, s := range order {
		s.fit(allowance / (len(order) - i))
		allowance -= cost(s)
	}
	return sections
}

// choices lists every combination on offer, with the last selector changing fastest.
func (s *fitted) choices() [][]int {
	all := [][]int{nil}
	for _, sel := range s.menus {
		var longer [][]int
		for _, choice := range all {
			for _, option := range sel.offered {
				longer = append(longer, append(slices.Clone(choice), option))
			}
		}
		all = longer
	}
	return all
}

// opens reports whether the page opens on this choice.
func (s *fitted) opens(choice []int) bool {
	for i, sel := range s.menus {
		if choice[i] != sel.First {
			return false
		}
	}
	return true
}

// filedMetrics is the number of a section's metrics whose figures also become files.
const filedMetrics = 6

// filed reports whether a choice's figure is saved in plots/: the opening one, for each leading metric.
func (s *fitted) filed(choice []int) bool {
	for i, sel := range s.menus {
		if choice[i] != sel.First && (!sel.Ranked || choice[i] >= filedMetrics || sel.Minor != nil && sel.Minor(choice[i])) {
			return false
		}
	}
	return true
}

// omissions says what the selectors leave out, or nothing.
func (s *fitted) omissions() string {
	var parts []string
	for _, sel := range s.menus {
		if len(sel.offered) < sel.Count {
			parts = append(parts, fmt.Sprintf("%s of the %s choices of %s", digits.Count(len(sel.offered)), digits.Count(sel.Count), sel.Name))
		}
	}
	if parts == nil {
		return ""
	}
	return "To stay small, the page offers " + strings.Join(parts, ", ") + "."
}

// openingSlice says what the selectors open on: "metric: win · a.weapon: katana".
func (s *fitted) openingSlice() string {
	var parts []string
	for _, sel := range s.menus {
		if len(sel.offered) > 1 {
			parts = append(parts, sel.Name+": "+sel.Label(sel.First))
		}
	}
	return strings.Join(parts, " · ")
}
