package interp

import (
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/syntax"
)

// Names that no rules file can write.
const (
	threadFinder = "$current" // predeclared: findThread
	localThread  = "$thread"  // its result, in each function
	heldObject   = "$object"
	heldIndex    = "$index"
)

// instrument returns a copy of a file's tree with the hooks added. It appends the
// place of each of the file's loops to loops, which numbers them.
func instrument(file *syntax.File, loops *[]string) *ast.File {
	tree := file.CopyTree()
	tree.Stmts = (&rewriter{loops: loops}).statements(tree.Stmts)
	return tree
}

// A rewriter adds the hooks, which count loop passes and apply the size limits.
// It keeps every position, and captures no variable.
type rewriter struct {
	loops    *[]string // where each loop is, by its number
	function string    // the def being rewritten; "" at the top level and in a lambda
}

func identifier(name string, at ast.Position) *ast.Ident {
	return &ast.Ident{NamePos: at, Name: name}
}

func assignment(left, right ast.Expr, at ast.Position) ast.Stmt {
	return &ast.AssignStmt{OpPos: at, Op: ast.EQ, LHS: left, RHS: right}
}

func callThreadFinder(at ast.Position) ast.Expr {
	return &ast.CallExpr{Fn: identifier(threadFinder, at), Lparen: at, Rparen: at}
}

func (w *rewriter) hook(hook ast.Token, x ast.Expr, at ast.Position) ast.Expr {
	var thread ast.Expr = identifier(localThread, at)
	if w.function == "" {
		thread = callThreadFinder(at)
	}
	return &ast.BinaryExpr{X: thread, OpPos: at, Op: hook, Y: x}
}

// guard is hook, but spares a number that is written out.
func (w *rewriter) guard(hook ast.Token, x ast.Expr, at ast.Position) ast.Expr {
	if literal, ok := x.(*ast.Literal); ok && (literal.Token == ast.INT || literal.Token == ast.FLOAT) {
		return x
	}
	return w.hook(hook, x, at)
}

// loop numbers a new loop and returns its two reports.
func (w *rewriter) loop(at ast.Position) (enter, pass ast.Expr) {
	number := &ast.Literal{Token: ast.INT, TokenPos: at, Value: int64(len(*w.loops))}
	*w.loops = append(*w.loops, syntax.Place(at))
	return w.hook(hookEnter, number, at), w.hook(hookPass, number, at)
}

func (w *rewriter) statements(list []ast.Stmt) (rewritten []ast.Stmt) {
	for _, s := range list {
		rewritten = append(rewritten, w.statement(s)...)
	}
	return rewritten
}

func (w *rewriter) statement(s ast.Stmt) []ast.Stmt {
	switch s := s.(type) {
	case *ast.ExprStmt:
		s.X = w.expression(s.X)
	case *ast.IfStmt:
		s.Cond = w.expression(s.Cond)
		s.True = w.statements(s.True)
		s.False = w.statements(s.False)
	case *ast.AssignStmt:
		return w.assign(s)
	case *ast.DefStmt:
		w.arguments(s.Params)
		inner := &rewriter{w.loops, s.Name.Name}
		prologue := assignment(identifier(localThread, s.Def), callThreadFinder(s.Def), s.Def)
		s.Body = append([]ast.Stmt{prologue}, inner.statements(s.Body)...)
	case *ast.ForStmt:
		w.target(s.Vars)
		s.X = w.expression(s.X)
		return w.counted(s, s.For, &s.Body)
	case *ast.WhileStmt:
		s.Cond = w.expression(s.Cond)
		return w.counted(s, s.While, &s.Body)
	case *ast.ReturnStmt:
		s.Result = w.expression(s.Result)
		if s.Result != nil && w.function == "trial" {
			s.Result = w.hook(hookReturn, s.Result, s.Return)
		}
	}
	return []ast.Stmt{s}
}

