package syntax

import (
	"cmp"
	"regexp"
	"strings"

	ast "go.starlark.net/syntax"
)

// Each pattern matches a field with a width or a precision, and captures the precision.
var (
	percentField = regexp.MustCompile(`%(?:[-+0-9]*\.(\d+)|[-+0-9]+)[a-z]`)
	braceField   = regexp.MustCompile(`\{\w*:(?:[^.{}]*\.(\d+)[^{}]*|[^{}]+)\}`)
)

// FormatAdvice says how to do without a precision of so many digits, which may be "".
func FormatAdvice(digits string) string {
	rounded := "round(x, " + cmp.Or(digits, "1") + ")"
	return `formats take no width or precision; write "%s" % ` + rounded + ` or "{}".format(` + rounded + ")"
}

// checkFormats finds "%.1f" and "{:.1f}" on loading, since a trial may reach them only rarely.
func (f *File) checkFormats() (err error) {
	check := func(template ast.Expr, field *regexp.Regexp, escape string) {
		literal, ok := template.(*ast.Literal)
		if !ok || literal.Token != ast.STRING || err != nil {
			return
		}
		if match := field.FindStringSubmatch(strings.ReplaceAll(literal.Value.(string), escape, "")); match != nil {
			err = f.Quote(literal.TokenPos, match[0]+": "+FormatAdvice(match[1]))
		}
	}
	ast.Walk(f.Tree, func(n ast.Node) bool {
		if operation, ok := n.(*ast.BinaryExpr); ok && operation.Op == ast.PERCENT {
			check(operation.X, percentField, "%%")
		} else if method, ok := n.(*ast.DotExpr); ok && method.Name.Name == "format" {
			check(method.X, braceField, "{{")
		}
		return err == nil
	})
	return err
}
