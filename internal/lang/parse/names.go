package parse

import (
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/suggest"
)

const (
	noFiles     = `rules cannot open files; read a sheet with table("units.csv"), and return results from trial(p)`
	noEval      = "text cannot be run as code; look a function up in a dict, or an attribute with getattr(x, name)"
	noNamespace = "variables cannot be listed; keep the values in a dict"
	randomNames = "chance(p), randint(lo, hi), uniform(lo, hi), normal(mean, sd), choice(items) or shuffle(items) directly"
)

// unsupportedNames says what to write for the built-ins of Python that rules lack.
var unsupportedNames = map[string]string{
	"open":       noFiles,
	"input":      `a trial cannot ask; put the value in params = {"name": ...}, read it as p.name, and set it with --set`,
	"eval":       noEval,
	"exec":       noEval,
	"compile":    noEval,
	"__import__": "write an import statement",
	"globals":    noNamespace,
	"locals":     noNamespace,
	"complex":    noComplex,
	"super":      "it works only as super().name or super(Class, self).name",
	"exit":       `return from trial(p), or stop the run with fail("message")`,
	"quit":       `return from trial(p), or stop the run with fail("message")`,
	"breakpoint": "print what you need, and watch one trial with sweep replay",
	"__file__":   `a sheet is found from the rules' own folder; write table("units.csv")`,
	"bytearray":  "use a list of ints",
	"memoryview": "use a list of ints",
}

// missingNames says what to write for names that other languages or modules have.
var missingNames = map[string]string{
	"random":    "write import random, or call " + randomNames,
	"randrange": "write randint(lo, hi), which includes hi",
	"gauss":     "write normal(mean, sd)",
	"true":      "write True",
	"false":     "write False",
	"null":      "write None",
	"nil":       "write None",
	"xrange":    "write range",
}

var mathNames = setOf("acos asin atan atan2 ceil cos degrees exp fabs floor hypot inf log log10 log2 pi pow radians sin sqrt tan")

// homes holds the module of each name that is often used without its import.
var homes = map[string]string{
	"Counter": "collections", "defaultdict": "collections", "deque": "collections", "namedtuple": "collections",
	"dataclass": "dataclasses", "field": "dataclasses", "Enum": "enum", "IntEnum": "enum", "auto": "enum",
	"deepcopy": "copy", "heappush": "heapq", "heappop": "heapq",
}

func (s *source) undefined(name *tree.Name) {
	if advice := unsupportedNames[name.Name]; advice != "" {
		s.refuse(name.Position, name.Name+" is not supported; "+advice)
		return
	}
	s.refuseWithHint(name.Position, name.Name+" is not defined", func() string { return s.nameHint(name.Name) })
}

func (s *source) nameHint(name string) string {
	switch {
	case missingNames[name] != "":
		return "; " + missingNames[name]
	case mathNames[name]:
		return "; write math." + name
	case homes[name] != "":
		return "; write from " + homes[name] + " import " + name
	case slices.Contains(libraryModules, name):
		return "; write import " + name
	case strings.Contains(s.Text, `"`+name+`":`) || strings.Contains(s.Text, "'"+name+"':"):
		return "; if it is a parameter, write p." + name
	case s.mainNames[name]:
		return "; the __main__ block is skipped, so set it above that"
	}
	return suggest.Hint(name, slices.Concat(variableNames(s.variables), s.builtin.All()))
}

// variableNames lists the distinct names for a hint. In a huge file it takes only the first, since each costs an edit distance.
func variableNames(variables []*tree.Binding) (names []string) {
	const mostCompared = 5000
	seen := map[string]bool{}
	for _, variable := range variables[:min(len(variables), mostCompared)] {
		if !seen[variable.Name] {
			seen[variable.Name] = true
			names = append(names, variable.Name)
		}
	}
	return names
}
