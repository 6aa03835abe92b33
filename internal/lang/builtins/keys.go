package builtins

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// In Python one key has several spellings: 1 and True, (0, 1) and Point(0, 1), "fire" and a member of an
// enum of strings. Starlark's tables tell those apart, so Python's lookups first ask which one is there.

// Identical is the operator "is". Numbers, strings and tuples have no identity of their own, so their type and value decide.
func Identical(x, y starlark.Value) bool {
	switch x := x.(type) {
	case starlark.Int:
		other, ok := y.(starlark.Int)
		return ok && !less(x, other) && !less(other, x)
	case starlark.Tuple:
		other, ok := y.(starlark.Tuple)
		return ok && slices.EqualFunc(x, other, Identical)
	}
	return x == y
}

// equalKeys is Python's == for hashable values.
func equalKeys(x, y starlark.Value, depth int) (bool, error) {
	if depth == 0 {
		return false, errTooDeep
	}
	for _, pair := range [...][2]starlark.Value{{x, y}, {y, x}} {
		o, ok := pair[0].(*Instance)
		if !ok {
			continue
		}
		if pair[1] == o {
			return true, nil
		}
		result, err := o.CallSpecial("__eq__", pair[1])
		if equal, decided := result.(starlark.Bool); decided || err != nil {
			return bool(equal), err
		}
	}
	x, y = AsNumber(Unwrap(x)), AsNumber(Unwrap(y))
	_, isInstance := x.(*Instance)
	left, isTuple := x.(starlark.Tuple)
	right, bothTuples := y.(starlark.Tuple)
	switch {
	case isInstance:
		return false, nil
	case !isTuple || !bothTuples:
		return starlark.Equal(x, y)
	}
	equal := len(left) == len(right)
	for i := 0; equal && i < len(left); i++ {
		var err error
		equal, err = equalKeys(left[i], right[i], depth-1)
		if err != nil {
			return false, err
		}
	}
	return equal, nil
}

// HashOfEquals is a hash on which all the spellings of a key agree.
func HashOfEquals(key starlark.Value) (uint32, error) { return plainKey(key).Hash() }

func plainKey(key starlark.Value) starlark.Value {
	tuple, ok := Unwrap(key).(starlark.Tuple)
	if !ok {
		return AsNumber(key)
	}
	plain := make(starlark.Tuple, len(tuple))
	for i, item := range tuple {
		plain[i] = plainKey(item)
	}
	return plain
}

// HoldsInstance reports whether v is an instance, or a list or a tuple with one inside. It must have been measured.
func HoldsInstance(v starlark.Value) bool {
	switch v := v.(type) {
	case starlark.Tuple:
		return slices.ContainsFunc(v, HoldsInstance)
	case *starlark.List:
		return slices.ContainsFunc(slices.Collect(v.Elements()), HoldsInstance)
	}
	return v.Type() == InstanceType
}

// maxSpellings bounds the hashes that are tried for a tuple of many zeros and ones. Past it, every key is looked at.
const maxSpellings = 64

// TableOf returns the dict or the set that holds v's keys, or nil if there is none.
func TableOf(v starlark.Value) starlark.Sequence {
	switch v := v.(type) {
	case *starlark.Dict:
		return v
	case *starlark.Set:
		return v
	case *Tally:
		return v.Dict
	}
	return nil
}

// StoredKey returns the key of a dict or a set that equals key in Python, or key itself if there is none.
func StoredKey(container, key starlark.Value) (starlark.Value, error) {
	table := TableOf(container)
	if table == nil {
		return key, nil
	}
	has := func(key starlark.Value) (found bool, err error) {
		if set, ok := table.(*starlark.Set); ok {
			return set.Has(key)
		}
		_, found, err = table.(*starlark.Dict).Get(key)
		return found, err
	}
	if found, err := has(key); found || err != nil {
		return key, err
	}
	search := &probe{key: key}
	spellings := spellingsOf(key)
	if len(spellings) > maxSpellings {
		for stored := range starlark.Elements(table) {
			if found, err := search.CompareSameType(syntax.EQL, stored, maxDepth); found || err != nil {
				return stored, err
			}
		}
		return key, nil
	}
	for _, search.spelling = range spellings {
		for _, search.kind = range [...]string{search.spelling.Type(), InstanceType} {
			if found, err := has(search); found || err != nil {
				return search.found, err
			}
		}
	}
	return key, nil
}

// spellingsOf returns a plain value for each hash that an equal key can have. It stops once it has too many.
func spellingsOf(key starlark.Value) []starlark.Value {
	if o, ok := key.(*Instance); ok && o.Class.HasSpecial("__hash__") {
		return []starlark.Value{key}
	}
	switch plain := Unwrap(key).(type) {
	case starlark.Bool:
		return spellingsOf(AsNumber(plain))
	case starlark.Int, starlark.Float:
		if x, _ := starlark.AsFloat(plain); x == 0 || x == 1 {
			return []starlark.Value{starlark.Bool(x == 1), starlark.MakeInt(int(x)), starlark.Float(x)}
		}
	case starlark.Tuple:
		all := []starlark.Value{starlark.Tuple{}}
		for _, item := range plain {
			var longer []starlark.Value
			ways := spellingsOf(item)
			for _, way := range ways[:min(len(ways), hashesOf(item))] {
				for _, start := range all {
					longer = append(longer, append(slices.Clip(start.(starlark.Tuple)), way))
				}
			}
			all = longer
			if len(all) > maxSpellings {
				break
			}
		}
		return all
	}
	return []starlark.Value{Unwrap(key)}
}

// hashesOf bounds the spellings of a tuple's item that matter: there, 1.0 hashes as 1 does.
func hashesOf(item starlark.Value) int {
	if _, nested := Unwrap(item).(starlark.Tuple); nested {
		return maxSpellings + 1
	}
	return 2
}

// A probe looks in a table for a key of one type and hash. A table compares it only
// with keys that report the same type, and lets it do the comparing.
type probe struct {
	inert
	key, spelling starlark.Value
	kind          string
	found         starlark.Value
}

func (p *probe) Type() string          { return p.kind }
func (p *probe) String() string        { return p.key.String() }
func (p *probe) Hash() (uint32, error) { return p.spelling.Hash() }

func (p *probe) CompareSameType(op syntax.Token, stored starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL {
		return false, errors.ErrUnsupported
	}
	p.found = stored
	return equalKeys(p.key, stored, maxDepth)
}
