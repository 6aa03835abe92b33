package compile

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// A dict has cells for every key that it may hold, so a key that depends on rolls must be foreseen.

// Ints from this window can be new keys of a dict, when their own range is too wide to go through.
var (
	tightWindow = ranges.Between(0, 63)
	looseWindow = ranges.Between(-64, 511)
)

// maxKeyRange is the widest range of ints that is gone through.
const maxKeyRange = 256

// maxTupleKeys is the most keys that a Python dict foresees for tuples that depend on rolls. Past it, the dict is listed.
const maxTupleKeys = 256

// A KeySite names an operation that gives a dict or a set new keys, or one part of them if they are tuples.
// It is the same in every compilation of the same rules.
type KeySite uint64

// eachKey compiles f for each constant or object that a key, or a part of one, can be. A key with too many possible
// values must be one that the dict has had or that the request lists, or is trapped.
func (c *compiler) eachKey(o *object, isPart bool, site KeySite, key value, f func(key value)) {
	c.noteUse(key, usedAsKey)
	c.forCases(key, func(key value) {
		switch key := key.(type) {
		case starlark.Value:
			f(key)
		case *dynamic:
			c.eachLikelyKey(o, isPart, site, key, f)
		case *object:
			byIdentity := c.mayBe(key, equalByIdentity...) || key.Kind == shapes.Instance && !c.overrides("__eq__", "__hash__")(key.id)
			if byIdentity && key.class == nil {
				f(key)
			} else {
				c.eachTupleKey(o, site, key, f)
			}
		}
	})
}

// eachLikelyKey is eachKey for a number, or for any string.
func (c *compiler) eachLikelyKey(o *object, isPart bool, site KeySite, key *dynamic, f func(key value)) {
	keys, isInt := c.likelyKeys(o, isPart, site, key), ir.False
	if key.HasNumbers() {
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
			c.eachSign(key, keys[i], f)
			return starlark.None
		}
		if c.request.Solving && key.Ints.Hi-key.Ints.Lo < maxKeyRange && !key.Floats.Some && !key.Text {
			return starlark.None // every int was tried, and the solver would have to keep what this reads
		}
		c.b.UnknownKey(c.at.mask, key.col, isInt, len(c.keySites))
		c.keySites = append(c.keySites, site)
		return starlark.None
	})
}

// eachSign compiles f for the constant that a key equals. The floats 0.0 and -0.0 are equal, but a dict keeps the one that it was given.
func (c *compiler) eachSign(key *dynamic, equal starlark.Value, f func(key value)) {
	zero, isFloat := equal.(starlark.Float)
	if !isFloat || zero != 0 {
		f(equal)
		return
	}
	hasItsSign := func(args starlark.Tuple) starlark.Value {
		return starlark.Bool(math.Signbit(float64(args[0].(starlark.Float))) == math.Signbit(float64(zero)))
	}
	sameSign := c.perTrial(givesBool, []value{c.floats(key.col, ranges.Between(0, 0))}, hasItsSign)
	c.branch(c.truth(sameSign), func() { f(zero) }, func() { f(-zero) })
}

func (c *compiler) eachTupleKey(o *object, site KeySite, tuple *object, f func(key value)) {
	c.requireHashable(tuple)
	var items []value
	fixed := false
	if tuple.Kind == shapes.Tuple {
		items, fixed = c.fixedItems(tuple)
	}
	var fill func(known starlark.Tuple)
	fill = func(known starlark.Tuple) {
		if c.frame.python && len(o.Keys.All) > maxTupleKeys {
			c.list(o) // the parts' ranges multiply, though a trial sees few of the tuples
		}
		if len(known) == len(items) {
			f(known)
			return
		}
		part := KeySite(builtins.Descend(uint64(site), uint64(len(known))))
		c.eachKey(o, true, part, items[len(known)], func(item value) {
			constant, ok := item.(starlark.Value)
			if !ok {
				c.list(o) // the key holds an object
			}
			fill(append(slices.Clip(known), constant))
		})
	}
	if !fixed {
		c.list(o)
	}
	fill(starlark.Tuple{})
}

// likelyKeys lists the constants to try for a key that is a number or any string.
func (c *compiler) likelyKeys(o *object, isPart bool, site KeySite, key *dynamic) (likely []starlark.Value) {
	listed := map[int]bool{}
	list := func(k any) {
		if constant, ok := k.(starlark.Value); ok && (key.Text || isNumber(constant)) && !listed[c.id(constant)] {
			listed[c.id(constant)] = true
			likely = append(likely, constant)
		}
	}
	if !isPart {
		for _, k := range o.Keys.All {
			list(k)
		}
	}
	for _, k := range c.request.Keys[site] {
		list(k)
	}
	window := key.Ints
	switch {
	case window.Hi-window.Lo < maxKeyRange:
	case !c.hints.stepwise:
		c.hints.stepwise = true
		c.abandon(errForget)
	case c.limits == &ranges.Loose:
		window = window.Clip(looseWindow.Lo, looseWindow.Hi)
	case len(likely) == 0:
		window = window.Clip(tightWindow.Lo, tightWindow.Hi)
	default:
		return likely
	}
	likely = slices.DeleteFunc(likely, func(k starlark.Value) bool { n, ok := smallInt(k); return ok && window.Has(float64(n)) })
	return append(likely, c.candidates(&dynamic{Facts: ranges.Facts{Ints: window}}, maxKeys)...)
}
