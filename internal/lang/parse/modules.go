package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/suggest"
)

const (
	useParams  = `put each setting in params = {"name": ...}, read it as p.name, and set it with --set`
	useTable   = `read a sheet with table("units.csv"), and return results from trial(p)`
	usePage    = "delete the plotting, and return a number or a list from trial(p): sweep draws the results"
	useSweep   = "delete it, since sweep plays the trials on every core, times them and shows their progress"
	usePrint   = "use print, whose lines sweep replay shows"
	useNumbers = "use lists, with the modules random, math and statistics"
)

// moduleAdvice says what to write for the modules that scripts often import and rules lack.
var moduleAdvice = map[string]string{
	"numpy": useNumbers, "scipy": useNumbers, "array": useNumbers,
	"pandas": useTable, "polars": useTable, "csv": useTable, "json": useTable, "yaml": useTable, "openpyxl": useTable,
	"os": useTable, "pathlib": useTable, "io": useTable, "pickle": useTable, "sqlite3": useTable, "tomllib": useTable,
	"matplotlib": usePage, "pylab": usePage, "seaborn": usePage, "plotly": usePage,
	"sys": useParams, "argparse": useParams, "click": useParams, "configparser": useParams,
	"tqdm": useSweep, "multiprocessing": useSweep, "concurrent": useSweep, "threading": useSweep, "joblib": useSweep,
	"numba": useSweep, "timeit": useSweep, "cProfile": useSweep,
	"logging": usePrint, "pprint": usePrint, "rich": usePrint, "tabulate": usePrint, "warnings": usePrint,
	"time":      "keep the game's time in a variable; sweep times the run itself",
	"datetime":  "count days or seconds in a variable",
	"secrets":   "use the module random",
	"fractions": "use floats, or keep a numerator and a denominator",
	"decimal":   "use floats, or count in cents",
	"re":        `use a string's methods, such as split and partition; dice("2d6+1") reads dice text`,
	"asyncio":   "keep events in a list with heapq, ordered by time",
	"simpy":     "keep events in a list with heapq, ordered by time",
	"queue":     "use collections.deque or heapq",
	"uuid":      "number things with a counter that trial(p) makes",
}

// memberAdvice says what to write for single members of modules, or groups of them.
var memberAdvice = map[string]string{
	"sys.exit":                 `return from trial(p), or stop the run with fail("message")`,
	"sys.maxsize":              "write math.inf, or 2 ** 63 - 1",
	"sys.stdout":               usePrint,
	"sys.stderr":               usePrint,
	"sys.path":                 "delete this, and keep the files that you import in the rules' folder",
	"sys.setrecursionlimit":    "delete this line",
	"numpy.random":             "use the module random",
	"numpy.random.rand":        "write random.random()",
	"numpy.random.random":      "write random.random()",
	"numpy.random.uniform":     "write random.uniform(lo, hi)",
	"numpy.random.randint":     "write random.randrange(lo, hi), which also leaves out hi",
	"numpy.random.normal":      "write random.gauss(mean, sd)",
	"numpy.random.choice":      "write random.choice(items), or random.choices(items, weights)[0]",
	"numpy.random.shuffle":     "write random.shuffle(items)",
	"numpy.random.binomial":    "write random.binomialvariate(n, p)",
	"numpy.random.exponential": "write random.expovariate(1 / mean)",
	"numpy.random.seed":        "delete this line, and give sweep --seed",
	"numpy.mean":               "write statistics.mean(items), or return the value from trial(p) for sweep to average",
	"numpy.std":                "write statistics.pstdev(items)",
	"numpy.median":             "write statistics.median(items)",
	"numpy.sum":                "write sum(items)",
	"numpy.cumsum":             "write list(itertools.accumulate(items))",
	"numpy.clip":               "write max(lo, min(hi, x))",
	"numpy.zeros":              "write [0.0] * n",
	"numpy.arange":             "write range(n)",
	"numpy.array":              "use a list",
	"random.getstate":          "delete it, since each trial has rolls of its own",
	"random.setstate":          "delete it, since each trial has rolls of its own",
}

