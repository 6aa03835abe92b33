package interp

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/syntax"
	"github.com/swingset/swingset/internal/suggest"
)

// badCall matches the errors that a function raises about how it was called.
var badCall = regexp.MustCompile(`^function \S+ (missing|accepts|takes|got|called recursively)`)

// failures pairs patterns of the interpreter's messages with what to do about them.
var failures = []struct{ pattern, advice string }{
	{`unknown binary op: (bool \S+ (int|float|bool)|(int|float) \S+ bool)$|^(bool [<>]=? (int|float)|(int|float) [<>]=? bool) not impl|unknown unary op: . ?bool`,
		"a bool is not a number here: write int(x), as in hits += int(hit), or count with sum([...])"},
	{`unknown binary op: (string \+ (int|float|bool)|(int|float) \+ string)$`, "convert a number to text with str(x)"},
	{`(unknown binary op: .*NoneType|NoneType.* not implemented$)`, "None is what an empty cell holds, and what a function without return gives"},
	{`unknown binary op: (float \^ \w+|\w+ \^ float)`, "^ is not a power; write math.pow(x, y)"},
	{`unknown binary op: .*\bratio\b`, "ratio(x, y) is only for reporting a metric; divide with x / y"},
	{`unknown binary op: .*\bparam\b|\bparam\b.* not implemented$`, "param(...) only declares a parameter; read its value as p.name inside trial"},
	{`hash table during iteration`, "a dict or set cannot change inside its own loop: loop over a copy, as in `for key in list(d):` or `for key, value in d.items():`"},
	{`list during iteration`, "a list cannot change inside its own loop: loop over a copy, as in `for x in list(items):`"},
	{`\bfrozen (list|hash table|state|timeline)`, "top-level values are read-only in a trial, so that none leaks into the next: create it inside trial, or copy it there with list(x) or dict(x)"},
	{`called recursively`, "rules have no recursion: use a while loop"},
	{`local variable \S+ referenced before assignment`, "give it a value first. A name that a function assigns to is local to it; share a changing value with state(...)"},
	{`list has no \.sort `, "write items = sorted(items)"},
	{`list has no \.reverse `, "write items = items[::-1]"},
	{`list has no \.count `, "write len([x for x in items if x == value])"},
	{`(list|dict|set) has no \.copy `, "copy with list(x), dict(x) or set(x)"},
	{`^dict has no \.\S+ field or method$`, `read a dict with d["name"], or make a record with state(name = ...)`},
	{`^(record|state) value does not support item assignment|^unhandled index operation state`, "a record's fields are read-only, and a state's are written s.name; for keys that vary, use a dict"},
	{`(index|range).*got float, want int`, "/ always gives a float: divide with //, or convert with int(x)"},
	{`string value is not iterable|got string, want iterable`, "for its characters, write text.codepoints()"},
	{`^(unknown conversion %[-+.0-9]|.*format spec features not supported)`, syntax.FormatAdvice("")},
}

var missingKey = regexp.MustCompile(`^key (".*") not in dict$`)

// advise adds a way out to one of the interpreter's messages.
func (p *Program) advise(at ast.Position, message string) string {
	message = syntax.Shorten(message, syntax.LongestMessage/2)
	if match := missingKey.FindStringSubmatch(message); match != nil {
		key, _ := strconv.Unquote(match[1])
		return message + suggest.Hint(key, p.keysIndexedAt(at))
	}
	if own, ok := strings.CutPrefix(message, "fail: "); ok {
		return own
	}
	for _, failure := range failures {
		if regexp.MustCompile(failure.pattern).MatchString(message) {
			message, _, _ = strings.Cut(message, " (did you mean")
			return message + "; " + failure.advice
		}
	}
	return message
}

// keysIndexedAt returns the keys of the top-level dict that is indexed at a
// position. The dict itself is gone by the time of the error, so it is found by name.
func (p *Program) keysIndexedAt(at ast.Position) (keys []string) {
	name := ""
	ast.Walk(p.File(at.Filename()).Tree, func(n ast.Node) bool {
		if index, ok := n.(*ast.IndexExpr); ok && index.Lbrack == at {
			if dict, ok := index.X.(*ast.Ident); ok {
				name = dict.Name
			}
		}
		return name == ""
	})
	for _, file := range append([]string{at.Filename()}, slices.Sorted(maps.Keys(p.modules))...) {
		if dict, ok := p.modules[file].globals[name].(*starlark.Dict); ok {
			for _, key := range dict.Keys() {
				if text, ok := starlark.AsString(key); ok {
					keys = append(keys, text)
				}
			}
			break
		}
	}
	return keys
}
