package compile

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/portable"
)

// A native is a built-in that the compiler emits code for itself.
type native struct {
	params  string // their names; _ for one that cannot be given by name
	compile func(*compiler, invocation) value
}

// An invocation is a call of a native, with its arguments in order.
type invocation struct {
	args   []value
	stream uint64
}

func ofOne(param string, f func(*compiler, value) value) native {
	return native{param, func(c *compiler, call invocation) value { return f(c, call.args[0]) }}
}

func rounding(op lanes.Op, f func(float64) float64) native {
	return ofOne("x", func(c *compiler, x value) value { return c.toInt(op, f, x) })
}

func newNatives() map[string]native {
	natives := map[string]native{
		"chance": {"p", (*compiler).chance}, "randint": {"lo hi", (*compiler).randint},
		"uniform": {"lo hi", (*compiler).uniform}, "normal": {"mean sd", (*compiler).normal},
		"binomial": {"n p", (*compiler).binomial}, "round_random": {"x", (*compiler).roundRandom},
		"math.floor": rounding(lanes.Floor, math.Floor), "math.ceil": rounding(lanes.Ceil, math.Ceil),
		"math.trunc": rounding(lanes.Trunc, math.Trunc), "round": rounding(lanes.RoundEven, math.RoundToEven),
		"math.fabs": ofOne("x", func(c *compiler, x value) value { return c.absolute(c.toFloat(x)) }),
		"math.sqrt": ofOne("x", (*compiler).squareRoot),
		"math.exp":  mathFunction("x", func(x, _ float64) float64 { return portable.Exp(x) }),
		"math.log":  mathFunction("x", func(x, _ float64) float64 { return portable.Log(x) }),
		"math.pow":  mathFunction("x y", portable.Pow),
		"abs":       ofOne("_", (*compiler).absolute), "len": ofOne("_", (*compiler).length),
		"int": ofOne("x", (*compiler).convertToInt), "float": ofOne("_", (*compiler).convertToFloat),
		"bool":  ofOne("_", func(c *compiler, x value) value { return boolean(c.truth(x)) }),
		"type":  ofOne("_", (*compiler).typeString),
		"tuple": ofOne("_", (*compiler).tupleOf),
		"clamp": {"x lo hi", (*compiler).clamp}, "ratio": {"numerator denominator", (*compiler).ratio},
	}
	for name, n := range primitives() {
		natives[name] = n
	}
	return natives
}

// arrange puts a call's arguments in the order of params, or reports that they do not fit.
func arrange(params string, args arguments) ([]value, bool) {
	if strings.Count(params, " ")+1 != len(args.positional)+len(args.names) {
		return nil, params == "" && len(args.positional)+len(args.names) == 0
	}
	arranged := args.positional
	if len(args.names) > 0 {
		for _, name := range strings.Fields(params)[len(arranged):] {
			at := slices.Index(args.names, name)
			if at < 0 || name == "_" {
				return nil, false
			}
			arranged = append(slices.Clip(arranged), args.named[at])
		}
	}
	return arranged, true
}

// unfoldable lists the built-ins that roll, or that may call the rules' functions or return a part of an argument.
var unfoldable = map[string]bool{
	"chance": true, "randint": true, "uniform": true, "normal": true, "binomial": true, "round_random": true,
	"dice": true, "roll": true, "choice": true, "shuffle": true, "state": true, "print": true, "getattr": true, "sum": true,
}

func (c *compiler) callBuiltin(fn *starlark.Builtin, args arguments) value {
	name, operands := fn.Name(), args.positional
	if len(args.named) > 0 {
		operands = slices.Concat(operands, args.named)
	}
	apply := func(all starlark.Tuple) starlark.Value { return callConstant(fn, all, args.names) }
	ranks := name == "min" || name == "max" || name == "sorted"
	if constants, ok := allConstant(operands); ok && name[0] != '_' && !unfoldable[name] && (!ranks || !hasKey(args)) {
		result := c.folded(apply(constants), nil)
		if c.spendOn(result); name == "min" || name == "max" {
			return result
		}
		return c.fresh(result)
	}
	if n, ok := c.natives[name]; ok {
		if arranged, fits := arrange(n.params, args); fits {
			return n.compile(c, invocation{arranged, args.stream})
		}
	}
	if v := c.callVariadic(name, args); v != nil {
		return v
	}
	if fn, ok := c.lib.functions["builtin_"+name]; ok {
		return c.call(fn, args)
	}
	switch {
	case name == "str" || name == "repr":
		if name == "str" && len(operands) == 1 && len(args.names) == 0 && c.typeOf(operands[0]) == "string" {
			return operands[0]
		}
		return c.perLane(givesText, operands, apply)
	case name == "chr":
		return c.perLane(outcome{text: true}, operands, apply)
	case name == "ord" || name == "hash" || name == "int":
		return c.perLane(givesInt, operands, apply)
	case name == "round" || strings.HasPrefix(name, "math."):
		return c.perLane(givesFloat, operands, apply)
	}
	return c.fail()
}

func hasKey(args arguments) bool {
	return slices.Contains(args.names, "key") || len(args.positional) > 1 && isFunction(args.positional[1])
}

func isFunction(v value) bool {
	_, ok := v.(starlark.Callable)
	return ok
}

// callVariadic compiles the built-ins that take a varying number of arguments, or returns nil.
func (c *compiler) callVariadic(name string, args arguments) value {
	all, plain := args.positional, len(args.names) == 0
	switch {
	case name == "print":
		for i, name := range args.names {
			if name != "sep" || c.typeOf(args.named[i]) != "string" {
				c.fail()
			}
		}
		return starlark.None
	case name == "state" && len(all) == 0:
		return c.newObject(layout{kind: stateKind, names: args.names}, args.named)
	case !plain || len(all) == 0:
	case name == "range" && len(all) == 1:
		return c.newRange(integer(0), all[0], integer(1))
	case name == "range" && len(all) <= 3:
		return c.newRange(all[0], all[1], append(all[2:len(all):len(all)], integer(1))[0])
	case (name == "min" || name == "max") && len(all) > 1:
		best := all[0]
		for _, next := range all[1:] {
			best = c.better(name == "max", best, next)
		}
		return best
	case name == "round" && len(all) == 2 && isNumber(all[1]):
		return roundToPlaces.compile(c, invocation{args: []value{c.finite(all[0]), c.whole(all[1])}})
	case name == "hasattr" && len(all) == 2:
		return c.byName(all[1], func(name string) value { return c.hasAttribute(all[0], name) })
	case name == "getattr" && len(all) == 2:
		return c.byName(all[1], func(name string) value { return c.attribute(all[0], name) })
	}
	return nil
}

// better returns the smaller or the larger of two values, and x on a tie.
func (c *compiler) better(larger bool, x, y value) value {
	switch numbers := isNumber(x) && isNumber(y); {
	case numbers && larger:
		return c.extreme(lanes.Max, x, y)
	case numbers:
		return c.extreme(lanes.Min, x, y)
	case larger:
		return c.pick(c.less(x, y), y, x)
	}
	return c.pick(c.less(y, x), y, x)
}

func (c *compiler) byName(name value, f func(name string) value) value {
	return c.cases(name, func(part value) value {
		text, ok := part.(starlark.String)
		if !ok {
			c.fail()
		}
		return f(string(text))
	})
}
