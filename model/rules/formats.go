package rules

import (
	"cmp"
	"regexp"
	"strings"

	"go.starlark.net/syntax"
)

// Each pattern matches a field with a width or a precision, and captures the precision.
var (
	percentField = regexp.MustCompile(`%(?:[-+0-9]*\.(\d+)|[-+0-9]+)[a-z]`)
	braceField   = regexp.MustCompile(`\{\w*:(?:[^.{}]*\.(\d+)[^{}]*|[^{}]+)\}`)
)

func formatAdvice(digits string) string {
	rounded := "round(x, " + cmp.Or(digits, "1") + ")"
	return `formats take no width or precision; write "%s" % ` + rounded + ` or "{}".format(` + rounded + ")"
}

// checkFormats finds "%.1f" and "{:.1f}" on loading, since a trial may reach them only rarely.
func (m *Model) checkFormats(file *syntax.File) (err error) {
	check := func(template syntax.Expr, field *regexp.Regexp, escape string) {
		literal, ok := template.(*syntax.Literal)
		if !ok || literal.Token != syntax.STRING || err != nil {
			return
		}
		if match := field.FindStringSubmatch(strings.ReplaceAll(literal.Value.(string), escape, "")); match != nil {
			err = m.withSource(literal.TokenPos, match[0]+": "+formatAdvice(match[1]))
		}
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		if operation, ok := n.(*syntax.BinaryExpr); ok && operation.Op == syntax.PERCENT {
			check(operation.X, percentField, "%%")
		} else if method, ok := n.(*syntax.DotExpr); ok && method.Name.Name == "format" {
			check(method.X, braceField, "{{")
		}
		return err == nil
	})
	return err
}
