package builtins

import (
	"math/bits"
	"slices"

	"go.starlark.net/starlark"
)

// The meters of Starlark's own functions. Each charges for what its name says that the function does.

func copies(r *Run, c call) error {
	n := length(c.subject())
	if err := r.scratch(n); err != nil {
		return err
	}
	return r.Work(n * 2 * itemWork)
}

func scans(r *Run, c call) error { return r.visit(c.subject()) }

func hashesItems(r *Run, c call) error { return r.hashAll(c.subject()) }

func hashesPairs(r *Run, c call) error { return r.hashPairs(c.subject()) }

// hashPairs allows for making a dict from another or from pairs, whose values are not read.
func (r *Run) hashPairs(v starlark.Value) error {
	if err := ReadFields(v); err != nil {
		return err
	}
	pairs, indexable := v.(starlark.Indexable)
	_, iterable := v.(starlark.Iterable)
	if !indexable || !iterable || pairs.Len() > MaxItems {
		return r.hashAll(v)
	}
	for i := range pairs.Len() {
		if pair, ok := pairs.Index(i).(starlark.Indexable); ok && pair.Len() > 0 {
			if err := r.Read(pair.Index(0)); err != nil {
				return err
			}
		}
	}
	return r.Work(pairs.Len() * hashWork)
}

func zips(r *Run, c call) error {
	rows := 0
	for i, arg := range c.args {
		if n := length(arg); i == 0 || n < rows {
			rows = n
		}
	}
	if err := r.scratch(rows); err != nil {
		return err
	}
	if n := rows * len(c.args); n > maxText {
		return errTooMuchData
	}
	return r.Work(rows * len(c.args) * 2 * itemWork)
}

func sorts(r *Run, c call) error {
	if err := r.scratch(length(c.subject())); err != nil {
		return err
	}
	return r.compares(c, c.subject(), sortRounds(length(c.subject())))
}

// Sort allows for sorting by the given keys.
func (r *Run) Sort(keys starlark.Tuple) error { return r.compares(call{}, keys, sortRounds(len(keys))) }

// sortRounds is about how often sorting n items compares or moves each.
func sortRounds(n int) int { return 2 * bits.Len(uint(n)) }

func ranks(r *Run, c call) error {
	if len(c.args) > 1 {
		return r.compares(c, c.args, 2)
	}
	return r.compares(c, c.subject(), 2)
}

// compares allows for comparing each item, or its key, the given number of times.
func (r *Run) compares(c call, items starlark.Value, times int) error {
	size := product(length(items), itemWork)
	if keyIndex(c.kwargs) < 0 {
		deep, err := measure(items, false)
		if err != nil {
			return err
		}
		size = max(size, deep)
	}
	return r.Work(product(size, times))
}

func keyIndex(kwargs []starlark.Tuple) int {
	for i, pair := range kwargs {
		if _, callable := pair[1].(starlark.Callable); callable && pair[0] == starlark.String("key") {
			return i
		}
	}
	return -1
}

// meterKey makes a key function account for comparing what it returns.
func (r *Run) meterKey(kwargs []starlark.Tuple) []starlark.Tuple {
	i := keyIndex(kwargs)
	if i < 0 {
		return kwargs
	}
	key, calls := kwargs[i][1], 0
	limited := starlark.NewBuiltin("key", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		v, err := starlark.Call(thread, key, args, nil)
		if err != nil {
			return nil, err
		}
		size, err := measure(v, false)
		if err != nil {
			return nil, err
		}
		calls++
		return v, r.Work(CallWork + (size-itemWork)*sortRounds(calls))
	})
	kwargs = slices.Clone(kwargs)
	kwargs[i] = starlark.Tuple{kwargs[i][0], limited}
	return kwargs
}

// parses refuses text with more digits than any int may have, since parsing is quadratic.
func parses(r *Run, c call) error {
	n := length(c.subject())
	if _, text := c.subject().(starlark.String); text && n > MaxIntBits {
		return errIntTooLarge
	}
	return r.Work(min(n, MaxIntBits))
}

func formats(r *Run, c call) error {
	return r.format("", separatorRepeats(c), withValues(c.args, c.kwargs)...)
}

// separatorRepeats returns how often a long sep= would be written.
func separatorRepeats(c call) int {
	if len(c.kwargs) > 0 && length(c.kwargs[0][1]) > briefBytes {
		return len(c.args)
	}
	return 0
}

// printLine writes only when the thread has a Print function, as it does in a replay.
func printLine(c call) (starlark.Value, error) {
	if err := starlark.UnpackArgs(c.name, nil, c.kwargs, "sep?", new(string)); err != nil {
		return nil, err
	}
	if c.thread.Print == nil {
		return starlark.None, nil
	}
	// The text is paid for from budgets of its own, so that a replay ends as its trial did.
	if err := formats(NewRun(), c); err != nil {
		c.thread.Print(c.thread, "("+err.Error()+")")
		return starlark.None, nil
	}
	return starlark.Universe["print"].(*starlark.Builtin).CallInternal(c.thread, c.args, c.kwargs)
}

func getattr(c call) (starlark.Value, error) {
	if len(c.args) == 3 { // the default would hide an unreadable field's error
		name, _ := starlark.AsString(c.args[1])
		if _, err := readField(StoredField(c.args[0], name)); err != nil {
			return nil, err
		}
	}
	v, err := starlark.Universe["getattr"].(*starlark.Builtin).CallInternal(c.thread, c.args, c.kwargs)
	if err != nil {
		return nil, err
	}
	return LimitMethod(v), nil
}
