package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// A section is one heading of the page. It shows one view at a time, and its
// selectors choose which. Every view is drawn beforehand.
type section struct {
	heading   string
	intro     string // a sentence under the heading; may be empty
	selectors []selector
	// view returns the view for one option of each selector.
	view func(choice []int) view
	// size is about the number of data in a view, and limit the most views worth drawing.
	size, limit int
}

// fixed returns a section without selectors.
func fixed(heading string, v view) section {
	return section{heading: heading, view: func([]int) view { return v }, limit: 1}
}

// A selector offers some of its options, which are numbered from 0.
type selector struct {
	name    string
	count   int
	label   func(option int) string
	first   int                   // the option shown when the page opens
	ranked  bool                  // earlier options matter more, as with metrics
	minor   func(option int) bool // if set, marks options that are worth no file
	offered []int                 // rising; always holds first
}

func newSelector(name string, labels []string, first int) selector {
	return selector{name: name, count: len(labels), label: func(i int) string { return labels[i] }, first: first}
}

// offer keeps n options: the earliest if they are ranked, and otherwise an even spread.
func (s *selector) offer(n int) {
	s.offered = make([]int, n)
	nearest := 0
	for i := range n {
		s.offered[i] = i
		if !s.ranked && n > 1 {
			s.offered[i] = i * (s.count - 1) / (n - 1)
		}
		if distance(s.offered[i], s.first) < distance(s.offered[nearest], s.first) {
			nearest = i
		}
	}
	s.offered[nearest] = s.first
}

func distance(a, b int) int { return max(a-b, b-a) }

// viewCost is what a view's axes and labels cost, in data.
const viewCost = 150

// views returns the number of views on offer, as a float since it may be vast.
func (s *section) views() float64 {
	views := 1.0
	for _, sel := range s.selectors {
		views *= float64(len(sel.offered))
	}
	return views
}

// fit thins the longest selectors until the section's views hold no more than allowance data.
func (s *section) fit(allowance int) {
	most := float64(max(1, min(s.limit, allowance/(s.size+viewCost))))
	for i := range s.selectors {
		s.selectors[i].offer(min(s.selectors[i].count, int(most)))
	}
	weight := func(sel selector) int {
		if sel.ranked && len(sel.offered) > 1 {
			return max(2, len(sel.offered)/2) // a metric is missed more than a slice
		}
		return len(sel.offered)
	}
	for s.views() > most {
		longest := &s.selectors[0]
		for i := range s.selectors {
			if weight(s.selectors[i]) >= weight(*longest) {
				longest = &s.selectors[i]
			}
		}
		longest.offer(min(len(longest.offered)-1, len(longest.offered)*9/10))
	}
}

// share fits the sections into one allowance. What a small one leaves goes to the others.
func share(sections []section, allowance int) {
	order := make([]*section, len(sections))
	for i := range sections {
		sections[i].fit(allowance)
		order[i] = &sections[i]
	}
	cost := func(s *section) int { return int(s.views()) * (s.size + viewCost) }
	slices.SortStableFunc(order, func(a, b *section) int { return cost(a) - cost(b) })
	for i, s := range order {
		s.fit(allowance / (len(order) - i))
		allowance -= cost(s)
	}
}

// choices lists every combination on offer, with the last selector changing fastest.
func (s *section) choices() [][]int {
	all := [][]int{nil}
	for _, sel := range s.selectors {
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
func (s *section) opens(choice []int) bool {
	for i, sel := range s.selectors {
		if choice[i] != sel.first {
			return false
		}
	}
	return true
}

// filedMetrics is the number of a section's metrics whose figures also become files.
const filedMetrics = 6

// filed reports whether a choice's figure is saved in plots/: the opening one, for each leading metric.
func (s *section) filed(choice []int) bool {
	for i, sel := range s.selectors {
		if choice[i] != sel.first && (!sel.ranked || choice[i] >= filedMetrics || sel.minor != nil && sel.minor(choice[i])) {
			return false
		}
	}
	return true
}

// omissions says what the selectors leave out, or nothing.
func (s *section) omissions() string {
	var parts []string
	for _, sel := range s.selectors {
		if len(sel.offered) < sel.count {
			parts = append(parts, fmt.Sprintf("%s of the %s choices of %s", digits.Count(len(sel.offered)), digits.Count(sel.count), sel.name))
		}
	}
	if parts == nil {
		return ""
	}
	return "To stay small, the page offers " + strings.Join(parts, ", ") + "."
}

// A view is a figure and the table behind it. Without a chart, it is the table alone.
type view struct {
	file     string // what its files in plots/ are named after
	figure   plots.Figure
	table    table
	remarks  []string // shown on hover for the figure's IDs −1, −2, …
	commands []command
}

// remark returns the ID under which a sentence is shown on hover.
func (v *view) remark(sentence string) int {
	v.remarks = append(v.remarks, sentence)
	return -len(v.remarks)
}

// A command is a line to copy into a terminal.
type command struct {
	Label string `json:"label"`
	Line  string `json:"line"`
}

// A table holds formatted values. A figure's datum with ID n is row n, counting from 1.
type table struct {
	columns []string
	rows    [][]string
	flags   map[int]string // a row's style: "good", "bad" or "doubt"
	// replay has commands in which cellMark stands for a row's last column, its cell.
	replay []command
}

const cellMark = "\x00"

// add appends a row and returns its ID.
func (t *table) add(values ...string) int {
	t.rows = append(t.rows, values)
	return len(t.rows)
}

// flag styles the latest row.
func (t *table) flag(style string) {
	if t.flags == nil {
		t.flags = map[int]string{}
	}
	t.flags[len(t.rows)-1] = style
}
