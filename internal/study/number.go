package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/numeral"
)

// Tidy trims text and replaces the spaces and minus signs of word processors.
func Tidy(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Zs, r):
			return ' '
		case r == '−' || r == '–':
			return '-'
		}
		return r
	}, text))
}

// parseExact reads a decimal number without rounding it, so that 7% is the
// same float as 0.07.
func parseExact(text string) (*big.Rat, error) {
	if len(text) > numeral.MaxLength {
		return nil, fmt.Errorf("%q is too long for a number", Shorten(text))
	}
	written := strings.ReplaceAll(Tidy(text), "_", " ")
	withPoint, withComma := numeral.Read(written)
	plain := cmp.Or(withPoint, withComma)
	if withPoint != "" && withComma != "" && strings.Contains(written, ",") {
		if !strings.ContainsAny(written, "eE") {
			return nil, &ambiguousError{text: written, whole: strings.ReplaceAll(written, ",", "")}
		}
		plain = withComma // no one groups thousands before an exponent
	}
	exact, ok := new(big.Rat).SetString(plain)
	if !ok {
		return nil, fmt.Errorf("%q is not a number", text)
	}
	if math.IsInf(toFloat(exact), 0) {
		return nil, fmt.Errorf("%s is too large", text)
	}
	return exact, nil
}

// An ambiguousError is a number such as 1,200, whose comma has two readings.
type ambiguousError struct{ text, whole string }

func (e *ambiguousError) Error() string {
	return fmt.Sprintf("%s can be read two ways: write %s or %s", e.text, e.whole, strings.Replace(e.text, ",", ".", 1))
}

// ParseNumber reads a number as people type it: 0.25, 25%, 0,25, 1e6 or 1 000.
// A leading zero does not make it octal.
func ParseNumber(text string) (float64, error) {
	exact, err := parseExact(text)
	if err != nil {
		return 0, err
	}
	return toFloat(exact), nil
}

// toFloat returns the nearest float64, which is never −0.
func toFloat(exact *big.Rat) float64 {
	if value, _ := exact.Float64(); value != 0 {
		return value
	}
	return 0
}

// ParseCount reads a whole number from 1 to most, such as 100000, 1e6 or 250,000.
func ParseCount(text string, most int64) (int64, error) {
	exact, err := parseExact(text)
	if ambiguous := (*ambiguousError)(nil); errors.As(err, &ambiguous) {
		exact, err = parseExact(ambiguous.whole) // a count has no fraction
	}
	switch {
	case err != nil:
		return 0, fmt.Errorf("%w; write a count such as 100000 or 1e6", err)
	case !exact.IsInt() || strings.Contains(text, "%"):
		return 0, fmt.Errorf("%s is not a whole number", text)
	case strings.HasSuffix(Tidy(text), ".000"):
		whole := strings.ReplaceAll(Tidy(text), ".", "")
		return 0, fmt.Errorf("%s can be read two ways: write %s or %s", text, whole, exact.Num())
	case exact.Sign() <= 0:
		return 0, fmt.Errorf("must be at least 1, not %s", text)
	case exact.Cmp(big.NewRat(most, 1)) > 0:
		return 0, fmt.Errorf("%s is over the limit of %s", text, digits.Count(most))
	}
	return exact.Num().Int64(), nil
}

// ParseSeed reads a seed: any whole number that fits 64 bits.
func ParseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(Tidy(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("a seed is a whole number from 0 to %d, not %q", uint64(math.MaxUint64), Shorten(text))
	}
	return seed, nil
}

// ParseBool reads true or false, also spelled yes and no, y and n, on and off, or 1 and 0.
func ParseBool(text string) (bool, error) {
	switch strings.ToLower(Tidy(text)) {
	case "true", "yes", "y", "on", "1", "да", "истина":
		return true, nil
	case "false", "no", "n", "off", "0", "нет", "ложь":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", Shorten(text))
}

// Shorten cuts text that is too long to quote in a message.
func Shorten(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
