package parse

import (
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A script is a Python file with no trial(p). It is searched for its own loop of trials by names
// alone, since the loop is often in the __main__ block, whose names are not resolved.
type script struct {
	*source
	definitions map[string][]tree.Stmt // the defs, methods and classes of every file, by name
	rolls       map[string]bool        // whether calling each name may roll, once that is known
}

var (
	rollNames = setOf(`random chance dice roll randint randrange uniform normal gauss choice choices shuffle sample rand`)
	// countNames matches what a number of trials tends to be called.
	countNames = regexp.MustCompile(`(?i)^n$|^n_|num|trial|run|sim|iter|game|fight|battle|sample|rep|count|times`)
)

// manyTrials is the least count that is taken for a number of trials, whatever it is called.
const manyTrials = 100

// checkForTrial tells a script how to become rules. That cannot wait for its top level, which would roll or loop.
// It returns the names that the script's loop of trials calls.
func (p *program) checkForTrial() (plays []string) {
	main := p.sources[0]
	def, isDef := main.origins[main.globals["trial"]].statement.(*tree.Def)
	lacksParameter := isDef && len(def.Function.Params) == 0 && def.Function.Varargs == nil
	mayHaveTrial := main.globals["trial"] != nil || p.mayImport(main, "trial")
	if !main.isPython() || mayHaveTrial && !lacksParameter {
		return nil
	}
	s := &script{source: main, definitions: map[string][]tree.Stmt{}, rolls: map[string]bool{}}
	for _, file := range p.sources {
		if file.isWhole {
			tree.WalkAll(file.Top.Body, s.noteDefinition)
		}
	}
	loops := s.rollingLoops()
	ofTrials := slices.IndexFunc(loops, s.countsTrials)
	switch {
	case lacksParameter:
		s.refuse(def.Position, `trial must take the parameters: write def trial(p), and keep any loop that calls it under if __name__ == "__main__":`)
	case ofTrials >= 0:
		s.adviseOnTrials(loops[ofTrials])
		walkRun(loops[ofTrials].Node, 0, func(n tree.Node) {
			if call, ok := n.(*tree.Call); ok {
				plays = append(plays, lastName(call.Fn))
			}
		})
	case len(loops) > 0:
		s.adviseOnOnePlay(loops[0])
	case p.hasProblems(): // and otherwise the interpreter says so
		s.problems = append(s.problems, problem{at: main.Top.At, unquoted: true,
			message: "there is no function trial(p); define one that plays a single fight and returns a dict of metrics"})
	}
	return plays
}

func (s *script) noteDefinition(n tree.Node) bool {
	switch n := n.(type) {
	case *tree.Def:
		s.definitions[n.Function.Name] = append(s.definitions[n.Function.Name], n)
	case *tree.Class:
		s.definitions[n.Body.Name] = append(s.definitions[n.Body.Name], n)
	}
	return true
}

// walkRun walks the code that runs when n does: not what it defines, nor what is too deep to be valid.
func walkRun(n tree.Node, depth int, visit func(tree.Node)) {
	switch n.(type) {
	case *tree.Def, *tree.Class:
		return
	}
	visit(n)
	if depth < maxNesting {
		tree.EachChild(n, func(child tree.Node) { walkRun(child, depth+1, visit) })
	}
}

func lastName(x tree.Expr) string { return strings.TrimPrefix(calleeName(x), ".") }

// A loop is a statement, a comprehension or a generator that repeats.
type loop struct {
	tree.Node
	iterable tree.Expr // nil for a while
	inside   *tree.Def // nil at the top level
	start    tree.Node // the call of the top level that leads to it, or the loop itself
}

// rollingLoops lists the loops that roll in this file: the top level's, then those of what it calls, and so on.
func (s *script) rollingLoops() (loops []loop) {
	const mostSearched = 200
	type code struct {
		body  []tree.Stmt
		def   *tree.Def
		start tree.Node
	}
	pending := []code{{body: slices.Concat(s.Top.Body, s.mainBlock)}}
	called, searched := map[string]bool{}, 0
	for i := 0; i < len(pending); i++ {
		visit := func(n tree.Node) {
			start := pending[i].start
			if start == nil {
				start = n
			}
			if iterable, isLoop := iterableOf(n); isLoop && searched < mostSearched {
				searched++
				if s.mayRoll(n) {
					loops = append(loops, loop{n, iterable, pending[i].def, start})
				}
			}
			if call, ok := n.(*tree.Call); ok && !called[lastName(call.Fn)] {
				called[lastName(call.Fn)] = true
				for _, definition := range s.definitions[lastName(call.Fn)] {
					if def, ok := definition.(*tree.Def); ok && def.Function.File == s.File {
						pending = append(pending, code{def.Function.Body, def, start})
					}
				}
			}
		}
		for _, statement := range pending[i].body {
			walkRun(statement, 0, visit)
		}
	}
	return loops
}

func iterableOf(n tree.Node) (iterable tree.Expr, isLoop bool) {
	switch n := n.(type) {
	case *tree.For:
		return n.Iterable, true
	case *tree.Comprehension:
		return n.Clauses[0].Iterable, true
	case *tree.Generator:
		return n.Clauses[0].Iterable, true
	}
	_, isLoop = n.(*tree.While)
	return nil, isLoop
}

func (s *script) mayRoll(code tree.Node) (found bool) {
	walkRun(code, 0, func(n tree.Node) {
		if call, ok := n.(*tree.Call); ok && !found {
			found = s.callMayRoll(call)
		}
	})
	return found
}

func (s *script) callMayRoll(call *tree.Call) bool {
	name := lastName(call.Fn)
	if s.definitions[name] == nil {
		method, isMethod := call.Fn.(*tree.Attribute)
		return rollNames[name] || isMethod && lastName(method.X) == "random" && name != "seed"
	}
	if _, known := s.rolls[name]; !known {
		s.rolls[name] = false // for a call of itself
		s.rolls[name] = slices.ContainsFunc(s.definitions[name], func(definition tree.Stmt) bool {
			def, isDef := definition.(*tree.Def)
			return isDef && slices.ContainsFunc(def.Function.Body, s.mayRoll)
		})
	}
	return s.rolls[name]
}

// countsTrials holds for a loop over a range that is long, or is named like a number of trials.
func (s *script) countsTrials(l loop) (found bool) {
	if l.iterable == nil {
		return false
	}
	hasRange := false
	walkRun(l.iterable, 0, func(n tree.Node) {
		name := lastName(n)
		hasRange = hasRange || strings.HasSuffix(name, "range")
		if constant, ok := s.origins[s.globals[name]].statement.(*tree.Assign); ok {
			n = constant.X
		}
		if literal, ok := n.(*tree.Literal); ok {
			count, _ := starlark.AsFloat(literal.Value)
			found = found || count >= manyTrials
		}
		found = found || countNames.MatchString(name)
	})
	return found && hasRange
}

// firstPlay returns the first call in a loop to one of the script's own functions that rolls, or nil.
func (s *script) firstPlay(l loop) (play *tree.Call) {
	walkRun(l.Node, 0, func(n tree.Node) {
		call, ok := n.(*tree.Call)
		if ok && play == nil && s.definitions[lastName(call.Fn)] != nil && s.callMayRoll(call) {
			play = call
		}
	})
	return play
}

// holdsAFight reports whether a loop has another inside it, so that one call is not the whole of a trial.
func (s *script) holdsAFight(l loop) (found bool) {
	walkRun(l.Node, 0, func(n tree.Node) {
		_, isWhile := n.(*tree.While)
		_, isFor := n.(*tree.For)
		found = found || n != l.Node && (isWhile || isFor) && s.mayRoll(n)
	})
	return found
}
