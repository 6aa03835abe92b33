package builtins

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/portable"
)

// pythonNumberRows has Python's built-in functions of numbers.
func pythonNumberRows() []row {
	return []row{
		{"_is_number(x, /)", Pure, python(isNumber), intrinsic},
		{"_larger(x, y, /)", Picks, python(larger), intrinsic},
		{"_smaller(x, y, /)", Picks, python(smaller), intrinsic},
		{"_int(x, /)", Pure, python(toPythonInt), intrinsicOr(perLane(Int))},
		{"_parse_int(text, base, /)", Pure, python(parseIntInBase), perLane(Int)},
		{"_float(x, /)", Pure, python(toPythonFloat), intrinsicOr(perLane(Float))},
		{"_round(x, /)", Pure, rounds(math.RoundToEven), intrinsic},
		{"_power(x, y, /)", Pure, python(power), intrinsic},
		{"_modular_power(x, y, modulus, /)", Pure, python(modularPower), perLane(Int)},
		{"_bit_length(n, /)", Pure, python(bitLength), perLane(Int)},
		{"_range_part(numbers, index, /)", Pure, python(rangePart), perLane(Int)},
	}
}

// isNumber reports whether x is an int or a float, and no bool or instance.
func isNumber(p *pythonCall) starlark.Value {
	_, ok := starlark.AsFloat(p.given[0])
	return starlark.Bool(ok)
}

// larger and smaller are max and min of two such numbers. A tie or a NaN keeps the first.

func larger(p *pythonCall) starlark.Value { return p.secondIfBelow(p.given[0], p.given[1]) }

func smaller(p *pythonCall) starlark.Value { return p.secondIfBelow(p.given[1], p.given[0]) }

func (p *pythonCall) secondIfBelow(x, y starlark.Value) starlark.Value {
	if upper, _ := starlark.AsFloat(y); less(x, y) && !math.IsNaN(upper) {
		return p.given[1]
	}
	return p.given[0]
}

// wholeOf converts a float that has no fraction.
func (p *pythonCall) wholeOf(x float64) starlark.Value {
	switch {
	case math.IsNaN(x):
		return p.raise("ValueError", "cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		return p.raise("OverflowError", "cannot convert float infinity to integer")
	}
	return p.result(toInt(x))
}

func (p *pythonCall) rounded(f func(float64) float64) starlark.Value {
	if n, exact := plainOf(p.given[0]).(starlark.Int); exact {
		return n
	}
	return p.wholeOf(f(p.real(0)))
}

func rounds(f func(float64) float64) scalarForm {
	return python(func(p *pythonCall) starlark.Value { return p.rounded(f) })
}

func toPythonInt(p *pythonCall) starlark.Value {
	if text, ok := Unwrap(p.given[0]).(starlark.String); ok {
		return p.parseInt(string(text), 10)
	}
	return p.rounded(math.Trunc)
}

func parseIntInBase(p *pythonCall) starlark.Value { return p.parseInt(p.text(0), p.count(1, 10)) }

// numeral returns a number's text with no space around it, in lower case, and with the digits of any script in ASCII.
func numeral(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		// Unicode has each script's digits in a run from 0 to 9.
		place := rune(0)
		for unicode.IsDigit(r - place - 1) {
			place++
		}
		return '0' + place%10
	}, strings.TrimFunc(text, unicode.IsSpace))
}

var intPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9a-z]+(_[0-9a-z]+)*$`) })

func (p *pythonCall) parseInt(text string, base int) starlark.Value {
	switch {
	case base != 0 && (base < 2 || base > 36):
		return p.raise("ValueError", "int() base must be >= 2 and <= 36, or 0")
	case len(text) > MaxIntBits:
		return p.result(nil, errIntTooLarge)
	}
	digits, negative := strings.CutPrefix(numeral(text), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	radix := base
	for prefix, implied := range map[string]int{"0b": 2, "0o": 8, "0x": 16} {
		if rest, ok := strings.CutPrefix(digits, prefix); ok && (base == 0 || base == implied) {
			digits, radix = strings.TrimPrefix(rest, "_"), implied
			break
		}
	}
	looksOctal := radix == 0 && strings.HasPrefix(digits, "0") && strings.Trim(digits, "0_") != ""
	if radix == 0 {
		radix = 10
	}
	n, ok := new(big.Int).SetString(strings.ReplaceAll(digits, "_", ""), radix)
	if !ok || looksOctal || !intPattern().MatchString(digits) || radix == 10 && len(digits) > maxDecimalDigits {
		return p.raise("ValueError", "invalid literal for int() with base %d: %s", base, Brief(starlark.String(text)))
	}
	if negative {
		n.Neg(n)
	}
	return p.result(starlark.MakeBigInt(n), p.run.Work(slowCallWork+len(text)))
}

var floatPattern = sync.OnceValue(func() *regexp.Regexp {
	const digits = `\d(_?\d)*`
	return regexp.MustCompile(`^[-+]?(inf|infinity|nan|(` + digits + `(\.(` + digits + `)?)?|\.` + digits + `)(e[-+]?` + digits + `)?)$`)
})

func toPythonFloat(p *pythonCall) starlark.Value {
	text, isText := Unwrap(p.given[0]).(starlark.String)
	if !isText {
		return starlark.Float(p.real(0))
	}
	if !p.check(p.run.Work(slowCallWork + product(len(text), hashWork))) {
		return nil
	}
	written := numeral(string(text))
	switch {
	case !floatPattern().MatchString(written):
		return p.raise("ValueError", "could not convert string to float: %s", Brief(text))
	case strings.HasSuffix(written, "nan"):
		return starlark.Float(math.NaN())
	}
	x, _ := strconv.ParseFloat(strings.ReplaceAll(written, "_", ""), 64) // one that is too large is infinite
	return starlark.Float(x)
}

// power is x ** y.
func power(p *pythonCall) starlark.Value {
	p.check(p.run.Work(slowCallWork))
	base, baseIsInt := plainOf(p.given[0]).(starlark.Int)
	exponent, exponentIsInt := plainOf(p.given[1]).(starlark.Int)
	if baseIsInt && exponentIsInt && exponent.Sign() >= 0 {
		x := base.BigInt()
		if product(max(0, x.BitLen()-1), p.count(1, 0)) > MaxIntBits {
			return p.result(nil, errIntTooLarge)
		}
		return starlark.MakeBigInt(x.Exp(x, exponent.BigInt(), nil))
	}
	x, y := p.real(0), p.real(1)
	z := portable.Pow(x, y)
	switch {
	case !isFinite(x) || !isFinite(y) || isFinite(z):
		return starlark.Float(z)
	case x == 0:
		return p.raise("ZeroDivisionError", "0.0 cannot be raised to a negative power")
	case math.IsNaN(z):
		return p.raise("NotImplementedError", "(%s) ** %s is a complex number, which rules cannot have", floatRepr(x), floatRepr(y))
	}
	return p.raise("OverflowError", "%s ** %s is too large for a float", floatRepr(x), floatRepr(y))
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func modularPower(p *pythonCall) starlark.Value {
	x, y, modulus := p.integer(0).BigInt(), p.integer(1).BigInt(), p.integer(2).BigInt()
	if modulus.Sign() == 0 {
		return p.raise("ValueError", "pow() 3rd argument cannot be 0")
	}
	words := len(modulus.Bits())
	if !p.check(p.run.Work(slowCallWork + y.BitLen()*words*words)) {
		return nil
	}
	size := new(big.Int).Abs(modulus)
	z := new(big.Int).Exp(x.Mod(x, size), y, size)
	if z == nil {
		return p.raise("ValueError", "base is not invertible for the given modulus")
	}
	if modulus.Sign() < 0 && z.Sign() != 0 {
		z.Add(z, modulus)
	}
	return starlark.MakeBigInt(z)
}

func bitLength(p *pythonCall) starlark.Value { return starlark.MakeInt(p.integer(0).BigInt().BitLen()) }

// rangePart returns a range's start, stop or step, which Starlark shows only in its text.
func rangePart(p *pythonCall) starlark.Value {
	parts := append(strings.Split(strings.Trim(p.repr(p.given[0]), "range()"), ", "), "1")
	return p.parseInt(parts[min(p.count(1, 0), len(parts)-1)], 10)
}
