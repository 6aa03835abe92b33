package syntax

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// The functions here show a user their own line without a habit. They work on
// one line that does not parse, so each returns "" when it is unsure.

func (l sourceLine) replace(start, end int, with string) string {
	return l.text[:start] + with + l.text[end:]
}

func (l sourceLine) part(start, end int) string { return strings.TrimSpace(l.text[start:end]) }

// operandEnd returns where an operand that starts at i ends. It stops at a byte
// outside brackets that does not belong, or at the bracket that encloses the operand.
func (l sourceLine) operandEnd(i int, belongs func(i int) bool) int {
	for depth := 0; i < len(l.code); i++ {
		opened := bracketBalance(l.code[i : i+1])
		depth += opened
		if depth < 0 || depth == 0 && opened == 0 && !belongs(i) {
			break
		}
	}
	return i
}

// operandStart is operandEnd backwards, for an operand that ends at i.
func (l sourceLine) operandStart(i int, belongs func(i int) bool) int {
	for depth := 0; i > 0; i-- {
		closed := -bracketBalance(l.code[i-1 : i])
		depth += closed
		if depth < 0 || depth == 0 && closed == 0 && !belongs(i-1) {
			break
		}
	}
	return i
}

func (l sourceLine) inName(i int) bool {
	b := l.code[i]
	isLetter := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b >= utf8.RuneSelf
	isDigit := '0' <= b && b <= '9'
	return isLetter || isDigit || b == '_' || b == '.' || b == '"'
}

func replaceWith(word string) func(sourceLine, []int) string {
	return func(l sourceLine, match []int) string { return l.replace(match[0], match[1], word) }
}

func straightenQuotes(l sourceLine, _ []int) string {
	return strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "‘", "'", "’", "'").Replace(l.text)
}

func rewriteImport(l sourceLine, match []int) string {
	names := strings.FieldsFunc(l.code[match[4]:match[5]], func(r rune) bool { return r == ',' || r == ' ' })
	if strings.Contains(l.code, " as ") {
		return ""
	}
	return `load("` + strings.ReplaceAll(l.part(match[2], match[3]), ".", "/") + `.star", "` + strings.Join(names, `", "`) + `")`
}

func rewritePower(l sourceLine, match []int) string {
	before := len(strings.TrimRight(l.code[:match[2]], " "))
	after := len(l.code) - len(strings.TrimLeft(l.code[match[3]:], " -"))
	start, end := l.operandStart(before, l.inName), l.operandEnd(after, l.inName)
	if end == after || strings.HasPrefix(strings.TrimSpace(l.code[end:]), "**") {
		return ""
	}
	return l.replace(start, end, "math.pow("+l.part(start, before)+", "+l.part(match[3], end)+")")
}

var (
	comparison = regexp.MustCompile(`[<>=!]=|[<>]`)
	// looserThanComparison matches what ends an operand of a comparison.
	looserThanComparison = regexp.MustCompile(`^([,:<>=!]|\s(and|or|not|if|else|for|in)\b)`)
)

// rewriteChain repeats the middle of a < b < c, unless it holds a call, which might roll.
func rewriteChain(l sourceLine) string {
	inOperand := func(i int) bool { return !looserThanComparison.MatchString(l.code[i:]) }
	for _, operator := range comparison.FindAllStringIndex(l.code, -1) {
		end := l.operandEnd(operator[1], inOperand)
		next := comparison.FindStringIndex(l.code[end:])
		if next == nil || next[0] != 0 {
			continue
		}
		middle := l.part(operator[1], end)
		if middle != "" && !strings.Contains(middle, "(") && !strings.Contains(l.code, "not ") {
			return strings.TrimRight(l.text[:end], " ") + " and " + middle + " " + l.text[end:]
		}
	}
	return ""
}

var forKeyword = regexp.MustCompile(`\bfor\b`)

func rewriteGenerator(l sourceLine) string {
	anything := func(int) bool { return true }
	for _, keyword := range forKeyword.FindAllStringIndex(l.code, -1) {
		start, end := l.operandStart(keyword[0], anything), l.operandEnd(keyword[1], anything)
		if start > 0 && l.code[start-1] == '(' && end < len(l.code) {
			return l.replace(start, end, "["+l.text[start:end]+"]")
		}
	}
	return ""
}

// formatField matches {x} and {x:.1f} in an f-string.
var formatField = regexp.MustCompile(`\{([^{}:!]+)(?::[^.{}]*(?:\.(\d+))?[^{}]*)?\}`)

func rewriteFormatString(l sourceLine, match []int) string {
	var values []string
	quoted := l.text[match[2]:match[3]]
	template := formatField.ReplaceAllStringFunc(quoted, func(field string) string {
		parts := formatField.FindStringSubmatch(field)
		if parts[2] != "" {
			parts[1] = "round(" + parts[1] + ", " + parts[2] + ")"
		}
		values = append(values, parts[1])
		return "{}"
	})
	if strings.Contains(quoted, "{{") || strings.Contains(quoted, "%}") {
		return ""
	}
	if len(values) > 0 {
		template += ".format(" + strings.Join(values, ", ") + ")"
	}
	return l.replace(match[0], match[1], template)
}
