package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Key is a study key that some analysis declares, together with the flag of the same name.
// A flag replaces what the study file says.
type Key interface {
	Name() string
	// IsSwitch reports whether the flag takes no value.
	IsSwitch() bool

	read(f Field) (any, error)
	parse(inFile any, args []string) (any, error)
}

// FlagName returns the name of a key's flag, which has hyphens for underscores.
func FlagName(key Key) string { return strings.ReplaceAll(key.Name(), "_", "-") }

// declared holds every Key. It is filled while packages are initialised.
var declared = map[string]Key{}

// A KeyOf is a Key whose value has the type T.
type KeyOf[T any] struct {
	name      string
	fromFile  func(Field) (T, error)
	fromFlags func(inFile T, args []string) (T, error)
}

// NewKey declares a key, which study files may hold from then on. read reads it from a file.
// parse is given the file's value and the argument of each use of the flag; it is nil if there is no flag.
func NewKey[T any](name string, read func(Field) (T, error), parse func(inFile T, args []string) (T, error)) *KeyOf[T] {
	if declared[name] != nil {
		panic("study: the key " + name + " is declared twice")
	}
	key := &KeyOf[T]{name, read, parse}
	declared[name] = key
	return key
}

// TextKey declares a key that holds a word or a path.
func TextKey(name string) *KeyOf[string] {
	return NewKey(name, Field.Text, func(_ string, args []string) (string, error) {
		return args[len(args)-1], nil
	})
}

// SwitchKey declares a key that is true or false.
func SwitchKey(name string) *KeyOf[bool] {
	return NewKey(name, Field.Bool, func(_ bool, args []string) (bool, error) {
		return ParseBool(args[len(args)-1])
	})
}

// CountKey declares a key that holds a whole number from 1 to most.
func CountKey(name string, most int64) *KeyOf[int64] {
	read := func(f Field) (int64, error) { return f.Count(most) }
	return NewKey(name, read, func(_ int64, args []string) (int64, error) {
		count, err := ParseCount(args[len(args)-1], most)
		if err != nil {
			return 0, fmt.Errorf("--%s: %w", name, err)
		}
		return count, nil
	})
}

// The keys that several analyses share.
var (
	Metric   = TextKey("metric")
	Builds   = TextKey("builds")     // a sheet's path
	Sheet    = TextKey("sheet")      // its tab, in a workbook
	Minimize = SwitchKey("minimize") // less of the metric is better
	As       = TextKey("as")         // the group of parameters that its columns fill
)

// Name returns the key as a study file spells it.
func (k *KeyOf[T]) Name() string { return k.name }

// IsSwitch reports whether the flag takes no value.
func (k *KeyOf[T]) IsSwitch() bool {
	_, isBool := any(k).(*KeyOf[bool])
	return isBool
}

// In returns the key's value in a study, or the zero value if it was not given.
func (k *KeyOf[T]) In(s *Study) T {
	value, _ := s.entries[k.name].value.(T)
	return value
}

func (k *KeyOf[T]) read(f Field) (any, error) { return k.fromFile(f) }

func (k *KeyOf[T]) parse(inFile any, args []string) (any, error) {
	value, _ := inFile.(T)
	return k.fromFlags(value, args)
}

// An entry is the value of a Key in one study.
type entry struct {
	value    any
	where    string // "gate.yaml:7", or "--metric"
	fromFlag bool
}

// Where returns the line or the flag that gave a key, or "" if none did.
func (s *Study) Where(key Key) string { return s.entries[key.Name()].where }

// Has reports whether the study file or a flag gave a key.
func (s *Study) Has(key Key) bool { return s.Where(key) != "" }

// FromFlag reports whether a flag gave a key.
func (s *Study) FromFlag(key Key) bool { return s.entries[key.Name()].fromFlag }

// addDeclared adds the declared keys to those that every study has.
func (s *Study) addDeclared(keys Keys) Keys {
	for name, key := range declared {
		keys[name] = func(f Field) error {
			value, err := key.read(f)
			s.entries[name] = entry{value: value, where: f.Where()}
			s.noteSplitsUnder(f.node)
			return err
		}
	}
	return keys
}

// overrideDeclared applies the flags of declared keys.
func (s *Study) overrideDeclared(flags map[string][]string) error {
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		value, err := declared[name].parse(s.entries[name].value, flags[name])
		if err != nil {
			return err
		}
		s.entries[name] = entry{value: value, where: "--" + FlagName(declared[name]), fromFlag: true}
		for _, arg := range flags[name] {
			s.noteSplits(arg)
		}
	}
	return nil
}

// FlagSettings reads NAME=TEXT items, as a flag takes them.
func (f Field) FlagSettings(example string) (settings []Setting, err error) {
	for _, item := range f.Items() {
		text, err := item.Text()
		if err != nil {
			return nil, item.Errorf("write it as %s", example)
		}
		setting, err := ParseSetting("", "", text)
		if err != nil {
			return nil, item.Errorf("write it as %s", example)
		}
		setting.Where = item.Where()
		settings = append(settings, setting)
	}
	return settings, nil
}
