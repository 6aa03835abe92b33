package study

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Write returns a study file that asks what the study and its flags ask. It keeps the comments and the other
// keys of the file that the study came from. It names files on disk by their full paths, so it can be saved anywhere.
//
// It also returns the files that must stand beside it, by name: those that a shipped study has to itself,
// and builds, if that is not nil, as the sheet of builds.
func (s *Study) Write(builds []byte) (text []byte, beside map[string][]byte, err error) {
	root := &yaml.Node{Kind: yaml.MappingNode}
	document := &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{root}}
	if s.text != "" {
		if err := yaml.Unmarshal([]byte(s.text), document); err != nil {
			return nil, nil, err
		}
		document = withoutAliases(document)
		root = document.Content[0]
	}
	beside = map[string][]byte{}
	if err := s.writeFiles(root, builds, beside); err != nil {
		return nil, nil, err
	}
	s.writeFlags(root)
	s.writeSettings(root)

	var written bytes.Buffer
	encoder := yaml.NewEncoder(&written)
	encoder.SetIndent(2)
	err = cmp.Or(encoder.Encode(document), encoder.Close())
	return written.Bytes(), beside, err
}

// writeFiles names the rules and the builds, and adds to beside any that are on no disk.
func (s *Study) writeFiles(root *yaml.Node, builds []byte, beside map[string][]byte) (err error) {
	rules, isScenario := Scenario(s.Rules)
	switch {
	case s.rulesPath() != "":
		rules, err = filepath.Abs(s.rulesPath())
	case !isScenario:
		rules = s.Rules
		maps.Copy(beside, s.sources)
		maps.DeleteFunc(beside, func(name string, _ []byte) bool { return name[0] == '@' })
	}
	put(root, "rules", scalar(rules))
	if err != nil || !s.Has(Builds) {
		return err
	}
	file := path.Base(filepath.ToSlash(Builds.In(s)))
	switch {
	case builds != nil:
		beside[file] = builds
	case s.buildsPath() == "":
		_, beside[file], err = s.BuildsSheet()
	default:
		file, err = filepath.Abs(s.buildsPath())
	}
	put(root, Builds.Name(), scalar(file))
	return err
}

// writeFlags writes the keys that flags may have given, if they hold a word, a switch or a list of words.
func (s *Study) writeFlags(root *yaml.Node) {
	if s.FromFlag(Builds) {
		drop(root, Sheet.Name()) // the study's tab belongs to the study's workbook
	}
	for _, name := range slices.Sorted(maps.Keys(s.entries)) {
		if !s.entries[name].fromFlag || name == Builds.Name() {
			continue
		}
		switch value := s.entries[name].value.(type) {
		case string, bool:
			put(root, name, scalar(fmt.Sprint(value)))
		case []string:
			list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
			for _, item := range value {
				list.Content = append(list.Content, scalar(item))
			}
			put(root, name, list)
		}
	}
	if s.Trials != 0 {
		put(root, "trials", scalar(strconv.FormatInt(s.Trials, 10)))
	}
	if s.MaxSteps != 0 {
		put(root, "max_steps", scalar(strconv.FormatInt(s.MaxSteps, 10)))
	}
	drop(root, "seed")
	if s.Seed != 1 {
		put(root, "seed", scalar(strconv.FormatUint(s.Seed, 10)))
	}
}

// writeSettings writes all that is set, and takes it out of vary.
func (s *Study) writeSettings(root *yaml.Node) {
	set := &yaml.Node{Kind: yaml.MappingNode}
	for _, setting := range s.Set {
		value := scalar(setting.Text)
		if setting.Text == "" || hasCurlyQuote(setting.Text) {
			value.Style = yaml.DoubleQuotedStyle
		}
		put(set, setting.Name, value)
		dropDotted(root, "vary."+setting.Name)
	}
	if len(s.Set) > 0 {
		put(root, "set", set)
	}
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// placeOf returns where a key stands in a map's content, or −1.
func placeOf(in *yaml.Node, key string) int {
	for i := 0; i < len(in.Content); i += 2 {
		if in.Content[i].Value == key {
			return i
		}
	}
	return -1
}

func put(in *yaml.Node, key string, value *yaml.Node) {
	if i := placeOf(in, key); i >= 0 {
		in.Content[i+1] = value
		return
	}
	in.Content = append(in.Content, scalar(key), value)
}

func drop(in *yaml.Node, key string) {
	if i := placeOf(in, key); i >= 0 {
		in.Content = slices.Delete(in.Content, i, i+2)
	}
}

// dropDotted drops a name that may be spread over nested maps, and any map that this leaves empty.
func dropDotted(in *yaml.Node, name string) {
	drop(in, name)
	for pair := range slices.Chunk(slices.Clone(in.Content), 2) {
		rest, isGroup := strings.CutPrefix(name, pair[0].Value+".")
		if !isGroup || pair[1].Kind != yaml.MappingNode {
			continue
		}
		dropDotted(pair[1], rest)
		if len(pair[1].Content) == 0 {
			drop(in, pair[0].Value)
		}
	}
}

// withoutAliases returns a copy with each alias written out, so that the entry which holds its anchor can be dropped.
func withoutAliases(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	copied := *node
	copied.Anchor, copied.Content = "", nil
	for _, child := range node.Content {
		copied.Content = append(copied.Content, withoutAliases(child))
	}
	return &copied
}
