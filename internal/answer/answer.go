// Package answer is what every analysis returns, and what every output draws.
//
// An [Answer] has findings and warnings, which are sentences, and a [Detail], which
// holds the numbers in a type of the analysis's own. The detail describes itself
// once, as tables and figures, and no output knows one analysis from another:
//
//	terminal, Markdown   the findings, and each [Table] in its Compact form
//	CSV                  the main table's fields, at full precision
//	workbook             the findings, and every table's fields
//	page                 the findings, and each [Section]: figures, with tables in their Full form
//	JSON                 the Answer itself
//
// The JSON is also what a result folder keeps. Each analysis calls [Register], so that
// [Decode] knows which type to read it into, and a saved answer can be drawn again.
package answer

import "github.com/swingset/swingset/montecarlo"

// File is the name of the saved Answer in a result folder.
const File = "answer.json"

// An Answer is the outcome of one analysis. Its JSON is part of the result format.
type Answer struct {
	// Question names the analysis, after the command that asks it.
	Question string `json:"question"`
	// Findings are plain sentences, the most important first.
	Findings []string `json:"findings"`
	// Warnings are sentences about what limits the findings.
	Warnings []string `json:"warnings,omitempty"`
	// Undecided is set when the trials ran out before the question was settled, or when exact bounds leave it open.
	Undecided bool `json:"undecided,omitempty"`
	// Trials counts all that the analysis played, in every cell and stage.
	Trials int64 `json:"trials,omitempty"`
	// Exact is set if its figures were worked out, and not sampled.
	Exact bool `json:"exact,omitempty"`

	// Files are saved beside the answer, by their paths in its folder.
	Files map[string][]byte `json:"-"`
	// Detail is saved last, under the key that its question registered.
	Detail Detail `json:"-"`
}

// A Detail holds the numbers of one kind of answer.
type Detail interface {
	Describe() Description
}

// A Description is all that the outputs draw of an answer, besides its sentences.
type Description struct {
	Tables   []Table
	Sections []Section
	// Verdict, if set, stands beside the heading.
	Verdict Verdict

	// Cells says how much a page goes on to show of the result that was saved with the answer.
	Cells CellFigures
	// CellNoun is what each of the result's named cells is, such as "build".
	CellNoun string
	// Metric and Cell, if set, are what those figures open on. Cell may return −1 for none.
	Metric string
	Cell   func(*montecarlo.Result) int
}

// CellFigures is a choice of the figures that a page can draw of any result.
type CellFigures int

// The choices.
const (
	OneAtATime CellFigures = iota // each cell's distributions and metrics
	SideBySide                    // those, after the spread and the outcomes of all cells together
	WholeGrid                     // all that a plain run gets
	NoCells
)

// Describe returns the answer's tables and figures.
func (a *Answer) Describe() Description {
	if a.Detail == nil {
		return Description{}
	}
	if a.Exact {
		return a.Detail.Describe().exact()
	}
	return a.Detail.Describe()
}

// Main returns the table that CSV holds: the first that is not marked Secondary.
func (d Description) Main() Table {
	for _, t := range d.Tables {
		if !t.Secondary {
			return t
		}
	}
	return Table{}
}

// Failed reports whether the answer is a clear no, as when a gate fails or a goal
// is out of reach. A Detail that can say no has a method of the same name.
func (a *Answer) Failed() bool {
	judge, ok := a.Detail.(interface{ Failed() bool })
	return ok && judge.Failed()
}
