package sheet

import (
	"math"
	"strconv"
	"strings"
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

func (n number) size() float64 {
	if whole, ok := n.in(decimalPoint).(int64); ok {
		return float64(whole)
	}
	return n.in(decimalPoint).(float64)
}

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "’", " ", "'", " ")

// parseNumber reads a sign, digits in groups, a fraction, an exponent and a per cent sign.
func parseNumber(text string) (n number) {
	const longest = 100
	if text == "" || len(text) > longest || text[0] == '\'' || strings.Trim(text, "0123456789+-−–.,'’ eE%") != "" {
		return n
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number{whole, whole}
	}
	text, percent := strings.CutSuffix(plainSigns.Replace(text), "%")
	text = strings.TrimRight(text, " ")
	exponent := int64(0)
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		var err error
		if exponent, err = strconv.ParseInt(text[i+1:], 10, 16); err != nil {
			return n
		}
		text = text[:i]
	}
	if percent {
		exponent -= 2 // exact, where dividing by 100 would round twice
	}
	return number{readDigits(text, ".", ",", exponent), readDigits(text, ",", ".", exponent)}
}

func readDigits(text, mark, grouper string, exponent int64) any {
	sign := ""
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		sign, text = text[:1], text[1:]
	}
	whole, fraction, _ := strings.Cut(text, mark)
	if strings.Contains(whole, " ") {
		grouper = " "
	}
	if strings.Contains(whole, grouper) && !inThousands(strings.Split(whole, grouper)) {
		return nil
	}
	whole = strings.ReplaceAll(whole, grouper, "")
	if whole+fraction == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return nil
	}
	x, err := strconv.ParseFloat(sign+whole+"."+fraction+"e"+strconv.FormatInt(exponent, 10), 64)
	if err != nil {
		return nil
	}
	return wholeIfPossible(x)
}

func inThousands(groups []string) bool {
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return false
		}
	}
	return len(groups[0]) >= 1 && len(groups[0]) <= 3 && groups[0][0] != '0'
}

// wholeIfPossible makes 10.0 an int, as a spreadsheet would show and save it.
func wholeIfPossible(x float64) any {
	if x == math.Trunc(x) && math.Abs(x) < 1<<63 {
		return int64(x)
	}
	return x
}
