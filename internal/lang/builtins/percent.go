package builtins

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// conversionPattern matches %(key)flags width.precision kind.
var conversionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^%(\([^)]*\))?([-+ #0]*)(\*|\d*)(\.(?:\*|\d*))?[hlL]?(.)?`)
})

// An interpolation is template % values in progress.
type interpolation struct {
	*pythonCall
	unused starlark.Tuple
}

// percent is Python's % on a string.
func percent(p *pythonCall) starlark.Value {
	template, values := p.text(0), Unwrap(p.given[1])
	in := interpolation{p, starlark.Tuple{p.given[1]}}
	if tuple, ok := values.(starlark.Tuple); ok {
		in.unused = tuple
	}
	var text strings.Builder
	for template != "" && p.err == nil {
		literal, _, _ := strings.Cut(template, "%")
		switch {
		case literal != "":
			p.add(&text, literal)
			template = template[len(literal):]
		case strings.HasPrefix(template, "%%"):
			p.add(&text, "%")
			template = template[2:]
		default:
			part := conversionPattern().FindStringSubmatch(template)
			p.add(&text, in.convert(part[1], part[2], part[3], part[4], part[5]))
			template = template[len(part[0]):]
		}
	}
	// Whatever can be subscripted, bar a tuple or a string, may be there for its keys, and need not be used.
	_, isMapping := values.(starlark.Mapping)
	if len(in.unused) > 0 && !isMapping && values.Type() != "list" && values.Type() != "range" {
		p.raise("TypeError", "not all arguments converted during string formatting")
	}
	return starlark.String(text.String())
}

func (in *interpolation) next() starlark.Value {
	if len(in.unused) == 0 {
		return in.raise("TypeError", "not enough arguments for format string")
	}
	v := in.unused[0]
	in.unused = in.unused[1:]
	return v
}

// amount reads a width or a precision, which a star takes from the values.
func (in *interpolation) amount(digits string) (n int, negative bool) {
	if digits == "*" {
		given, ok := plainOf(in.next()).(starlark.Int)
		if !ok {
			in.raise("TypeError", "* wants an int")
			return 0, false
		}
		digits, negative = strings.CutPrefix(given.String(), "-")
	}
	return in.size(digits, 0), negative
}

func (in *interpolation) convert(key, flags, width, precision, kind string) string {
	if key != "" {
		if _, isMapping := Unwrap(in.given[1]).(starlark.Mapping); !isMapping {
			in.raise("TypeError", "format requires a mapping")
		}
		in.unused = starlark.Tuple{in.item(in.given[1], starlark.String(key[1:len(key)-1]))}
	}
	s := spec{kind: kind, precision: -1, alternate: strings.Contains(flags, "#")}
	var toLeft, noDigits bool
	s.width, toLeft = in.amount(width)
	if precision != "" {
		s.precision, noDigits = in.amount(precision[1:])
	}
	if noDigits {
		s.precision = 0
	}
	s.align = ">"
	if toLeft || strings.Contains(flags, "-") {
		s.align = "<"
	}
	if kind == "" {
		in.raise("ValueError", "incomplete format")
	}
	v := in.next()
	plain := spec{align: s.align, width: s.width, precision: s.precision}
	switch kind {
	case "s":
		return in.formatString(in.str(v), plain)
	case "r":
		return in.formatString(in.repr(v), plain)
	case "a":
		return in.formatString(in.ascii(v), plain)
	case "c":
		return plain.pad("", in.oneCharacter(v))
	}
	return in.convertNumber(v, flags, s)
}

func (in *interpolation) oneCharacter(v starlark.Value) string {
	if code, ok := plainOf(v).(starlark.Int); ok {
		return in.character(code, "OverflowError")
	}
	text, _ := starlark.AsString(Unwrap(v))
	if utf8.RuneCountInString(text) != 1 {
		in.raise("TypeError", "%%c requires an int or a character")
	}
	return text
}

func (in *interpolation) convertNumber(v starlark.Value, flags string, s spec) string {
	if strings.Contains(flags, "0") && s.align == ">" {
		s.fill, s.align = "0", "="
	}
	switch {
	case strings.Contains(flags, "+"):
		s.sign = "+"
	case strings.Contains(flags, " "):
		s.sign = " "
	}
	v = plainOf(v)
	switch s.kind {
	case "e", "E", "f", "F", "g", "G":
		return in.formatFloat(in.realOf(v), s)
	case "d", "i", "u":
		if x, isFloat := v.(starlark.Float); isFloat {
			v = in.wholeOf(math.Trunc(float64(x)))
		}
		s.kind = "d"
	case "o", "x", "X":
	default:
		in.raise("ValueError", "unsupported format character %s", strconv.Quote(s.kind))
		return ""
	}
	n, ok := v.(starlark.Int)
	if !ok {
		in.raise("TypeError", "%%%s format: an integer is required, not %s", s.kind, PythonType(v))
		return ""
	}
	digits, prefix := in.digits(n, s.kind), ""
	if s.alternate {
		prefix = bases[s.kind].prefix
	}
	return s.number(n.Sign() < 0, prefix, strings.Repeat("0", max(0, s.precision-len(digits)))+digits, "")
}
