package text

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/swingset/swingset/internal/shorten"
)

// Width is the number of terminal columns that output must fit.
const Width = 100

const (
	gap = "  "
	// narrowest is the width below which a column of text is never cut.
	narrowest = 12
)

// A Column describes one column of a [Layout].
type Column struct {
	Title string
	Right bool // a column of figures: aligned right, and never cut
	Whole bool // never cut
	Wrap  bool // continued on further lines when too wide, instead of cut
	// Spare columns are left out when the table is too wide, the highest first.
	Spare int
}

// A Layout is a table for people, which fits [Width]. A column with nothing in it is left out.
type Layout struct {
	Columns []Column
	rows    [][]string
}

// Add adds a row. Cells missing from its end are empty.
func (l *Layout) Add(cells ...string) {
	row := make([]string, len(l.Columns))
	for i, cell := range cells {
		row[i] = Printable(cell)
	}
	l.rows = append(l.rows, row)
}

// Write writes the table, with its titles if it has any.
func (l *Layout) Write(w io.Writer) {
	widths := l.fit()
	l.cutColumns(widths)
	titles := make([]string, len(l.Columns))
	for i, column := range l.Columns {
		titles[i] = Printable(column.Title)
	}
	var out strings.Builder
	if strings.Join(titles, "") != "" {
		l.writeRow(&out, titles, widths)
	}
	for _, row := range l.rows {
		l.writeRow(&out, row, widths)
	}
	fmt.Fprint(w, out.String())
}

// fit returns each column's width, 0 for one that is left out.
func (l *Layout) fit() []int {
	widths := make([]int, len(l.Columns))
	for i, column := range l.Columns {
		for _, row := range l.rows {
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
		if widths[i] > 0 {
			widths[i] = max(widths[i], uniseg.StringWidth(Printable(column.Title)))
		}
	}
	l.narrow(widths, 2*narrowest+4)
	for tableWidth(widths) > Width {
		spare := -1
		for i, column := range l.Columns {
			if widths[i] > 0 && column.Spare > 0 && (spare < 0 || column.Spare >= l.Columns[spare].Spare) {
				spare = i
			}
		}
		if spare < 0 {
			break
		}
		widths[spare] = 0
	}
	l.narrow(widths, narrowest)
	return widths
}

// narrow takes from the widest columns of text, down to least, until the table fits.
func (l *Layout) narrow(widths []int, least int) {
	for i := range widths {
		if !l.Columns[i].Right && !l.Columns[i].Whole {
			widths[i] = min(widths[i], Width)
		}
	}
	for tableWidth(widths) > Width {
		widest := -1
		for i, column := range l.Columns {
			if !column.Right && !column.Whole && widths[i] > least && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return
		}
		widths[widest]--
	}
}

func tableWidth(widths []int) int {
	total := -len(gap)
	for _, width := range widths {
		if width > 0 {
			total += width + len(gap)
		}
	}
	return total
}

func (l *Layout) writeRow(out *strings.Builder, row []string, widths []int) {
	cells := make([][]string, len(row))
	height := 1
	for i, cell := range row {
		if cells[i] = []string{cell}; l.Columns[i].Wrap && widths[i] > 0 {
			cells[i] = wrap(cell, widths[i])
		}
		height = max(height, len(cells[i]))
	}
	for n := range height {
		var line strings.Builder
		for i, width := range widths {
			if width == 0 {
				continue
			}
			cell := ""
			if n < len(cells[i]) {
				cell = cut(cells[i][n], width)
			}
			padding := strings.Repeat(" ", width-uniseg.StringWidth(cell))
			if l.Columns[i].Right {
				cell, padding = padding+cell, ""
			}
			line.WriteString(cell + padding + gap)
		}
		out.WriteString(cut(strings.TrimRight(line.String(), " "), Width) + "\n")
	}
}

// within returns the test of whether a text fits a width.
func within(width int) func(string) bool {
	return func(text string) bool { return uniseg.StringWidth(text) <= width }
}

func cut(text string, width int) string { return shorten.Name(text, within(width)) }

// cutColumns shortens the names in each column together, so that they stay apart.
func (l *Layout) cutColumns(widths []int) {
	for i, column := range l.Columns {
		if column.Wrap || widths[i] == 0 {
			continue
		}
		names := make([]string, len(l.rows))
		for j, row := range l.rows {
			names[j] = row[i]
		}
		for j, name := range shorten.Names(names, within(widths[i])) {
			l.rows[j][i] = name
		}
	}
}

// splitAt parts text after as many whole characters as fit the width.
func splitAt(text string, width int) (head, rest string) {
	for rest = text; rest != ""; {
		_, after, size, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		if width -= size; width < 0 && rest != text {
			break
		}
		rest = after
	}
	return text[:len(text)-len(rest)], rest
}

// wrap breaks text into lines at its spaces, and inside a word that is too long.
func wrap(text string, width int) []string {
	var lines []string
	for {
		head, rest := splitAt(text, width)
		if rest == "" {
			return append(lines, head)
		}
		if space := strings.LastIndexByte(head, ' '); rest[0] != ' ' && space > 0 {
			head, rest = text[:space], text[space:]
		}
		lines, text = append(lines, strings.TrimRight(head, " ")), strings.TrimLeft(rest, " ")
	}
}

// Paragraph writes text wrapped to [Width], indenting the lines after the first.
func Paragraph(w io.Writer, indent, text string) {
	lines := wrap(Printable(text), Width)
	if len(lines) > 1 {
		rest := strings.TrimLeft(strings.TrimPrefix(Printable(text), lines[0]), " ")
		lines = slices.Concat(lines[:1], wrap(rest, Width-len(indent)))
	}
	fmt.Fprintln(w, strings.Join(lines, "\n"+indent))
}

// Printable replaces the control characters in a user's text, which a terminal would obey.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\r':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// PrintableLines is [Printable] for a message that may have several lines.
func PrintableLines(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}
