package builtins

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/distributions"
)

// Limits on dice text. With them, a total is exact as a float.
const (
	maxDiceText  = 200
	maxKeptAmong = 100
)

// A DiceText is what text such as "4d6kh3 + 1d4 - 2" asks for. Each term takes
// one step of the call's stream, so "2d6+1" rolls just as dice(2, 6) + 1 does.
type DiceText struct {
	Terms []DiceTerm
	Bonus int
}

// A DiceTerm is Sign times the total of the highest, or the lowest, Keep of N dice.
type DiceTerm struct {
	Sign, N, Sides, Keep int
	Lowest               bool
}

var errDiceForm = errors.New("write dice as in 2d6+1, d%, 1d8+1d4-2, 4d6kh3 or 2d20kl1")

// ParseDice reads dice text, in either case and with any spaces around its signs.
func ParseDice(text string) (DiceText, error) {
	var all DiceText
	if len(text) > maxDiceText {
		return all, fmt.Errorf("it is over the limit of %d characters", maxDiceText)
	}
	r := &diceReader{rest: strings.ToLower(text)}
	for thrown, first := 0, true; first || r.rest != ""; first = false {
		sign := r.sign()
		if sign == 0 && !first {
			return all, errDiceForm
		}
		term, isRoll, err := r.term()
		if err != nil {
			return all, err
		}
		term.Sign = 1
		if sign < 0 {
			term.Sign = -1
		}
		if !isRoll {
			all.Bonus += term.Sign * term.N
			continue
		}
		thrown += term.N
		if thrown > MaxDice {
			return all, fmt.Errorf("it is over the limit of %s dice in one roll", grouped(MaxDice))
		}
		all.Terms = append(all.Terms, term)
	}
	return all, nil
}

type diceReader struct {
	rest     string
	tooLarge bool // a number was over MaxSides
}

func (r *diceReader) accept(mark string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, mark)
	return found
}

// sign returns 1, −1, or 0 if there is none.
func (r *diceReader) sign() (sign int) {
	r.rest = strings.TrimSpace(r.rest)
	switch {
	case r.accept("+"):
		sign = 1
	case r.accept("-") || r.accept("−") || r.accept("–"): // as rulebooks print it
		sign = -1
	}
	r.rest = strings.TrimSpace(r.rest)
	return sign
}

// number returns fallback if no digit comes next.
func (r *diceReader) number(fallback int) int {
	n, size := 0, 0
	for ; size < len(r.rest) && '0' <= r.rest[size] && r.rest[size] <= '9'; size++ {
		n = min(10*n+int(r.rest[size]-'0'), MaxSides+1)
	}
	if size == 0 {
		return fallback
	}
	r.rest, r.tooLarge = r.rest[size:], r.tooLarge || n > MaxSides
	return n
}

// term reads some dice, or a plain number as N.
func (r *diceReader) term() (t DiceTerm, isRoll bool, err error) {
	const missing = -1
	t.N = r.number(missing)
	isRoll = r.accept("d")
	if isRoll {
		if t.N == missing {
			t.N = 1
		}
		t.Sides = 100
		if !r.accept("%") {
			t.Sides = r.number(missing)
		}
		r.keep(&t)
	}
	r.rest = strings.TrimSpace(r.rest)
	switch {
	case t.N == missing || t.Sides == missing:
		err = errDiceForm
	case r.tooLarge:
		err = errors.New("its numbers cannot be over 2^32")
	case !isRoll:
	case t.Sides == 0:
		err = errors.New("a die needs at least one side")
	case t.Keep < 0 || t.Keep > t.N:
		err = fmt.Errorf("it keeps or drops more dice than the %d that it rolls", t.N)
	case t.Keep < t.N && t.N > maxKeptAmong:
		err = fmt.Errorf("it keeps some of over %d dice, which is the limit; write sorted(roll(n, sides))", maxKeptAmong)
	}
	return t, isRoll, err
}

func (r *diceReader) keep(t *DiceTerm) {
	switch {
	case r.accept("kl"):
		t.Keep, t.Lowest = r.number(1), true
	case r.accept("kh") || r.accept("k"):
		t.Keep = r.number(1)
	case r.accept("dl"):
		t.Keep = t.N - r.number(1)
	case r.accept("dh"):
		t.Keep, t.Lowest = t.N-r.number(1), true
	default:
		t.Keep = t.N
	}
}

func (t DiceTerm) roll(s *distributions.Stream) (total int) {
	if t.Keep == t.N {
		return t.Sign * s.Dice(t.N, t.Sides)
	}
	faces := make([]int, t.N)
	s.Roll(faces, t.Sides)
	slices.Sort(faces)
	if !t.Lowest {
		slices.Reverse(faces)
	}
	for _, face := range faces[:t.Keep] {
		total += face
	}
	return t.Sign * total
}

func dice(d draw) (starlark.Value, error) {
	first, second, err := d.two()
	if err != nil {
		return nil, err
	}
	if second == nil {
		return d.rollText(first)
	}
	n, sides, err := d.diceArguments()
	if err != nil {
		return nil, err
	}
	if share, ok := d.bent(); ok {
		return starlark.MakeInt(n * (1 + int(share*float64(sides)))), nil
	}
	return starlark.MakeInt(d.stream.Dice(n, sides)), nil
}

func (d draw) rollText(v starlark.Value) (starlark.Value, error) {
	text, isText := v.(starlark.String)
	if !isText {
		return nil, d.errorf(`missing argument for sides; write dice(2, 6), or give text, dice("2d6"), not %s`, Describe(v))
	}
	parsed, err := ParseDice(string(text))
	if err != nil {
		return nil, d.errorf("cannot roll %s: %w", Brief(v), err)
	}
	total := parsed.Bonus
	for _, term := range parsed.Terms {
		if err := d.run.Work(term.N); err != nil {
			return nil, err
		}
		total += term.roll(d.stream)
	}
	return starlark.MakeInt(total), nil
}
