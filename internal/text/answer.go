package text

import (
	"fmt"
	"io"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// mostAnswerRows is the length at which an answer's table for people is cut.
const mostAnswerRows = 30

// WriteAnswer writes an analysis: its sentences and table for people, its rows as CSV, or all of it as JSON.
func WriteAnswer(w io.Writer, a *answer.Answer, format Format) error {
	switch format {
	case CSV:
		main := a.Describe().Main()
		return Data{Columns: main.FieldNames(), Rows: main.Fields()}.Write(w, CSV)
	case JSON:
		data, err := a.Encode()
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
	WriteFindings(w, a)
	for _, table := range a.Describe().Tables {
		writeTable(w, table.Text(answer.Compact, mostAnswerRows))
	}
	return nil
}

func writeTable(w io.Writer, table answer.TextTable) {
	if len(table.Rows) == 0 {
		return
	}
	var layout Layout
	for _, column := range table.Columns {
		layout.Columns = append(layout.Columns, Column{Title: column.Title, Right: column.Figures, Wrap: !column.Figures})
	}
	for _, row := range table.Rows {
		layout.Add(row...)
	}
	fmt.Fprintln(w)
	layout.Write(w)
	if table.More > 0 {
		fmt.Fprintf(w, "… and %s more; --format csv lists all.\n", digits.Count(table.More))
	}
}

// WriteFindings writes an answer's sentences.
func WriteFindings(w io.Writer, a *answer.Answer) {
	for _, finding := range a.Findings {
		Paragraph(w, "  ", Printable(finding))
	}
}
