package study

import (
	"slices"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// Variations reads a map of names to lists or ranges. Nested maps are groups. A name
// with no values has all its choices, and a list of such names may stand for the map.
func (f Field) Variations() ([]Variation, error) {
	if f.IsList() {
		return f.listedVariations()
	}
	leaves, err := f.leaves("", Field.isRange)
	if err != nil {
		return nil, err
	}
	variations := make([]Variation, len(leaves))
	for i, leaf := range leaves {
		if variations[i], err = leaf.variation(); err != nil {
			return nil, err
		}
	}
	return variations, nil
}

// listedVariations reads a list whose items are maps, or arguments of --vary.
func (f Field) listedVariations() (variations []Variation, err error) {
	for _, item := range f.Items() {
		if item.IsMap() {
			more, err := item.Variations()
			if err != nil {
				return nil, err
			}
			variations = append(variations, more...)
			continue
		}
		v, err := ParseField(item, ParseVariation)
		if err != nil {
			return nil, err
		}
		v.Where = item.Where()
		variations = append(variations, v)
	}
	return variations, nil
}

// isRange reports whether a map has a number under from or to.
func (f Field) isRange() bool {
	for pair := range slices.Chunk(f.node.Content, 2) {
		if key := pair[0].Value; (key == "from" || key == "to") && pair[1].Kind != yaml.MappingNode && pair[1].Kind != yaml.SequenceNode {
			return true
		}
	}
	return false
}

func (f Field) variation() (v Variation, err error) {
	v.Name, v.Where = f.Key, f.Where()
	switch {
	case f.IsEmpty():
		v.all = true
		return v, nil
	case f.IsMap():
		span, err := f.Range()
		v.span = &span
		return v, err
	case !f.IsList():
		v.Text, err = f.Text()
		return v, err
	case len(f.node.Content) == 0:
		return v, f.Errorf("the list is empty")
	}
	var end [2]int // the line and column just past the last item
	for _, field := range f.Items() {
		text, err := field.valueText()
		if err != nil {
			return v, err
		}
		node := field.node
		v.list = append(v.list, item{text: text, isList: field.IsList(), tight: end == [2]int{node.Line, node.Column - 1}})
		end = [2]int{node.Line, node.Column + utf8.RuneCountInString(text)}
	}
	return v, nil
}

// Range reads {from: 10, to: 125, step: 5}, in which the step is optional, or "10:125:5".
func (f Field) Range() (Range, error) {
	if !f.IsMap() {
		return ParseField(f, ParseRange)
	}
	var r Range
	given := map[string]bool{}
	number := func(target *float64) func(Field) error {
		return func(f Field) error {
			given[f.Key] = true
			return Into(target, Field.Number)(f)
		}
	}
	switch err := f.Read(Keys{"from": number(&r.Low), "to": number(&r.High), "step": number(&r.Step)}); {
	case err != nil:
		return r, err
	case !given["from"] || !given["to"]:
		return r, f.Errorf("a range needs both from and to")
	case given["step"] && r.Step == 0:
		return r, f.Errorf("%w", errZeroStep)
	}
	return r, nil
}
