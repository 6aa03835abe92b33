package interp

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/suggest"
)

// Limits on calls within calls.
const (
	maxRecursion = 1000    // as in CPython
	maxNesting   = 200_000 // of expressions and blocks, which is what fills Go's stack
)

// A Function is a def or a lambda with its surroundings.
type Function struct {
	Code     *tree.Function
	Module   *Module
	Defaults []starlark.Value // for each parameter, or nil
	Free     []*Cell
	frozen   bool
}

// A Cell holds a variable that an inner function has captured. Rules never get hold of one.
type Cell struct {
	starlark.Value // nil until it is assigned
	frozen         bool
}

var (
	_ starlark.Callable = (*Function)(nil)
	_ starlark.HasAttrs = (*Function)(nil)
)

// CallInternal serves the built-ins that call a function, such as a key.
func (fn *Function) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	m := machineOf(thread)
	return m.guarded(func() starlark.Value { return m.callFunction(fn, args, kwargs, m.path) })
}

// Parts returns the values that the function holds, some of which may be nil.
func (fn *Function) Parts() []starlark.Value {
	parts := slices.Clone(fn.Defaults)
	for _, cell := range fn.Free {
		parts = append(parts, cell.Value)
	}
	return parts
}

// Freeze makes the function's defaults and captured variables immutable.
func (fn *Function) Freeze() {
	if fn.frozen {
		return
	}
	fn.frozen = true
	for _, cell := range fn.Free {
		cell.frozen = true
	}
	for _, part := range fn.Parts() {
		if part != nil {
			part.Freeze()
		}
	}
}

// Attr gives __name__.
func (fn *Function) Attr(name string) (starlark.Value, error) {
	if name != "__name__" {
		return nil, starlark.NoSuchAttrError("function has no ." + name + " field or method")
	}
	if fn.Name() == "lambda" {
		return starlark.String("<lambda>"), nil
	}
	return starlark.String(fn.Name()), nil
}

// AttrNames lists none, as dir has always done for a function.
func (fn *Function) AttrNames() []string { return nil }

var functionSeed = maphash.MakeSeed()

// Hash hashes by identity.
func (fn *Function) Hash() (uint32, error) { return uint32(maphash.Comparable(functionSeed, fn)), nil }

// Name returns the name in its def.
func (fn *Function) Name() string { return fn.Code.Name }

// Truth is always true.
func (fn *Function) Truth() starlark.Bool { return true }

// Type returns "function".
func (fn *Function) Type() string { return "function" }

func (fn *Function) String() string { return "<function " + fn.Name() + ">" }

// newFunction evaluates a function's defaults and captures its variables.
func (m *machine) newFunction(code *tree.Function) *Function {
	fn := &Function{Code: code, Module: m.frame.Module, Defaults: make([]starlark.Value, len(code.Params))}
	for i, p := range code.Params {
		if p.Default != nil {
			fn.Defaults[i] = m.eval(p.Default)
		}
	}
	for _, binding := range code.Captures {
		fn.Free = append(fn.Free, m.frame.cell(binding))
	}
	return fn
}

func newFrame(fn *Function, path uint64) *frame {
	f := &frame{Function: fn, path: path, python: fn.Code.File.Dialect == tree.Python}
	f.locals = slices.Grow(f.fewLocals[:0], len(fn.Code.Locals))[:len(fn.Code.Locals)]
	for i, binding := range fn.Code.Locals {
		if binding.Scope == tree.Cell {
			f.locals[i] = new(Cell)
		}
	}
	return f
}

// push makes f the running frame.
func (m *machine) push(f *frame) {
	m.check(m.run.Work(builtins.CallWork + len(f.locals)/8))
	f.caller, f.depth = m.frame, 0
	if m.frame != nil {
		f.depth = m.frame.depth
	}
	if !f.Module.IsLibrary {
		f.depth++
	}
	if m.nesting > maxNesting || f.depth > maxRecursion && f.isRecursive() {
		m.fail("RecursionError: calls are nested over %d deep, which is the limit; if this does end, write it as a loop", maxRecursion)
	}
	m.frame = f
}

func (m *machine) pop() { m.frame = m.frame.caller }

// isRecursive reports whether one of the nearest callers runs the same code.
func (f *frame) isRecursive() bool {
	for caller := f.caller; caller != nil && caller.depth > f.depth-maxRecursion; caller = caller.caller {
		if caller.Code == f.Code {
			return true
		}
	}
	return false
}

func (m *machine) callFunction(fn *Function, args starlark.Tuple, kwargs []starlark.Tuple, path uint64) starlark.Value {
	f := newFrame(fn, path)
	if err := f.bind(args, kwargs); err != nil {
		m.fail("%sfunction %s %w", m.exception("TypeError"), fn.Name(), err)
	}
	m.push(f)
	f.result = starlark.None
	m.block(fn.Code.Body)
	m.pop()
	return f.result
}

// bind assigns a call's arguments to the parameters.
func (f *frame) bind(args starlark.Tuple, kwargs []starlark.Tuple) error {
	code := f.Code
	given := min(len(args), code.Positional)
	for i, v := range args[:given] {
		f.setLocal(code.Params[i].Binding, v)
	}
	switch {
	case code.Varargs != nil:
		f.setLocal(code.Varargs, slices.Clone(args[given:]))
	case given < len(args):
		return f.tooMany(len(args))
	}
	if err := f.bindNamed(kwargs); err != nil {
		return err
	}
	var missing []string
	for i := given; i < len(code.Params); i++ {
		p := code.Params[i]
		switch {
		case f.local(p.Binding) != nil:
		case f.Defaults[i] != nil:
			f.setLocal(p.Binding, f.Defaults[i])
		default:
			missing = append(missing, p.Name)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("missing %s (%s)", counted(len(missing), "argument"), strings.Join(missing, ", "))
	}
	return nil
}

func (f *frame) bindNamed(kwargs []starlark.Tuple) error {
	code := f.Code
	var others *starlark.Dict
	if code.Kwargs != nil {
		others = new(starlark.Dict)
		f.setLocal(code.Kwargs, others)
	}
	named := code.Params[code.PositionalOnly:]
	for _, pair := range kwargs {
		name := string(pair[0].(starlark.String))
		at := slices.IndexFunc(named, func(p tree.Parameter) bool { return p.Name == name })
		var repeated bool
		switch {
		case at >= 0:
			repeated = f.local(named[at].Binding) != nil
			f.setLocal(named[at].Binding, pair[1])
		case others != nil:
			_, repeated, _ = others.Get(pair[0]) // a string can be hashed
			_ = others.SetKey(pair[0], pair[1])
		default:
			var known []string
			for _, p := range named {
				known = append(known, p.Name)
			}
			return fmt.Errorf("got an unexpected keyword argument %s%s", pair[0], suggest.Hint(name, known))
		}
		if repeated {
			return fmt.Errorf("got multiple values for parameter %s", pair[0])
		}
	}
	return nil
}

func (f *frame) tooMany(given int) error {
	most := f.Code.Positional
	switch {
	case len(f.Code.Params) == 0:
		return fmt.Errorf("accepts no arguments (%d given)", given)
	case most > 0 && f.Defaults[most-1] != nil:
		return fmt.Errorf("accepts at most %s (%d given)", counted(most, "positional argument"), given)
	}
	return fmt.Errorf("accepts %s (%d given)", counted(most, "positional argument"), given)
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// exception returns how a message of that kind begins in the running dialect.
func (m *machine) exception(kind string) string {
	if m.frame == nil || !m.frame.python {
		return ""
	}
	return kind + ": "
}
