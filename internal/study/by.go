package study

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// By lists the metrics to split the others by. Every command that plays trials reads it.
var By = NewKey("by", readBy, func(_ []string, args []string) ([]string, error) { return args, nil })

func readBy(f Field) (names []string, err error) {
	for _, item := range f.Items() {
		name, err := item.Text()
		if err != nil {
			return nil, item.Errorf("name a metric or a list of them, as in by: [win, class]")
		}
		names = append(names, name)
	}
	return names, nil
}

// A metric's name such as rounds|win=true asks for its split, so that it needs no --by.
// Every key that an analysis declares is searched, so none has to say where its metrics are.
var splitInName = regexp.MustCompile(`\|([^|=]+)=`)

func (s *Study) noteSplits(text string) {
	if match := splitInName.FindStringSubmatch(text); match != nil {
		s.splits = append(s.splits, match[1])
	}
}

func (s *Study) noteSplitsUnder(node *yaml.Node) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	s.noteSplits(node.Value)
	for _, child := range node.Content {
		s.noteSplitsUnder(child)
	}
}

// by returns the metrics that the study splits by, outright or in the names of metrics.
func (s *Study) by() []string {
	names := slices.Clone(s.splits)
	for _, name := range By.In(s) {
		names = append(names, strings.TrimSpace(name))
	}
	for _, setting := range s.Precision {
		if match := splitInName.FindStringSubmatch(setting.Name); match != nil {
			names = append(names, match[1])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
