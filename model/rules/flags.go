package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/sheet"
)

// A column of Y and N is text, since rules compare it with "N". As a condition, though, "N"
// is true. This file warns of the lines that may take such a column for a bool.

// flagWords are the pairs that people write for true and false, and that sheets leave as text.
var flagWords = [][2]string{{"y", "n"}, {"t", "f"}, {"on", "off"}, {"j", "n"}, {"д", "н"}, {"+", "-"}, {"x", "-"}, {"✓", "✗"}, {"yes", "n"}, {"y", "no"}}

// A flagColumn is a column of flagWords.
type flagColumn struct{ source, no string }

// noteFlags remembers a table's columns of flagWords by their names.
func (l *loader) noteFlags(t *sheet.Table) {
	for c, column := range t.Columns {
		for _, pair := range flagWords {
			if no := findNo(t, c, pair); no != "" {
				l.flags[column.Name] = flagColumn{t.Source, no}
			}
		}
	}
}

// findNo returns the column's word for false, as written, if it has that and no word outside the pair.
func findNo(t *sheet.Table, column int, pair [2]string) (no string) {
	for _, row := range t.Rows {
		cell := row.Cells[column]
		_, isText := cell.Value.(string)
		switch {
		case cell.Value == nil:
		case isText && strings.EqualFold(cell.Text, pair[1]):
			no = cell.Text
		case !isText || !strings.EqualFold(cell.Text, pair[0]):
			return ""
		}
	}
	return no
}

// warnOfFlags warns, once for each column, where it is read for anything but a use as text.
func (l *loader) warnOfFlags() {
	for _, file := range slices.Sorted(maps.Keys(l.parsed)) {
		if len(l.flags) == 0 {
			return
		}
		harmless := map[tree.Node]bool{}
		tree.WalkAll(l.parsed[file].Top.Body, func(n tree.Node) bool {
			for _, operand := range textOperands(n) {
				harmless[operand] = true
			}
			name := fieldName(n)
			if flag, ok := l.flags[name]; ok && !harmless[n] {
				l.warnOnce(fmt.Sprintf("%s: in %s the column %s is text, so its %q counts as true; compare it, as in .%[3]s != %[4]q, or write yes and no in the sheet",
					tree.Place(n.Pos()), flag.source, name, flag.no))
				delete(l.flags, name)
			}
			return true
		})
	}
}

// fieldName returns the name in x.name or x["name"], or "".
func fieldName(n tree.Node) string {
	switch n := n.(type) {
	case *tree.Attribute:
		return n.Name
	case *tree.Index:
		return stringLiteral(n.Y)
	case *tree.Call:
		if method, ok := n.Fn.(*tree.Attribute); ok && method.Name == "get" && len(n.Args) > 0 {
			return stringLiteral(n.Args[0].X)
		}
	}
	return ""
}

func stringLiteral(e tree.Expr) (text string) {
	if literal, ok := e.(*tree.Literal); ok {
		text, _ = starlark.AsString(literal.Value)
	}
	return text
}

// textOperands returns the parts of a node that it uses as text, or passes on under the same name.
func textOperands(n tree.Node) (operands []tree.Expr) {
	switch n := n.(type) {
	case *tree.Attribute:
		return []tree.Expr{n.X}
	case *tree.Index:
		return []tree.Expr{n.Y}
	case *tree.Field:
		return []tree.Expr{n.X}
	case *tree.Assign:
		if target, ok := n.Targets[0].(*tree.Attribute); ok && target.Name == fieldName(n.X) {
			return []tree.Expr{target, n.X}
		}
	case *tree.Call:
		for _, arg := range n.Args {
			if arg.Name == fieldName(arg.X) {
				operands = append(operands, arg.X)
			}
		}
	case *tree.Compare:
		link := n.Links[0]
		compares := slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.IN}, link.Op)
		if compares && !isBoolLiteral(n.X) && !isBoolLiteral(link.Y) {
			return []tree.Expr{n.X, link.Y}
		}
	}
	return operands
}

func isBoolLiteral(e tree.Expr) bool {
	if literal, ok := e.(*tree.Literal); ok {
		return literal.Value.Type() == "bool"
	}
	name, ok := e.(*tree.Name)
	return ok && (name.Name == "True" || name.Name == "False")
}
