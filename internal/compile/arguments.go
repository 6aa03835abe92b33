package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

// A call is inlined, so its arguments must be known one by one. Where rolls decide what *items or **named
// holds, as in a queue of callbacks with their arguments, it is compiled once for each form that they can take.
const (
	maxSpread    = 8 // items, if their number depends on rolls
	maxCallForms = 100
)

// A pendingCall is a call whose arguments are being worked out.
type pendingCall struct {
	expr   *tree.Call
	callee value
	forms  int // compiled so far
}

func (c *compiler) evalCall(e *tree.Call) value {
	call := &pendingCall{expr: e, callee: c.eval(e.Fn)}
	args := arguments{stream: c.frame.stream, python: c.frame.python}
	if !c.frame.library {
		args.stream = builtins.Descend(args.stream, e.StreamKey)
	}
	return c.finishCall(call, args, e.Args)
}

// finishCall adds the rest of a call's arguments to args, and makes the call.
func (c *compiler) finishCall(call *pendingCall, args arguments, rest []tree.Argument) value {
	for i, arg := range rest {
		if arg.Spread != 0 {
			return c.spread(call, args, arg, func(args arguments) value { return c.finishCall(call, args, rest[i+1:]) })
		}
		if arg.Name != "" {
			if slices.Contains(args.names, arg.Name) {
				c.fail()
			}
			args = args.withNamed(arg.Name, c.eval(arg.X))
		} else {
			args.positional = append(args.positional, c.eval(arg.X))
		}
	}
	c.node = call.expr
	if !c.frame.library {
		c.moveTo(call.expr.Pos())
	}
	call.forms++
	if call.forms > maxCallForms {
		c.refuse("the names of these arguments depend on rolls", "pass the dict itself")
	}
	return c.call(call.callee, args)
}

// withNamed returns args with one more. It leaves the slices alone, since other forms of the call share them.
func (args arguments) withNamed(name string, v value) arguments {
	args.names = append(slices.Clip(args.names), name)
	args.named = append(slices.Clip(args.named), v)
	return args
}

// spread compiles next for each form that *x or **x can give the arguments.
func (c *compiler) spread(call *pendingCall, args arguments, e tree.Argument, next func(arguments) value) value {
	x := c.eval(e.X)
	c.node = e.X
	if e.Spread == syntax.STARSTAR {
		x = c.either(x, c.isObject, func(o value) value { return c.operator("mapping", o) }, itself)
		c.require(c.isMapping(x))
	} else {
		x = c.asSequence(x)
	}
	count := c.length(x)
	counts := c.rangeOf(count)
	if counts.Lo != counts.Hi && counts.Hi > maxSpread {
		c.refuse("the number of arguments depends on rolls, and may be large", "pass the list or dict itself")
	}
	least := int(counts.Lo)
	return c.firstOf(int(counts.Hi)-least+1, func(i int) ir.Value {
		return c.same(count, integer(least+i))
	}, func(i int) value {
		c.node = e.X
		items, form := c.unpack(x, least+i), args
		if e.Spread == syntax.STARSTAR {
			return c.spreadNames(call, form, x, items, next)
		}
		form.positional = slices.Concat(args.positional, items)
		return next(form)
	})
}

// isMapping returns the trials in which x is a dict or a record.
func (c *compiler) isMapping(x value) ir.Value {
	if c.typeOf(x) == "" {
		return c.holds(x, c.isMapping)
	}
	return maskOf(c.mayBe(x, shapes.Dict, shapes.Record))
}

// spreadNames adds the items that a mapping has for the keys, and compiles next for each name that the keys can be.
func (c *compiler) spreadNames(call *pendingCall, args arguments, mapping value, keys []value, next func(arguments) value) value {
	if len(keys) == 0 {
		return next(args)
	}
	return c.cases(keys[0], func(key value) value {
		if _, unknown := key.(*dynamic); unknown {
			c.refuse("the names of these arguments depend on rolls", "pass the dict itself")
		}
		name, ok := key.(starlark.String)
		if !ok || slices.Contains(args.names, string(name)) {
			c.fail()
		}
		item := c.spreadItem(mapping, name, call.callee)
		return c.spreadNames(call, args.withNamed(string(name), item), mapping, keys[1:], next)
	})
}

// newKeywords returns the empty dict for a function's **named. Its site is its own,
// so that it does not follow to the heap a dict that the same call returns.
func (c *compiler) newKeywords() *object {
	return c.newTable(shapes.Shape{Kind: shapes.Dict, Names: []string{"keywords"}})
}
