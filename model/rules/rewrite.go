package rules

import (
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/builtins"
)

// Names that no rules file can write.
const (
	currentRun = "$current" // predeclared: builtins.CurrentRun
	localRun   = "$run"     // its result, in each function
	heldObject = "$object"
	heldIndex  = "$index"
)

// A rewriter adds the hooks of package builtins, which count loop passes and
// apply the size limits. It keeps every position, and captures no variable.
type rewriter struct {
	loops    *[]string // where each loop is, by its number
	function string    // the def being rewritten; "" at the top level and in a lambda
}

func identifier(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{NamePos: at, Name: name}
}

func assignment(left, right syntax.Expr, at syntax.Position) syntax.Stmt {
	return &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: left, RHS: right}
}

func findRun(at syntax.Position) syntax.Expr {
	return &syntax.CallExpr{Fn: identifier(currentRun, at), Lparen: at, Rparen: at}
}

func (w *rewriter) hook(hook syntax.Token, x syntax.Expr, at syntax.Position) syntax.Expr {
	var run syntax.Expr = identifier(localRun, at)
	if w.function == "" {
		run = findRun(at)
	}
	return &syntax.BinaryExpr{X: run, OpPos: at, Op: hook, Y: x}
}

// guard is hook, but spares a number that is written out.
func (w *rewriter) guard(hook syntax.Token, x syntax.Expr, at syntax.Position) syntax.Expr {
	if literal, ok := x.(*syntax.Literal); ok && (literal.Token == syntax.INT || literal.Token == syntax.FLOAT) {
		return x
	}
	return w.hook(hook, x, at)
}

// loop numbers a new loop and returns its two reports.
func (w *rewriter) loop(at syntax.Position) (enter, pass syntax.Expr) {
	number := &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(len(*w.loops))}
	*w.loops = append(*w.loops, place(at))
	return w.hook(builtins.HookEnter, number, at), w.hook(builtins.HookPass, number, at)
}

func (w *rewriter) statements(list []syntax.Stmt) (rewritten []syntax.Stmt) {
	for _, s := range list {
		rewritten = append(rewritten, w.statement(s)...)
	}
	return rewritten
}

func (w *rewriter) statement(s syntax.Stmt) []syntax.Stmt {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		s.X = w.expression(s.X)
	case *syntax.IfStmt:
		s.Cond, s.True, s.False = w.expression(s.Cond), w.statements(s.True), w.statements(s.False)
	case *syntax.AssignStmt:
		return w.assign(s)
	case *syntax.DefStmt:
		w.arguments(s.Params)
		inner := &rewriter{w.loops, s.Name.Name}
		s.Body = append([]syntax.Stmt{assignment(identifier(localRun, s.Def), findRun(s.Def), s.Def)}, inner.statements(s.Body)...)
	case *syntax.ForStmt:
		w.target(s.Vars)
		s.X = w.expression(s.X)
		return w.counted(s, s.For, &s.Body)
	case *syntax.WhileStmt:
		s.Cond = w.expression(s.Cond)
		return w.counted(s, s.While, &s.Body)
	case *syntax.ReturnStmt:
		if s.Result = w.expression(s.Result); s.Result != nil && w.function == "trial" {
			s.Result = w.hook(builtins.HookReturn, s.Result, s.Return)
		}
	}
	return []syntax.Stmt{s}
}

func (w *rewriter) counted(loop syntax.Stmt, at syntax.Position, body *[]syntax.Stmt) []syntax.Stmt {
	enter, pass := w.loop(at)
	*body = append([]syntax.Stmt{&syntax.ExprStmt{X: pass}}, w.statements(*body)...)
	return []syntax.Stmt{&syntax.ExprStmt{X: enter}, loop}
}

func (w *rewriter) assign(s *syntax.AssignStmt) []syntax.Stmt {
	w.target(s.LHS)
	s.RHS = w.expression(s.RHS)
	switch s.Op {
	case syntax.PLUS_EQ, syntax.MINUS_EQ, syntax.PIPE_EQ, syntax.AMP_EQ, syntax.CIRCUMFLEX_EQ:
		s.RHS = w.guard(builtins.HookUpdate, s.RHS, s.OpPos)
	case syntax.STAR_EQ, syntax.PERCENT_EQ, syntax.LTLT_EQ:
		return w.spellOut(s)
	}
	return []syntax.Stmt{s}
}

// spellOut turns x *= y into x = x * y, so that x can be guarded too. The parts
// of x are still evaluated once.
func (w *rewriter) spellOut(s *syntax.AssignStmt) (list []syntax.Stmt) {
	at := s.OpPos
	hold := func(name string, part *syntax.Expr) syntax.Expr {
		list = append(list, assignment(identifier(name, at), *part, at))
		*part = identifier(name, at)
		return identifier(name, at)
	}
	var current syntax.Expr
	switch left := withoutParentheses(s.LHS).(type) {
	case *syntax.Ident:
		current = identifier(left.Name, left.NamePos)
	case *syntax.DotExpr:
		current = &syntax.DotExpr{X: hold(heldObject, &left.X), Dot: left.Dot, NamePos: left.NamePos, Name: left.Name}
	case *syntax.IndexExpr:
		current = &syntax.IndexExpr{X: hold(heldObject, &left.X), Lbrack: left.Lbrack, Y: hold(heldIndex, &left.Y), Rbrack: left.Rbrack}
	default:
		return []syntax.Stmt{s} // the resolver will refuse it
	}
	value := &syntax.BinaryExpr{X: current, OpPos: at, Op: s.Op - syntax.PLUS_EQ + syntax.PLUS, Y: s.RHS}
	w.operator(value)
	return append(list, assignment(s.LHS, value, at))
}

