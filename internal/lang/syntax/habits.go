package syntax

import (
	"errors"
	"regexp"
	"strings"

	ast "go.starlark.net/syntax"
)

// A sourceLine is a line of rules beside its masked form, byte for byte.
type sourceLine struct{ text, code string }

// A habit is something that Python, or another language, allows and Starlark does not.
type habit struct {
	pattern *regexp.Regexp // of masked code
	advice  string
	// rewrite, if set, returns the line as Starlark would have it, or "".
	// Its second argument holds the pattern's submatch indexes.
	rewrite func(sourceLine, []int) string
}

func newHabit(pattern, advice string, rewrite func(sourceLine, []int) string) habit {
	return habit{regexp.MustCompile(pattern), advice, rewrite}
}

// habits lists the explanations of a line that does not parse. The first that matches is used.
func habits() []habit {
	return []habit{
		newHabit(`[“”„«»‘’]`, `these curly quotes come from a word processor; retype them as straight ones, "like this"`, straightenQuotes),
		newHabit(`[−–—]`, "this dash is not a minus sign; retype it as -", replaceWith("-")),
		newHabit(`^\s*(import|from)\s+math\b`, "there is no import, and math is built in: delete this line and write math.sqrt(x), math.floor(x) and so on", nil),
		newHabit(`^\s*(import|from)\s+(random|numpy)\b`, "there is no import, and rolls are built in: delete this line and call "+randomNames, nil),
		newHabit(`^\s*from\s+([\w.]+)\s+import\s+(\w.*)`, `there is no import; take names from another rules file with load("file.star", "name")`, rewriteImport),
		newHabit(`^\s*(import|from)\s`, `there is no import; take names from another rules file with load("file.star", "name")`, nil),
		newHabit(`^\s*(global|nonlocal)\s`, "a function cannot assign to an outer variable; keep it in s = state(n = 0), pass s in, and assign to s.n", nil),
		newHabit(`^\s*class\s`, "there are no classes; make a record with state(hp = 10) and pass it to functions", nil),
		newHabit(`^\s*(try|except|finally)\b`, "there are no exceptions; test first, as in: if key in table", nil),
		newHabit(`^\s*raise\b`, `there is no raise; stop the run with fail("message")`, nil),
		newHabit(`^\s*assert\s`, `there is no assert; write: if not condition: fail("message")`, nil),
		newHabit(`^\s*del\s`, "there is no del; remove an item with items.pop(key)", nil),
		newHabit(`^\s*with\s`, `there is no with; read a sheet with table("units.csv")`, nil),
		newHabit(`\byield\b`, "there is no yield; append to a list and return it", nil),
		newHabit(`\belse\s+if\b`, "else if is written elif", replaceWith("elif")),
		newHabit(`\b(?i:f|rf|fr)("+)`, `there are no f-strings; write "{} hits".format(x) or "%d hits" % x`, rewriteFormatString),
		newHabit(`\bis\s+not\b`, "there is no `is not`; compare with !=, as in x != None", replaceWith("!=")),
		newHabit(`\bis\b`, "there is no `is`; compare with ==, as in x == None", replaceWith("==")),
		newHabit(`[\pL\d_)\]]\s*(\*\*)=`, "there is no **=; write x = math.pow(x, y), which gives a float", nil),
		newHabit(`[\pL\d_.)\]]\s*(\*\*)`, "there is no **; write math.pow(x, y), which gives a float, or x * x", rewritePower),
		newHabit(`&&`, "&& is written and", replaceWith("and")),
		newHabit(`\|\|`, "|| is written or", replaceWith("or")),
		newHabit(`(\+\+|--)\s*$`, "there is no ++ or --; write x += 1 or x -= 1", nil),
		newHabit(`:=`, "there is no :=; assign on a line of its own", nil),
		newHabit(`^\s*//`, "a comment starts with #", nil),
		newHabit(`^\s*def\s.*(->|[(,]\s*\w+\s*:)|^\s*\w+\s*:\s*[\w\[\], ]+=`, "there are no type hints; write def blow(p): and hp = 10", nil),
		newHabit(`^\s*(if|elif|while)\s[^=(]*[^=!<>(]=[^=]`, "= assigns; compare with ==", nil),
		newHabit(`^\s*([\pL\d_.\[\]]+)\s*=\s*([\pL\d_.\[\]]+)\s*=[^=]`, "assignments cannot be chained; write b = 0, then a = b on the next line", nil),
		newHabit(`\b\d+_\d{3}\b`, "a number cannot hold _; write 1000000", nil),
		newHabit(`\b\d+%\s*([,)\]}]|$)`, "% is the remainder here; write a share as a fraction, 0.25 for 25%", nil),
		newHabit(`\b\d+d\d+\b`, "dice are rolled with dice(n, sides): dice(2, 6) for 2d6", nil),
	}
}

