package rules

import (
	"fmt"
	"slices"
	"strings"

	ast "go.starlark.net/syntax"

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
	for _, file := range l.files {
		if len(l.flags) == 0 {
			return
		}
		harmless := map[ast.Node]bool{}
		ast.Walk(file.Tree, func(n ast.Node) bool {
			for _, operand := range textOperands(n) {
				harmless[operand] = true
			}
			name := fieldName(n)
			if flag, ok := l.flags[name]; ok && !harmless[n] {
				at, _ := n.Span()
				l.warnOnce(fmt.Sprintf("%s:%d: in %s the column %s is text, so its %q counts as true; compare it, as in .%[4]s != %[5]q, or write yes and no in the sheet",
					file.Name, at.Line, flag.source, name, flag.no))
				delete(l.flags, name)
			}
			return true
		})
	}
}

// fieldName returns the name in x.name or x["name"], or "".
func fieldName(n ast.Node) string {
	switch n := n.(type) {
	case *ast.DotExpr:
		return n.Name.Name
	case *ast.IndexExpr:
		return stringLiteral(n.Y)
	case *ast.CallExpr:
		if method, ok := n.Fn.(*ast.DotExpr); ok && method.Name.Name == "get" && len(n.Args) > 0 {
			return stringLiteral(n.Args[0])
		}
	}
	return ""
}

func stringLiteral(e ast.Expr) (text string) {
	if literal, ok := e.(*ast.Literal); ok {
		text, _ = literal.Value.(string)
	}
	return text
}

// textOperands returns the parts of a node that it uses as text, or passes on under the same name.
func textOperands(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.DotExpr:
		return []ast.Expr{n.X}
	case *ast.IndexExpr:
		return []ast.Expr{n.Y}
	case *ast.BinaryExpr:
		if keyword, ok := n.X.(*ast.Ident); ok && n.Op == ast.EQ && keyword.Name == fieldName(n.Y) {
			return []ast.Expr{n.Y}
		}
		compares := slices.Contains([]ast.Token{ast.EQL, ast.NEQ, ast.IN, ast.NOT_IN}, n.Op)
		if compares && !isBoolLiteral(n.X) && !isBoolLiteral(n.Y) {
			return []ast.Expr{n.X, n.Y}
		}
	}
	return nil
}

func isBoolLiteral(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && (name.Name == "True" || name.Name == "False")
}
