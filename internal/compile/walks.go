package compile

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// A walk is a loop over the items of something.
type walk struct {
	key loopKey
	// live lets the body change a list, as Python does. Otherwise that traps.
	live bool
	// bounded marks a loop that counts no passes, and so must not have more items than the longest list.
	bounded bool
	from    value // the index of the first item
}

// A visitor compiles a loop's body. Leave compiles a break.
type visitor func(item value, leave func())

// A lock watches a list or a dict while a loop reads it.
type lock struct {
	on value
	// changed is set for a live loop. It says in which trials this pass has added or removed an item.
	changed *slot
	outer   *lock
}

// walkHere returns the walk of the loop that is being compiled.
func (c *compiler) walkHere() walk {
	return walk{key: loopKey{node: c.node, context: c.frame.context}, live: c.frame.python, bounded: c.frame.library, from: integer(0)}
}

// plainIterable returns what a loop goes through in place of an instance, a class or a Python string.
func (c *compiler) plainIterable(v value) value {
	v = c.byClass(v, func(o value) value { return c.operator("iterable", o) }, itself)
	if !c.frame.python || !c.mayBe(v, "string") {
		return v
	}
	return c.cases(v, func(part value) value {
		if text, ok := part.(starlark.String); ok {
			c.spendOn(text)
			return builtins.CharactersOf(text)
		}
		if c.typeOf(part) == "string" {
			return c.operator("characters", part)
		}
		return part
	})
}

// asSequence returns an iterable as the forms of the built-ins take it.
func (c *compiler) asSequence(v value) value {
	return c.either(c.plainIterable(v), c.ofKind(shapes.Generator), c.sequence, itself)
}

// forEach compiles a loop over a plain iterable.
func (c *compiler) forEach(w walk, iterable value, body visitor) {
	if c.mayBe(iterable, shapes.Generator) {
		c.forEachLazy(w, iterable, body)
		return
	}
	if w.from != value(integer(0)) && c.mayBe(iterable, shapes.Dict, shapes.Set, shapes.Tally) {
		c.require(c.same(w.from, integer(0))) // its keys may have changed since
	}
	items := c.sequence(iterable)
	pass := func(item value) { c.watchedPass(w, iterable, func() { body(item, c.leaveLoop) }) }
	c.inLoop(func() bool {
		key := w.key
		first, fixed := smallInt(w.from)
		if v, ok := c.view(items); ok && fixed && (first == 0 || v.packed) && !c.hints.changingLoops[w.key] {
			key.passes = v.n
			if !c.hints.runtimeLoops[key] {
				if c.unroll(v, first, pass) {
					return c.at != nil
				}
				c.hints.runtimeLoops[key] = true
			}
		}
		c.count(w, items, pass)
		return true
	})
}

// watchedPass compiles one pass, and sees to what it does to the iterable.
func (c *compiler) watchedPass(w walk, iterable value, body func()) {
	l := &lock{on: iterable, outer: c.locks}
	if w.live {
		l.changed = new(c.newSlot(starlark.False))
	}
	c.locks = l
	c.pass(body)
	c.locks = l.outer
	if !w.live || c.at == nil || c.read(l.changed) == starlark.False {
		return
	}
	if c.mayBe(iterable, shapes.Dict, shapes.Set) {
		c.b.Trap(c.b.And(c.at.mask, c.truth(c.read(l.changed))))
	} else if !c.hints.changingLoops[w.key] {
		c.hints.changingLoops[w.key] = true
		c.abandon(errRestart)
	}
}

