package interp

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
)

// An iterator gives a value's items one by one.
type iterator interface {
	next() starlark.Value // nil at the end
	done()
}

// plainIterable returns what a loop goes through in place of an instance, a class or a Python string.
func (m *machine) plainIterable(v starlark.Value) starlark.Value {
	if isObject(v) {
		v = m.operator("iterable", v)
	}
	if text, ok := v.(starlark.String); ok && m.frame.python {
		m.check(m.run.Copy(text))
		return builtins.CharactersOf(text)
	}
	return v
}

func (m *machine) isIterable(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Iterable, *generator:
		return true
	case starlark.String:
		return m.frame.python
	}
	return isObject(v)
}

// iterate starts a loop over v. A live one follows a list that changes meanwhile, as in Python. Any other forbids the change.
func (m *machine) iterate(v starlark.Value, live bool) iterator {
	v = m.plainIterable(v)
	switch v := v.(type) {
	case *generator:
		return resumer{m, v}
	case starlark.Tuple:
		return &indexer{items: v}
	case *starlark.List:
		if live {
			return &indexer{items: v}
		}
	case *starlark.Dict, *starlark.Set, *builtins.Tally:
		if live {
			table := builtins.TableOf(v)
			m.check(m.run.Work(table.Len() / 4))
			return &keyWalker{m: m, table: table, keys: indexer{items: starlark.Tuple(slices.Collect(starlark.Elements(table)))}}
		}
	}
	items := starlark.Iterate(v)
	if items == nil {
		m.fail("%s%s value is not iterable", m.exception("TypeError"), v.Type())
	}
	return locker{items}
}

// An indexer goes through a list by index.
type indexer struct {
	items    starlark.Indexable
	position int
}

func (it *indexer) next() starlark.Value {
	if it.position >= it.items.Len() {
		return nil
	}
	it.position++
	return it.items.Index(it.position - 1)
}

func (*indexer) done() {}

// A keyWalker goes through a dict or a set, whose items may change meanwhile but not its keys.
type keyWalker struct {
	m     *machine
	table starlark.Sequence
	keys  indexer
}

func (it *keyWalker) next() starlark.Value {
	key := it.keys.next()
	if it.table.Len() != it.keys.items.Len() || key != nil && !it.m.contains(it.table, key) {
		it.m.fail("RuntimeError: %s changed size during iteration; loop over a copy, as in `for key in list(d):`", it.table.Type())
	}
	return key
}

func (*keyWalker) done() {}

// A locker is Starlark's own iterator.
type locker struct{ starlark.Iterator }

func (it locker) next() (item starlark.Value) {
	if !it.Next(&item) {
		return nil
	}
	return item
}

func (it locker) done() { it.Done() }

// firstItems returns v's items, up to so many.
func (m *machine) firstItems(v starlark.Value, most int) (first []starlark.Value) {
	items := m.iterate(v, false)
	defer items.done()
	for len(first) < most {
		item := items.next()
		if item == nil {
			break
		}
		m.pass(nil)
		first = append(first, item)
	}
	return first
}

// appendItems is *v.
func (m *machine) appendItems(values []starlark.Value, v starlark.Value) []starlark.Value {
	if starlark.Len(v) > builtins.MaxItems {
		m.check(m.run.Copy(v))
	}
	values = append(values, m.firstItems(v, builtins.MaxItems+1)...)
	m.check(m.run.Copy(starlark.Tuple(values)))
	return values
}

// asSequence returns an iterable that Starlark's own code cannot go through as one that it can. Other values stay as they are.
func (m *machine) asSequence(v starlark.Value) starlark.Value {
	v = m.plainIterable(v)
	if _, lazy := v.(*generator); lazy {
		return starlark.NewList(m.appendItems(nil, v))
	}
	return v
}
