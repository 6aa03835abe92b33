package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// A dict or a set has two cells for every key that it may ever hold: its rank
// in the order of insertion, which is 0 while it is absent, and its item.
const (
	countCell    = iota // insertions so far
	shuffledCell        // whether the ranks may be out of the keys' order
	firstKeyCell
)

func rankCell(k int) int { return firstKeyCell + 2*k }

func itemCell(k int) int { return rankCell(k) + 1 }

// keys lists the keys of a dict: constants, and the ids of states.
type keys struct {
	all   []any
	index starlark.Dict
}

func (k *keys) clone() *keys {
	copied := &keys{all: slices.Clone(k.all)}
	for key, at := range k.index.Entries() {
		_ = copied.index.SetKey(key, at) // it was hashed before
	}
	return copied
}

// Ints from this window can be new keys of a dict, when their own range is too wide to go through.
var (
	shortWindow = between(0, 63)
	longWindow  = between(-64, 511)
)

const (
	maxKeys     = 4096
	maxKeyRange = 256
)

// key returns a dict's k-th key, or nil for a state that does not exist at this point.
func (c *compiler) key(o *object, k int) value {
	if id, ok := o.keys.all[k].(int); ok {
		return c.byID[id]
	}
	return o.keys.all[k]
}

// findKey returns the place of a constant or a state among a dict's keys, or -1.
func (c *compiler) findKey(o *object, key value) int {
	if state, ok := key.(*object); ok {
		return slices.IndexFunc(o.keys.all, func(k any) bool { return k == any(state.id) })
	}
	at, found, err := o.keys.index.Get(key.(starlark.Value))
	if err != nil {
		c.fail()
	} else if !found {
		return -1
	}
	k, _ := smallInt(at)
	return k
}

func (c *compiler) addKey(o *object, key value) int {
	k := len(o.keys.all)
	if k == maxKeys {
		c.refuse("this dict or set can have too many different keys", "use a list")
	}
	if state, ok := key.(*object); ok {
		if state.inLoop && (o.class != nil || o.serial < c.rolledSince) {
			c.refuse("this key is made in a loop and kept beyond its pass", "use a name or a number as the key")
		}
		key = state.id
	} else {
		_ = o.keys.index.SetKey(key.(starlark.Value), starlark.MakeInt(k)) // findKey has hashed it
	}
	if _, isName := key.(starlark.String); isName {
		c.newNames++
	}
	o.keys.all = append(o.keys.all, key)
	o.size = itemCell(k) + 1
	if o.class == nil {
		o.cells = append(o.cells, o.newCell(integer(0)), o.newCell(nil))
	} else {
		*o.class.factsAt(rankCell(k)), c.outdated = facts{ints: between(0, 0)}, true
	}
	return k
}

func (c *compiler) hasKeyAt(o *object, k int) ir.Value {
	if k < 0 {
		return ir.False
	}
	return c.less(integer(0), c.cell(o, rankCell(k)))
}

// requireHashable traps the lanes whose value cannot be a key.
func (c *compiler) requireHashable(key value) {
	if !c.mayBe(key, listKind, dictKind, setKind, ratioKind, rangeKind, tupleKind, "module", "param") {
		return
	}
	c.forCases(key, func(part value) {
		switch part := part.(type) {
		case starlark.Value:
			if _, err := part.Hash(); err != nil {
				c.fail()
			}
		case *object:
			if part.kind == tupleKind {
				c.each(part, c.requireHashable)
			} else if part.kind != stateKind && part.kind != functionKind {
				c.fail()
			}
		}
	})
}

// atKey compiles found for each of a dict's keys that the given one can be, and missing for the other lanes.
func (c *compiler) atKey(o *object, key value, found func(k int) value, missing func() value) value {
	if _, constant := key.(starlark.Value); constant {
		k := c.findKey(o, key)
		return c.choose(c.hasKeyAt(o, k), func() value { return found(k) }, missing)
	}
	if r, ok := key.(*rolled); ok && c.mayBe(r, tupleKind) {
		return c.cases(r, func(key value) value { return c.atKey(o, key, found, missing) })
	}
	c.requireHashable(key)
	n, equals := len(o.keys.all), c.matcher(key)
	c.spend(n)
	return c.firstOf(n+1, func(k int) ir.Value {
		if k == n {
			return ir.True
		} else if c.key(o, k) == nil {
			return ir.False
		}
		if matches := equals(c.key(o, k)); matches != ir.False {
			return c.b.And(matches, c.hasKeyAt(o, k))
		}
		return ir.False
	}, func(k int) value {
		if k == n {
			return missing()
		}
		return found(k)
	})
}

