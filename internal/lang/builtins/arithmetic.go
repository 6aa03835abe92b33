package builtins

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Arithmetic applies an operator to values that are not instances, as Python or as Starlark means it.
func (r *Run) Arithmetic(python bool, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	_, isTemplate := x.(starlark.String)
	switch {
	case python && isTemplate && op == syntax.PERCENT:
		return r.callCore("_percent", nil, x, y)
	case python:
		return r.pythonArithmetic(op, x, y)
	case op == syntax.STARSTAR:
		return r.power(x, y)
	}
	return r.Binary(op, x, y)
}

func (r *Run) callCore(name string, kwargs []starlark.Tuple, args ...starlark.Value) (starlark.Value, error) {
	b := Function(name)
	return b.scalar.own(call{builtin: b, thread: r.Thread, name: name, args: args, kwargs: kwargs})
}

func (r *Run) power(x, y starlark.Value) (starlark.Value, error) {
	_, baseIsNumber := starlark.AsFloat(x)
	_, exponentIsNumber := starlark.AsFloat(y)
	if !baseIsNumber || !exponentIsNumber {
		return nil, fmt.Errorf("unknown binary op: %s ** %s", x.Type(), y.Type())
	}
	return r.callCore("_power", nil, x, y)
}

func (r *Run) pythonArithmetic(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	_, leftIsBool := x.(starlark.Bool)
	_, rightIsBool := y.(starlark.Bool)
	z, err := r.Arithmetic(false, op, AsNumber(x), AsNumber(y))
	if err != nil {
		return nil, nameArithmeticError(err)
	}
	if leftIsBool && rightIsBool && (op == syntax.AMP || op == syntax.PIPE || op == syntax.CIRCUMFLEX) {
		return z.Truth(), nil
	}
	result, isFloat := z.(starlark.Float)
	if !isFloat || op != syntax.PERCENT && op != syntax.SLASHSLASH {
		return z, nil
	}
	a, _ := starlark.AsFloat(AsNumber(x))
	b, _ := starlark.AsFloat(AsNumber(y))
	if op == syntax.SLASHSLASH {
		return starlark.Float(FloorDivide(a, b)), nil
	}
	return starlark.Float(math.Copysign(float64(result), b)), nil
}

func nameArithmeticError(err error) error {
	switch message := err.Error(); {
	case strings.HasPrefix(message, "unknown binary op"):
		return named(true, "TypeError", err)
	case strings.HasSuffix(message, "by zero"):
		return named(true, "ZeroDivisionError", err)
	case strings.HasPrefix(message, "negative shift"):
		return named(true, "ValueError", err)
	case strings.Contains(message, "too large to convert"):
		return named(true, "OverflowError", err)
	}
	return err
}

// FloorDivide is Python's // of floats. It floors the true quotient and not the rounded
// one, so 1 // 0.1 is 9: the float 0.1 is a little over a tenth.
func FloorDivide(x, y float64) float64 {
	rest := math.Mod(x, y)
	nearlyWhole := (x - rest) / y
	if rest != 0 && (rest < 0) != (y < 0) {
		nearlyWhole--
	}
	quotient := math.Floor(nearlyWhole)
	if nearlyWhole-quotient > 0.5 {
		quotient++
	}
	if quotient == 0 {
		return math.Copysign(0, x/y)
	}
	return quotient
}
