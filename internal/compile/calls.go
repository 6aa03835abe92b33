package compile

import (
	"hash/maphash"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
)

// A frame is one inlined call.
type frame struct {
	*closure
	caller  *frame
	call    tree.Node // in the caller
	library bool      // its loops count no passes, and its calls are no steps in a stream's name
	python  bool
	locals  []*variable
	stream  uint64 // names the call path, as the interpreter does
	context uint64 // names it more finely, for the objects made here
	nesting nesting

	result, returned slot
	returns          int

	inLoop     bool            // whether the call is inside a run-time loop
	loopsSince int             // the serial number at which the outermost of its own such loops began
	copies     map[int]*object // by the id of the object that each stands for
	building   []*construction // the instances on the heap that it is making
	generator  *object         // set if this is its frame
	mayStop    bool            // whether that generator may end itself
}

// Arguments are those of one call.
type arguments struct {
	positional []value
	names      []string
	named      []value
	stream     uint64
	python     bool // the dialect, if the callee is a form
}

func (args arguments) withFirst(first value) arguments {
	args.positional = append([]value{first}, args.positional...)
	return args
}

var contextSeed = maphash.MakeSeed()

// contextHere names the operation being compiled, along with the calls that led to it.
func (c *compiler) contextHere() uint64 { return contextOf(c.frame.context, c.node) }

func contextOf(caller uint64, part any) uint64 {
	return builtins.Descend(caller, maphash.Comparable(contextSeed, part))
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
	case *interp.Function:
		return c.inline(&closure{environment: environmentOf(fn)}, args)
	case *builtins.Bound:
		return c.call(fn.Function, args.withFirst(fn.Self))
	case *builtins.Class:
		return c.instantiate(fn, args)
	case *object:
		switch fn.Kind {
		case shapes.Function:
			return c.inline(c.closureOf(fn), args)
		case shapes.Method:
			return c.callMethod(c.cell(fn, 0), fn.Names[0], args)
		case shapes.Bound:
			return c.call(c.cell(fn, 0), args.withFirst(c.cell(fn, 1)))
		}
	}
	if class := c.classOf(callee); class != nil && class.HasSpecial("__call__") {
		return c.call(class.Special("__call__"), args.withFirst(callee))
	}
	return c.fail()
}

// invoke makes a call that is not written out. It is no step in a stream's name.
func (c *compiler) invoke(callee value, args ...value) value {
	return c.call(callee, arguments{positional: args, stream: c.frame.stream, python: c.frame.python})
}

// library calls one of the built-ins written in Starlark, in the present dialect.
func (c *compiler) library(name string, args ...value) value { return c.invoke(c.forms[name], args...) }

// operator calls a function of the module _operators.
func (c *compiler) operator(name string, args ...value) value {
	return c.invoke(interp.Standard().Operator(name), args...)
}

func (c *compiler) newFrame(fn *closure, args arguments) *frame {
	f := &frame{
		closure: fn, caller: c.frame, call: c.node, library: fn.module.IsLibrary,
		python: fn.File.Dialect == tree.Python || fn.isForm() && args.python,
		stream: args.stream, context: contextOf(c.contextHere(), fn.Function), locals: make([]*variable, len(fn.Locals)),
		result: c.newSlot(nil), returned: c.newSlot(starlark.False), inLoop: c.loopStart != 0,
	}
	f.nesting = c.nestingOf(f)
	for i := range f.locals {
		f.locals[i] = c.newVariable(f, fn.Locals[i])
	}
	return f
}

func (c *compiler) inline(fn *closure, args arguments) value {
	outside := c.place
	f := c.newFrame(fn, args)
	c.bind(f, args)
	c.frame, c.loop = f, nil
	c.block(fn.Body)
	if c.at != nil {
		c.leaveFunction(starlark.None)
	}
	c.returnTo(outside)
	for _, made := range f.building {
		c.complete(made)
	}
	return c.read(&f.result)
}

// bind assigns a call's arguments to its parameters.
func (c *compiler) bind(f *frame, args arguments) {
	given := min(len(args.positional), f.Positional)
	for i, v := range args.positional[:given] {
		c.set(f.locals[f.Params[i].Index], v)
	}
	if f.Varargs != nil {
		c.set(f.locals[f.Varargs.Index], c.newTuple(args.positional[given:]))
	} else if given < len(args.positional) {
		c.fail()
	}
	var others *object
	if f.Kwargs != nil {
		others = c.newKeywords()
		c.set(f.locals[f.Kwargs.Index], others)
	}
	named := make([]bool, len(f.Params))
	for i, name := range args.names {
		at := slices.IndexFunc(f.Params, func(p tree.Parameter) bool { return p.Name == name })
		if at < f.PositionalOnly || f.isForm() && strings.HasPrefix(name, "_") {
			at = -1
		}
		switch {
		case at >= given:
			named[at] = true
			c.set(f.locals[f.Params[at].Index], args.named[i])
		case at < 0 && others != nil:
			c.storeKey(others, starlark.String(name), args.named[i])
		default:
			c.fail()
		}
	}
	for i, p := range f.Params {
		if i >= given && !named[i] {
			c.set(f.locals[p.Index], c.alive(f.defaults[i]))
		}
	}
}
