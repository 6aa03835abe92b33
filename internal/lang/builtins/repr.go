package builtins

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
)

func formatRows() []row {
	return []row{
		{"_repr(x, /)", Pure, writes((*pythonCall).repr), perLane(Formatted)},
		{"_str(x, /)", Pure, writes((*pythonCall).str), perLane(Formatted)},
		{"_ascii(x, /)", Pure, writes((*pythonCall).ascii), perLane(Formatted)},
		{"_repr_fields(x, label, names, /)", Pure, python(reprFields), perLane(Formatted)},
		{"_format(x, spec = '', /)", Pure, python(formatValue), perLane(Formatted)},
		{"_percent(template, values, /)", Pure, python(percent), perLane(Formatted)},
		{"_format_text(*template_and_values, **named)", Pure, python(formatText), perLane(Formatted)},
	}
}

func writes(write func(*pythonCall, starlark.Value) string) scalarForm {
	return python(func(p *pythonCall) starlark.Value { return starlark.String(write(p, p.given[0])) })
}

// str is Python's str of any value.
func (p *pythonCall) str(v starlark.Value) string {
	if text, ok := p.specialText(v, "__str__"); ok {
		return text
	}
	if text, ok := Unwrap(v).(starlark.String); ok {
		return string(text)
	}
	return p.repr(v)
}

// specialText calls a method such as __repr__, if v's class has it.
func (p *pythonCall) specialText(v starlark.Value, name string, args ...starlark.Value) (text string, defined bool) {
	o, ok := v.(*Instance)
	if !ok || o.Class.Special(name) == nil || p.err != nil {
		return "", false
	}
	result, err := starlark.Call(p.thread, o.Class.Special(name), append(starlark.Tuple{o}, args...), nil)
	if !p.check(err) {
		return "", true
	}
	written, ok := Unwrap(result).(starlark.String)
	if !ok {
		p.raise("TypeError", "%s returned non-string (type %s)", name, PythonType(result))
	}
	return string(written), true
}

// repr is Python's repr of any value.
func (p *pythonCall) repr(v starlark.Value) string {
	if !p.check(p.run.Work(itemWork)) {
		return ""
	}
	switch v := v.(type) {
	case starlark.String:
		return quoted(string(v))
	case starlark.Int:
		return p.decimal(v)
	case starlark.Float:
		return floatRepr(float64(v))
	case *starlark.List:
		return p.enclosed(v, "[", "]", slices.Collect(v.Elements()), p.repr)
	case starlark.Tuple:
		if len(v) == 1 {
			return p.enclosed(nil, "(", ",)", v, p.repr)
		}
		return p.enclosed(nil, "(", ")", v, p.repr)
	case *starlark.Set:
		if v.Len() == 0 {
			return "set()"
		}
		return p.enclosed(v, "{", "}", slices.Collect(v.Elements()), p.repr)
	case *starlark.Dict:
		var entries []starlark.Value
		for _, entry := range v.Items() {
			entries = append(entries, entry)
		}
		return p.enclosed(v, "{", "}", entries, func(entry starlark.Value) string {
			pair := entry.(starlark.Tuple)
			return p.repr(pair[0]) + ": " + p.repr(pair[1])
		})
	case *Instance:
		return p.instanceRepr(v)
	}
	if v.Type() == "range" && !strings.Contains(v.String(), ",") {
		return strings.Replace(v.String(), "(", "(0, ", 1)
	}
	return v.String()
}

func (p *pythonCall) instanceRepr(o *Instance) string {
	if text, ok := p.specialText(o, "__repr__"); ok {
		return text
	}
	switch base := o.Base.(type) {
	case nil:
		return "<__main__." + o.Class.Name + " object>"
	case *starlark.Set:
		if base.Len() == 0 {
			return o.Class.Name + "()"
		}
		return o.Class.Name + "(" + p.repr(base) + ")"
	}
	return p.repr(o.Base)
}

// reprFields writes an object as a dataclass does: Unit(hp=3, name='Orc').
func reprFields(p *pythonCall) starlark.Value {
	o, label := p.given[0], p.text(1)
	names, _ := p.given[2].(starlark.Tuple)
	if p.isOpen(o) {
		return starlark.String("...")
	}
	if _, ok := o.(*Instance); !ok {
		names = nil // it is the compiler's stand-in for an object whose text nothing reads
	}
	return starlark.String(p.enclosed(o, label+"(", ")", names, func(v starlark.Value) string {
		name, _ := starlark.AsString(v)
		return name + "=" + p.repr(p.attribute(o, name))
	}))
}

// openKey names a thread's list of the values whose text is being written. It is kept on the
// thread because a __repr__ of the rules may lead back to one of them.
const openKey = "open"

func (p *pythonCall) isOpen(v starlark.Value) bool {
	open, _ := p.thread.Local(openKey).([]starlark.Value)
	return v != nil && v != starlark.None && slices.Contains(open, v)
}

// enclosed writes items between brackets. The holder is nil if it cannot contain itself.
func (p *pythonCall) enclosed(holder starlark.Value, left, right string, items []starlark.Value, write func(starlark.Value) string) string {
	if p.isOpen(holder) {
		return left + "..." + right
	}
	outer, _ := p.thread.Local(openKey).([]starlark.Value)
	if len(outer) == maxDepth {
		p.check(errTooDeep)
		return ""
	}
	p.thread.SetLocal(openKey, append(outer, holder))
	defer p.thread.SetLocal(openKey, outer)

	var text strings.Builder
	text.WriteString(left)
	for i, item := range items {
		if i > 0 {
			text.WriteString(", ")
		}
		if !p.add(&text, write(item)) {
			return ""
		}
	}
	return text.String() + right
}

// add appends to a text within the limits, and reports whether the call is still sound.
func (p *pythonCall) add(text *strings.Builder, more string) bool {
	if text.Len()+len(more) > MaxItems {
		return p.check(errTooMuchText)
	}
	text.WriteString(more)
	return p.check(p.run.Work(hashWork + len(more)/bytesPerWork))
}

// maxDecimalDigits is CPython's limit on turning an int into text and back.
const maxDecimalDigits = 4300

func (p *pythonCall) decimal(n starlark.Int) string {
	digits := n.String()
	if len(strings.TrimPrefix(digits, "-")) > maxDecimalDigits {
		p.raise("ValueError", "this int has over %d digits, which is the limit for writing one", maxDecimalDigits)
	}
	return digits
}

// floatRepr writes the fewest digits that give x back.
func floatRepr(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 0):
		return strings.TrimPrefix(strings.ToLower(fmt.Sprint(x)), "+")
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func quoted(text string) string {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	var b strings.Builder
	b.WriteRune(quote)
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(escaped(r))
		}
	}
	b.WriteRune(quote)
	return b.String()
}

func escaped(r rune) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r < 0x100:
		return fmt.Sprintf(`\x%02x`, r)
	case r < 0x10000:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

func (p *pythonCall) ascii(v starlark.Value) string {
	var b strings.Builder
	for _, r := range p.repr(v) {
		if r > unicode.MaxASCII {
			b.WriteString(escaped(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
