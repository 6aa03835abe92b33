package syntax

import (
	"cmp"
	"hash/fnv"
	"slices"

	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
)

// streamKeys gives each call a key made of the callee's name and the call's
// place, in source order, among calls to that name in the same function. Moving
// a function, or adding calls to other names, therefore changes no roll.
func streamKeys(file *ast.File) map[*ast.CallExpr]uint64 {
	keys := map[*ast.CallExpr]uint64{}
	pending := []ast.Node{file}
	for len(pending) > 0 {
		calls, nested := callsIn(pending[0])
		pending = append(pending[1:], nested...)
		slices.SortFunc(calls, inSourceOrder)

		earlier := map[string]uint64{} // calls of each name
		for _, call := range calls {
			name := calleeName(call.Fn)
			hash := fnv.New64a()
			hash.Write([]byte(name))
			keys[call] = builtins.Descend(hash.Sum64(), earlier[name])
			earlier[name]++
		}
	}
	return keys
}

func inSourceOrder(a, b *ast.CallExpr) int {
	return cmp.Or(cmp.Compare(a.Lparen.Line, b.Lparen.Line), cmp.Compare(a.Lparen.Col, b.Lparen.Col))
}

// callsIn lists the calls that a function makes itself, and the functions that
// it defines. Their default arguments are evaluated here, and so count as its own.
func callsIn(function ast.Node) (calls []*ast.CallExpr, nested []ast.Node) {
	var visit func(ast.Node) bool
	define := func(inner ast.Node, params []ast.Expr) bool {
		nested = append(nested, inner)
		for _, param := range params {
			ast.Walk(param, visit)
		}
		return false
	}
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			calls = append(calls, n)
		case *ast.DefStmt:
			return define(n, n.Params)
		case *ast.LambdaExpr:
			return define(n, n.Params)
		}
		return true
	}
	switch f := function.(type) {
	case *ast.DefStmt:
		ast.Walk(&ast.File{Stmts: f.Body}, visit)
	case *ast.LambdaExpr:
		ast.Walk(f.Body, visit)
	default:
		ast.Walk(f, visit)
	}
	return calls, nested
}

func calleeName(fn ast.Expr) string {
	switch fn := fn.(type) {
	case *ast.Ident:
		return fn.Name
	case *ast.DotExpr:
		return "." + fn.Name.Name
	case *ast.ParenExpr:
		return calleeName(fn.X)
	}
	return ""
}
