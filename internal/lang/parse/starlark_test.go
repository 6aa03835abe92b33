package parse

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bind "go.starlark.net/resolve"
	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
)

// A released writes the trees of Starlark's own parser as a printer writes ours,
// with the stream keys that released versions gave them.
type released struct{ keys map[*ast.CallExpr]uint64 }

// referenceForm returns false if Starlark refuses the text.
func referenceForm(name, text string) (string, bool) {
	options := &ast.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	file, err := options.Parse(name, text, 0)
	isBuiltin := func(name string) bool { return name != "assert" && name != "__name__" }
	if err != nil || bind.File(file, isBuiltin, isBuiltin) != nil {
		return "", false
	}
	r := released{map[*ast.CallExpr]uint64{}}
	r.giveKeys(file)
	return r.statements(file.Stmts), true
}

func (r released) giveKeys(body ast.Node) {
	var calls []*ast.CallExpr
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		var params []ast.Expr
		switch n := n.(type) {
		case *ast.DefStmt:
			r.giveKeys(&ast.File{Stmts: n.Body})
			params = n.Params
		case *ast.LambdaExpr:
			r.giveKeys(n.Body)
			params = n.Params
		case *ast.CallExpr:
			calls = append(calls, n)
			return true
		default:
			return true
		}
		for _, param := range params {
			ast.Walk(param, visit)
		}
		return false
	}
	ast.Walk(body, visit)
	slices.SortFunc(calls, func(a, b *ast.CallExpr) int { return comparePositions(a.Lparen, b.Lparen) })
	earlier := map[string]uint64{}
	for _, call := range calls {
		name := ""
		switch fn := withoutParentheses(call.Fn).(type) {
		case *ast.Ident:
			name = fn.Name
		case *ast.DotExpr:
			name = "." + fn.Name.Name
		}
		hash := fnv.New64a()
		hash.Write([]byte(name))
		r.keys[call] = builtins.Descend(hash.Sum64(), earlier[name])
		earlier[name]++
	}
}

func withoutParentheses(x ast.Expr) ast.Expr {
	if inner, ok := x.(*ast.ParenExpr); ok {
		return withoutParentheses(inner.X)
	}
	return x
}

func (r released) statements(list []ast.Stmt) string {
	var parts []string
	for _, s := range list {
		if text := r.statement(s); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, " ")
}

func (r released) block(list []ast.Stmt) string { return "{" + r.statements(list) + "}" }

func (r released) statement(s ast.Stmt) string {
	switch s := s.(type) {
	case *ast.ExprStmt:
		if _, isLiteral := withoutParentheses(s.X).(*ast.Literal); !isLiteral {
			return r.show(s.X)
		}
	case *ast.BranchStmt:
		if s.Token != ast.PASS {
			return form(s.Token.String())
		}
	case *ast.AssignStmt:
		if s.Op == ast.EQ {
			return form("assign", r.show(s.RHS, s.LHS))
		}
		return form(s.Op.String(), r.show(s.LHS, s.RHS))
	case *ast.IfStmt:
		return form("if", r.show(s.Cond), r.block(s.True), r.block(s.False))
	case *ast.WhileStmt:
		return form("while", r.show(s.Cond), r.block(s.Body), "{}")
	case *ast.ForStmt:
		return form("for", r.show(s.Vars, s.X), r.block(s.Body), "{}")
	case *ast.ReturnStmt:
		return form("return", r.show(s.Result))
	case *ast.DefStmt:
		return form("def", r.show(s.Name), r.parameters(s.Params), r.block(s.Body))
	case *ast.LoadStmt:
		parts := []string{"import", s.ModuleName()}
		for _, from := range s.From {
			parts = append(parts, from.Name)
		}
		for _, to := range s.To {
			parts = append(parts, r.show(to))
		}
		return form(parts...)
	}
	return ""
}

func (r released) parameters(params []ast.Expr) string {
	var named, spread []string
	mark := ""
	for _, param := range params {
		switch param := param.(type) {
		case *ast.Ident:
			named = append(named, param.Name+mark)
		case *ast.BinaryExpr:
			named = append(named, param.X.(*ast.Ident).Name+"="+r.show(param.Y)+mark)
		case *ast.UnaryExpr:
			mark = "!"
			if param.X != nil {
				spread = append(spread, param.Op.String()+param.X.(*ast.Ident).Name)
			}
		}
	}
	return form(append(named, spread...)...)
}

func (r released) show(list ...ast.Expr) string {
	var parts []string
	for _, x := range list {
		parts = append(parts, r.expression(withoutParentheses(x)))
	}
	return strings.Join(parts, " ")
}

