package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// hasOnlyMethods reports whether x is certain to be of one type whose attributes are all methods.
func (c *compiler) hasOnlyMethods(x value) bool {
	switch shapes.Kind(c.typeOf(x)) {
	case "string", shapes.List, shapes.Dict, shapes.Set, shapes.Timeline:
		return true
	}
	return false
}

// method returns x's method of that name.
func (c *compiler) method(x value, name string) value {
	if builtins.Method(c.typeOf(x), name) == nil {
		c.fail()
	}
	return c.newObject(shapes.Shape{Kind: shapes.Method, Names: []string{name}}, []value{x})
}

// callMethod works receiver.name(args) out now if it can, and otherwise uses the method's compiled form.
func (c *compiler) callMethod(receiver value, name string, args arguments) value {
	method := builtins.Method(c.typeOf(receiver), name)
	if method == nil {
		c.fail()
	}
	if _, fits := method.Signature.Bind(len(args.positional), args.names); !fits {
		c.fail()
	}
	args = c.adapted(method, args)
	names := args.names
	apply := func(all starlark.Tuple) starlark.Value {
		return callConstant(builtins.LimitMethod(attributeOfConstant(all[0], name)), all[1:], names)
	}
	operands := slices.Concat([]value{receiver}, args.positional, args.named)
	if table, ok := receiver.(starlark.Value); ok && args.python {
		if key, ok := operands[1].(starlark.Value); ok {
			operands[1] = spelling(true, table, key)
		}
	}
	// A constant is frozen, so a method that would change it fails here as it does in the interpreter.
	if constants, ok := allConstant(operands); ok && !holdsOpenCell(receiver) {
		bound := builtins.LimitMethod(attributeOfConstant(constants[0], name))
		return c.foldCall(method, c.callMetered(bound, constants[1:], names))
	}
	if inline := method.Compiled.Inline; inline != "" {
		args.positional = operands[:1+len(args.positional)]
		return c.call(c.forms[inline], args)
	}
	return c.callPerTrial(method, operands, apply)
}
