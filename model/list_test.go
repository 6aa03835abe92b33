package model_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
)

func TestAListKeepsItsItemsAndTheirKinds(t *testing.T) {
	list, ok := model.NewList(1, 1.0, 1e300, true, "Twin Strike", "a, b", "7", "None", model.None, []int{2})
	want := []any{int64(1), 1.0, 1e300, true, "Twin Strike", "a, b", "7", "None", model.None, model.List("[2]")}
	if !ok || !reflect.DeepEqual(list.Items(), want) {
		t.Errorf("got %#v", list.Items())
	}
	if want := `[1, 1.0, 1e+300, true, Twin Strike, "a, b", "7", "None", None, [2]]`; list.String() != want {
		t.Errorf("got %s, want %s", list, want)
	}
	for _, item := range []any{math.NaN(), nil, map[int]int{}, make([]int, model.MaxListItems)} {
		if _, ok := model.NewList(item); ok {
			t.Errorf("a list took a %T", item)
		}
	}
}

func TestCoercingListsAndNone(t *testing.T) {
	for _, c := range []struct {
		param model.Param
		value any
		want  string
	}{
		{model.Param{Default: []float64{0.5}}, []int{1, 2}, "[1.0, 2.0]"},
		{model.Param{Default: []int{1}}, []float64{2, 2.5}, "[2, 2.5]"},
		{model.Param{Default: []int{}}, []any{"a", 1, []bool{true}}, "[a, 1, [true]]"},
		{model.Param{Default: []int{1}}, []string{"a"}, "each item of x must be a number"},
		{model.Param{Default: []int{1}, Max: new(5.0)}, []int{1, 6}, "each item of x must be at most 5, not 6"},
		{model.Param{Default: []int{1}}, 1, "x must be a list"},
		{model.Param{Default: []int{1}}, model.None, "x must be a list"},
		{model.Param{Default: []int{1}, Choices: []any{[]int{1}, []int{2, 3}}}, []int{2, 3}, "[2, 3]"},
		{model.Param{Default: []int{1}, Choices: []any{[]int{1}, []int{2, 3}}}, []int{2}, "x must be one of"},
		{model.Param{Default: model.None, Choices: []any{"a"}}, model.None, "None"},
		{model.Param{Default: model.None, Choices: []any{"a"}}, "b", "x must be one of a"},
		{model.Param{Default: model.None, Min: new(0.0)}, -1, "x must be at least 0"},
		{model.Param{Default: model.None}, math.Inf(1), "x must be a number, a bool, text or None"},
		{model.Param{Default: model.None}, []int{1}, "x must be a number, a bool, text or None"},
		{model.Param{Default: 1}, model.None, "x must be a number, not None"},
	} {
		c.param.Name = "x"
		got, err := c.param.Coerce(c.value)
		if err != nil {
			got = err
		}
		if !strings.HasPrefix(fmt.Sprint(got), c.want) {
			t.Errorf("%v for the default %v: got %v, want %s", c.value, c.param.Default, got, c.want)
		}
	}
}
