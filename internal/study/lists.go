package study

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/swingset/swingset/model"
)

// parseAnyKind reads the value of a parameter that defaults to None: as one of its
// choices, as None, a bool or a number if it looks like one, and otherwise as text.
func parseAnyKind(p model.Param, text string) any {
	text = TidyName(text)
	word := strings.ToLower(text)
	switch {
	case slices.Contains(p.Choices, any(text)):
		return text
	case word == "none" || word == "null" || word == "~" || word == "":
		return model.None
	case word == "true" || word == "false":
		return word == "true"
	}
	if number, err := parseNumeric(text); err == nil {
		return number
	}
	return text
}

// parseList reads A,B,C, or a list in brackets as YAML has it. Empty text is an empty list.
func parseList(p model.Param, text string) (any, error) {
	text = TidyName(text)
	list := &yaml.Node{Kind: yaml.SequenceNode}
	switch {
	case strings.HasPrefix(text, "["):
		var err error
		list, err = bracketed(text)
		if err != nil {
			return nil, err
		}
	case text != "":
		items := splitList(text)
		if _, isText := p.Item().Default.(string); !isText {
			if err := checkCommas(items); err != nil {
				return nil, err
			}
		}
		for _, item := range items {
			if Tidy(item.text) == "" {
				return nil, errors.New("an item is missing; write the list as A,B,C")
			}
			list.Content = append(list.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: item.text})
		}
	}
	return parseItems(p.Item(), list, model.MaxListDepth)
}

func bracketed(text string) (*yaml.Node, error) {
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if err != nil || len(document.Content) != 1 || document.Content[0].Kind != yaml.SequenceNode {
		return nil, fmt.Errorf(`%s is not a list; write one as [A, B, C], with quotes around an item that has a comma or a bracket`, Shorten(text))
	}
	return document.Content[0], nil
}

func parseItems(item model.Param, list *yaml.Node, depth int) (items []any, err error) {
	items = make([]any, len(list.Content))
	for i, node := range list.Content {
		switch {
		case node.Kind == yaml.SequenceNode && depth > 1:
			items[i], err = parseItems(item, node, depth-1)
		case node.Kind != yaml.ScalarNode:
			err = errors.New("a list can hold only numbers, bools, text, None and a few levels of lists")
		case node.Style != 0 && item.Default == model.None: // it is in quotes
			items[i] = node.Value
		default:
			items[i], err = parseKind(item, node.Value)
		}
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

// valueText returns a single value as it was written, or a list in brackets.
func (f Field) valueText() (string, error) {
	if !f.IsList() {
		return f.Text()
	}
	room := model.MaxListItems
	return f.listText(&room, model.MaxListDepth)
}

// listText counts items against room, since aliases can make a short file into a huge list.
func (f Field) listText(room *int, depth int) (string, error) {
	*room -= len(f.node.Content)
	if *room < 0 || depth == 0 {
		return "", f.Errorf("a list can have %d items in %d levels at most", model.MaxListItems, model.MaxListDepth)
	}
	var words []string
	for _, item := range f.Items() {
		text, err := item.Text()
		switch {
		case item.IsList():
			text, err = item.listText(room, depth-1)
		case item.node.Style != 0 || strings.ContainsAny(text, ",[]{}?:\n"):
			text = strconv.Quote(text)
		}
		if err != nil {
			return "", err
		}
		words = append(words, text)
	}
	return "[" + strings.Join(words, ", ") + "]", nil
}

// lists returns the values to try for a list parameter, each of which is in brackets.
func (v Variation) lists(p model.Param) ([]item, error) {
	items := v.list
	if items == nil {
		all, err := bracketed("[" + v.Text + "]")
		if err != nil {
			return nil, err
		}
		for _, field := range (Field{node: all}).Items() {
			text, err := field.valueText()
			if err != nil {
				return nil, fmt.Errorf("%s is not a list of lists", Shorten(v.Text))
			}
			items = append(items, item{text: text})
		}
	}
	if len(items) == 0 || slices.ContainsFunc(items, func(i item) bool { return !strings.HasPrefix(i.text, "[") }) {
		return nil, fmt.Errorf("%s is a list, so put each value to try in brackets: [A,B],[A,C]", p.Name)
	}
	return items, nil
}