// valueAt returns a dict's or a record's item, or missing's result where it has no such key.
func (c *compiler) valueAt(mapping, key, missing value) value {
	otherwise := func() value { return c.alive(missing) }
	if o, ok := mapping.(*object); ok && o.kind == recordKind {
		return c.fieldAt(o, key, otherwise)
	}
	if o, ok := mapping.(*object); ok {
		return c.atKey(o, key, func(k int) value { return c.cell(o, itemCell(k)) }, otherwise)
	}
	constant := mapping.(starlark.IterableMapping)
	c.requireHashable(key)
	if fallback, ok := missing.(starlark.Value); ok || missing == nil {
		if v, ok := c.tabulate(key, max(maxSmallTable, 4*starlark.Len(constant)), func(key starlark.Value) starlark.Value {
			if item, found, _ := constant.Get(key); found {
				return item
			}
			return fallback
		}); ok {
			return v
		}
	}
	pairs, equals := constant.Items(), c.matcher(key)
	c.spend(len(pairs))
	return c.firstOf(len(pairs)+1, func(k int) ir.Value {
		if k == len(pairs) {
			return ir.True
		}
		return equals(pairs[k][0])
	}, func(k int) value {
		if k == len(pairs) {
			return otherwise()
		}
		return pairs[k][1]
	})
}

func (c *compiler) hasKey(container, key value) ir.Value {
	if o, ok := container.(*object); ok && o.keys != nil {
		return c.truth(c.atKey(o, key, func(int) value { return starlark.True }, func() value { return starlark.False }))
	}
	c.requireHashable(key)
	return c.listHas(c.sequence(container), key)
}

// storeKey compiles o[key] = item.
func (c *compiler) storeKey(o *object, key, item value) {
	c.pushes++
	c.eachKey(o, KeySite(c.contextHere()), key, func(key value) {
		k := c.findKey(o, key)
		if k < 0 {
			k = c.addKey(o, key)
		}
		_, absent := c.split(c.hasKeyAt(o, k))
		c.under(absent, func() {
			if !c.identical(key, c.key(o, k)) {
				c.fail() // 1 and 1.0 are one key, which keeps the type that came first
			}
			c.rank(o, k)
		})
		if o.kind == dictKind {
			c.setCell(o, itemCell(k), item)
		}
	})
}

// rank puts a key after all the others.
func (c *compiler) rank(o *object, k int) {
	for later := k + 1; later < len(o.keys.all); later++ {
		if o.class != nil || c.hasKeyAt(o, later) != ir.False {
			c.setCell(o, shuffledCell, starlark.True)
			break
		}
	}
	count := c.arithmetic(syntax.PLUS, c.cell(o, countCell), integer(1))
	c.setCell(o, countCell, count)
	c.setCell(o, rankCell(k), count)
}

// A KeySite names an operation that gives a dict or a set new keys, or one part of them if they are tuples.
// It is the same in every compilation of the same rules.
type KeySite uint64

// eachKey compiles f for each constant or state that a key can be. A key with too many possible
// values must be one that the dict has had or that the request lists, or is trapped.
func (c *compiler) eachKey(o *object, site KeySite, key value, f func(key value)) {
	c.noteUse(key, usedAsKey)
	c.forCases(key, func(key value) {
		switch key := key.(type) {
		case starlark.Value:
			f(key)
		case *rolled:
			c.eachLikelyKey(o, site, key, f)
		case *object:
			if key.kind == stateKind && key.class == nil {
				f(key)
			} else {
				c.eachTupleKey(site, key, f)
			}
		}
	})
}

