package compile

import (
	"math"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
)

// A carry is a slot that a run-time loop changes.
type carry struct {
	slot    *slot
	origin  origin
	first   dynamic      // on entry to the loop
	assumed ranges.Facts // at the start of any pass
	head    dynamic
	end     dynamic
	// slow says that its ints are taken to grow too slowly to need a check.
	slow bool
}

const (
	// textRound is the round from which a set of strings that still grows becomes "any string".
	textRound = 12
	maxRounds = 100
)

// repeat compiles a run-time loop that every trial of the present path enters.
// Step compiles one pass and returns the trials that make another. It is compiled
// in rounds, until the facts assumed at its start hold again at its end.
func (c *compiler) repeat(step func() ir.Value) {
	m := c.setMark()
	if c.loopStart < c.frame.result.serial {
		c.frame.loopsSince = m.serial
	}
	var carries []*carry
	for round := 0; ; round++ {
		again := c.compilePass(m, carries, step)
		stable := true
		for _, carried := range carries {
			stable = c.checkCarry(carried, m, round) && stable
		}
		found := c.findCarries(m)
		if stable && len(found) == 0 {
			c.closeLoop(m, carries, again)
			return
		}
		if round == maxRounds {
			c.refuse("what this loop's variables can hold keeps growing", "keep fewer kinds of value in them")
		}
		c.rewind(m)
		for _, carried := range found {
			c.guessCarry(carried)
		}
		carries = append(carries, found...)
	}
}

func (c *compiler) compilePass(m mark, carries []*carry, step func() ir.Value) (again ir.Value) {
	for _, carried := range carries {
		first, head := &carried.first, &carried.head
		*head = dynamic{Facts: carried.assumed, origin: &carried.origin, isInt: maskOf(carried.assumed.Ints.Some)}
		if carried.slow {
			head.growth = ranges.Growth{Known: true, Base: carried}
		}
		switch {
		case !head.IsBool():
			head.col = c.column(first)
		case first.truth != 0:
			head.truth = first.truth
		default:
			head.truth = c.is(first, ranges.TrueID)
		}
	}
	inside := c.at.child(c.b.Loop(c.at.mask))
	for _, carried := range carries {
		head := carried.head
		if head.truth != 0 {
			head.truth = c.b.Carry(head.truth)
		} else {
			head.col = c.b.Carry(head.col)
		}
		if head.Ints.Some && head.Floats.Some {
			head.isInt = c.b.Carry(carried.first.isInt)
		}
		carried.head = head
		c.remember(carried.slot)
		carried.slot.content = content{merged: &head, carry: carried}
	}
	outside := c.place
	c.region, c.loopStart, again = inside, m.serial, ir.False
	c.under(inside, func() { again = step() })
	c.returnTo(outside)
	return again
}

// findCarries lists the older slots that the pass changed and that are not carried yet.
func (c *compiler) findCarries(m mark) (found []*carry) {
	seen := map[*slot]bool{}
	for _, change := range c.changes[m.changes:] {
		s := change.slot
		if s == nil || s.serial > m.serial || seen[s] {
			continue
		}
		// The first change to a carried slot is the one that installs its carry.
		seen[s] = true
		if s.carry == change.content.carry {
			carried := &carry{slot: s, slow: true, origin: origin{loop: m.serial}}
			c.noteEnd(carried, c.peek(s), m)
			found = append(found, carried)
		}
	}
	return found
}

// guessCarry makes a first guess at a new carry's facts. The loop has been undone.
func (c *compiler) guessCarry(carried *carry) {
	carried.first = dynamic{col: c.b.Constant(0)}
	if v := c.peek(carried.slot); v != nil {
		carried.first = c.lift(v)
	}
	if !carried.first.HasNumbers() {
		carried.first.isInt = ir.False
	}
	carried.origin.before[0] = carried.first.origin
	carried.assumed = c.widen(&carried.first.Facts, &carried.end.Facts)
}

// noteEnd records a slot's value at the end of a pass, less the objects that end with the pass.
func (c *compiler) noteEnd(carried *carry, v value, m mark) {
	carried.end, carried.origin.escaped = dynamic{}, nil
	if v == nil {
		return
	}
	carried.end = c.lift(v)
	escaped := carried.end.origin.escapedSince(m.serial, nil)
	carried.end.Facts = carried.end.Without(func(id int) bool {
		o, ok := c.byID[id].(*object)
		ok = ok && o.serial > m.serial
		if ok {
			escaped = append(escaped, o.site)
		}
		return ok
	})
	carried.origin.escaped = escaped
	if carried.origin.used {
		c.moveToHeap(escaped...)
	}
}

