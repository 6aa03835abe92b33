package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// VaryForm is what --vary takes.
const VaryForm = "NAME=LO:HI[:STEP] or NAME=A,B,C"

// A Variation is one varied parameter. Text holds a flag's range or list.
type Variation struct {
	Setting
	list []item // a study file's list
	span *Range // a study file's from, to and step
	all  bool   // it has no values, which means all the parameter's choices
}

// An item is one value of a list.
type item struct {
	text   string
	isList bool // a study's, which text has in brackets
	// tight says that only a comma parts it from the item before it.
	tight bool
}

// A Range runs from Low to High. Step is 0 when none was given.
type Range struct{ Low, High, Step float64 }

// ParseVariation reads the argument of --vary.
func ParseVariation(arg string) (Variation, error) {
	if name := TidyName(arg); name != "" && !strings.Contains(name, "=") {
		return Variation{Setting: Setting{Name: name, Where: "--vary " + Shorten(arg)}, all: true}, nil
	}
	setting, err := ParseSetting("--vary", VaryForm, arg)
	return Variation{Setting: setting}, err
}

// ParseRange reads LO:HI or LO:HI:STEP.
func ParseRange(text string) (Range, error) {
	parts := strings.SplitN(text, ":", 4)
	if len(parts) < 2 || len(parts) > 3 {
		return Range{}, errors.New("write a range as LO:HI or LO:HI:STEP")
	}
	var numbers [3]float64
	for i, part := range parts {
		var err error
		if numbers[i], err = ParseNumber(part); err != nil {
			return Range{}, fmt.Errorf("%w; write a range as LO:HI or LO:HI:STEP", err)
		}
	}
	if len(parts) == 3 && numbers[2] == 0 {
		return Range{}, errZeroStep
	}
	return Range{numbers[0], numbers[1], numbers[2]}, nil
}

var errZeroStep = errors.New("the step cannot be 0")

// Range returns the variation's range, or nil if it is a list. The values of a
// string parameter are never a range.
func (v Variation) Range(p model.Param) (*Range, error) {
	_, isText := p.Default.(string)
	_, isBool := p.Default.(bool)
	hasNoRange := isText || isBool || p.IsList()
	switch {
	case v.span != nil && hasNoRange:
		return nil, v.Errorf("%s is not a number, so it has no range; list its values", p.Name)
	case v.span != nil:
		return v.span, nil
	case hasNoRange || !strings.Contains(v.Text, ":"):
		return nil, nil
	}
	span, err := ParseRange(v.Text)
	if err != nil && p.Default == model.None { // it may be text with a colon
		return nil, nil
	}
	if err != nil {
		return nil, v.Errorf("%w", err)
	}
	return &span, nil
}

// Axis returns the variation's values, each checked against its parameter.
func (v Variation) Axis(params []model.Param, warn func(string)) (montecarlo.Axis, error) {
	axis := montecarlo.Axis{Name: v.Name}
	p, err := v.Param(params)
	if err != nil {
		return axis, err
	}
	span, err := v.Range(p)
	if err != nil {
		return axis, err
	}
	switch {
	case v.all:
		axis.Values, err = allChoices(p)
	case span == nil:
		axis.Values, err = v.listed(p)
	default:
		axis.Values, err = span.values(p)
	}
	if err != nil {
		return axis, v.Errorf("%w", err)
	}
	if span != nil && span.Low != span.High && len(axis.Values) == 1 && warn != nil {
		warn(fmt.Sprintf("%s: this gives only the value %v; add a step smaller than the range", v.Where, axis.Values[0]))
	}
	if span == nil && warn != nil {
		v.warnOfDecimalComma(p, warn)
	}
	return axis, nil
}

// allChoices returns every value that a parameter can have, if they can be listed.
func allChoices(p model.Param) ([]any, error) {
	if p.IsList() && len(p.Item().Choices) == len(p.Choices) {
		return nil, fmt.Errorf("%s is a list; give the lists to try, as %[1]s=[A,B],[A,C]", p.Name)
	}
	var values []any
	if p.Default == model.None && len(p.Choices) > 0 {
		values = append(values, model.None)
	}
	for _, choice := range p.Choices {
		if !slices.Contains(values, choice) {
			values = append(values, choice)
		}
	}
	if len(values) > 0 {
		return values, nil
	}
	if _, isBool := p.Default.(bool); isBool {
		return []any{false, true}, nil
	}
	if _, isText := p.Default.(string); isText || p.Default == model.None {
		return nil, fmt.Errorf("the rules list no choices for %s; name the values to try, as %[1]s=A,B,C, or declare it with param(..., choices = [...])", p.Name)
	}
	span := "LO:HI[:STEP]"
	if p.Min != nil && p.Max != nil {
		span = digits.Full(*p.Min) + ":" + digits.Full(*p.Max) + "[:STEP]"
	}
	return nil, fmt.Errorf("%s is a number with no list of choices; give its values, as %[1]s=%s or %[1]s=A,B,C", p.Name, span)
}

