package parse

import (
	"regexp"
	"strings"
)

// longestRewrite is the bytes of a line that is still worth showing twice.
const longestRewrite = 160

// A habit is something that another language, or a word processor, puts in a line.
type habit struct {
	pattern *regexp.Regexp // of masked code
	advice  string
	// rewrite, if set, returns the line without the habit, given where the pattern matched.
	rewrite func(line string, match []int) string
}

func newHabit(pattern, advice string, rewrite func(string, []int) string) habit {
	return habit{regexp.MustCompile(pattern), advice, rewrite}
}

// habits lists the explanations of a line that does not parse. The first that matches is used.
func habits() []habit {
	return []habit{
		newHabit(`[“”„«»‘’]`, `these curly quotes come from a word processor; retype them as straight ones, "like this"`, straightenQuotes),
		newHabit(`[−–—]`, "this dash is not a minus sign; retype it as -", replaceWith("-")),
		newHabit(`^\s*//`, "a comment starts with #", nil),
		newHabit(`^\s*(%\w|!pip\b|>>>)`, "this line is for a notebook or a prompt; delete it", nil),
		newHabit(`\belse\s+if\b`, "else if is written elif", replaceWith("elif")),
		newHabit(`&&`, "&& is written and", replaceWith("and")),
		newHabit(`\|\|`, "|| is written or", replaceWith("or")),
		newHabit(`(\+\+|--)\s*;?\s*$`, "there is no ++ or --; write x += 1 or x -= 1", nil),
		newHabit(`^\s*print\s+["\w]`, "print is a function; write print(x)", nil),
		newHabit(`^\s*(if|elif|while)\s[^=(:]*[^=!<>(:]=[^=]`, "= assigns; compare with ==", nil),
		newHabit(`\b\d+%\s*([,)\]}]|$)`, "% is the remainder here; write a share as a fraction, 0.25 for 25%", nil),
		newHabit(`\b\d+d\d+\b`, `dice are rolled with dice("2d6"), or dice(2, 6)`, nil),
	}
}

func replaceWith(word string) func(string, []int) string {
	return func(line string, match []int) string { return line[:match[0]] + word + line[match[1]:] }
}

func straightenQuotes(line string, _ []int) string {
	return strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "‘", "'", "’", "'").Replace(line)
}

// explain looks for the cause of a mistake of syntax: a habit, or a bracket left open above it.
func (p *parser) explain(mistake problem) problem {
	if mistake.message == tooDeep || mistake.message == tooLong {
		mistake.unquoted = true
		return mistake
	}
	const longestSearched = 10 * longestRewrite
	line := strings.Split(p.Text, "\n")[mistake.at.Line-1]
	line = line[:min(len(line), longestSearched)]
	code := masked(line)
	for _, h := range habits() {
		match := h.pattern.FindStringIndex(code)
		if match == nil {
			continue
		}
		mistake.message = h.advice
		if h.rewrite != nil && len(line) <= longestRewrite {
			mistake.after = "write it as\n    " + strings.TrimSpace(h.rewrite(line, match))
		}
		return mistake
	}
	if p.unclosed != nil && p.unclosed.at.Line <= mistake.at.Line {
		return problem{at: p.unclosed.at, message: "a bracket opened on this line is never closed"}
	}
	return mistake
}

// masked returns a line without its comment, and with every byte of
// a string turned into a quote, so that patterns match only code.
func masked(line string) string {
	code := []byte(line)
	var quote byte // that is open
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case quote == 0 && c == '#':
			return string(code[:i])
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0:
			continue
		case c == quote:
			quote = 0
		case c == '\\' && i+1 < len(code):
			code[i] = '"'
			i++
		}
		code[i] = '"'
	}
	return string(code)
}
