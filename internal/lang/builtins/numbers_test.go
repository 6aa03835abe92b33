package builtins

import (
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The right values are CPython's.
func TestSumCrossesFromSmallIntsToOtherNumbers(t *testing.T) {
	for expression, want := range map[string]string{
		"sum([])":                      "0",
		"sum([], True)":                "1",
		"sum([True, 2, False], 10)":    "13",
		"sum(range(100000))":           "4999950000",
		"sum([1, 2, 0.5, 4])":          "7.5",
		"sum([1, 2], 0.5)":             "3.5",
		"sum([(1 << 62) - 1] * 5)":     "23058430092136939515",
		"sum([1 - (1 << 62)] * 5, -1)": "-23058430092136939516",
		"sum([3, 1 << 70, 4])":         "1180591620717411303431",
		"sum([[1], [2]], [])":          "[1, 2]",
	} {
		got, err := starlark.EvalOptions(new(syntax.FileOptions), new(starlark.Thread), "test", expression, Predeclared())
		if err != nil || got.String() != want {
			t.Errorf("%s is %v (%v), want %s", expression, got, err, want)
		}
	}
}
