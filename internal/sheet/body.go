package sheet

// A sorter goes down the rows below the header, and tells entries from the rest. A row that
// could be an entry is taken for something else only on a clear sign, and never in silence.
type sorter struct {
	*Table
	header  gridRow
	rows    []gridRow
	spacing int          // from one row to the next: 2 where every other row is left empty
	across  map[int]bool // the rows whose cells are merged across columns
	figures []columnFigures

	sections bool // the table starts with a heading, so that later ones do not end it

	entries, notes, totals, otherTable []gridRow
	doubtfulTotals, doubtfulNotes      []gridRow // among the entries
}

// findEntries returns the rows that are the table's own, and warns of the others.
func (t *Table) findEntries(header gridRow, rows []gridRow, merged []mergedRange) ([]gridRow, error) {
	s := &sorter{Table: t, header: header, rows: rows, spacing: 2, across: map[int]bool{}, figures: make([]columnFigures, len(t.Columns))}
	above := header
	for _, row := range rows {
		s.spacing = min(s.spacing, row.Number-above.Number)
		above = row
	}
	if len(rows) < 2 {
		s.spacing = 1
	}
	for _, m := range merged {
		if m.right > m.left && m.left <= t.Columns[0].Index && m.right > t.Columns[0].Index {
			s.across[m.top] = true
		}
	}
	s.sort()
	s.checkFirstEntry()
	for _, row := range s.totals {
		t.totalRows = append(t.totalRows, row.Number)
	}
	t.warnRows("skipped %s, taken for a note or a heading", s.notes)
	t.warnRows("skipped %s, taken for totals", s.totals)
	t.warnRows("skipped %s, taken for another table; to make it part of the first, delete its heading or header", s.otherTable)
	t.warnRows("%s is read as an entry, though it looks like totals; if it is, call it Total and put an empty row above it", s.doubtfulTotals)
	t.warnRows("%s is read as an entry, though it looks like a note; if it is, write Notes in a row above it", s.doubtfulNotes)
	s.warnOfBareNames()
	return s.entries, s.checkLastEntry()
}

func (s *sorter) sort() {
	s.sections = s.hasSections()
	for i, row := range s.rows {
		if s.setApart(i) {
			s.startGroup()
		}
		switch {
		case s.isTotal(i):
			s.totals = append(s.totals, row)
			s.startGroup()
		case s.startsOtherTable(i):
			s.otherTable = s.rows[i:]
			return
		case s.isNote(i):
			s.notes = append(s.notes, row)
		default:
			if s.looksLikeTotal(i) {
				s.doubtfulTotals = append(s.doubtfulTotals, row)
			}
			if s.looksLikeNote(i) {
				s.doubtfulNotes = append(s.doubtfulNotes, row)
			}
			s.entries = append(s.entries, row)
			s.addFigures(row)
		}
	}
}

// setApart reports whether there is more space above a row than between the others.
func (s *sorter) setApart(i int) bool {
	above := s.header
	if i > 0 {
		above = s.rows[i-1]
	}
	return s.rows[i].Number-above.Number > s.spacing
}

// follows reports whether row i comes straight after the last of some rows.
func (s *sorter) follows(i int, some []gridRow) bool {
	return len(some) > 0 && some[len(some)-1].Number == s.rows[i-1].Number
}

// detached reports whether anything comes between row i and the entries above it.
func (s *sorter) detached(i int) bool {
	return len(s.entries) > 0 && (s.setApart(i) || !s.follows(i, s.entries))
}

// isLine reports whether a row is one cell of text in a wider table.
func (s *sorter) isLine(row gridRow) bool {
	return len(s.Columns) > 1 && row.filled() == 1 && row.at(row.first()).isText()
}

// isHeading reports whether row i is a line with a fuller row below it.
func (s *sorter) isHeading(i int) bool {
	return s.isLine(s.rows[i]) && i+1 < len(s.rows) && s.rows[i+1].filled() > 1
}

// hasSections reports whether a heading stands over the first entries, and another over later ones.
func (s *sorter) hasSections() bool {
	if len(s.rows) == 0 || !s.isHeading(0) || baseline.matches(s.rows[0].label()) {
		return false
	}
	for i := 1; i < len(s.rows); i++ {
		if s.isHeading(i) && (s.setApart(i) || s.across[s.rows[i].Number]) {
			return true
		}
	}
	return false
}

// startsOtherTable reports whether row i is the header or the heading of a second table.
func (s *sorter) startsOtherTable(i int) bool {
	if !s.detached(i) {
		return false
	}
	if !s.isLine(s.rows[i]) {
		return i+1 < len(s.rows) && s.isHeader(s.rows[i])
	}
	if label := s.rows[i].label(); !s.isHeading(i) || noteMark.matches(label) || baseline.matches(label) {
		return false
	}
	return s.isHeader(s.rows[i+1]) || !s.sections && s.setApart(i) && !s.hasTotalSign(s.rows[i+1])
}

// isHeader reports whether a row repeats the header, or has words where the entries have numbers.
func (s *sorter) isHeader(row gridRow) bool {
	if row.filled() < 2 || row.hasNumber() {
		return false
	}
	repeated, words := 0, 0
	for c, column := range s.Columns {
		cell := row.at(column.Index)
		switch {
		case cell.Text == "":
		case columnName(cell.Text) == column.Name:
			repeated++
		case !s.holdsNumbers(c):
		case isWord(cell):
			words++
		default:
			return false
		}
	}
	return words > 0 || repeated > 1 || repeated > 0 && row.filled() == 2
}

// holdsNumbers reports whether most entries so far have a number in a column.
func (s *sorter) holdsNumbers(column int) bool {
	return 2*s.figures[column].all[decimalPoint].count > len(s.entries)
}
