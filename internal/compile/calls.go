package compile

import (
	"hash/maphash"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// A frame is one inlined call.
type frame struct {
	*closure
	caller  *frame
	depth   int
	library bool // its loops count no passes, and its calls are no steps in a stream's name
	locals  []variable
	stream  uint64 // names the call path, as the interpreter does
	context uint64 // names it more finely, for the objects made here

	result, returned slot
	returns          int

	inLoop     bool            // whether the call is inside a run-time loop
	loopsSince int             // the serial number at which the outermost of its own such loops began
	copies     map[int]*object // by the id of the object that each stands for
}

// Arguments are those of one call.
type arguments struct {
	positional []value
	names      []string
	named      []value
	stream     uint64
}

const maxCallDepth = 200

var contextSeed = maphash.MakeSeed()

// contextHere names the operation being compiled, along with the calls that led to it.
func (c *compiler) contextHere() uint64 { return contextOf(c.frame.context, c.node) }

func contextOf(caller uint64, node syntax.Node) uint64 {
	return builtins.Descend(caller, maphash.Comparable(contextSeed, node))
}

func (c *compiler) call(callee value, args arguments) value {
	switch fn := callee.(type) {
	case *dynamic:
		return c.cases(fn, func(part value) value {
			if _, notAThing := part.(*dynamic); notAThing {
				c.fail()
			}
			return c.call(part, args)
		})
	case *starlark.Builtin:
		if receiver := fn.Receiver(); receiver != nil {
			return c.callMethod(receiver, fn.Name(), args)
		}
		return c.callBuiltin(fn, args)
	case *starlark.Function:
		sources := c.sources
		if fn.Position().Filename() == libraryFile {
			sources = c.lib.sources
		}
		env, err := sources.environment(fn)
		if err != nil {
			c.abandon(err)
		}
		return c.inline(&closure{environment: env}, args)
	case *object:
		switch fn.Kind {
		case shapes.Function:
			return c.inline(c.closureOf(fn), args)
		case shapes.Method:
			return c.callMethod(c.cell(fn, 0), fn.Names[0], args)
		}
	}
	return c.fail()
}

// library calls one of the built-ins written in Starlark.
func (c *compiler) library(name string, args ...value) value {
	return c.call(c.lib.functions[name], arguments{positional: args, stream: c.frame.stream})
}

func (c *compiler) inline(fn *closure, args arguments) value {
	outside := c.place
	f := &frame{
		closure: fn, caller: c.frame, depth: c.frame.depth + 1, library: fn.sources == c.lib.sources,
		stream: args.stream, context: c.contextHere(), locals: make([]variable, len(fn.Locals)),
		result: c.newSlot(nil), returned: c.newSlot(starlark.False), inLoop: c.loopStart != 0,
	}
	for caller := c.frame; caller != nil && !f.library; caller = caller.caller {
		if caller.closure != nil && caller.function == fn.function {
			c.fail() // recursion is an error
		}
	}
	if f.depth > maxCallDepth {
		c.refuse("calls or values are nested too deeply", "flatten them")
	}
	for i := range f.locals {
		f.locals[i] = c.newVariable(f, fn.Locals[i])
	}
	c.bind(f, args)
	c.frame, c.loop = f, nil
	c.block(fn.Body)
	if c.at != nil {
		c.leaveFunction(starlark.None)
	}
	c.returnTo(outside)
	return c.read(&f.result)
}

// bind assigns a call's arguments to its parameters.
func (c *compiler) bind(f *frame, args arguments) {
	given := min(len(args.positional), f.positional)
	for i, v := range args.positional[:given] {
		c.set(&f.locals[f.params[i].local], v)
	}
	if f.varargs >= 0 {
		c.set(&f.locals[f.varargs], c.newTuple(args.positional[given:]))
	} else if given < len(args.positional) {
		c.fail()
	}
	var others *object
	if f.kwargs >= 0 {
		others = c.newKeywords()
		c.set(&f.locals[f.kwargs], others)
	}
	named := make([]bool, len(f.params))
	for i, name := range args.names {
		hidden := f.library && strings.HasPrefix(name, "_")
		switch at := slices.IndexFunc(f.params, func(p parameter) bool { return p.name == name && !hidden }); {
		case at >= given:
			named[at] = true
			c.set(&f.locals[f.params[at].local], args.named[i])
		case at < 0 && others != nil:
			c.storeKey(others, starlark.String(name), args.named[i])
		default:
			c.fail()
		}
	}
	for i, p := range f.params {
		if i >= given && !named[i] {
			c.set(&f.locals[p.local], c.alive(f.defaults[i]))
		}
	}
}
