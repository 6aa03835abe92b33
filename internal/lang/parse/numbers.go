package parse

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// imaginary is the text of a number token that ends in j.
const imaginary = "j"

var baseDigits = map[string]string{"0x": "0123456789abcdefABCDEF", "0o": "01234567", "0b": "01"}

func (s *scanner) number() {
	start := s.next
	prefix := strings.ToLower(s.rest()[:min(2, len(s.rest()))])
	if digits, hasBase := baseDigits[prefix]; hasBase {
		s.next += len(prefix)
		s.emitInt(start, prefix+s.digits(digits))
		return
	}

	const decimal = "0123456789"
	whole := s.digits(decimal)
	written := whole
	if s.sees(".") {
		s.next++
		written += "." + s.digits(decimal)
	}
	if exponent := s.exponentMark(); exponent != "" {
		s.next += len(exponent)
		written += exponent + s.digits(decimal)
	}
	switch {
	case s.sees("j") || s.sees("J"):
		s.next++
		s.emit(number, start, imaginary, starlark.Float(0))
	case written != whole:
		s.emitFloat(start, written)
	case whole[0] == '0' && strings.Trim(whole, "0_") != "":
		stop(s.position(start), "a whole number cannot start with 0")
	default:
		s.emitInt(start, written)
	}
}

// digits reads digits of one base and the underscores among them, whose places strconv and big check.
func (s *scanner) digits(digits string) string {
	return s.take(func(r rune) bool { return r == '_' || strings.ContainsRune(digits, r) })
}

// exponentMark returns the e and the sign that come next, if a digit follows them.
func (s *scanner) exponentMark() string {
	for _, mark := range []string{"e", "E", "e+", "E+", "e-", "E-"} {
		after, found := strings.CutPrefix(s.rest(), mark)
		if found && after != "" && isDigit(rune(after[0])) {
			return mark
		}
	}
	return ""
}

const badNumber = "syntax error: this number is not well formed"

var tooLong = fmt.Sprintf("this number is over the limit of %d digits", maxDigits)

func (s *scanner) emitInt(start int, written string) {
	if len(written) > maxDigits {
		stop(s.position(start), tooLong)
	}
	n, ok := new(big.Int).SetString(written, 0)
	if !ok {
		stop(s.position(start), badNumber)
	}
	s.emit(number, start, "", starlark.MakeBigInt(n))
}

func (s *scanner) emitFloat(start int, written string) {
	x, err := strconv.ParseFloat(written, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) { // 1e999 is infinity
		stop(s.position(start), badNumber)
	}
	s.emit(number, start, "", starlark.Float(x))
}