// checkCarry reports whether what was assumed of a slot held, and otherwise assumes less.
func (c *compiler) checkCarry(carried *carry, m mark, round int) (held bool) {
	c.noteEnd(carried, carried.slot.merged, m)
	assumed, end := &carried.assumed, carried.end.Facts
	if assumed.Text || round >= textRound && !ranges.Subset(end.IDs, assumed.IDs) {
		end = c.asText(&end, assumed)
	}
	held = true
	if carried.slow && carried.origin.used && !end.Ints.Within(-c.limits.StoredInt, c.limits.StoredInt) {
		carried.slow = c.growsSlowly(carried, carried.end.knownGrowth())
		if carried.slow {
			end.Ints = end.Ints.Clip(-c.limits.StoredInt, c.limits.StoredInt)
		} else {
			held = false
			end.Ints = end.Ints.Clip(min(-c.limits.StoredInt, assumed.Ints.Lo), max(c.limits.StoredInt, assumed.Ints.Hi))
		}
	}
	carried.end.Facts = end
	if joined := assumed.Join(&end); assumed.Covers(&end) || !carried.origin.used && assumed.SameLayout(&joined) {
		return held
	}
	carried.assumed = c.widen(assumed, &end)
	return false
}

// growsSlowly reports whether an int that grows by g in each pass stays within its limit in any trial that finishes.
func (c *compiler) growsSlowly(carried *carry, g ranges.Growth) bool {
	first := carried.first.Ints.Magnitude()
	return g.Base == carried && first+g.Step*float64(c.maxPasses) <= c.limits.StoredInt
}

// confineCarried keeps what is written to a loop's variable within the facts that the loop can assume.
func (c *compiler) confineCarried(carried *carry, v value) value {
	r, ok := v.(*dynamic)
	if !ok || !carried.origin.used {
		return v
	}
	return c.confine(r, &carried.assumed, carried.slow && c.growsSlowly(carried, r.knownGrowth()))
}

// confine traps the numbers that are beyond both the limit for stored ones and what is already allowed.
func (c *compiler) confine(v *dynamic, allowed *ranges.Facts, spareInts bool) value {
	limit := func(s, allowed ranges.Interval, top float64) (lo, hi float64, passed bool) {
		all := ranges.Between(-top, top).Join(allowed)
		// An infinity was put there on purpose: arithmetic on finite numbers is checked.
		if math.IsInf(s.Lo, -1) {
			all.Lo = s.Lo
		}
		if math.IsInf(s.Hi, 1) {
			all.Hi = s.Hi
		}
		return all.Lo, all.Hi, !all.Covers(s)
	}
	r := v
	if lo, hi, passed := limit(v.Ints, allowed.Ints, c.limits.StoredInt); passed && !spareInts {
		c.b.Check(c.b.And(c.b.And(c.at.mask, c.isNumberIn(v)), v.isInt), v.col, lo, hi)
		r = new(*r)
		r.Ints = r.Ints.Clip(lo, hi)
	}
	if lo, hi, passed := limit(v.Floats, allowed.Floats, c.limits.StoredFloat); passed {
		c.b.Check(c.b.AndNot(c.b.And(c.at.mask, c.isNumberIn(v)), v.isInt), v.col, lo, hi)
		r = new(*r)
		r.Floats = r.Floats.Clip(lo, hi)
	}
	return r
}

func (c *compiler) closeLoop(m mark, carries []*carry, again ir.Value) {
	for _, carried := range carries {
		switch head, end := &carried.head, &carried.end; {
		case head.truth == 0:
			c.b.Next(head.col, end.col)
			if head.isInt > 0 {
				c.b.Next(head.isInt, end.isInt)
			}
		case end.truth == 0:
			c.b.Next(head.truth, c.b.Binary(ir.Same, end.col, c.box(ranges.TrueID)))
		default:
			c.b.Next(head.truth, end.truth)
		}
	}
	c.b.EndLoop(again)
	c.undo(m)
	c.dropMark(m)
	results := make([]dynamic, len(carries))
	for i, carried := range carries {
		r := &results[i]
		*r = dynamic{Facts: carried.first.Join(&carried.end.Facts), isInt: carried.head.isInt, origin: &carried.origin}
		if carried.head.truth != 0 {
			r.truth = c.b.Last(carried.head.truth)
		} else {
			r.col = c.b.Last(carried.head.col)
		}
		if r.isInt > 0 {
			r.isInt = c.b.Last(r.isInt)
		}
	}
	for i, carried := range carries {
		c.write(carried.slot, &results[i])
	}
}

// widen joins the facts of two passes, or of two rounds.
func (c *compiler) widen(f, g *ranges.Facts) ranges.Facts {
	if c.hints.stepwise {
		return c.limits.Widen(f, g, maxKeyRange)
	}
	return c.limits.Widen(f, g, 0)
}
