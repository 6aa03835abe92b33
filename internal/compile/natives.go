package compile

import (
	"maps"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

// A native is code that the compiler emits itself, for an intrinsic or a primitive.
type native struct {
	// compile returns nil to decline a call, which then takes the built-in's next form.
	compile func(*compiler, invocation) value
}

// An invocation is a call of a native.
type invocation struct {
	// args has a value for each parameter of the signature, or nil for one that was left out.
	args   []value
	stream uint64
	// written has the arguments as the call gave them, for a native that takes any number.
	written arguments
}

// intrinsics has an entry for each built-in whose compiled form is an intrinsic.
func intrinsics() map[string]native {
	all := map[string]native{
		"chance":       {compile: (*compiler).chance},
		"randint":      {compile: (*compiler).randint},
		"dice":         {compile: (*compiler).dice},
		"uniform":      {compile: (*compiler).uniform},
		"normal":       {compile: (*compiler).normal},
		"binomial":     {compile: (*compiler).binomial},
		"round_random": {compile: (*compiler).roundRandom},

		"round": {compile: (*compiler).callRound},
		"clamp": {compile: (*compiler).clamp},
		"state": {compile: (*compiler).callState},
		"ratio": {compile: (*compiler).ratio},

		"series":   {compile: (*compiler).callSeries},
		"timeline": {compile: (*compiler).callTimeline},

		"math.floor": rounding(ir.Floor, math.Floor),
		"math.ceil":  rounding(ir.Ceil, math.Ceil),
		"math.trunc": rounding(ir.Trunc, math.Trunc),
		"math.fabs":  ofOne(func(c *compiler, x value) value { return c.absolute(c.toFloat(x)) }),
		"math.sqrt":  ofOne((*compiler).squareRoot),
		"math.exp":   ofOne(func(c *compiler, x value) value { return c.floatFunction(ir.Exp, x) }),
		"math.log":   ofOne(func(c *compiler, x value) value { return c.floatFunction(ir.Log, x) }),
		"math.pow":   {compile: func(c *compiler, call invocation) value { return c.floatFunction(ir.Pow, call.args...) }},

		"abs":     ofOne((*compiler).absolute),
		"bool":    ofOne(func(c *compiler, x value) value { return boolean(c.truth(x)) }),
		"dir":     ofOne((*compiler).attributeNames),
		"float":   ofOne((*compiler).convertToFloat),
		"getattr": byName((*compiler).ownAttribute),
		"hasattr": byName((*compiler).hasAttribute),
		"int":     ofOne((*compiler).convertToInt),
		"len":     ofOne((*compiler).length),
		"max":     extremum(true),
		"min":     extremum(false),
		"print":   {compile: (*compiler).callPrint},
		"range":   {compile: (*compiler).callRange},
		"str":     ofOne((*compiler).textItself),
		"tuple":   ofOne((*compiler).tupleOf),
		"type":    ofOne((*compiler).typeString),
	}
	maps.Copy(all, pythonIntrinsics())
	return all
}

func newNatives() map[string]native {
	natives := intrinsics()
	maps.Copy(natives, primitives())
	maps.Copy(natives, libraryPrimitives())
	return natives
}

// resultKinds gives the meaning of each kind of result that a trial can hold.
var resultKinds = map[builtins.Result]resultKind{
	builtins.Bool:      givesBool,
	builtins.Int:       givesInt,
	builtins.Float:     givesFloat,
	builtins.Text:      {text: true},
	builtins.Formatted: givesText,
}

// callBuiltin works a call out now if it can, and otherwise uses the built-in's compiled form.
func (c *compiler) callBuiltin(fn *starlark.Builtin, args arguments) value {
	builtin := builtins.Function(fn.Name())
	if builtin == nil {
		return c.natives[fn.Name()].compile(c, invocation{args: args.positional, stream: args.stream}) // a primitive
	}
	if len(args.positional) > 0 && builtin.Purity.Has(builtins.Defers) && !c.frame.python {
		rest := args
		rest.positional = args.positional[1:]
		return c.either(args.positional[0], c.ofKind(shapes.Instance, shapes.Class, shapes.Generator),
			func(first value) value { return c.call(interp.Standard().Builtin(builtin.Name), rest.withFirst(first)) },
			func(first value) value { return c.callRow(fn, builtin, rest.withFirst(first)) })
	}
	return c.callRow(fn, builtin, args)
}

// adapted returns the arguments of a built-in as its forms take them. A form is Starlark, unless it is to look for a key.
func (c *compiler) adapted(builtin *builtins.Builtin, args arguments) arguments {
	args.python = c.frame.python && builtin.Purity.Has(builtins.TakesKey)
	adapt, count := c.plainInPython, len(args.positional)
	switch {
	case builtin.Iterates(count):
		adapt = c.asSequence
	case builtin.Purity.Has(builtins.TakesIndex):
		count = min(count, 1)
	case !builtin.Purity.Has(builtins.TakesNumbers):
		return args
	}
	args.positional, args.named = slices.Clone(args.positional), slices.Clone(args.named)
	for i, arg := range args.positional[:count] {
		args.positional[i] = adapt(arg)
	}
	for i, name := range args.names {
		if builtin.Adapts(name) {
			args.named[i] = adapt(args.named[i])
		}
	}
	return args
}

func (c *compiler) callRow(fn *starlark.Builtin, builtin *builtins.Builtin, args arguments) value {
	args = c.adapted(builtin, args)
	operands := slices.Concat(args.positional, args.named)
	places, fits := builtin.Signature.Bind(len(args.positional), args.names)
	if !fits {
		c.fail()
	}
	call := invocation{args: make([]value, len(places)), stream: args.stream, written: args}
	for i, place := range places {
		if place != builtins.Omitted {
			call.args[i] = operands[place]
		}
	}
	names := args.names
	apply := func(all starlark.Tuple) starlark.Value { return callConstant(fn, all, names) }

	form := builtin.Compiled
	readsOpenCell := (form.Intrinsic || form.Inline != "") && slices.ContainsFunc(operands, holdsOpenCell)
	if constants, ok := allConstant(operands); ok && isFoldable(builtin, call) && !readsOpenCell {
		return c.foldCall(builtin, c.callMetered(fn, constants, names))
	}
	if form.Intrinsic {
		if result := c.natives[builtin.Name].compile(c, call); result != nil {
			return result
		}
	}
	if form.Inline != "" {
		return c.call(c.forms[form.Inline], args)
	}
	return c.callPerTrial(builtin, operands, apply)
}

// foldCall takes the result of a built-in's scalar form, which is nil for an error.
func (c *compiler) foldCall(builtin *builtins.Builtin, result starlark.Value) value {
	c.spendOn(c.folded(result, nil))
	if builtin.Purity.Has(builtins.Picks) {
		return result // it is part of an argument, and so as frozen as that
	}
	return c.fresh(result)
}

// callPerTrial has each trial call a built-in's scalar form, or traps them if the table gives it no kind of result.
func (c *compiler) callPerTrial(builtin *builtins.Builtin, operands []value, apply func(starlark.Tuple) starlark.Value) value {
	if builtin.Compiled.PerLane == builtins.Parts {
		return c.cases(operands[0], func(text value) value {
			constants, ok := allConstant(append([]value{text}, operands[1:]...))
			if !ok {
				c.refuse("this splits a string, and the string or the way to split it is made from rolls", "keep its parts in a list")
			}
			return c.foldCall(builtin, apply(constants))
		})
	}
	gives, ok := resultKinds[builtin.Compiled.PerLane]
	if !ok {
		c.fail()
	}
	return c.perTrial(gives, operands, apply)
}

// callConstant calls a built-in whose last arguments have the given names. It returns nil for an error.
func callConstant(fn starlark.Value, args starlark.Tuple, names []string) starlark.Value {
	return callOn(new(starlark.Thread), fn, args, names)
}

func callOn(thread *starlark.Thread, fn starlark.Value, args starlark.Tuple, names []string) starlark.Value {
	if fn == nil {
		return nil
	}
	positional := len(args) - len(names)
	var named []starlark.Tuple
	for i, name := range names {
		named = append(named, starlark.Tuple{starlark.String(name), args[positional+i]})
	}
	v, err := starlark.Call(thread, fn, args[:positional], named)
	if err != nil {
		return nil
	}
	return v
}

// isFoldable reports whether a call with constant arguments runs none of the rules and has no effect.
func isFoldable(builtin *builtins.Builtin, call invocation) bool {
	if builtin.Purity.Has(builtins.CallsBack) {
		key := slices.IndexFunc(builtin.Signature.Params, func(p builtins.Parameter) bool { return p.Name == "key" })
		if call.args[key] != nil {
			return false
		}
	}
	return builtin.Purity.Foldable()
}

// hasOnly reports whether the call gives its first n parameters and no others.
func (call invocation) hasOnly(n int) bool {
	for i, arg := range call.args {
		if given := arg != nil; given != (i < n) {
			return false
		}
	}
	return true
}

// ofOne makes a native that takes the calls with one argument.
func ofOne(f func(*compiler, value) value) native {
	return native{compile: func(c *compiler, call invocation) value {
		if !call.hasOnly(1) {
			return nil
		}
		return f(c, call.args[0])
	}}
}

func rounding(op ir.Op, f func(float64) float64) native {
	return ofOne(func(c *compiler, x value) value { return c.toInt(op, f, x) })
}

// byName makes a native of an operation on a value and the name of one of its attributes.
func byName(f func(c *compiler, x value, name string) value) native {
	return native{compile: func(c *compiler, call invocation) value {
		if !call.hasOnly(2) {
			return nil
		}
		return c.cases(call.args[1], func(part value) value {
			name, ok := part.(starlark.String)
			if !ok {
				c.fail()
			}
			return f(c, call.args[0], string(name))
		})
	}}
}

// extremum makes max or min of several arguments with no key.
func extremum(larger bool) native {
	return native{compile: func(c *compiler, call invocation) value {
		candidates := call.written.positional
		if len(candidates) < 2 || len(call.written.names) > 0 {
			return nil
		}
		best := candidates[0]
		for _, next := range candidates[1:] {
			best = c.better(larger, best, next)
		}
		return best
	}}
}

// better returns the smaller or the larger of two values, and x on a tie.
func (c *compiler) better(larger bool, x, y value) value {
	numbers := isNumber(x) && isNumber(y)
	switch {
	case numbers && larger:
		return c.extreme(ir.Max, x, y)
	case numbers:
		return c.extreme(ir.Min, x, y)
	case larger:
		return c.pick(c.less(x, y), y, x)
	}
	return c.pick(c.less(y, x), y, x)
}

func (c *compiler) callRound(call invocation) value {
	x, digits := call.args[0], call.args[1]
	if digits == nil || digits == starlark.None {
		return c.toInt(ir.RoundEven, math.RoundToEven, x)
	}
	return c.roundToPlaces(c.finite(x), c.whole(digits))
}

func (c *compiler) callState(call invocation) value {
	return c.newObject(shapes.Shape{Kind: shapes.State, Names: call.written.names}, call.written.named)
}

// callPrint only checks its separator, since nothing but a replay shows the text.
func (c *compiler) callPrint(call invocation) value {
	if sep := call.args[0]; sep != nil && c.typeOf(sep) != "string" {
		c.fail()
	}
	return starlark.None
}

func (c *compiler) callRange(call invocation) value {
	start, stop, step := call.args[0], call.args[1], call.args[2]
	if stop == nil {
		start, stop = integer(0), start
	}
	if step == nil {
		step = integer(1)
	}
	return c.newRange(start, stop, step)
}

// textItself is str of a string. It declines any other value.
func (c *compiler) textItself(x value) value {
	if c.typeOf(x) != "string" {
		return nil
	}
	return x
}
