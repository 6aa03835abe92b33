package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/swingset/swingset/internal/suggest"
)

// A Field is one value in a study file. Scalars stay text until their meaning
// is known, so YAML's guesses (010 as 8, no as false) never apply.
type Field struct {
	Key  string // the key that it stands under
	file string
	line int
	node *yaml.Node
}

// Where returns the field's place as "file:line".
func (f Field) Where() string { return fmt.Sprintf("%s:%d", f.file, f.line) }

// Errorf returns an error that starts with the field's place and key.
func (f Field) Errorf(format string, args ...any) error {
	place := f.Where()
	if f.Key != "" {
		place += ": " + Shorten(f.Key)
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

// IsList reports whether the field is a sequence.
func (f Field) IsList() bool { return f.node.Kind == yaml.SequenceNode }

// IsMap reports whether the field holds keys and values.
func (f Field) IsMap() bool { return f.node.Kind == yaml.MappingNode }

// IsEmpty reports whether nothing was written after the key.
func (f Field) IsEmpty() bool {
	return f.node.Kind == yaml.ScalarNode && f.node.Value == "" && f.node.Style == 0
}

// Text returns a single value as it was written.
func (f Field) Text() (string, error) {
	switch {
	case f.node.Kind != yaml.ScalarNode:
		return "", f.Errorf("needs a single value")
	case f.IsEmpty():
		return "", f.Errorf("has no value")
	case f.node.Style == 0 && hasCurlyQuote(f.node.Value):
		return "", f.Errorf(`%s has curly quotes, which a word processor puts in; use straight ones (") or none`, Shorten(f.node.Value))
	}
	return f.node.Value, nil
}

func hasCurlyQuote(text string) bool {
	return strings.IndexAny(text, "“”„‘’«") == 0
}

// Number returns the field as a number; see [ParseNumber].
func (f Field) Number() (float64, error) { return ParseField(f, ParseNumber) }

// Bool returns the field as true or false.
func (f Field) Bool() (bool, error) { return ParseField(f, ParseBool) }

// Count returns the field as a whole number from 1 to most.
func (f Field) Count(most int64) (int64, error) {
	return ParseField(f, func(text string) (int64, error) { return ParseCount(text, most) })
}

// ParseField reads a single value with parse, and puts the field's place before an error.
func ParseField[T any](f Field, parse func(string) (T, error)) (value T, err error) {
	text, err := f.Text()
	if err != nil {
		return value, err
	}
	if value, err = parse(text); err != nil {
		return value, f.Errorf("%w", err)
	}
	return value, nil
}

// Items returns a list's items. Anything else counts as a list of itself alone.
func (f Field) Items() []Field {
	if !f.IsList() {
		return []Field{f}
	}
	items := make([]Field, len(f.node.Content))
	for i, node := range f.node.Content {
		items[i] = f.child(f.Key, node.Line, node)
	}
	return items
}

// Entries returns a map's values in written order, each with its key.
func (f Field) Entries() ([]Field, error) {
	if f.IsEmpty() {
		return nil, nil
	}
	if !f.IsMap() {
		return nil, f.Errorf("needs entries of the form name: value, with a space after the colon")
	}
	var entries []Field
	lines := map[string]int{}
	for pair := range slices.Chunk(f.node.Content, 2) {
		key, err := f.child(f.Key, pair[0].Line, pair[0]).Text()
		if err != nil {
			return nil, err
		}
		entry := f.child(key, pair[0].Line, pair[1])
		if key == "<<" {
			return nil, entry.Errorf("merge keys are not read; write the entries out, or use an alias as a whole value")
		}
		if first, seen := lines[key]; seen {
			return nil, entry.Errorf("already given on line %d", first)
		}
		if err := entry.checkNotSplit(entries); err != nil {
			return nil, err
		}
		lines[key] = entry.line
		entries = append(entries, entry)
	}
	return entries, nil
}

// checkNotSplit explains the two slips that leave a key without a value between
// braces: {crit: 0,25} and {crit:0.25}.
func (f Field) checkNotSplit(before []Field) error {
	if !f.IsEmpty() {
		return nil
	}
	if len(before) > 0 && f.Key != "" && isDigit(f.Key[0]) {
		last := before[len(before)-1]
		return last.Errorf("between braces a comma ends the value; write %s.%s or %[1]s%[2]s", last.node.Value, f.Key)
	}
	if i := strings.IndexAny(f.Key, ":="); i > 0 {
		return f.Errorf("write %s: %s, with a colon and a space", f.Key[:i], strings.TrimSpace(f.Key[i+1:]))
	}
	return nil
}

// Keys maps each key that a map may have to the function that reads its value.
type Keys map[string]func(Field) error

// Read hands each of a map's entries to its key's function, and rejects other keys.
func (f Field) Read(keys Keys) error {
	entries, err := f.Entries()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		read, known := keys[entry.Key]
		if !known {
			names := slices.Sorted(maps.Keys(keys))
			hint := suggest.Hint(entry.Key, names)
			if hint == "" {
				hint = "; the keys here are " + strings.Join(names, ", ")
			}
			return fmt.Errorf("%s: unknown key %q%s", entry.Where(), Shorten(entry.Key), hint)
		}
		if err := read(entry); err != nil {
			return err
		}
	}
	return nil
}

// Into returns a function for [Keys] that stores what get reads:
// Into(&name, Field.Text).
func Into[T any](target *T, get func(Field) (T, error)) func(Field) error {
	return func(f Field) (err error) {
		*target, err = get(f)
		return err
	}
}

func (f Field) child(key string, line int, node *yaml.Node) Field {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return Field{Key: key, file: f.file, line: line, node: node}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