// unroll compiles one copy of the body for each item from the first on, or reports that this would be too much code.
func (c *compiler) unroll(v view, first int, pass func(item value)) bool {
	n := v.n - first
	if n > maxUnrolledPasses {
		return false
	}
	entry, m := c.at, c.setMark()
	pushes, names, worthMore := c.pushes, c.newNames, n <= 8 || c.unrollsMore && n <= maxPool
	defer c.dropMark(m)
	var missing func()
	if v.packed {
		missing = c.leaveLoop
	}
	for k := 0; k < n && c.at != nil; k++ {
		c.at = c.under(c.at, func() {
			c.branch(v.present(first+k), func() {
				item := v.item(first + k)
				worthMore = worthMore || n <= 64 && !isNumber(item) || c.isBetterSolvedInColumns(item, n)
				pass(item)
			}, missing)
		})
		budget := plainBudget
		switch {
		case n > 64 && n <= maxKeys && c.newNames-names > k:
			budget = namingBudget
		case worthMore || n <= 256 && c.pushes != pushes:
			budget = largeBudget
		case c.request.Solving && n <= maxSolvedList && c.pushes != pushes:
			budget = largeBudget
		}
		if n > 8 && k+1 < n && c.at != nil && c.b.CostSince(m.code)*n > budget*(k+1) {
			c.rewind(m)
			c.at = entry
			return false
		}
	}
	return true
}

// count compiles a run-time loop over a sequence.
func (c *compiler) count(w walk, items value, pass func(item value)) {
	length := func() value {
		if w.bounded {
			return c.within(c.length(items), 0, builtins.MaxItems) // the interpreter's built-ins refuse more
		}
		return c.length(items)
	}
	n, changing := length(), c.hints.changingLoops[w.key]
	last := c.rangeOf(n).Hi - 1
	if changing {
		last = ir.MaxItems
	}
	next := c.newSlot(w.from)
	yes, _ := c.split(c.less(w.from, n))
	c.under(yes, func() {
		c.repeat(func() ir.Value {
			k := c.lift(c.read(&next))
			index := c.narrow(k, ranges.Facts{Ints: k.Ints.Clip(0, last)})
			pass(c.cases(items, func(part value) value { return c.itemAt(part, index) }))
			if c.at == nil {
				return ir.False
			}
			following, end := c.arithmetic(syntax.PLUS, index, integer(1)), n
			c.write(&next, following)
			if changing {
				end = length()
			}
			return c.b.And(c.at.mask, c.less(following, end))
		})
	})
}

// each is forEach for the compiler's own loops, which cannot break or return and count no passes.
func (c *compiler) each(iterable value, body func(item value)) {
	outer := c.frame
	c.frame = &frame{
		library: true, python: outer.python, caller: outer, call: c.node,
		stream: outer.stream, context: c.contextHere(), nesting: outer.nesting,
	}
	c.forEach(c.walkHere(), iterable, func(item value, _ func()) { body(item) })
	c.frame = outer
	if c.at == nil {
		c.fail()
	}
}

// assignable returns the object, and traps the trials in which it is frozen or a loop forbids any change to it.
func (c *compiler) assignable(v value, kinds ...shapes.Kind) *object {
	o, ok := v.(*object)
	if !ok || !c.mayBe(o, kinds...) {
		c.fail()
	}
	c.eachLock(o, func(l *lock, held ir.Value) {
		if l.changed == nil {
			c.require(c.b.Not(held))
		}
	})
	return o
}

// mutable is assignable for a change of length. A dict or a set is touched only once a key does come or go.
func (c *compiler) mutable(v value, kinds ...shapes.Kind) *object {
	o := c.assignable(v, kinds...)
	if o.Keys == nil {
		c.touch(o)
	}
	return o
}

// touch tells the live loops over o that it gains or loses an item.
func (c *compiler) touch(o *object) {
	c.eachLock(o, func(l *lock, held ir.Value) {
		if l.changed != nil {
			c.branch(held, func() { c.write(l.changed, starlark.True) }, nil)
		}
	})
}

// eachLock calls f for each loop that may be reading o, with the trials in which it is.
func (c *compiler) eachLock(o *object, f func(l *lock, held ir.Value)) {
	for l := c.locks; l != nil; l = l.outer {
		if _, constant := l.on.(starlark.Value); constant {
			continue
		}
		if facts := c.factsOf(l.on); facts.Has(o.id) {
			f(l, c.same(l.on, o))
		}
	}
}
