package study

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/sheet"
)

// Limits on a study file, far above real use.
const (
	maxFileBytes = 4 << 20
	maxValues    = 500_000 // with every alias written out
	maxDepth     = 32
)

// parse reads a study file's contents. file names it in errors.
func parse(file string, data []byte) (*Study, error) {
	source, err := decode(file, data)
	if err != nil {
		return nil, err
	}
	root, err := parseYAML(file, source)
	if err != nil {
		return nil, err
	}
	if !root.IsMap() {
		return nil, root.Errorf(`a study is a list of "key: value" lines, such as "rules: duel.py"`)
	}
	s := newStudy(baseName(file))
	s.Question, s.text = LeadingComment(data), source
	s.encodingWarning = sheet.EncodingWarning(file, data)
	if err := root.Read(s.recorded(s.keys())); err != nil {
		return nil, err
	}
	if s.Rules == "" {
		return nil, fmt.Errorf(`%s: the study names no rules; add a line such as "rules: duel.py" or "rules: uo/duel"`, file)
	}
	return s, s.checkNamesOnce()
}

// baseName names a result after its file. A name of dots alone would be another folder's.
func baseName(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if strings.Trim(name, ". ") == "" {
		return "unnamed"
	}
	return name
}

// decode returns a file's text as UTF-8, with plain spaces and line ends.
func decode(file string, data []byte) (string, error) {
	if len(data) > maxFileBytes {
		return "", fmt.Errorf("%s: a study file may hold at most %d MB", file, maxFileBytes>>20)
	}
	source, err := sheet.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	return strings.NewReplacer("\u00a0", " ", "\u202f", " ").Replace(source), nil
}

func parseYAML(file, source string) (Field, error) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	var document, second yaml.Node
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) || err == nil && len(document.Content) == 0 {
		return Field{}, fmt.Errorf(`%s: the study is empty; start it with a line such as "rules: duel.py"`, file)
	}
	if err != nil {
		return Field{}, explainSyntax(file, source, err)
	}
	if err := decoder.Decode(&second); err == nil {
		return Field{}, fmt.Errorf("%s:%d: a second study starts here; keep one in each file", file, second.Line)
	} else if !errors.Is(err, io.EOF) {
		return Field{}, explainSyntax(file, source, err)
	}
	root := document.Content[0]
	budget := maxValues
	if err := checkSize(file, root, 0, &budget); err != nil {
		return Field{}, err
	}
	return Field{file: file}.child("", root.Line, root), nil
}

// checkSize walks the tree as its readers will, through every alias.
func checkSize(file string, node *yaml.Node, depth int, budget *int) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	// A long scalar costs its readers as much as many short ones.
	if *budget -= 1 + len(node.Value)/64; *budget < 0 {
		return fmt.Errorf("%s: with its aliases written out, the study is over the limit of %s values", file, digits.Count(maxValues))
	}
	if depth > maxDepth {
		return fmt.Errorf("%s:%d: nested more than %d levels deep, or an alias holds itself", file, node.Line, maxDepth)
	}
	for _, child := range node.Content {
		if err := checkSize(file, child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

// explainSyntax words a YAML error, naming the likely slip.
func explainSyntax(file, source string, err error) error {
	var syntax *yaml.LoadError
	if !errors.As(err, &syntax) {
		return fmt.Errorf("%s: %w", file, err)
	}
	lines := strings.Split(source, "\n")
	number := min(max(syntax.Mark.Line, 1), len(lines))
	line := lines[number-1]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	advice := ""
	switch {
	case strings.Contains(indent, "\t"):
		return fmt.Errorf("%s:%d: this line is indented with a tab; YAML takes only spaces", file, number)
	case strings.ContainsAny(line, "“”„‘’«»"):
		advice = `; it has curly quotes, so use straight ones (")`
	case strings.HasPrefix(line, "```"):
		advice = "; remove the ``` lines that were copied with the study"
	case strings.Contains(line, "@"):
		advice = `; put a value that starts with @ in quotes`
	case strings.Contains(syntax.ContextMsg, "flow") || strings.Contains(syntax.ContextMsg, "quoted"):
		number = min(max(syntax.ContextMark.Line, 1), len(lines))
		advice = "; check that each bracket and quote from here on is closed"
	case strings.Contains(syntax.Message, "mapping values") || strings.Contains(syntax.Message, "expected"):
		advice = "; check the indentation, and that each key ends in a colon and a space"
	}
	return fmt.Errorf("%s:%d: not valid YAML: %s%s", file, number, syntax.Message, advice)
}

// LeadingComment returns the comment lines that open a file, without their marks.
func LeadingComment(data []byte) string {
	source, _ := decode("", data) // a file that cannot be read has no comment
	var lines []string
	for line := range strings.Lines(strings.TrimLeft(source, " \n")) {
		comment, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !ok {
			break
		}
		if len(lines) == 0 && len(strings.Fields(comment)) == 1 && IsTargetFile(comment) {
			continue // the file's own name
		}
		lines = append(lines, strings.TrimPrefix(comment, " "))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// checkNamesOnce refuses a parameter that the file both sets and varies, or
// gives twice through a group.
func (s *Study) checkNamesOnce() error {
	settings := append([]Setting(nil), s.Set...)
	for _, variation := range s.Vary {
		settings = append(settings, variation.Setting)
	}
	given := map[string]string{}
	for _, setting := range settings {
		if where, twice := given[setting.Name]; twice {
			return setting.Errorf("%s is already given at %s", setting.Name, where)
		}
		given[setting.Name] = setting.Where
	}
	return nil
}
