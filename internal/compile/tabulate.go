package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// tabulateCall works a call out ahead of time if its rolled parts have few combinations of values.
// The compiler then knows every result, so a string can be a key, a field's name or split again.
func (c *compiler) tabulateCall(args []value, f func(starlark.Tuple) starlark.Value) (value, bool) {
	return c.tabulateTemplate(c.templateOfCall(args, f))
}

func (c *compiler) tabulateTemplate(s *template, apply rebuild) (value, bool) {
	if s.opaque || len(s.rolled) == 0 {
		return nil, false
	}
	choices, combinations := make([][]starlark.Value, len(s.rolled)), 1
	for i, part := range s.rolled {
		choices[i] = c.candidates(part, maxSmallTable/combinations)
		if choices[i] == nil {
			return nil, false
		}
		combinations *= len(choices[i])
	}
	resultOf := func(numbers ...float64) starlark.Value {
		result := apply(c.symbolTable, numbers)
		c.spendOn(result)
		return result
	}
	if len(s.rolled) == 1 {
		return c.tabulate(s.rolled[0], maxSmallTable, func(v starlark.Value) starlark.Value { return resultOf(c.encode(v)) })
	}
	// A combination's number has a digit for each part, which is the place of its value among the choices.
	combination := integer(0)
	for i, part := range s.rolled {
		shifted := c.arithmetic(syntax.STAR, combination, integer(len(choices[i])))
		combination = c.arithmetic(syntax.PLUS, shifted, c.placeAmong(part, choices[i]))
	}
	return c.tabulate(combination, maxSmallTable, func(v starlark.Value) starlark.Value {
		rest, _ := smallInt(v)
		numbers := make([]float64, len(choices))
		for i, values := range slices.Backward(choices) {
			numbers[i] = c.encode(values[rest%len(values)])
			rest /= len(values)
		}
		return resultOf(numbers...)
	})
}

// placeAmong returns the index of r among its candidates.
func (c *compiler) placeAmong(r *dynamic, candidates []starlark.Value) value {
	if r.Ints.Some {
		return c.arithmetic(syntax.MINUS, r, candidates[0])
	}
	places := make([]starlark.Value, len(candidates))
	for i := range places {
		places[i] = starlark.MakeInt(i)
	}
	return c.table(r, candidates, places)
}