func (w *rewriter) counted(loop ast.Stmt, at ast.Position, body *[]ast.Stmt) []ast.Stmt {
	enter, pass := w.loop(at)
	*body = append([]ast.Stmt{&ast.ExprStmt{X: pass}}, w.statements(*body)...)
	return []ast.Stmt{&ast.ExprStmt{X: enter}, loop}
}

func (w *rewriter) assign(s *ast.AssignStmt) []ast.Stmt {
	w.target(s.LHS)
	s.RHS = w.expression(s.RHS)
	switch s.Op {
	case ast.PLUS_EQ, ast.MINUS_EQ, ast.PIPE_EQ, ast.AMP_EQ, ast.CIRCUMFLEX_EQ:
		s.RHS = w.guard(hookUpdate, s.RHS, s.OpPos)
	case ast.STAR_EQ, ast.PERCENT_EQ, ast.LTLT_EQ:
		return w.spellOut(s)
	}
	return []ast.Stmt{s}
}

// spellOut turns x *= y into x = x * y, so that x can be guarded too. The parts
// of x are still evaluated once.
func (w *rewriter) spellOut(s *ast.AssignStmt) (list []ast.Stmt) {
	at := s.OpPos
	hold := func(name string, part *ast.Expr) ast.Expr {
		list = append(list, assignment(identifier(name, at), *part, at))
		*part = identifier(name, at)
		return identifier(name, at)
	}
	var current ast.Expr
	switch left := withoutParentheses(s.LHS).(type) {
	case *ast.Ident:
		current = identifier(left.Name, left.NamePos)
	case *ast.DotExpr:
		current = &ast.DotExpr{X: hold(heldObject, &left.X), Dot: left.Dot, NamePos: left.NamePos, Name: left.Name}
	case *ast.IndexExpr:
		current = &ast.IndexExpr{X: hold(heldObject, &left.X), Lbrack: left.Lbrack, Y: hold(heldIndex, &left.Y), Rbrack: left.Rbrack}
	default:
		return []ast.Stmt{s} // the resolver will refuse it
	}
	operator := s.Op - ast.PLUS_EQ + ast.PLUS // the two runs of tokens are in the same order
	value := &ast.BinaryExpr{X: current, OpPos: at, Op: operator, Y: s.RHS}
	w.operator(value)
	return append(list, assignment(s.LHS, value, at))
}

func withoutParentheses(x ast.Expr) ast.Expr {
	if inner, ok := x.(*ast.ParenExpr); ok {
		return withoutParentheses(inner.X)
	}
	return x
}

// target rewrites what is evaluated on the left of an assignment.
func (w *rewriter) target(x ast.Expr) {
	var parts []ast.Expr
	switch x := withoutParentheses(x).(type) {
	case *ast.DotExpr:
		x.X = w.expression(x.X)
	case *ast.IndexExpr:
		w.expression(x)
	case *ast.TupleExpr:
		parts = x.List
	case *ast.ListExpr:
		parts = x.List
	}
	for _, part := range parts {
		w.target(part)
	}
}

// each rewrites some expressions in place, in order.
func (w *rewriter) each(parts ...*ast.Expr) {
	for _, part := range parts {
		*part = w.expression(*part)
	}
}

func (w *rewriter) expressions(list []ast.Expr) {
	for i, x := range list {
		list[i] = w.expression(x)
	}
}

// arguments rewrites a call's arguments or a function's default values.
func (w *rewriter) arguments(list []ast.Expr) {
	for i, x := range list {
		if named, ok := x.(*ast.BinaryExpr); ok && named.Op == ast.EQ {
			named.Y = w.expression(named.Y)
		} else {
			list[i] = w.expression(x)
		}
	}
}

