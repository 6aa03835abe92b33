package builtins

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/floats"

	"github.com/swingset/swingset/distributions"
)

// Descend returns the path of a call made at site by a function running under
// path. A roll's path, from trial down to the built-in, names its stream.
func Descend(path, site uint64) uint64 {
	var s distributions.Stream
	s.Seed(path)
	s.Seed(s.Uint64() ^ site)
	return s.Uint64()
}

// A draw is a call of a random built-in, with the stream of its call path.
type draw struct {
	call
	run    *Run
	stream *distributions.Stream
}

func random(sample func(draw) (starlark.Value, error)) scalarForm {
	return own(func(c call) (starlark.Value, error) {
		r := RunOf(c.thread)
		if r.Stream == nil {
			return nil, c.errorf("%w", ErrOutsideTrial)
		}
		d := draw{c, r, r.Stream()}
		if r.OnRoll != nil {
			return d.traced(sample)
		}
		return sample(d)
	})
}

func (d draw) traced(sample func(draw) (starlark.Value, error)) (starlark.Value, error) {
	text := BriefCall(d.name, d.args, d.kwargs)
	result, err := sample(d)
	if err != nil {
		return nil, err
	}
	shown := result
	if d.builtin.Purity.Has(Mutates) {
		shown, _ = d.one()
	}
	d.run.OnRoll(text, Brief(shown))
	return result, nil
}

func chance(d draw) (starlark.Value, error) {
	v, err := d.one()
	if err != nil {
		return nil, err
	}
	p, err := d.comparableNumber("p", v)
	hit := d.stream.Chance(p)
	if d.run.Steer != nil && err == nil && 0 < p && p < 1 {
		drawn := 1
		if hit {
			drawn = 0
		}
		hit = d.steered([]float64{p, 1 - p}, drawn) == 0
	}
	return starlark.Bool(hit), err
}

// steered returns the outcome that the run wants in place of the one drawn.
func (d draw) steered(weights []float64, drawn int) int {
	if d.run.Steer == nil {
		return drawn
	}
	return d.run.Steer(floats.CumSum(make([]float64, len(weights)), weights), drawn)
}

func (d draw) bent() (share float64, ok bool) {
	if d.run.Bend == nil {
		return 0, false
	}
	return d.run.Bend()
}

func randint(d draw) (starlark.Value, error) {
	lo, hi, err := d.twoWholes()
	switch {
	case err != nil:
		return nil, err
	case lo > hi:
		return nil, d.errorf("lo (%d) is above hi (%d)", lo, hi)
	case hi-lo >= MaxSpan:
		return nil, d.errorf("hi - lo must be under 2^48")
	}
	n := d.stream.Int(lo, hi)
	if d.run.Steer != nil && hi-lo > 1 {
		const first, inside, last = 0, 1, 2
		drawn := inside
		if n == lo {
			drawn = first
		} else if n == hi {
			drawn = last
		}
		if wanted := d.steered([]float64{1, float64(hi - lo - 1), 1}, drawn); wanted != drawn {
			n = [...]int{first: lo, inside: lo + 1, last: hi}[wanted]
		}
	}
	return starlark.MakeInt(n), nil
}

func uniform(d draw) (starlark.Value, error) {
	lo, hi, err := d.twoFiniteNumbers()
	if err == nil && lo > hi {
		err = d.errorf("lo (%v) is above hi (%v)", lo, hi)
	}
	if share, ok := d.bent(); ok {
		return starlark.Float(lo + share*(hi-lo)), err
	}
	return starlark.Float(d.stream.Uniform(lo, hi)), err
}

func normal(d draw) (starlark.Value, error) {
	mean, sd, err := d.twoFiniteNumbers()
	if err == nil && sd < 0 {
		err = d.errorf("sd (%v) is negative", sd)
	}
	return starlark.Float(d.stream.Normal(mean, sd)), err
}

func binomial(d draw) (starlark.Value, error) {
	tries, probability, err := d.two()
	if err != nil {
		return nil, err
	}
	n, err := d.whole("n", tries)
	if err != nil {
		return nil, err
	}
	if n < 0 || n >= MaxSpan {
		return nil, d.errorf("n (%d) must be at least 0 and under 2^48", n)
	}
	p, err := d.comparableNumber("p", probability)
	return starlark.MakeInt(d.stream.Binomial(n, p)), err
}

