package builtins

import (
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// A filling is a call of str.format in progress.
type filling struct {
	*pythonCall
	values   starlark.Tuple
	counted  int  // the fields so far that have no number
	numbered bool // whether any has had one
}

// formatText is Python's str.format.
func formatText(p *pythonCall) starlark.Value {
	if len(p.args) == 0 {
		return p.raise("TypeError", "format() needs a template")
	}
	p.given = p.args
	f := filling{pythonCall: p, values: p.args[1:]}
	return starlark.String(f.fill(p.text(0), 2))
}

// fill replaces a template's fields. Those in a field's format may have none of their own.
func (f *filling) fill(template string, levels int) string {
	if levels == 0 && strings.Contains(template, "{") {
		f.raise("ValueError", "fields are nested too deeply in this template")
	}
	var text strings.Builder
	for template != "" && f.err == nil {
		var piece string
		used := strings.IndexAny(template, "{}")
		switch {
		case used < 0:
			piece, used = template, len(template)
		case used > 0:
			piece = template[:used]
		case strings.HasPrefix(template, "{{") || strings.HasPrefix(template, "}}"):
			piece, used = template[:1], 2
		case template[0] == '}' || closingBrace(template) < 0:
			f.raise("ValueError", "single '%c' encountered in format string", template[0])
		default:
			used = closingBrace(template) + 1
			piece = f.field(template[1:used-1], levels)
		}
		f.add(&text, piece)
		template = template[used:]
	}
	return text.String()
}

// closingBrace returns the index of the brace that matches the one at the start, or -1.
func closingBrace(text string) int {
	depth := 0
	for i, r := range text {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// field writes name!conversion:format.
func (f *filling) field(field string, levels int) string {
	head, request, _ := strings.Cut(field, ":")
	name, conversion, converts := strings.Cut(head, "!")
	v := f.named(name)
	switch {
	case !converts:
	case conversion == "s":
		v = starlark.String(f.str(v))
	case conversion == "r":
		v = starlark.String(f.repr(v))
	case conversion == "a":
		v = starlark.String(f.ascii(v))
	default:
		f.raise("ValueError", "unknown conversion specifier %s", quoted(conversion))
	}
	return f.formatted(v, f.fill(request, levels-1))
}

// named returns the value of a field's name, such as 0.hp or costs[fire].
func (f *filling) named(name string) starlark.Value {
	first, rest := cutBeforeAccess(name)
	v := f.argument(first)
	for rest != "" && f.err == nil {
		var part string
		var closed bool
		if rest[0] == '.' {
			part, rest = cutBeforeAccess(rest[1:])
			v = f.attribute(v, part)
			continue
		}
		opened := rest[0] == '['
		part, rest, closed = strings.Cut(rest[1:], "]")
		if !opened || !closed {
			return f.raise("ValueError", "%s is no name of a field", quoted(name))
		}
		var key starlark.Value = starlark.String(part)
		if index, err := strconv.ParseUint(part, 10, 31); err == nil {
			key = starlark.MakeUint64(index)
		}
		v = f.item(v, key)
	}
	return v
}

func cutBeforeAccess(name string) (first, rest string) {
	if at := strings.IndexAny(name, ".["); at >= 0 {
		return name[:at], name[at:]
	}
	return name, ""
}

func (f *filling) argument(name string) starlark.Value {
	number, err := strconv.ParseUint(name, 10, 31)
	index := int(number)
	switch {
	case name == "":
		index = f.counted
		f.counted++
	case err == nil:
		f.numbered = true
	default:
		for _, pair := range f.kwargs {
			if pair[0] == starlark.String(name) {
				return pair[1]
			}
		}
		return f.raise("KeyError", "%s", quoted(name))
	}
	switch {
	case f.numbered && f.counted > 0:
		return f.raise("ValueError", "number all of a template's fields, or none")
	case index >= len(f.values):
		return f.raise("IndexError", "replacement index %d out of range", index)
	}
	return f.values[index]
}

// attribute is v.name, for the attributes that are worth writing: fields and properties.
func (p *pythonCall) attribute(v starlark.Value, name string) starlark.Value {
	switch v := v.(type) {
	case *Instance:
		if own := v.Field(name); own != nil {
			return own
		}
		member := v.Class.Member(name).Value
		if descriptor, ok := member.(*Instance); ok && descriptor.Class.Special("__get__") != nil {
			return p.result(starlark.Call(p.thread, descriptor.Class.Special("__get__"), starlark.Tuple{descriptor, v, v.Class}, nil))
		}
		if member != nil {
			return member
		}
	case starlark.HasAttrs:
		if found, err := v.Attr(name); found != nil {
			return p.result(found, err)
		}
	}
	return p.raise("AttributeError", "'%s' object has no attribute '%s'", PythonType(v), name)
}

// item is v[key], for a string or an int that is not negative.
func (p *pythonCall) item(v, key starlark.Value) starlark.Value {
	o, isInstance := v.(*Instance)
	special := func(name string) starlark.Value {
		return p.result(starlark.Call(p.thread, o.Class.Special(name), starlark.Tuple{o, key}, nil))
	}
	if isInstance && o.Class.Special("__getitem__") != nil {
		return special("__getitem__")
	}
	v = Unwrap(v)
	if text, ok := v.(starlark.String); ok {
		v = CharactersOf(text)
	}
	switch v := v.(type) {
	case starlark.Mapping:
		switch found, ok, _ := v.Get(key); { // the only error is a record's for a missing key
		case ok:
			return found
		case isInstance && o.Class.Special("__missing__") != nil:
			return special("__missing__")
		}
		return p.raise("KeyError", "%s", p.repr(key))
	case starlark.Indexable:
		switch index, isInt := smallInt(key); {
		case isInt && int(index) < v.Len():
			return v.Index(int(index))
		case isInt:
			return p.raise("IndexError", "%s index out of range", v.Type())
		}
	}
	return p.raise("TypeError", "a %s has no item %s", PythonType(v), p.repr(key))
}

// result keeps an error, and returns None in its place.
func (p *pythonCall) result(v starlark.Value, err error) starlark.Value {
	if !p.check(err) {
		return starlark.None
	}
	return v
}
