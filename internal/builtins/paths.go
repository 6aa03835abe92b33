package builtins

import (
	"cmp"
	"hash/fnv"
	"slices"

	"go.starlark.net/syntax"

	"github.com/swingset/swingset/distributions"
)

// CallSites gives each call a key made of the callee's name and the call's
// place, in source order, among calls to that name in the same function. Moving
// a function, or adding calls to other names, therefore changes no roll.
func CallSites(file *syntax.File) map[*syntax.CallExpr]uint64 {
	sites := map[*syntax.CallExpr]uint64{}
	for functions := []syntax.Node{file}; len(functions) > 0; functions = functions[1:] {
		calls, nested := callsIn(functions[0])
		functions = append(functions, nested...)
		slices.SortFunc(calls, func(a, b *syntax.CallExpr) int {
			return cmp.Or(cmp.Compare(a.Lparen.Line, b.Lparen.Line), cmp.Compare(a.Lparen.Col, b.Lparen.Col))
		})
		earlier := map[string]uint64{}
		for _, c := range calls {
			name, hash := calleeName(c.Fn), fnv.New64a()
			hash.Write([]byte(name))
			sites[c] = Descend(hash.Sum64(), earlier[name])
			earlier[name]++
		}
	}
	return sites
}

// callsIn lists the calls that a function makes itself, and the functions that
// it defines. Their default arguments are evaluated here, and so count as its own.
func callsIn(function syntax.Node) (calls []*syntax.CallExpr, nested []syntax.Node) {
	var visit func(syntax.Node) bool
	define := func(inner syntax.Node, params []syntax.Expr) bool {
		nested = append(nested, inner)
		for _, param := range params {
			syntax.Walk(param, visit)
		}
		return false
	}
	visit = func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CallExpr:
			calls = append(calls, n)
		case *syntax.DefStmt:
			return define(n, n.Params)
		case *syntax.LambdaExpr:
			return define(n, n.Params)
		}
		return true
	}
	switch f := function.(type) {
	case *syntax.DefStmt:
		syntax.Walk(&syntax.File{Stmts: f.Body}, visit)
	case *syntax.LambdaExpr:
		syntax.Walk(f.Body, visit)
	default:
		syntax.Walk(f, visit)
	}
	return calls, nested
}

func calleeName(fn syntax.Expr) string {
	switch fn := fn.(type) {
	case *syntax.Ident:
		return fn.Name
	case *syntax.DotExpr:
		return "." + fn.Name.Name
	case *syntax.ParenExpr:
		return calleeName(fn.X)
	}
	return ""
}

// Descend returns the path of a call made at site by a function running under path.
func Descend(path, site uint64) uint64 {
	var s distributions.Stream
	s.Seed(path)
	s.Seed(s.Uint64() ^ site)
	return s.Uint64()
}

// A pathNode is one chain of calls from trial. Chains are found from the call
// stack when a roll is made, so a call that rolls nothing costs nothing.
type pathNode struct {
	at       syntax.Position // of the last call
	path     uint64
	children []*pathNode
	stream   *pathStream // nil until a roll is made here
}

// A pathStream is shared by the chains that have one path.
type pathStream struct {
	distributions.Stream
	trial uint64 // the value of Run.trials for which it was started
}

// stream returns the stream of the random built-in that is being called.
func (r *Run) stream() *distributions.Stream {
	node := &r.paths
	for depth := r.Thread.CallStackDepth() - 1; depth > 0; depth-- {
		// A built-in that calls a key function has a frame, but no line and no step in the path.
		if at := r.Thread.DebugFrame(depth).Position(); at.Line > 0 {
			node = node.child(at, r.sites)
			r.Thread.Steps += frameWork
		}
	}
	if node.stream == nil {
		if r.streams[node.path] == nil {
			r.streams[node.path] = new(pathStream)
		}
		node.stream = r.streams[node.path]
	}
	if node.stream.trial != r.trials {
		*node.stream = pathStream{r.root.Branch(node.path), r.trials}
	}
	return &node.stream.Stream
}

func (n *pathNode) child(at syntax.Position, sites Sites) *pathNode {
	for _, c := range n.children {
		if c.at == at {
			return c
		}
	}
	c := &pathNode{at: at, path: Descend(n.path, sites[at])}
	n.children = append(n.children, c)
	return c
}
