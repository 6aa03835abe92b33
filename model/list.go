package model

import (
	"encoding/json"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// None is the value of a parameter that has none. As a default, it allows a number, a bool or a string too.
const None = none(0)

type none uint8

func (none) String() string { return "None" }

// MarshalJSON writes null.
func (none) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// A List is a parameter's value that has items: numbers, bools, strings, [None] or other lists.
// It is kept as JSON, so that equal lists compare equal and can be the keys of a map.
// [Param.Coerce] makes one from any slice.
type List string

// Limits on a list.
const (
	MaxListItems = 10_000 // in all, with those of the lists inside it
	MaxListDepth = 8
)

// NewList reports false if an item cannot be in a list, or they are over the limits.
func NewList(items ...any) (List, bool) {
	w := listWriter{room: MaxListItems}
	ok := w.write(items, MaxListDepth)
	return List(w.String()), ok
}

type listWriter struct {
	strings.Builder
	room int // for items
}

func (w *listWriter) write(items []any, depth int) bool {
	w.room -= len(items)
	if w.room < 0 || depth == 0 {
		return false
	}
	w.WriteByte('[')
	for i, item := range items {
		if i > 0 {
			w.WriteByte(',')
		}
		if !w.item(item, depth) {
			return false
		}
	}
	w.WriteByte(']')
	return true
}

func (w *listWriter) item(item any, depth int) bool {
	if inner, isList := itemsOf(item); isList {
		return w.write(inner, depth-1)
	}
	switch v := plain(item).(type) {
	case nil:
		return false
	case float64:
		w.WriteString(floatText(v))
		return !math.IsNaN(v) && !math.IsInf(v, 0)
	default:
		text, err := json.Marshal(v)
		w.Write(text)
		return err == nil
	}
}

// floatText keeps a point in a whole float, to tell it from an int.
func floatText(x float64) string {
	text := quote(x + 0)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// itemsOf returns the items of a List, or of any slice.
func itemsOf(v any) (items []any, isList bool) {
	if list, ok := v.(List); ok {
		return list.Items(), true
	}
	r := reflect.ValueOf(v)
	if r.Kind() != reflect.Slice {
		return nil, false
	}
	for i := range r.Len() {
		items = append(items, r.Index(i).Interface())
	}
	return items, true
}

// Items returns the items, each an int64, a float64, a bool, a string, [None] or a List.
func (l List) Items() []any {
	var encoded []json.RawMessage
	_ = json.Unmarshal([]byte(l), &encoded) // the zero List has no items
	items := make([]any, len(encoded))
	for i, text := range encoded {
		n, notWhole := strconv.ParseInt(string(text), 10, 64)
		switch {
		case notWhole == nil:
			items[i] = n
		case text[0] == '[':
			items[i] = List(text)
		case text[0] == 'n':
			items[i] = None
		default:
			_ = json.Unmarshal(text, &items[i]) // it is valid, and a float, a bool or a string
		}
	}
	return items
}

// MarshalJSON writes an array.
func (l List) MarshalJSON() ([]byte, error) { return []byte(l), nil }

var (
	isWords   = regexp.MustCompile(`^\pL[\pL\d_]*([ '-][\pL\d_]+)*$`)
	isKeyword = regexp.MustCompile(`(?i)^(none|null|true|false)$`)
)

// String writes the list as it would be typed in a study or after --set: [Strike, Bash].
func (l List) String() string {
	var words []string
	for _, item := range l.Items() {
		word := quote(item)
		switch item := item.(type) {
		case float64:
			word = floatText(item)
		case string:
			if isWords.MatchString(item) && !isKeyword.MatchString(item) {
				word = item
			}
		}
		words = append(words, word)
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// IsList reports whether the parameter's default is a list.
func (p Param) IsList() bool {
	_, isList := plain(p.Default).(List)
	return isList
}

// Item returns a parameter that stands for each item of a list parameter. It has the kind that all the
// default's items have, or any kind if they differ. It also has the list's range, and its choices unless those are lists.
func (p Param) Item() Param {
	item := Param{Name: "each item of " + p.Name, Default: None, Min: p.Min, Max: p.Max, Whole: p.Whole}
	if !p.choosesLists() {
		item.Choices = p.Choices
	}
	examples, _ := itemsOf(plain(p.Default))
	for i, example := range examples {
		_, isNumber := number(example)
		_, wasNumber := number(item.Default)
		switch {
		case i == 0:
			item.Default = example
		case reflect.TypeOf(example) == reflect.TypeOf(item.Default):
		case isNumber && wasNumber:
			item.Default = int64(0) // which keeps whole numbers whole, and takes fractions too
		default:
			item.Default = None
			return item
		}
	}
	if _, isList := item.Default.(List); isList {
		item.Default = None
	}
	return item
}

func (p Param) choosesLists() bool {
	return len(p.Choices) > 0 && Param{Default: p.Choices[0]}.IsList()
}

// coerceItems coerces each item of a list. Where those may be of any kind, they may be lists.
func (p Param) coerceItems(list List) (List, error) {
	item, items := p.Item(), list.Items()
	for i := range items {
		if _, isList := items[i].(List); isList && item.Default == None {
			continue
		}
		var err error
		items[i], err = item.Coerce(items[i])
		if err != nil {
			return "", err
		}
	}
	list, _ = NewList(items...) // they were in one before
	return list, nil
}
