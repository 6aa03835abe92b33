package answer

import "github.com/swingset/swingset/internal/plots"

// A Section is one heading of the page. It shows one view at a time, and its
// selectors choose which.
type Section struct {
	Heading   string
	Intro     string // a sentence under the heading; may be empty
	Selectors []Selector
	// View returns the view for one option of each selector.
	View func(choice []int) View
	// Size is about the number of data in a view, by which a page decides how many it has room for.
	Size int
	// Plain says that its views have no figure, and so take little room.
	Plain bool
	// Limit, if set, is the most views worth drawing.
	Limit int
}

// Fixed returns a section without selectors.
func Fixed(heading string, v View) Section {
	return Section{Heading: heading, View: func([]int) View { return v }, Limit: 1}
}

// A Selector chooses among options, which are numbered from 0.
type Selector struct {
	Name   string
	Count  int
	Label  func(option int) string
	First  int                   // the option shown when the page opens
	Ranked bool                  // earlier options matter more, as with metrics
	Minor  func(option int) bool // if set, marks options that are worth no file
}

// NewSelector returns a selector with those options.
func NewSelector(name string, labels []string, first int) Selector {
	return Selector{Name: name, Count: len(labels), Label: func(i int) string { return labels[i] }, First: first}
}

// A View is a figure and the table behind it. Without a chart, it is the table alone.
// A datum of the figure that has a row's ID shows that row when it is pointed at.
type View struct {
	File     string // what its files in plots/ are named after
	Figure   plots.Figure
	Table    Table
	Remarks  []string // shown on hover for the figure's IDs −1, −2, …
	Commands []Command
	// Metric, if set, is the one whose highest and lowest trials a page offers to replay in a row's cell.
	Metric string
	// Chosen, if set, is the ID of the row that is chosen when the view opens.
	Chosen int
}

// Remark returns the ID under which a sentence is shown on hover.
func (v *View) Remark(sentence string) int {
	v.Remarks = append(v.Remarks, sentence)
	return -len(v.Remarks)
}

// A Command is a line to copy into a terminal.
type Command struct {
	Label string `json:"label"`
	Line  string `json:"line"`
}
