package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swingset/swingset/internal/suggest"
)

// findKey sets t.Key. A column may be given by its name or by its header.
func (t *Table) findKey(o Options) error {
	if len(o.Key) == 0 && !o.NoKey {
		t.Key = []int{0}
	}
	names := t.Names()
	for _, key := range o.Key {
		column := slices.Index(names, columnName(key))
		switch {
		case column < 0:
			return fmt.Errorf("%s: there is no column %q for the key, only %q%s", t.Source, brief(key), names[:min(len(names), 20)], suggest.Hint(key, names))
		case slices.Contains(t.Key, column):
			return fmt.Errorf("%s: the key has the column %q twice", t.Source, brief(key))
		}
		t.Key = append(t.Key, column)
	}
	return nil
}

// Names returns the columns' names.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// CheckNames requires the key to give each row a name of its own. Of a key of several
// columns, some may be empty.
func (t *Table) CheckNames() error { return t.checkNames(t.Key) }

func (t *Table) checkNames(key []int) error {
	if len(key) == 0 {
		return nil
	}
	seen := make(map[any]int, len(t.Rows))
	for i, row := range t.Rows {
		name := row.name(key)
		if name == nil {
			return t.errorf(i, key[0], "this row has no name; this column names the rows")
		}
		if earlier, taken := seen[name]; taken {
			var parts []string
			for _, column := range key {
				parts = append(parts, strconv.Quote(brief(row.Cells[column].Text)))
			}
			return t.errorf(i, key[0], "%s is a duplicate: it already names row %d", strings.Join(parts, " with "), earlier)
		}
		seen[name] = row.Number
	}
	return nil
}

// name returns a value that only rows with the same key share, or nil if the key is empty.
func (r Row) name(key []int) any {
	if len(key) == 1 {
		return r.Cells[key[0]].Value
	}
	if !slices.ContainsFunc(key, func(column int) bool { return r.Cells[column].Value != nil }) {
		return nil
	}
	var name []byte
	for _, column := range key {
		name = fmt.Appendf(name, "%#v,", r.Cells[column].Value)
	}
	return string(name)
}

// SuggestKey returns the names of a few columns that tell the rows apart when they are
// added to the key, or of the first two if none is found.
func (t *Table) SuggestKey() []string {
	const longest = 3
	names := t.Names()
	key := slices.Clone(t.Key)
	for column := 0; column < len(names) && len(key) < longest; column++ {
		if slices.Contains(key, column) {
			continue
		}
		key = append(key, column)
		if t.checkNames(key) == nil {
			var found []string
			for _, column := range key {
				found = append(found, names[column])
			}
			return found
		}
	}
	return names[:min(len(names), 2)]
}
