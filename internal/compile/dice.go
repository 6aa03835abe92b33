package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

func (c *compiler) dice(call invocation) value {
	if call.args[1] == nil {
		return c.diceText(c.stream(call), call.args[0])
	}
	n := c.within(c.whole(call.args[0]), 0, builtins.MaxDice)
	sides := c.within(c.whole(call.args[1]), 1, builtins.MaxSides)
	c.noteUse(n, usedAsSize)
	return c.totalOfDice(c.stream(call), n, sides)
}

func (c *compiler) totalOfDice(s ir.Stream, n, sides value) value {
	throws := c.rangeOf(n)
	total := c.b.Dice(c.at.mask, s, c.lift(n).col, c.lift(sides).col, throws.Hi)
	return c.ints(total, ranges.Between(throws.Lo, throws.Hi*c.rangeOf(sides).Hi))
}

// A diceColumn returns a figure of each trial's dice text. It traps those whose text is not valid.
type diceColumn func(figure func(builtins.DiceText) int) value

// diceText rolls text that may differ between trials, as a sheet's column does. Its numbers are looked
// up, so that one roll serves all the texts. Only terms that keep some dice need code for each.
func (c *compiler) diceText(s ir.Stream, text value) value {
	texts := c.possibleDice(text)
	isForeseen := func(d builtins.DiceText) bool { return true }
	if texts == nil { // it is made in the trial, as by "%dd6" % n
		isForeseen = func(d builtins.DiceText) bool { return len(d.Terms) == 1 && d.Terms[0].Keep == d.Terms[0].N }
		texts = []builtins.DiceText{{Terms: make([]builtins.DiceTerm, 1)}}
	}
	column := func(figure func(builtins.DiceText) int) value {
		return c.perTrial(givesInt, []value{text}, func(args starlark.Tuple) starlark.Value {
			d, ok := parseDice(args[0])
			if !ok || !isForeseen(d) {
				return nil
			}
			return starlark.MakeInt(figure(d))
		})
	}

	total := column(func(d builtins.DiceText) int { return d.Bonus })
	for i := 0; slices.ContainsFunc(texts, func(d builtins.DiceText) bool { return len(d.Terms) > i }); i++ {
		total = c.arithmetic(syntax.PLUS, total, c.diceTerm(s, column, texts, i))
	}
	return total
}

func parseDice(v starlark.Value) (builtins.DiceText, bool) {
	text, isText := v.(starlark.String)
	d, err := builtins.ParseDice(string(text))
	return d, isText && err == nil
}

// possibleDice lists the valid texts that a value can be, or nil if they are not known.
func (c *compiler) possibleDice(text value) (texts []builtins.DiceText) {
	var candidates []starlark.Value
	switch text := text.(type) {
	case starlark.Value:
		candidates = []starlark.Value{text}
	case *dynamic:
		candidates = c.candidates(text, maxRows)
	}
	c.spend(len(candidates))
	for _, candidate := range candidates {
		if d, ok := parseDice(candidate); ok {
			texts = append(texts, d)
		}
	}
	return texts
}

// diceTerm rolls the term at a place. It gives 0, and leaves the stream alone, where a text has none.
func (c *compiler) diceTerm(s ir.Stream, column diceColumn, texts []builtins.DiceText, place int) value {
	var keeping []builtins.DiceTerm // the distinct terms that keep only some dice
	var common builtins.DiceTerm    // stands in where a text has no plain term, so as not to widen the ranges
	for _, d := range texts {
		switch {
		case len(d.Terms) <= place:
		case d.Terms[place].Keep == d.Terms[place].N:
			common = d.Terms[place]
		case !slices.Contains(keeping, d.Terms[place]):
			keeping = append(keeping, d.Terms[place])
		}
	}
	const absent, plain = -2, -1
	formOf := func(d builtins.DiceText) int {
		if len(d.Terms) <= place {
			return absent
		}
		return slices.Index(keeping, d.Terms[place])
	}
	ofPlain := func(figure func(builtins.DiceTerm) int) value {
		return column(func(d builtins.DiceText) int {
			if formOf(d) != plain {
				return figure(common)
			}
			return figure(d.Terms[place])
		})
	}

	form := column(formOf)
	hasForm := func(i int) ir.Value { return c.equal(form, integer(absent+i)) }
	return c.firstOf(len(keeping)-absent, hasForm, func(i int) value {
		switch absent + i {
		case absent:
			return integer(0)
		case plain:
			n := c.within(ofPlain(func(t builtins.DiceTerm) int { return t.N }), 0, builtins.MaxDice)
			sides := c.within(ofPlain(func(t builtins.DiceTerm) int { return t.Sides }), 1, builtins.MaxSides)
			sign := c.within(ofPlain(func(t builtins.DiceTerm) int { return t.Sign }), -1, 1)
			return c.arithmetic(syntax.STAR, sign, c.totalOfDice(s, n, sides))
		}
		return c.keptDice(s, keeping[absent+i])
	})
}

// keptDice sorts each die into the kept ones, or into the dropped ones if those are fewer.
func (c *compiler) keptDice(s ir.Stream, t builtins.DiceTerm) value {
	if c.request.Solving && t.N <= maxPool {
		return c.keptFromPool(t)
	}
	tracksKept := t.Keep <= t.N-t.Keep
	first, second := ir.Max, ir.Min
	if t.Lowest == tracksKept {
		first, second = ir.Min, ir.Max
	}
	var tracked []value
	all, total := integer(0), integer(0)
	c.roll(ir.Expand, s)
	for range t.N {
		die := c.nextInRange(integer(1), integer(t.Sides))
		all = c.arithmetic(syntax.PLUS, all, die)
		c.spend(len(tracked))
		for i, held := range tracked {
			tracked[i], die = c.extreme(first, held, die), c.extreme(second, held, die)
		}
		if len(tracked) < min(t.Keep, t.N-t.Keep) {
			tracked = append(tracked, die)
		}
	}
	for _, die := range tracked {
		total = c.arithmetic(syntax.PLUS, total, die)
	}
	if !tracksKept {
		total = c.arithmetic(syntax.MINUS, all, total)
		total = c.narrow(c.lift(total), ranges.Facts{Ints: ranges.Between(float64(t.Keep), float64(t.Keep*t.Sides))})
	}
	return c.arithmetic(syntax.STAR, integer(t.Sign), total)
}