// eachLikelyKey is eachKey for a number, or for any string.
func (c *compiler) eachLikelyKey(o *object, site KeySite, key *rolled, f func(key value)) {
	keys, isInt := c.likelyKeys(o, site, key), ir.False
	if key.hasNumbers() {
		isInt = key.isInt
	}
	c.firstOf(len(keys)+1, func(i int) ir.Value {
		if i == len(keys) {
			return ir.True
		}
		_, wantsInt := keys[i].(starlark.Int)
		return c.b.And(c.same(key, keys[i]), c.b.Merge(maskOf(wantsInt), isInt, c.b.Not(isInt)))
	}, func(i int) value {
		if i < len(keys) {
			f(keys[i])
			return starlark.None
		}
		c.b.UnknownKey(c.at.mask, key.col, isInt, len(c.keySites))
		c.keySites = append(c.keySites, site)
		return starlark.None
	})
}

func (c *compiler) eachTupleKey(site KeySite, tuple *object, f func(key value)) {
	c.requireHashable(tuple)
	var items []value
	fixed := false
	if tuple.kind == tupleKind {
		items, fixed = c.fixedItems(tuple)
	}
	var fill func(known starlark.Tuple)
	fill = func(known starlark.Tuple) {
		if len(known) == len(items) {
			f(known)
			return
		}
		part := KeySite(builtins.Descend(uint64(site), uint64(len(known))))
		c.eachKey(nil, part, items[len(known)], func(item value) {
			constant, ok := item.(starlark.Value)
			if !ok {
				c.refuse("this key holds a state", "use its name")
			}
			fill(append(slices.Clip(known), constant))
		})
	}
	if !fixed {
		c.refuse("this key is made while the trial runs", "use a name or a number as the key")
	}
	fill(starlark.Tuple{})
}

// likelyKeys lists the constants to try for a key that is a number or any string.
func (c *compiler) likelyKeys(o *object, site KeySite, key *rolled) (likely []starlark.Value) {
	listed := map[int]bool{}
	list := func(k any) {
		if constant, ok := k.(starlark.Value); ok && (key.text || isNumber(constant)) && !listed[c.id(constant)] {
			listed[c.id(constant)] = true
			likely = append(likely, constant)
		}
	}
	if o != nil {
		for _, k := range o.keys.all {
			list(k)
		}
	}
	for _, k := range c.request.Keys[site] {
		list(k)
	}
	window := key.ints
	switch {
	case window.hi-window.lo < maxKeyRange:
	case !c.hints.patient:
		c.hints.patient = true
		c.abandon(errForget)
	case c.reach == &longReach:
		window = window.clip(longWindow.lo, longWindow.hi)
	case len(likely) == 0:
		window = window.clip(shortWindow.lo, shortWindow.hi)
	default:
		return likely
	}
	likely = slices.DeleteFunc(likely, func(k starlark.Value) bool { n, ok := smallInt(k); return ok && window.has(float64(n)) })
	return append(likely, c.candidates(&rolled{facts: facts{ints: window}}, maxKeys)...)
}

func (c *compiler) removeKey(o *object, key value) {
	c.atKey(o, key, func(k int) value {
		c.setCell(o, rankCell(k), integer(0))
		return starlark.None
	}, func() value { return starlark.None })
}

func (c *compiler) keyCount(o *object) value {
	total := integer(0)
	for k := range o.keys.all {
		total = c.countLanes(total, c.hasKeyAt(o, k))
	}
	return total
}

// eachEntry compiles f for each key that a dict may have, in the lanes that have it.
func (c *compiler) eachEntry(o *object, f func(k int)) {
	c.spend(len(o.keys.all))
	for k := range o.keys.all {
		if c.key(o, k) != nil {
			yes, _ := c.split(c.hasKeyAt(o, k))
			c.under(yes, func() { f(k) })
		}
	}
}

// keyList returns a dict's keys in the order of their insertion.
func (c *compiler) keyList(o *object) value {
	keys := c.newObject(layout{kind: listKind, grows: true, names: []string{"keys"}}, nil)
	c.eachEntry(o, func(k int) { c.push(keys, c.key(o, k)) })
	if c.cell(o, shuffledCell) == starlark.False {
		return keys
	}
	ranks := c.newObject(layout{kind: listKind, grows: true, names: []string{"ranks"}}, nil)
	c.eachEntry(o, func(k int) { c.push(ranks, c.cell(o, rankCell(k))) })
	return c.sort(keys, ranks, false)
}
