package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// binary applies an operator of arithmetic as Starlark means it. Neither operand is an instance.
func (c *compiler) binary(op syntax.Token, x, y value) value {
	switch op {
	case syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT:
		if isNumber(x) && isNumber(y) {
			return c.arithmetic(op, x, y)
		}
	}
	if v, ok := c.foldBinary(op, x, y); ok {
		return v
	}
	left, right := c.typeOf(x), c.typeOf(y)
	switch {
	case left == "string" && op == syntax.PERCENT:
		return c.scalarBinary(op, givesText, x, y)
	case left == "":
		return c.cases(x, func(x value) value { return c.binary(op, x, y) })
	case right == "":
		return c.cases(y, func(y value) value { return c.binary(op, x, y) })
	}
	switch operation := left + " " + op.String() + " " + right; operation {
	case "string + string", "string * number", "number * string":
		return c.scalarBinary(op, givesText, x, y)
	case "number & number", "number | number", "number ^ number", "number << number", "number >> number":
		return c.scalarBinary(op, givesInt, c.whole(x), c.whole(y))
	case "number * list", "number * tuple":
		return c.binary(op, y, x)
	case "list * number":
		return c.repeatedList(x, y)
	default:
		if name, ok := collectionOperators[operation]; ok {
			return c.library(name, x, y)
		}
	}
	return c.fail()
}

// repeatedList compiles list * times. A long result may well go to the heap, where it is best made in large pieces.
func (c *compiler) repeatedList(list, times value) value {
	n, fixed := smallInt(times)
	if !fixed && c.rangeOf(times).Hi > maxPlaces {
		return c.library("repeated_by_doubling", list, times)
	}
	if o, ok := list.(*object); ok && fixed && 0 <= n && n <= maxRows {
		if constants, ok := c.constantItems(o); ok && len(constants)*n <= maxRows {
			repeated := c.newCollection(shapes.List)
			c.pushAll(repeated, slices.Repeat(constants, n))
			return repeated
		}
	}
	return c.library("repeated_list", list, times)
}

var collectionOperators = map[string]string{
	"list + list": "joined_lists", "tuple + tuple": "joined_tuples", "tuple * number": "repeated_tuple",
	"dict | dict": "joined_dicts", "set | set": "set_union", "set & set": "set_intersection",
	"set - set": "set_difference", "set ^ set": "set_symmetric_difference",
}

// maxSmallTable is how many strings or ints an operation may be worked out for ahead of time.
const maxSmallTable = 64

// scalarBinary applies an operator that has no operation in the IR.
func (c *compiler) scalarBinary(op syntax.Token, gives resultKind, x, y value) value {
	apply := func(x, y starlark.Value) starlark.Value {
		z, _ := c.binaryOfConstants(op, x, y)
		return z
	}
	if v, ok := c.tabulatePair(x, y, maxSmallTable, apply); ok {
		return v
	}
	if op == syntax.STAR {
		gives.byTypes = false
	}
	return c.perTrial(gives, []value{x, y}, func(args starlark.Tuple) starlark.Value {
		if z, err := builtins.Binary(op, args[0], args[1]); err == nil {
			return z
		}
		return nil
	})
}

func (c *compiler) binaryOfConstants(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	var z starlark.Value
	var err error
	c.metered(func(run *builtins.Run) { z, err = run.Binary(op, x, y) })
	if err != nil {
		return nil, err
	}
	c.spendOn(z)
	return z, nil
}

func (c *compiler) foldBinary(op syntax.Token, x, y value) (value, bool) {
	a, ok := x.(starlark.Value)
	b, both := y.(starlark.Value)
	if !ok || !both {
		return nil, false
	}
	return c.fresh(c.folded(c.binaryOfConstants(op, a, b))), true
}

// folded returns the result of an operation on constants, and traps if it failed.
func (c *compiler) folded(v starlark.Value, err error) starlark.Value {
	if err != nil || v == nil {
		c.fail()
	}
	return v
}

// fresh takes over a new list, dict or set that the interpreter's code made from constants.
func (c *compiler) fresh(v starlark.Value) value {
	switch v := v.(type) {
	case *starlark.List:
		list := c.newCollection(shapes.List)
		c.extend(list, v)
		return list
	case *starlark.Dict:
		d := c.newCollection(shapes.Dict)
		for key, item := range v.Entries() {
			c.storeKey(d, key, item)
		}
		return d
	case *builtins.Tally:
		t := c.newTally()
		for key, item := range v.Entries() {
			c.storeKey(t, key, item)
		}
		return t
	case *starlark.Set:
		s := c.newCollection(shapes.Set)
		for key := range v.Elements() {
			c.storeKey(s, key, starlark.None)
		}
		return s
	}
	return v
}
