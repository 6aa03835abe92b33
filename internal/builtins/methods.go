package builtins

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

var methodNames = slices.Concat(
	starlark.String("").AttrNames(), new(starlark.List).AttrNames(), new(starlark.Dict).AttrNames(), new(starlark.Set).AttrNames())

// IsLimitedMethod reports whether LimitMethod would wrap a method of this name.
func IsLimitedMethod(name string) bool { return name != "append" && slices.Contains(methodNames, name) }

// LimitMethod puts a bound method behind the size limits, keeping its name and
// receiver. Any other value is returned as it is.
func LimitMethod(v starlark.Value) starlark.Value {
	method, ok := v.(*starlark.Builtin)
	if !ok || method.Receiver() == nil || method.Name() == "append" {
		return v
	}
	return starlark.NewBuiltin(method.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return runOf(thread).invoke(thread, method, args, kwargs)
	}).BindReceiver(method.Receiver())
}

func (r *Run) invoke(thread *starlark.Thread, method *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	c := call{thread, method.Name(), args, kwargs}
	r.Thread.Steps += callWork
	var err error
	switch receiver := method.Receiver().(type) {
	case starlark.String:
		err = r.beforeStringMethod(string(receiver), c)
	case *starlark.List:
		err = r.beforeListMethod(receiver, c)
	default:
		err = r.beforeHashedMethod(receiver, c)
	}
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	result, err := method.CallInternal(thread, args, kwargs)
	switch c.name {
	case "get", "pop", "setdefault": // these return a value that was already there
	default:
		if err == nil {
			err = r.made(result)
		}
	}
	return result, err
}

func (r *Run) beforeStringMethod(s string, c call) error {
	size := len(s)
	switch c.name {
	case "format":
		repeats := strings.Count(s, "{") - strings.Count(s, "{}")
		return r.format(s, repeats, withValues(c.args, c.kwargs)...)
	case "join":
		parts, err := measure(c.subject(), true)
		if err != nil {
			return err
		}
		size = parts + product(len(s), length(c.subject()))
	case "replace":
		if len(c.args) >= 2 {
			old, _ := starlark.AsString(c.args[0])
			size += product(strings.Count(s, old), length(c.args[1]))
		}
	case "strip", "lstrip", "rstrip", "startswith", "endswith":
		return r.work(product(len(s), 1+length(c.subject())) / bytesPerWork)
	}
	if size > maxText {
		return errTooMuchText
	}
	return r.work(size)
}

func (r *Run) beforeListMethod(list *starlark.List, c call) error {
	switch c.name {
	case "index", "remove":
		return r.search(c.subject(), list)
	case "extend":
		added := length(c.subject())
		if added > 0 && list.Len()+min(added, MaxItems) > MaxItems {
			return r.scratch(list.Len() + min(added, 1<<60))
		}
		return r.allocate(added)
	case "pop":
		if len(c.args) == 0 {
			return nil
		}
	}
	return r.work(list.Len() / bytesPerWork) // items are moved in bulk
}

// beforeHashedMethod serves dicts, sets and records.
func (r *Run) beforeHashedMethod(receiver starlark.Value, c call) error {
	switch c.name {
	case "get", "pop", "popitem", "setdefault", "add", "remove", "discard":
		return r.read(c.subject())
	case "keys", "values", "items", "clear", "elems":
		return r.visit(receiver)
	}
	if _, ok := receiver.(*starlark.Dict); ok {
		return r.hashPairs(c.subject())
	}
	if c.name != "update" {
		c.args = append(starlark.Tuple{receiver}, c.args...)
	}
	for _, items := range c.args {
		if err := r.hashAll(items); err != nil {
			return err
		}
	}
	return nil
}