func roundRandom(d draw) (starlark.Value, error) {
	v, err := d.one()
	if err != nil {
		return nil, err
	}
	x, err := d.finiteNumber("x", v)
	if err != nil {
		return nil, err
	}
	rounded := d.stream.Round(x)
	if _, exact := v.(starlark.Int); exact {
		return v, nil
	}
	return toInt(rounded)
}

func (d draw) diceArguments() (n, sides int, err error) {
	n, sides, err = d.twoWholes()
	switch {
	case err != nil:
	case n < 0:
		err = d.errorf("n (%d) is negative", n)
	case n > MaxDice:
		err = d.errorf("%d dice are over the limit of %s in one roll", n, grouped(MaxDice))
	case sides < 1 || sides > MaxSides:
		err = d.errorf("sides (%d) must be from 1 to 2^32", sides)
	default:
		err = d.run.Work(n)
	}
	return n, sides, err
}

func roll(d draw) (starlark.Value, error) {
	n, sides, err := d.diceArguments()
	if err != nil {
		return nil, err
	}
	faces, items := make([]int, n), make([]starlark.Value, n)
	d.stream.Roll(faces, sides)
	share, isBent := d.bent()
	for i, face := range faces {
		if isBent {
			face = 1 + int(share*float64(sides))
		}
		items[i] = starlark.MakeInt(face)
	}
	return starlark.NewList(items), d.run.allocate(n)
}

func choice(d draw) (starlark.Value, error) {
	var from, weights starlark.Value
	if err := d.bind(&from, &weights); err != nil {
		return nil, err
	}
	items, err := d.sequence("items", from)
	switch {
	case err != nil:
		return nil, err
	case items.Len() == 0:
		return nil, d.errorf("there are no items to choose from")
	case items.Len() > MaxSpan:
		return nil, d.errorf("there are over 2^48 items")
	case weights == nil:
		if share, ok := d.bent(); ok {
			return items.Index(int(share * float64(items.Len()))), nil
		}
		return items.Index(d.stream.Int(0, items.Len()-1)), nil
	}
	shares, err := d.weights(weights, items.Len())
	if err != nil {
		return nil, err
	}
	return items.Index(d.steered(shares, d.stream.Weighted(shares))), nil
}

// sequence accepts a list, a tuple or a range.
func (d draw) sequence(name string, v starlark.Value) (starlark.Indexable, error) {
	items, indexable := v.(starlark.Indexable)
	_, iterable := v.(starlark.Iterable)
	switch {
	case indexable && iterable:
		return items, nil
	case iterable:
		return nil, d.errorf("%s must be a list, not a %s; convert it with list(x)", name, v.Type())
	}
	return nil, d.errorf("%s must be a list, not %s", name, Describe(v))
}

func (d draw) weights(v starlark.Value, count int) ([]float64, error) {
	list, err := d.sequence("weights", v)
	if err != nil {
		return nil, err
	}
	if list.Len() != count {
		return nil, d.errorf("there are %d items but %d weights", count, list.Len())
	}
	if err := d.run.scratch(count); err != nil {
		return nil, err
	}
	weights, total := make([]float64, count), 0.0
	for i := range weights {
		weights[i], err = d.finiteNumber("a weight", list.Index(i))
		if err != nil {
			return nil, err
		}
		if weights[i] < 0 {
			return nil, d.errorf("a weight is negative (%v)", weights[i])
		}
		total += weights[i]
	}
	if total == 0 || math.IsInf(total, 0) {
		return nil, d.errorf("the weights add up to %v", total)
	}
	return weights, nil
}

func shuffle(d draw) (starlark.Value, error) {
	v, err := d.one()
	if err != nil {
		return nil, err
	}
	list, ok := v.(*starlark.List)
	if !ok {
		return nil, d.errorf("items must be a list, not %s; convert it with list(x)", Describe(v))
	}
	if err := d.run.Work(list.Len() * itemWork); err != nil {
		return nil, err
	}
	// Swapping in a plain slice is several times faster than through the list's checks.
	items := slices.AppendSeq(make([]starlark.Value, 0, list.Len()), list.Elements())
	d.stream.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	if len(items) < 2 {
		return starlark.None, nil // nothing moves, so even a frozen list will do
	}
	for i, item := range items {
		if err := list.SetIndex(i, item); err != nil {
			return nil, d.errorf("%w", err)
		}
	}
	return starlark.None, nil
}