const randomNames = "chance(p), randint(lo, hi), uniform(lo, hi), normal(mean, sd), choice(items) or shuffle(items) directly"

// explainSyntax words a parser's error, with the rewrite if a habit is behind it.
func (f *File) explainSyntax(err error) error {
	failure, ok := errors.AsType[ast.Error](err)
	if !ok {
		return err
	}
	at, text := failure.Pos, f.Text
	// The parser reports where it stands, which after a line's end is the next line.
	if strings.HasPrefix(failure.Msg, "got newline") && at.Col == 1 && at.Line > 1 {
		at.Line--
	}
	if failure.Msg == "excessive nesting" {
		return ErrorAt(at, tooDeep)
	}
	code := masked(text)
	advice, rewritten := recognise(sourceLine{lineOf(text, at), lineOf(code, at)}, failure.Msg)
	opened := unclosedBracket(code)
	if advice == "" && opened > 0 && opened <= int(at.Line) {
		advice = "a bracket opened on this line is never closed"
		at.Line = int32(opened)
	}
	if advice == "" {
		advice = plainSyntaxError(failure.Msg)
	}
	worded := f.Quote(at, advice)
	rewritten = strings.TrimSpace(rewritten)
	if rewritten != "" && len(rewritten) <= longestQuote {
		worded.Message += "\n  write it as\n    " + rewritten
	}
	return worded
}

func recognise(line sourceLine, message string) (advice, rewritten string) {
	const longestSearched = 10 * longestQuote
	if len(line.code) > longestSearched {
		line = sourceLine{line.text[:longestSearched], line.code[:longestSearched]}
	}
	switch {
	case strings.Contains(message, "does not associate with"):
		return "comparisons cannot be chained; write a < b < c as a < b and b < c", rewriteChain(line)
	case strings.HasPrefix(message, "got for, want") && isSetComprehension.MatchString(line.code):
		return "there are no set comprehensions; write set([x for x in items])", ""
	case strings.HasPrefix(message, "got for, want"):
		return "there are no generator expressions; put square brackets around it, as in sum([x for x in items])", rewriteGenerator(line)
	}
	for _, h := range habits() {
		if match := h.pattern.FindStringSubmatchIndex(line.code); match != nil {
			if h.rewrite != nil {
				rewritten = h.rewrite(line, match)
			}
			return h.advice, rewritten
		}
	}
	if strings.HasSuffix(message, "want ':'") && isSet.MatchString(line.code) {
		return "there are no sets in braces; write set([1, 2]), or give each key a value", ""
	}
	return "", ""
}

var (
	isSetComprehension = regexp.MustCompile(`\{[^:{}]*\bfor\b`)
	isSet              = regexp.MustCompile(`\{[^:{}]+\}`)
)

func plainSyntaxError(message string) string {
	switch {
	case message == "got newline, want ':'":
		return "this line must end with a colon"
	case strings.HasSuffix(message, "want indent"):
		return "this line must be indented, since the one before it ends with a colon"
	case strings.HasPrefix(message, "got indent"):
		return "this line is indented further than the one before it"
	case strings.HasPrefix(message, "unindent does not match"):
		return "the indentation of this line matches none above it"
	case strings.HasSuffix(message, " in string"):
		return "this string has no closing quote"
	case strings.HasPrefix(message, "got else"):
		return "this else belongs to no if (loops have no else)"
	case strings.HasPrefix(message, "obsolete form of octal"):
		return "a whole number cannot start with 0"
	case message == "unexpected input character '!'":
		return "! is written not"
	case strings.HasPrefix(message, "got '*', want primary"):
		return "* can spread a list only in a call; join lists with +, and split one with items[0], items[1:]"
	case strings.HasPrefix(message, "got '**', want primary"):
		return "** can spread a dict only in a call; merge dicts with a | b"
	}
	return "syntax error: " + message
}

// unclosedBracket returns the line of the innermost bracket that is left open, or 0.
func unclosedBracket(code string) int {
	type bracket struct{ kind, line int }
	var open []bracket
	line := 1
	for _, r := range code {
		opens, closes := strings.IndexRune("([{", r), strings.IndexRune(")]}", r)
		switch {
		case r == '\n':
			line++
		case opens >= 0:
			open = append(open, bracket{opens, line})
		case closes >= 0 && len(open) > 0:
			innermost := open[len(open)-1]
			if innermost.kind != closes {
				return innermost.line
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return 0
	}
	return open[len(open)-1].line
}