// adviceOn returns the advice for the longest part of a dotted name that has any.
func adviceOn(dotted string) string {
	for {
		if advice := cmp.Or(memberAdvice[dotted], moduleAdvice[dotted]); advice != "" {
			return advice
		}
		dot := strings.LastIndex(dotted, ".")
		if dot < 0 {
			return ""
		}
		dotted = dotted[:dot]
	}
}

// checkImports refuses the modules and members that do not exist, wherever s names them.
func (p *program) checkImports(s *source) {
	used := map[*tree.Binding]bool{}
	tree.WalkAll(s.Top.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Import:
			return false
		case *tree.Name:
			used[n.Binding] = true
		case *tree.Attribute:
			name, members := dotted(n)
			if name == nil {
				return true
			}
			used[name.Binding] = true
			p.checkDotted(s, name, members)
			return false
		}
		return true
	})

	dropped := map[tree.Stmt]bool{}
	s.Top.Body = slices.DeleteFunc(s.Top.Body, func(statement tree.Stmt) bool {
		if imported, ok := statement.(*tree.Import); ok && p.modules[imported].missing {
			dropped[statement] = s.servesOnlyMain(imported, used)
		}
		return dropped[statement]
	})
	for _, statement := range s.imports {
		if !dropped[statement] && !statement.IsLoad {
			p.checkImport(s, statement)
		}
	}
	for _, name := range s.unbound {
		if !p.mayImport(s, name.Name) {
			s.undefined(name)
		}
	}
}

// dotted splits a.b.c into a and the rest. The name is nil if x starts with anything else.
func dotted(x tree.Expr) (name *tree.Name, members []string) {
	switch x := x.(type) {
	case *tree.Name:
		return x, nil
	case *tree.Attribute:
		name, members = dotted(x.X)
		return name, append(members, x.Name)
	}
	return nil, nil
}

func (p *program) checkDotted(s *source, name *tree.Name, members []string) {
	meant := p.meaning(s, name)
	switch {
	case meant.module.missing:
		module := meant.qualified()
		if first, _, _ := strings.Cut(module, "."); first == name.Name { // "import os.path" names os
			module = first
		}
		rest := "." + strings.Join(members, ".")
		if advice := adviceOn(module + rest); advice != "" {
			s.refuse(name.Position, name.Name+rest+" is not supported; "+advice)
		}
	case meant.isModule() && meant.module.library != nil:
		s.checkMember(name.Position, meant.module, members[0])
	}
}

func (p *program) checkImport(s *source, statement *tree.Import) {
	m := p.modules[statement]
	if m.missing {
		message := "there is no module " + m.name + ", nor a file " + strings.ReplaceAll(m.name, ".", "/") + ".py beside the rules"
		if advice := adviceOn(m.name); advice != "" {
			message = "the module " + m.name + " is not supported; " + advice
		} else {
			message += cmp.Or(suggest.Hint(m.name, libraryModules), "; copy what you need from it into one")
		}
		s.refuse(statement.Position, message)
	}
	for _, member := range statement.Members {
		switch {
		case m.library != nil:
			s.checkMember(member.To.Position, m, member.From)
		case m.file != nil && m.file.isWhole && m.file.globals[member.From] == nil && !p.mayImport(m.file, member.From):
			s.refuseWithHint(member.To.Position, m.file.Name+" does not define "+member.From, func() string {
				return suggest.Hint(member.From, variableNames(m.file.Globals))
			})
		}
	}
}

// libraryModules holds the names that a mistyped import most likely meant.
var libraryModules = strings.Fields("random math dataclasses enum collections heapq copy typing itertools statistics swingset")

func (s *source) checkMember(at tree.Position, m module, member string) {
	if m.library.Has(member) {
		return
	}
	qualified := m.name + "." + member
	s.refuseWithHint(at, qualified+" is not supported", func() string {
		if advice := memberAdvice[qualified]; advice != "" {
			return "; " + advice
		}
		return cmp.Or(suggest.Hint(member, m.library.All()), "; write it out yourself, or use one of "+strings.Join(m.library.All(), ", "))
	})
}
