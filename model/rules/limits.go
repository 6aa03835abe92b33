package rules

import (
	"fmt"

	"go.starlark.net/syntax"
)

// Limits on what is loaded and reported. Those on a running trial are in package builtins.
const (
	maxSourceBytes = 2 << 20  // of one rules file
	maxRulesBytes  = 8 << 20  // of all rules files together
	maxTotalBytes  = 64 << 20 // of rules and tables together
	maxFiles       = 500
	maxNesting     = 1000 // of expressions and statements
	maxDigits      = 5000 // of an int that is written out
	maxParams      = 10_000
	maxMetrics     = 1000
	maxGroupDepth  = 20  // of groups of parameters or metrics
	maxNameBytes   = 500 // of a parameter, a metric or a label's value
	maxEvents      = 1_000_000
	maxEventBytes  = 64 << 20 // of all the events of a replay
)

var tooDeep = fmt.Sprintf("this is nested or chained over %d deep, which is the limit; split it into several statements, or use a table", maxNesting)

// checkSize refuses a tree so deep that walking it could overflow the stack, and
// a number so long that arithmetic on it could take seconds.
func checkSize(file *syntax.File) (err error) {
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			depth--
			return true
		}
		if err == nil {
			err = checkNode(n, depth)
		}
		depth++
		return err == nil
	})
	return err
}

func checkNode(n syntax.Node, depth int) error {
	switch n := n.(type) {
	case *syntax.Comprehension:
		depth += len(n.Clauses) // each is a loop inside the last
	case *syntax.Literal:
		if n.Token == syntax.INT && len(n.Raw) > maxDigits {
			return errorAt(n.TokenPos, fmt.Sprintf("this number is over the limit of %d digits", maxDigits))
		}
	}
	if depth >= maxNesting {
		return errorAt(syntax.Start(n), tooDeep)
	}
	return nil
}