func (r released) expression(x ast.Expr) string {
	switch x := x.(type) {
	case *ast.Ident:
		return x.Name + ":" + referenceScope(x.Binding.(*bind.Binding))
	case *ast.Literal:
		switch value := x.Value.(type) {
		case string:
			if x.Token == ast.BYTES {
				return fmt.Sprintf("b%q", value)
			}
			return starlark.String(value).String()
		case float64:
			return starlark.Float(value).String()
		case int64, *big.Int:
			return fmt.Sprint(value)
		}
	case *ast.UnaryExpr:
		return form(x.Op.String(), r.show(x.X))
	case *ast.BinaryExpr:
		switch x.Op {
		case ast.EQ:
			return x.X.(*ast.Ident).Name + "=" + r.show(x.Y)
		case ast.EQL, ast.NEQ, ast.LT, ast.LE, ast.GT, ast.GE, ast.IN, ast.NOT_IN:
			return form(r.show(x.X), x.Op.String(), r.show(x.Y))
		}
		return form(x.Op.String(), r.show(x.X, x.Y))
	case *ast.CondExpr:
		return form("conditional", r.show(x.Cond, x.True, x.False))
	case *ast.DotExpr:
		return r.show(x.X) + "." + x.Name.Name
	case *ast.IndexExpr:
		return form("index", r.show(x.X, x.Y))
	case *ast.SliceExpr:
		return form("slice", r.show(x.X, x.Lo, x.Hi, x.Step))
	case *ast.CallExpr:
		return form(fmt.Sprint("call#", r.keys[x], "@", x.Lparen), r.show(x.Fn), r.show(x.Args...))
	case *ast.ListExpr:
		return form("list", r.show(x.List...))
	case *ast.TupleExpr:
		return form("tuple", r.show(x.List...))
	case *ast.DictExpr:
		return form("dictdisplay", r.show(x.List...))
	case *ast.DictEntry:
		return r.show(x.Key, x.Value)
	case *ast.LambdaExpr:
		return form("lambda", r.parameters(x.Params), "{"+form("return", r.show(x.Body))+"}")
	case *ast.Comprehension:
		parts := []string{"list-of"}
		if x.Curly {
			parts[0] = "dict-of"
		}
		for _, clause := range x.Clauses {
			if loop, ok := clause.(*ast.ForClause); ok {
				parts = append(parts, r.show(loop.X, loop.Vars))
			} else {
				parts = append(parts, r.show(clause.(*ast.IfClause).Cond))
			}
		}
		return form(append(parts, r.show(x.Body))...)
	}
	return "None"
}

func referenceScope(b *bind.Binding) string {
	return map[bind.Scope]string{bind.Local: "L", bind.Cell: "C", bind.Free: "F", bind.Global: "G", bind.Predeclared: "B"}[b.Scope]
}

// compareWithStarlark reports whether Starlark accepts the text. If so, we must read it alike.
func compareWithStarlark(t *testing.T, name, text string) bool {
	t.Helper()
	want, accepted := referenceForm(name, text)
	if !accepted {
		return false
	}
	f := mustParse(t, name, text)
	got := printer{scopes: true, keys: true}.all(f.Top.Body)
	for _, global := range f.Globals {
		// Starlark keeps what is loaded as locals of the top level.
		if strings.Contains(text, "load") {
			loosen := strings.NewReplacer(global.Name+":L", global.Name+":G", global.Name+":C", global.Name+":G", global.Name+":F", global.Name+":G")
			got, want = loosen.Replace(got), loosen.Replace(want)
		}
	}
	if got != want {
		same := 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		from := max(0, same-80)
		t.Errorf("%s:\ngot  %.200s\nwant %.200s", name, got[from:], want[from:])
	}
	return true
}

func TestEveryStarlarkFileMeansTheSame(t *testing.T) {
	compared := 0
	err := filepath.WalkDir("../../..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".star" {
			return err
		}
		text, err := os.ReadFile(name)
		if compareWithStarlark(t, name, string(text)) {
			compared++
		}
		return err
	})
	if err != nil || compared < 20 {
		t.Fatalf("compared %d files: %v", compared, err)
	}
}

var starlarkCorners = []string{
	"load('other.star', 'a', b = 'c',)\ndef f(): return a + b",
	"def assert(x): pass\nassert(1)\nassert (1), 2",
	"load('t.star', 'assert')\nassert.eq(1, 2)",
	"match, type, case = x\nmatch[0]\nmatch(x)\ntype(x)\nprint(match, x.assert)",
	"True, None = 1, 2\nf(False = 1).None",
	"__name__ = 'mine'\nif __name__ == '__main__': f()",
	"def super(): return 1\nsuper().x",
	"x = len\nlen = 1\ny = len\ndef f(): return len",
	`x = ["\a\101\x41\u00e9\U0001F3B2\
z", r"\d\"", b"\xff\377é\u00e9", rb'\x', """a"b""\"""", '''` + "a\r\nb\rc'''] ",
	"x = [00, 0x1F, 0O17, 0b11, 1., .5, 1e3, 1.e-2, 012.5, 09e1, 123456789012345678901234567890]",
	"x = 1if y else 2",
	"if x:\n\tif y:\n\t\tz()\n  # comment\n\n\tw()\r\nv = 1 + \\\n  2;",
	"x = -a.b[1] * ~c + +d << 1 & 2 ^ 3 | 4 not in y and not not z or w",
	"x = [a for a, in_ in b if c if lambda: d for (e, [f]) in a]",
	"x = {k: lambda: k for k in k}",
	"f(a, b = 1, *c, **d)(e)[1, 2][::][1:][:2][1:2:3]",
	"def f(a, b = g(), *, c, d = g(), **e):\n  def h(*i, j): return a, g()\n  (a) += g()\n  return",
	"(f)(1)\n(x.f)(2)\nf(f(3))\n() = []\n'docstring'",
	"µ, ﬁ = 1, 2\nx = 2\x00 what follows a zero byte",
}

func TestTheCornersOfStarlarkMeanTheSame(t *testing.T) {
	for _, text := range starlarkCorners {
		if !compareWithStarlark(t, "r.star", text) {
			t.Errorf("Starlark refuses %q", text)
		}
	}
}
