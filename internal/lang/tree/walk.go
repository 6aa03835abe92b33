package tree

// Walk calls visit for n and, if that returns true, walks each of its children.
func Walk(n Node, visit func(Node) bool) {
	if visit(n) {
		EachChild(n, func(child Node) { Walk(child, visit) })
	}
}

// WalkAll walks each of a list of nodes.
func WalkAll(nodes []Node, visit func(Node) bool) {
	for _, n := range nodes {
		Walk(n, visit)
	}
}

// EachChild calls visit for the expressions and statements directly inside n,
// which for a definition include its defaults and its body.
func EachChild(n Node, visit func(Node)) {
	c := childVisitor(visit)
	switch n := n.(type) {
	case *FString:
		c.each(n.Parts...)
	case *Field:
		c.each(n.X, n.Spec)
	case *Unary:
		c.each(n.X)
	case *Binary:
		c.each(n.X, n.Y)
	case *Logical:
		c.each(n.X, n.Y)
	case *Compare:
		c.each(n.X)
		for _, link := range n.Links {
			c.each(link.Y)
		}
	case *Conditional:
		c.each(n.Cond, n.True, n.False)
	case *Walrus:
		c.each(n.X, n.Target)
	case *Attribute:
		c.each(n.X)
	case *Super:
		c.each(n.Class, n.Self)
	case *Index:
		c.each(n.X, n.Y)
	case *Slice:
		c.each(n.X, n.Lo, n.Hi, n.Step)
	case *Call:
		c.each(n.Fn)
		for _, argument := range n.Args {
			c.each(argument.X)
		}
	case *Starred:
		c.each(n.X)
	case *Display:
		c.each(n.Items...)
	case *DictDisplay:
		for _, entry := range n.Entries {
			c.each(entry.Key, entry.Value)
		}
	case *Comprehension:
		c.clauses(n.Clauses)
		c.each(n.Key, n.Item)
	case *Generator:
		c.clauses(n.Clauses)
		c.each(n.Item)
	case *Lambda:
		c.function(n.Function)
	default:
		c.statement(n)
	}
}

type childVisitor func(Node)

func (c childVisitor) statement(n Stmt) {
	switch n := n.(type) {
	case *Evaluate:
		c.each(n.X)
	case *Assign:
		c.each(n.X)
		c.each(n.Targets...)
	case *Update:
		c.each(n.Target, n.X)
	case *If:
		c.each(n.Cond)
		c.each(n.Then...)
		c.each(n.Else...)
	case *While:
		c.each(n.Cond)
		c.each(n.Body...)
		c.each(n.Else...)
	case *For:
		c.each(n.Iterable, n.Target)
		c.each(n.Body...)
		c.each(n.Else...)
	case *Return:
		c.each(n.X)
	case *Def:
		c.each(n.Decorators...)
		c.function(n.Function)
		c.each(n.Name)
	case *Class:
		c.each(n.Decorators...)
		c.each(n.Bases...)
		c.function(n.Body)
		c.each(n.Name)
	case *Delete:
		c.each(n.Target)
	case *Assert:
		c.each(n.Cond, n.Message)
	case *Raise:
		c.each(n.X)
	case *Import:
		if n.Whole != nil {
			c.each(n.Whole)
		}
		for _, member := range n.Members {
			c.each(member.To)
		}
	}
}

func (c childVisitor) each(nodes ...Node) {
	for _, n := range nodes {
		if n != nil {
			c(n)
		}
	}
}

func (c childVisitor) clauses(clauses []*Clause) {
	for _, clause := range clauses {
		c.each(clause.Iterable, clause.Target)
		c.each(clause.Conditions...)
	}
}

func (c childVisitor) function(f *Function) {
	for _, parameter := range f.Params {
		c.each(parameter.Default)
	}
	c.each(f.Body...)
}
