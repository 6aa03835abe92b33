package answer

import "slices"

// A Table is described once, and drawn in three forms: as text for people, either
// [Compact] or [Full], and as fields for scripts. Each column says in which it shows.
type Table struct {
	Name    string // of its sheet in a workbook
	Columns []Column
	Rows    []Row
	// Secondary is set on a table that CSV, which has room for one, leaves out.
	Secondary bool
	// WorstFirst orders the compact form by its rows' tones, since only its start may be shown.
	WorstFirst bool
}

// A Form is a way to write a table for people.
type Form int

// The forms.
const (
	Compact Form = iota + 1 // for a terminal or a comment
	Full                    // for a page
)

// A Column has a Title if it is for people, Fields if it is for scripts, or both.
type Column struct {
	Title string
	// Fields names its columns in CSV, with commas between. An estimate fills three: its
	// value and the ends of its interval; or just the first. The names are a promise to scripts.
	Fields string
	// Verbatim says that Fields is one name of the user's, whatever commas it has.
	Verbatim bool
	// Figures is set for numbers, which are aligned right and never cut.
	Figures bool
	// Only, if set, is the one form in which it shows. It then needs no title.
	Only Form
	// IfUsed leaves the column out unless some row has text or true in it.
	IfUsed bool
}

// A Row has a value for each column: a string, a bool, an int, an int64, a float64,
// an estimate from [WithMargin], [AsChange] or [Rounded], or nil where none applies.
type Row struct {
	Values []any
	Tone   Tone
	// Minor rows are left out of the compact form.
	Minor bool
	// Cells are the result's cells behind the row. A page offers to replay the first one's trials.
	Cells []int
	// Metric, if set, stands for this row in place of its view's.
	Metric string
	// Parts are lines that stand under the row in the compact form, with a value for
	// each of its first columns. They may give what the full form has more columns for.
	Parts [][]any
}

// A Tone marks a row as good or bad news. The values are also the page's styles.
type Tone string

// The tones.
const (
	Bad   Tone = "bad"
	Doubt Tone = "doubt"
	Good  Tone = "good"
)

// Rank orders tones by their claim on a reader's attention, from 0 for Bad.
func (t Tone) Rank() int {
	switch t {
	case Bad:
		return 0
	case Doubt:
		return 1
	}
	return 2
}

// Titled returns an empty table with columns for people alone.
func Titled(titles ...string) Table {
	var t Table
	t.AddColumns(titles...)
	return t
}

// AddColumns adds columns for people alone.
func (t *Table) AddColumns(titles ...string) {
	for _, title := range titles {
		t.Columns = append(t.Columns, Column{Title: title})
	}
}

// Add appends a row, and returns the ID by which a figure's datum refers to it.
func (t *Table) Add(values ...any) int {
	t.Rows = append(t.Rows, Row{Values: values})
	return RowID(len(t.Rows) - 1)
}

// AddText is Add for values that are already written out.
func (t *Table) AddText(texts []string) int {
	values := make([]any, len(texts))
	for i, text := range texts {
		values[i] = text
	}
	return t.Add(values...)
}

// Hiding returns the table without the titled columns, for people. Its rows are shared.
func (t Table) Hiding(titles ...string) Table {
	t.Columns = slices.Clone(t.Columns)
	for i, column := range t.Columns {
		if slices.Contains(titles, column.Title) {
			t.Columns[i] = Column{Fields: column.Fields}
		}
	}
	return t
}

// RowID returns the ID of the row at an index. IDs count from 1, since 0 is none.
func RowID(index int) int { return index + 1 }

// Last returns the latest row, to be marked.
func (t *Table) Last() *Row { return &t.Rows[len(t.Rows)-1] }

// FinishedAlone is the last column of an analysis's main table. It is true in a row whose figures leave out unfinished trials.
var FinishedAlone = Column{Fields: "finished_alone", IfUsed: true}
