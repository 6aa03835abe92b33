package optimize

import (
	"slices"
	"strings"
	"unicode"

	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/model"
)

// A bonus for four pieces of a set is a needle in a haystack: nothing in the results of three
// points to the fourth. But the pieces are usually named alike, or marked alike in a column of a
// sheet. So the search also tries such values together. A wrong guess costs only a few trials.

// A kin is values, of at least two parameters, that may be worth more together.
type kin []member

type member struct{ axis, place int }

// kinsByName returns the values that share a word, or the text in a column of their rows.
func kinsByName(s space, params []model.Param) []kin {
	marks := marksOfRows(params)
	var order []string
	byMark := map[string]kin{}
	for i, a := range s {
		for place, value := range a.listed {
			name, isText := value.(string)
			if !isText {
				continue
			}
			for _, mark := range slices.Concat(wordsOf(name), marks[name]) {
				if byMark[mark] == nil {
					order = append(order, mark)
				}
				byMark[mark] = append(byMark[mark], member{i, place})
			}
		}
	}
	var kins []kin
	for _, mark := range order {
		members := slices.Compact(byMark[mark])
		if members.isSetLike() {
			kins = addKin(kins, members)
		}
	}
	return kins
}

// addKin appends a kin unless the list has it.
func addKin(kins []kin, added kin) []kin {
	if slices.ContainsFunc(kins, func(k kin) bool { return slices.Equal(k, added) }) {
		return kins
	}
	return append(kins, added)
}

// heldBy counts the members that a combination has.
func (k kin) heldBy(c combination) (count int) {
	for _, m := range k {
		if c[m.axis] == m.place {
			count++
		}
	}
	return count
}

// isSetLike reports whether a kin spans several parameters, with few values of each. "None" or "plate" has many.
func (k kin) isSetLike() bool {
	axes := len(slices.CompactFunc(slices.Clone(k), func(a, b member) bool { return a.axis == b.axis }))
	return axes >= 2 && len(k) <= 2*axes
}

// wordsOf splits a name at anything but letters and digits, and where a capital or a digit begins a word.
func wordsOf(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsLower(last) && unicode.IsUpper(r) || unicode.IsDigit(last) != unicode.IsDigit(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// marksOfRows returns, by a row's name, the text in its cells of the rules' sheets.
func marksOfRows(params []model.Param) map[string][]string {
	marks := map[string][]string{}
	for _, table := range sheet.CatalogueOf(params).Entries {
		for ref := range table.Refs() {
			if text, _ := table.Rows[ref.Row].Cells[ref.Column].Value.(string); text != "" {
				row := table.RowNames()[ref.Row]
				marks[row] = append(marks[row], table.Columns[ref.Column].Name+"="+text)
			}
		}
	}
	return marks
}
