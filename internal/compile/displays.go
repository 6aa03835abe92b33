package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/tree"
)

// Collections that are written out, and comprehensions.

var collectionKinds = [...]shapes.Kind{tree.List: shapes.List, tree.Tuple: shapes.Tuple, tree.Set: shapes.Set, tree.Dict: shapes.Dict}

func (c *compiler) display(e *tree.Display) value {
	if e.Star() >= 0 {
		return c.starredDisplay(e)
	}
	items := c.evalAll(e.Items)
	c.node = e
	switch e.Kind {
	case tree.List:
		return c.newList(items)
	case tree.Tuple:
		return c.newTuple(items)
	}
	set := c.newCollection(shapes.Set)
	for i, item := range items {
		c.node = e.Items[i]
		c.storeKey(set, item, starlark.None)
	}
	return set
}

func (c *compiler) starredDisplay(e *tree.Display) value {
	c.node = e
	list := c.newCollection(shapes.List)
	for _, item := range e.Items {
		if starred, ok := item.(*tree.Starred); ok {
			items := c.eval(starred.X)
			c.node = starred
			c.extend(list, c.plainIterable(items))
		} else {
			c.push(list, c.eval(item))
		}
	}
	c.node = e
	switch e.Kind {
	case tree.Tuple:
		return c.tupleOf(list)
	case tree.Set:
		return c.library("builtin_set", list)
	}
	return list
}

func (c *compiler) dictDisplay(e *tree.DictDisplay) value {
	c.node = e
	d := c.newCollection(shapes.Dict)
	mayRepeat := c.frame.python || hasDistinctKeys(e)
	for _, entry := range e.Entries {
		if entry.Key == nil {
			others := c.eval(entry.Value)
			c.node = entry
			c.operator("merge", d, others)
			continue
		}
		key, item := c.eval(entry.Key), c.eval(entry.Value)
		c.node = entry
		if !mayRepeat {
			c.require(c.b.Not(c.contains(d, key)))
		}
		c.storeKey(d, key, item)
	}
	return d
}

// hasDistinctKeys reports whether a dict's keys are all different string literals, which spares looking for each.
func hasDistinctKeys(e *tree.DictDisplay) bool {
	seen := map[starlark.Value]bool{}
	for _, entry := range e.Entries {
		key, ok := entry.Key.(*tree.Literal)
		if !ok || key.Value.Type() != "string" || seen[key.Value] {
			return false
		}
		seen[key.Value] = true
	}
	return true
}

func (c *compiler) comprehension(e *tree.Comprehension) value {
	for _, variable := range e.Variables {
		if c.frame.python && !c.frame.isForm() {
			c.frame.locals[variable.Index] = c.newVariable(c.frame, variable) // what an earlier run captured stays as it was
		}
	}
	c.node = e
	result := c.newCollection(collectionKinds[e.Kind])
	c.clauses(e.Clauses, func() {
		switch e.Kind {
		case tree.List:
			c.push(result, c.eval(e.Item))
		case tree.Set:
			c.storeKey(result, c.eval(e.Item), starlark.None)
		default:
			c.storeKey(result, c.eval(e.Key), c.eval(e.Item))
		}
	})
	if c.at == nil {
		c.fail()
	}
	return result
}

func (c *compiler) clauses(rest []*tree.Clause, body func()) {
	if len(rest) == 0 {
		body()
		return
	}
	clause := rest[0]
	items := c.eval(clause.Iterable)
	c.node = clause
	c.forEach(c.walkHere(), c.plainIterable(items), func(item value, _ func()) {
		c.tick()
		c.assign(clause.Target, item)
		c.ifAll(clause.Conditions, c.test, func() { c.clauses(rest[1:], body) })
	})
}

// ifAll compiles body for the trials that meet each of the conditions in turn.
func (c *compiler) ifAll(conditions []tree.Expr, test func(tree.Expr) ir.Value, body func()) {
	if len(conditions) == 0 {
		body()
		return
	}
	c.branch(test(conditions[0]), func() { c.ifAll(conditions[1:], test, body) }, nil)
}
