package sheet

import (
	"slices"
	"strings"
	"unicode"
)

const noteWord = `(notes?|nb|n\.b\.|sources?|todo|legend|примечани[ея]|источник|hinweis|quelle|nota)`

var (
	// noteMark matches the start of a note.
	noteMark = lazy(`^(?i)([*#†‡※¹²³]+ *\pL|// |` + noteWord + ` ?:)`)
	// noteLabel matches the marks that no entry's name has, even with numbers beside it.
	noteLabel = lazy(`^(?i)` + noteWord + ` ?:`)
	// remark matches a line that is seldom a name: a rule, a bullet, a link, an aside, a heading
	// with a colon, a sentence with its full stop, a date, or words about the sheet itself.
	remark = lazy(`^(?i)([-=_.~*–—]{2,}.*|[-–—•] .*|https?://.*|\(.*\)|.*[:：。]|.* \pL{3,}\.|(19|20)\d\d-\d\d-\d\d|end|` +
		`(` + noteWord + `|see|(last )?updated|as of)( .*)?|(patch |version |патч |версия |v)\d[\d.]*)$`)
	// baseline matches the name of an entry that is likely to have no values of its own.
	baseline = lazy(`^(?i)\(?(none|nothing|no( [^ .]+){1,2}|base(line)?|defaults?|standard|current|control|normal|plain|bare|naked|empty|unarmed|нет|база)\)?$`)
)

// isNote reports whether row i is a remark or a heading.
func (s *sorter) isNote(i int) bool {
	row := s.rows[i]
	if !s.isLine(row) {
		return s.isNoteOfCells(i)
	}
	switch {
	case noteMark.matches(row.label()), s.across[row.Number]:
		return true
	case baseline.matches(row.label()):
		return false
	case s.detached(i), s.sections && i == 0:
		return true
	}
	return s.isRemark(i) || s.isSentence(i)
}

// isNoteOfCells knows "Version | 2", "* see | the wiki", a stray year, and last words in a column of numbers.
func (s *sorter) isNoteOfCells(i int) bool {
	row := s.rows[i]
	label := row.label()
	isPair := row.filled() == 2 && len(s.Columns) > 2
	switch {
	case strings.Contains(label, ":") && noteLabel.matches(label):
		return true
	case !s.detached(i):
		return isPair && i > 0 && s.rows[i-1].filled() > 2 && s.closesGroup(i) && aboutTheSheet.matches(label)
	case isPair && (noteMark.matches(label) || aboutTheSheet.matches(label)):
		return true
	case noteMark.matches(label):
		return !row.hasNumber()
	case row.filled() == 1 && row.at(s.Columns[0].Index).isNumber():
		return len(s.Columns) > 1 && s.figures[0].all[decimalPoint].count == 0
	}
	return i+1 == len(s.rows) && s.isHeader(row)
}

// namesNear returns the names of the rows around row i that are more than a line.
func (s *sorter) namesNear(i int) []string {
	const reach = 20
	var names []string
	for j := max(0, i-reach); j < min(len(s.rows), i+reach); j++ {
		if j != i && !s.isLine(s.rows[j]) {
			names = append(names, s.rows[j].label())
		}
	}
	return names
}

// isRemark lets "patch 2" be a name in a table that also has "patch 3".
func (s *sorter) isRemark(i int) bool {
	if !remark.matches(s.rows[i].label()) {
		return false
	}
	names := s.namesNear(i)
	return len(names) > 0 && !slices.ContainsFunc(names, remark.matches)
}

// isSentence tells "values from patch 2" from "Sword of the Fallen King", and from any name
// in a table whose other names are as long.
func (s *sorter) isSentence(i int) bool {
	words := strings.Fields(s.rows[i].label())
	if len(words) < 4 || len(words) == 4 && !s.closesGroup(i) {
		return false
	}
	last := []rune(words[len(words)-1])
	if unicode.IsUpper(last[0]) && last[len(last)-1] != '.' {
		return false
	}
	names := s.namesNear(i)
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return len(strings.Fields(name)) > len(words)-2 })
}

// looksLikeNote reports whether an entry of one or two cells, below an empty row, might be
// a note or a setting after all, such as "Level cap | 60".
func (s *sorter) looksLikeNote(i int) bool {
	row := s.rows[i]
	if row.filled() > 2 || s.isLine(row) || !s.detached(i) {
		return false
	}
	label := row.label()
	if noteMark.matches(label) || aboutTheSheet.matches(label) {
		return true
	}
	above := s.entries[len(s.entries)-1]
	sparse := len(s.Columns) == 1 || above.filled() > 2
	return sparse && len(strings.Fields(label)) > len(strings.Fields(above.label()))
}

// warnOfBareNames points out entries with nothing but a name, unless that is common in the table.
func (s *sorter) warnOfBareNames() {
	var bare []gridRow
	for _, row := range s.entries {
		if s.isLine(row) && !baseline.matches(row.label()) {
			bare = append(bare, row)
		}
	}
	if 2*len(bare) <= len(s.entries) {
		s.warnRows("%s has only a name, and is read as an entry with empty cells; if it is a note or a heading, start it with #", bare)
	}
}
