package builtins

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// A spec is a request in Python's mini-language of formats, such as ">8,.2f".
type spec struct {
	fill, align, sign string
	positiveZero      bool // z: what rounds to zero has no minus
	alternate         bool // #
	zeroPadded        bool
	width             int
	grouping          string
	precision         int // or -1
	kind              string
}

var specPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\d*)([,_])?(?:\.(\d+))?(.)?$`)
})

func formatValue(p *pythonCall) starlark.Value {
	text := ""
	if p.given[1] != nil {
		text = p.text(1)
	}
	return starlark.String(p.formatted(p.given[0], text))
}

// formatted is Python's format.
func (p *pythonCall) formatted(v starlark.Value, request string) string {
	if text, ok := p.specialText(v, "__format__", starlark.String(request)); ok {
		return text
	}
	if request == "" {
		return p.str(v)
	}
	s := p.parseSpec(request)
	switch plain := plainOf(v).(type) {
	case starlark.String:
		return p.formatString(string(plain), s)
	case starlark.Int:
		return p.formatInt(plain, s)
	case starlark.Float:
		return p.formatFloat(float64(plain), s)
	}
	p.raise("TypeError", "unsupported format string passed to %s.__format__", PythonType(v))
	return ""
}

func (p *pythonCall) parseSpec(request string) spec {
	part := specPattern().FindStringSubmatch(request)
	if part == nil {
		p.raise("ValueError", "invalid format specifier %s", quoted(request))
		return spec{precision: -1}
	}
	s := spec{
		fill: part[1], align: part[2], sign: part[3], positiveZero: part[4] != "", alternate: part[5] != "",
		zeroPadded: part[6] != "", width: p.size(part[7], 0), grouping: part[8], precision: p.size(part[9], -1), kind: part[10],
	}
	if s.fill == "" && s.zeroPadded {
		s.fill = "0"
	}
	return s
}

// size reads a width or a precision.
func (p *pythonCall) size(digits string, omitted int) int {
	if digits == "" {
		return omitted
	}
	n, _ := strconv.Atoi(digits) // one that overflows is the largest int
	if !p.check(p.run.scratch(n)) {
		return 0
	}
	return n
}

func (p *pythonCall) refuseKind(s spec, typeName string) string {
	p.raise("ValueError", "unknown format code '%s' for object of type '%s'", s.kind, typeName)
	return ""
}

func (p *pythonCall) formatString(text string, s spec) string {
	if s.kind != "" && s.kind != "s" {
		return p.refuseKind(s, "str")
	}
	if s.sign != "" || s.positiveZero || s.alternate || s.grouping != "" || s.align == "=" {
		p.raise("ValueError", "a string's format can have only a fill, an alignment, a width and a precision")
	}
	if s.precision >= 0 && s.precision < utf8.RuneCountInString(text) {
		text = string([]rune(text)[:s.precision])
	}
	if s.align == "" {
		s.align = "<"
	}
	return s.pad("", text)
}

// bases gives the base and the prefix of each kind of format for ints.
var bases = map[string]struct {
	base   int
	prefix string
}{"": {10, ""}, "d": {10, ""}, "n": {10, ""}, "c": {10, ""}, "b": {2, "0b"}, "o": {8, "0o"}, "x": {16, "0x"}, "X": {16, "0X"}}

func (p *pythonCall) formatInt(n starlark.Int, s spec) string {
	radix, ok := bases[s.kind]
	switch {
	case !ok && !strings.Contains("eEfFgG%", s.kind):
		return p.refuseKind(s, "int")
	case !ok:
		return p.formatFloat(p.realOf(n), s)
	case s.precision >= 0 || s.positiveZero:
		p.raise("ValueError", "precision not allowed in integer format specifier")
	case s.grouping == "," && radix.base != 10, s.grouping != "" && (s.kind == "n" || s.kind == "c"):
		p.raise("ValueError", "cannot specify '%s' with '%s'", s.grouping, s.kind)
	case s.kind == "c" && (s.sign != "" || s.alternate):
		p.raise("ValueError", "a sign or # is not allowed with the format 'c'")
	case s.kind == "c":
		return s.number(false, "", "", p.character(n, "OverflowError"))
	}
	if !s.alternate {
		radix.prefix = ""
	}
	return s.number(n.Sign() < 0, radix.prefix, p.digits(n, s.kind), "")
}

// digits writes an int's size in the base of a kind of format.
func (p *pythonCall) digits(n starlark.Int, kind string) string {
	if bases[kind].base == 10 {
		return strings.TrimPrefix(p.decimal(n), "-")
	}
	digits := strings.TrimPrefix(n.BigInt().Text(bases[kind].base), "-")
	if kind == "X" {
		return strings.ToUpper(digits)
	}
	return digits
}

// character returns the character with a code, or raises the exception.
func (p *pythonCall) character(n starlark.Int, exception string) string {
	code, small := smallInt(n)
	switch {
	case !small || code < 0 || code > unicode.MaxRune:
		p.raise(exception, "the code of a character must be in range(0x110000)")
	case !utf8.ValidRune(rune(code)):
		p.raise("NotImplementedError", "a string cannot hold half of a surrogate pair")
	}
	return string(rune(code))
}

func (p *pythonCall) formatFloat(x float64, s spec) string {
	if !strings.Contains("eEfFgGn%", s.kind) {
		return p.refuseKind(s, "float")
	}
	if s.kind == "n" && s.grouping != "" {
		p.raise("ValueError", "cannot specify '%s' with 'n'", s.grouping)
	}
	text := s.floatText(math.Abs(x))
	negative := math.Signbit(x) && !math.IsNaN(x)
	if s.positiveZero && !math.IsInf(x, 0) && !strings.ContainsAny(text, "123456789") {
		negative = false
	}
	rest := strings.TrimLeft(text, "0123456789")
	return s.number(negative, "", strings.TrimSuffix(text, rest), rest)
}

// floatText writes a float that has no sign.
func (s spec) floatText(x float64) string {
	precision, suffix := s.precision, ""
	if precision < 0 {
		precision = 6
	}
	if s.kind == "%" {
		x, suffix = x*100, "%"
	}
	var text string
	switch kind := strings.ToLower(s.kind); {
	case math.IsInf(x, 0) || math.IsNaN(x):
		s.alternate = false
		text = floatRepr(x)
	case kind == "" && s.precision < 0:
		text = floatRepr(x)
	case kind == "f" || kind == "%":
		text = strconv.FormatFloat(x, 'f', precision, 64)
	case kind == "e":
		text = strconv.FormatFloat(x, 'e', precision, 64)
	default:
		text = s.general(x, max(precision, 1))
	}
	if mantissa, _, _ := strings.Cut(text, "e"); s.alternate && !strings.Contains(text, ".") {
		text = mantissa + "." + text[len(mantissa):]
	}
	if s.kind != strings.ToLower(s.kind) {
		text = strings.ToUpper(text)
	}
	return text + suffix
}

// general writes so many significant digits, with an exponent only if x is large or small.
func (s spec) general(x float64, significant int) string {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', significant-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	keepsPoint := s.kind == "" // then a whole number ends in .0, which takes up a digit
	tooLarge := exponent >= significant || keepsPoint && exponent == significant-1
	suffix := "e" + power
	if exponent >= -4 && !tooLarge {
		mantissa, suffix = strconv.FormatFloat(x, 'f', significant-1-exponent, 64), ""
	}
	if !s.alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if keepsPoint && suffix == "" && !strings.Contains(mantissa, ".") {
		suffix = ".0"
	}
	return mantissa + suffix
}

// number lays out a number: its sign, a prefix such as 0x, its whole digits in groups, and the rest.
func (s spec) number(negative bool, prefix, whole, rest string) string {
	switch {
	case negative:
		prefix = "-" + prefix
	case s.sign != "-":
		prefix = s.sign + prefix
	}
	if s.align == "" && s.zeroPadded {
		s.align = "="
	}
	if s.grouping == "" || whole == "" {
		return s.pad(prefix, whole+rest)
	}
	size := 3
	if radix, ok := bases[s.kind]; ok && radix.base != 10 {
		size = 4
	}
	if s.fill == "0" && s.align == "=" { // the zeros are grouped too
		room := s.width - len(prefix) - len(rest)
		whole = strings.Repeat("0", max(0, room-(room-1)/(size+1)-len(whole))) + whole
	}
	var groups strings.Builder
	for i, digit := range whole {
		if i > 0 && (len(whole)-i)%size == 0 {
			groups.WriteString(s.grouping)
		}
		groups.WriteRune(digit)
	}
	return s.pad(prefix, groups.String()+rest)
}

// pad fills prefix + text to the width. With no alignment it goes to the right.
func (s spec) pad(prefix, text string) string {
	missing := max(0, s.width-len(prefix)-utf8.RuneCountInString(text))
	if s.fill == "" {
		s.fill = " "
	}
	switch s.align {
	case "<":
		return prefix + text + strings.Repeat(s.fill, missing)
	case "^":
		return strings.Repeat(s.fill, missing/2) + prefix + text + strings.Repeat(s.fill, missing-missing/2)
	case "=":
		return prefix + strings.Repeat(s.fill, missing) + text
	}
	return strings.Repeat(s.fill, missing) + prefix + text
}

// isRicherFormat reports whether Starlark has failed on a template that Python may understand, such as "%.1f" or "{:>5}".
func isRicherFormat(err error) bool {
	return err != nil && (strings.HasPrefix(err.Error(), "unknown conversion %") || strings.Contains(err.Error(), "replacement fields"))
}