// warnOfDecimalComma points out that 0,25 in a list is two values. For a parameter
// whose default is a fraction, it is more likely meant as one.
func (v Variation) warnOfDecimalComma(p model.Param, warn func(string)) {
	if fraction, ok := p.Default.(float64); !ok || fraction == math.Trunc(fraction) {
		return
	}
	items := v.items()
	if len(items) != 2 || !items[1].tight || !joinsDigits(items[0].text, items[1].text) {
		return
	}
	if pair := Tidy(items[0].text) + "," + Tidy(items[1].text); pair != "0,1" {
		warn(fmt.Sprintf("%s: %s is read as two values; %s", v.Where, pair, commaAdvice))
	}
}

func (v Variation) items() []item {
	if v.list != nil {
		return v.list
	}
	return splitList(v.Text)
}

func (r Range) values(p model.Param) ([]any, error) {
	if r.Step == 0 {
		r.Step = 1
	}
	axis, err := montecarlo.Range(p.Name, r.Low, r.High, r.Step)
	if err != nil {
		return nil, err
	}
	for i, value := range axis.Values {
		if x, ok := value.(float64); ok && p.Default == model.None && x == float64(int64(x)) {
			value = int64(x) // as it would be if it were typed
		}
		if axis.Values[i], err = p.Coerce(value); err != nil {
			return nil, err
		}
		if i > 0 && axis.Values[i] == axis.Values[i-1] {
			return nil, fmt.Errorf("a step of %v is too small to change %v", r.Step, value)
		}
	}
	return axis.Values, nil
}

func (v Variation) listed(p model.Param) ([]any, error) {
	items := v.items()
	var err error
	switch _, isText := p.Default.(string); {
	case p.IsList():
		items, err = v.lists(p)
	case slices.ContainsFunc(items, func(i item) bool { return i.isList }):
		err = fmt.Errorf("%s: needs a single value in each place, since it is not a list", p.Name)
	case !isText:
		err = checkCommas(items)
	}
	if err != nil {
		return nil, err
	}
	values := make([]any, len(items))
	seen := map[any]bool{}
	for i, item := range items {
		if v.list == nil && Tidy(item.text) == "" {
			return nil, errors.New("a value is missing; write " + VaryForm)
		}
		value, err := ParseValue(p, item.text)
		if err != nil {
			return nil, listHint(err, items)
		}
		if seen[value] {
			return nil, listHint(fmt.Errorf("%s is listed twice", Shorten(Tidy(item.text))), items)
		}
		values[i], seen[value] = value, true
	}
	return values, nil
}

func splitList(text string) []item {
	var items []item
	for part := range strings.SplitSeq(text, ",") {
		items = append(items, item{text: part, tight: len(items) > 0 && strings.HasPrefix(part, Tidy(part))})
	}
	return items
}

const commaAdvice = "commas part a list's values, so write decimals with a point (0.25) and no thousands separator (1000)"

// checkCommas refuses a list of numbers in which some commas seem to lie inside
// a number: "0,5, 1,5" or "500,1,000".
func checkCommas(items []item) error {
	spaced := slices.ContainsFunc(items[1:], func(i item) bool { return !i.tight })
	for i, item := range items {
		if !item.tight || !joinsDigits(items[i-1].text, item.text) {
			continue
		}
		if spaced || len(item.text) > 1 && item.text[0] == '0' && isDigit(item.text[1]) {
			return fmt.Errorf("%s,%s could be one number or two; %s",
				Shorten(Tidy(items[i-1].text)), Shorten(Tidy(item.text)), commaAdvice)
		}
	}
	return nil
}

// joinsDigits reports whether "left,right" would read as one number.
func joinsDigits(left, right string) bool {
	left, right = strings.TrimPrefix(Tidy(left), "-"), strings.TrimSuffix(Tidy(right), "%")
	return left != "" && right != "" && strings.Trim(left+right, "0123456789") == ""
}

// listHint adds the likely cause to an error about a list of numbers.
func listHint(err error, items []item) error {
	for i, item := range items {
		switch {
		case strings.Contains(item.text, ";"):
			return fmt.Errorf("%w; %s", err, commaAdvice)
		case item.tight && Tidy(items[i-1].text) == "0" && joinsDigits("0", item.text):
			return fmt.Errorf("%w; %s", err, commaAdvice)
		case len(items) == 1 && (strings.Contains(item.text, "..") || strings.LastIndex(item.text, "-") > 0):
			return fmt.Errorf("%w; a range is written LO:HI", err)
		}
	}
	return err
}
