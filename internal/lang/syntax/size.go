package syntax

import (
	"fmt"

	ast "go.starlark.net/syntax"
)

const (
	maxNesting = 1000 // of expressions and statements
	maxDigits  = 5000 // of an int that is written out
)

var tooDeep = fmt.Sprintf("this is nested or chained over %d deep, which is the limit; split it into several statements, or use a table", maxNesting)

// checkSize refuses a tree so deep that walking it could overflow the stack, and
// a number so long that arithmetic on it could take seconds.
func checkSize(file *ast.File) (err error) {
	depth := 0
	ast.Walk(file, func(n ast.Node) bool {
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

func checkNode(n ast.Node, depth int) error {
	switch n := n.(type) {
	case *ast.Comprehension:
		depth += len(n.Clauses) // each is a loop inside the last
	case *ast.Literal:
		if n.Token == ast.INT && len(n.Raw) > maxDigits {
			return ErrorAt(n.TokenPos, fmt.Sprintf("this number is over the limit of %d digits", maxDigits))
		}
	}
	if depth >= maxNesting {
		return ErrorAt(ast.Start(n), tooDeep)
	}
	return nil
}
