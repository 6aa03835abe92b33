package sheet

import (
	"math"
	"strconv"

	"github.com/swingset/swingset/internal/numeral"
)

// A notation is a decimal mark. The other mark then groups thousands.
type notation int

const (
	decimalPoint notation = iota // 1,200.5
	decimalComma                 // 1.200,5
)

// A number holds what text means in each notation: an int64, a float64 or nil.
type number [2]any

func (n number) valid() bool { return n[decimalPoint] != nil || n[decimalComma] != nil }

func (n number) ambiguous() bool {
	return n[decimalPoint] != nil && n[decimalComma] != nil && n[decimalPoint] != n[decimalComma]
}

// in returns the value in the given notation or, if it has none there, in the other.
func (n number) in(preferred notation) any {
	if n[preferred] != nil {
		return n[preferred]
	}
	return n[1-preferred]
}

// parseNumber reads text in both notations.
func parseNumber(text string) number {
	if text == "" || text[0] >= 'A' && text[0] < 0x80 {
		return number{} // most text, without the cost of an error
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number{whole, whole}
	}
	withPoint, withComma := numeral.Read(text)
	return number{plainValue(withPoint), plainValue(withComma)}
}

func plainValue(plain string) any {
	if plain == "" {
		return nil
	}
	x, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return nil
	}
	return wholeIfPossible(x)
}

// size returns the cell's number, if it holds one.
func (c Cell) size(preferred notation) (float64, bool) {
	value := c.Value
	if n, ok := value.(number); ok {
		value = n.in(preferred)
	}
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	x, ok := value.(float64)
	return x, ok
}

func (c Cell) isNumber() bool {
	_, ok := c.size(decimalPoint)
	return ok
}

func (c Cell) isText() bool {
	_, ok := c.Value.(string)
	return ok
}

// wholeIfPossible makes 10.0 an int, as a spreadsheet would show and save it.
func wholeIfPossible(x float64) any {
	if x == math.Trunc(x) && math.Abs(x) < 1<<63 {
		return int64(x)
	}
	return x
}