func (w *rewriter) expression(x ast.Expr) ast.Expr {
	switch x := x.(type) {
	case *ast.ParenExpr:
		x.X = w.expression(x.X)
	case *ast.ListExpr:
		w.expressions(x.List)
	case *ast.TupleExpr:
		w.expressions(x.List)
	case *ast.DictExpr:
		w.expressions(x.List)
	case *ast.DictEntry:
		x.Key = w.key(x.Key, x.Colon)
		x.Value = w.expression(x.Value)
	case *ast.CondExpr:
		w.each(&x.Cond, &x.True, &x.False)
	case *ast.IndexExpr:
		x.X = w.expression(x.X)
		x.Y = w.key(x.Y, x.Lbrack)
	case *ast.SliceExpr:
		w.each(&x.X, &x.Lo, &x.Hi, &x.Step)
		return w.hook(hookMade, x, x.Lbrack)
	case *ast.UnaryExpr:
		x.X = w.expression(x.X)
	case *ast.BinaryExpr:
		w.each(&x.X, &x.Y)
		w.operator(x)
	case *ast.DotExpr:
		x.X = w.expression(x.X)
		if builtins.IsLimitedMethod(x.Name.Name) {
			return w.hook(hookMethod, x, x.Dot)
		}
	case *ast.CallExpr:
		w.call(x)
	case *ast.LambdaExpr:
		w.arguments(x.Params)
		x.Body = (&rewriter{loops: w.loops}).expression(x.Body)
	case *ast.Comprehension:
		w.comprehension(x)
	}
	return x
}

// key rewrites a value that may be hashed.
func (w *rewriter) key(x ast.Expr, at ast.Position) ast.Expr {
	if isLiteral(x) {
		return x
	}
	return w.hook(hookRead, w.expression(x), at)
}

func isLiteral(x ast.Expr) bool {
	_, ok := x.(*ast.Literal)
	return ok
}

func (w *rewriter) operator(x *ast.BinaryExpr) {
	switch x.Op {
	case ast.STAR:
		x.X = w.guard(hookOperand, x.X, x.OpPos)
		x.Y = w.guard(hookOperand, x.Y, x.OpPos)
	case ast.PERCENT, ast.LTLT:
		x.X = w.guard(hookOperand, x.X, x.OpPos)
	case ast.PLUS, ast.MINUS, ast.PIPE, ast.AMP, ast.CIRCUMFLEX, ast.IN, ast.NOT_IN:
		x.Y = w.guard(hookOperand, x.Y, x.OpPos)
	case ast.EQL, ast.NEQ, ast.LT, ast.LE, ast.GT, ast.GE:
		if !isLiteral(x.X) && !isLiteral(x.Y) {
			x.Y = w.hook(hookRead, x.Y, x.OpPos)
		}
	}
}

func (w *rewriter) call(x *ast.CallExpr) {
	x.Fn = w.expression(x.Fn)
	w.arguments(x.Args)
	for _, arg := range x.Args {
		if spread, ok := arg.(*ast.UnaryExpr); ok && (spread.Op == ast.STAR || spread.Op == ast.STARSTAR) {
			spread.X = w.hook(hookMade, spread.X, spread.OpPos)
			if spread.Op == ast.STARSTAR && !syntax.CallsState(x) {
				spread.X = w.hook(hookSpread, spread.X, spread.OpPos)
			}
		}
	}
}

// comprehension turns each "for v in x" into "for v in (enter and x) if pass".
func (w *rewriter) comprehension(x *ast.Comprehension) {
	var clauses []ast.Node
	for _, clause := range x.Clauses {
		clauses = append(clauses, clause)
		switch clause := clause.(type) {
		case *ast.IfClause:
			clause.Cond = w.expression(clause.Cond)
		case *ast.ForClause:
			enter, pass := w.loop(clause.For)
			w.target(clause.Vars)
			clause.X = &ast.BinaryExpr{X: enter, OpPos: clause.In, Op: ast.AND, Y: w.expression(clause.X)}
			clauses = append(clauses, &ast.IfClause{If: clause.For, Cond: pass})
		}
	}
	x.Clauses = clauses
	x.Body = w.expression(x.Body)
}