func withoutParentheses(x syntax.Expr) syntax.Expr {
	if inner, ok := x.(*syntax.ParenExpr); ok {
		return withoutParentheses(inner.X)
	}
	return x
}

// target rewrites what is evaluated on the left of an assignment.
func (w *rewriter) target(x syntax.Expr) {
	var parts []syntax.Expr
	switch x := withoutParentheses(x).(type) {
	case *syntax.DotExpr:
		x.X = w.expression(x.X)
	case *syntax.IndexExpr:
		w.expression(x)
	case *syntax.TupleExpr:
		parts = x.List
	case *syntax.ListExpr:
		parts = x.List
	}
	for _, part := range parts {
		w.target(part)
	}
}

func (w *rewriter) expressions(list []syntax.Expr) {
	for i, x := range list {
		list[i] = w.expression(x)
	}
}

// arguments rewrites a call's arguments or a function's default values.
func (w *rewriter) arguments(list []syntax.Expr) {
	for i, x := range list {
		if named, ok := x.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			named.Y = w.expression(named.Y)
		} else {
			list[i] = w.expression(x)
		}
	}
}

func (w *rewriter) expression(x syntax.Expr) syntax.Expr {
	switch x := x.(type) {
	case *syntax.ParenExpr:
		x.X = w.expression(x.X)
	case *syntax.ListExpr:
		w.expressions(x.List)
	case *syntax.TupleExpr:
		w.expressions(x.List)
	case *syntax.DictExpr:
		w.expressions(x.List)
	case *syntax.DictEntry:
		x.Key, x.Value = w.key(x.Key, x.Colon), w.expression(x.Value)
	case *syntax.CondExpr:
		x.Cond, x.True, x.False = w.expression(x.Cond), w.expression(x.True), w.expression(x.False)
	case *syntax.IndexExpr:
		x.X, x.Y = w.expression(x.X), w.key(x.Y, x.Lbrack)
	case *syntax.SliceExpr:
		x.X, x.Lo, x.Hi, x.Step = w.expression(x.X), w.expression(x.Lo), w.expression(x.Hi), w.expression(x.Step)
		return w.hook(builtins.HookMade, x, x.Lbrack)
	case *syntax.UnaryExpr:
		x.X = w.expression(x.X)
	case *syntax.BinaryExpr:
		x.X, x.Y = w.expression(x.X), w.expression(x.Y)
		w.operator(x)
	case *syntax.DotExpr:
		if x.X = w.expression(x.X); builtins.IsLimitedMethod(x.Name.Name) {
			return w.hook(builtins.HookMethod, x, x.Dot)
		}
	case *syntax.CallExpr:
		w.call(x)
	case *syntax.LambdaExpr:
		w.arguments(x.Params)
		x.Body = (&rewriter{loops: w.loops}).expression(x.Body)
	case *syntax.Comprehension:
		w.comprehension(x)
	}
	return x
}

// key rewrites a value that may be hashed.
func (w *rewriter) key(x syntax.Expr, at syntax.Position) syntax.Expr {
	if isLiteral(x) {
		return x
	}
	return w.hook(builtins.HookRead, w.expression(x), at)
}

func isLiteral(x syntax.Expr) bool {
	_, ok := x.(*syntax.Literal)
	return ok
}

func (w *rewriter) operator(x *syntax.BinaryExpr) {
	switch x.Op {
	case syntax.STAR:
		x.X, x.Y = w.guard(builtins.HookOperand, x.X, x.OpPos), w.guard(builtins.HookOperand, x.Y, x.OpPos)
	case syntax.PERCENT, syntax.LTLT:
		x.X = w.guard(builtins.HookOperand, x.X, x.OpPos)
	case syntax.PLUS, syntax.MINUS, syntax.PIPE, syntax.AMP, syntax.CIRCUMFLEX, syntax.IN, syntax.NOT_IN:
		x.Y = w.guard(builtins.HookOperand, x.Y, x.OpPos)
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		if !isLiteral(x.X) && !isLiteral(x.Y) {
			x.Y = w.hook(builtins.HookRead, x.Y, x.OpPos)
		}
	}
}

func (w *rewriter) call(x *syntax.CallExpr) {
	x.Fn = w.expression(x.Fn)
	w.arguments(x.Args)
	for _, arg := range x.Args {
		if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
			spread.X = w.hook(builtins.HookMade, spread.X, spread.OpPos)
		}
	}
}

// comprehension turns each "for v in x" into "for v in (enter and x) if pass".
func (w *rewriter) comprehension(x *syntax.Comprehension) {
	var clauses []syntax.Node
	for _, clause := range x.Clauses {
		clauses = append(clauses, clause)
		switch clause := clause.(type) {
		case *syntax.IfClause:
			clause.Cond = w.expression(clause.Cond)
		case *syntax.ForClause:
			enter, pass := w.loop(clause.For)
			w.target(clause.Vars)
			clause.X = &syntax.BinaryExpr{X: enter, OpPos: clause.In, Op: syntax.AND, Y: w.expression(clause.X)}
			clauses = append(clauses, &syntax.IfClause{If: clause.For, Cond: pass})
		}
	}
	x.Clauses, x.Body = clauses, w.expression(x.Body)
}
