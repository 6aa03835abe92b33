package interp

import (
	"regexp"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/suggest"
)

// failures pairs patterns of the interpreter's messages with what to do about them.
var failures = []struct{ pattern, advice string }{
	{`unknown binary op: (bool \S+ (int|float|bool)|(int|float) \S+ bool)$|^(bool [<>]=? (int|float)|(int|float) [<>]=? bool) not impl|unknown unary op: . ?bool`,
		"a bool is not a number here: write int(x), as in hits += int(hit), or count with sum([...])"},
	{`unknown binary op: (string \+ (int|float|bool)|(int|float) \+ string)$`, "convert a number to text with str(x)"},
	{`(unknown binary op: .*NoneType|NoneType.* not implemented$)`, "None is what an empty cell holds, and what a function without return gives"},
	{`unknown binary op: (float \^ \w+|\w+ \^ float)`, "^ is not a power; write x ** y"},
	{`unknown binary op: .*\bratio\b`, "ratio(x, y) is only for reporting a metric; divide with x / y"},
	{`unknown binary op: .*\bparam\b|\bparam\b.* not implemented$`, "param(...) only declares a parameter; read its value as p.name inside trial"},
	{`hash table during iteration`, "a dict or set cannot change inside its own loop: loop over a copy, as in `for key in list(d):` or `for key, value in d.items():`"},
	{`list during iteration`, "a list cannot change inside its own loop: loop over a copy, as in `for x in list(items):`"},
	{`\bfrozen (list|hash table|state|timeline|object|variable|iterator)`, "top-level values are read-only in a trial, so that none leaks into the next: create it inside trial, or copy it there with list(x) or dict(x)"},
	{`local variable \S+ referenced before assignment`, "give it a value first. A name that a function assigns to is local to it, unless it is declared nonlocal"},
	{`dict has no \.\S+ field or method$`, `read a dict with d["name"], or make a record with state(name = ...)`},
	{`(record|state) value does not support item assignment|unhandled index operation state`, "a record's fields are read-only, and a state's are written s.name; for keys that vary, use a dict"},
	{`unhandled index operation set`, "a set has no positions: make it a list first, as in random.choice(sorted(s))"},
	{`(index|range).*got float, want int`, "/ always gives a float: divide with //, or convert with int(x)"},
	{`string value is not iterable|got string, want iterable`, "for its characters, write text.codepoints()"},
}

// advise words a cause, and adds a way out.
func advise(cause error) string {
	message := tree.Shorten(cause.Error(), tree.LongestMessage/2)
	if own, ok := strings.CutPrefix(message, "fail: "); ok {
		return own
	}
	for _, failure := range failures {
		if regexp.MustCompile(failure.pattern).MatchString(message) {
			return message + "; " + failure.advice
		}
	}
	return message
}

// A missingKey is the error of looking in a dict for what is not there.
type missingKey struct {
	dict   *starlark.Dict
	key    starlark.Value
	python bool
}

func (e *missingKey) Error() string {
	var known []string
	for key := range e.dict.Entries() {
		if text, ok := starlark.AsString(key); ok {
			known = append(known, text)
		}
	}
	name, _ := starlark.AsString(e.key)
	message := "key " + builtins.Brief(e.key) + " not in dict" + suggest.Hint(name, known)
	if e.python {
		return "KeyError: " + message
	}
	return message
}
