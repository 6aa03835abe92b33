package analysistest

import (
	"context"
	"math"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
)

// SixStrikes is Wesnoth's six strikes of 9, each landing 60% of the time, at a defender who cannot strike back.
var SixStrikes = model.Func(Params("d_hp", 1, "damage", 9), func(v model.Values) func(*model.Trial) {
	hp, damage := v.Int("d_hp"), v.Int("damage")
	return func(t *model.Trial) { t.Rate("kill", damage*t.Stream.Binomial(6, 0.6) >= hp) }
})

// Weapons has a sword that overtakes an axe at str 33⅓, and a win rate that passes 50% at 41.7.
var Weapons = model.Func(Params("weapon", "axe", "str", 0.0), func(v model.Values) func(*model.Trial) {
	str := v.Float("str")
	damage := map[string]float64{"axe": 20 + 0.1*str, "sword": 10 + 0.4*str}[v.Text("weapon")]
	return func(t *model.Trial) {
		t.Number("damage", damage*float64(t.Stream.Int(1, 3)))
		t.Rate("win", t.Stream.Chance(0.5+(str-41.7)/120))
	}
})

// Coins wins with chance p. Each value of luck has rolls of its own, the hard case for pairing.
var Coins = model.Func(Params("p", 0.5, "luck", 0), func(v model.Values) func(*model.Trial) {
	p, luck := v.Float("p"), uint64(v.Int("luck"))
	return func(t *model.Trial) {
		stream := t.Stream.Branch(luck)
		won := stream.Chance(p)
		if t.Rate("win", won); won {
			t.Number("seconds", float64(stream.Int(1, 9))/p)
		}
	}
})

// A Noise turns a curve's true value into a model's metric y, whose mean is that value.
type Noise func(t *model.Trial, x, y float64)

// Coin reports y as the chance of a rate.
func Coin(t *model.Trial, _, y float64) { t.Rate("y", t.Stream.Chance(y)) }

// Scaled reports y times a roll around 1.
func Scaled(t *model.Trial, _, y float64) { t.Number("y", y*float64(t.Stream.Int(5, 15))/10) }

// Unshared gives each x luck of its own, as when a parameter changes the order of rolls.
func Unshared(t *model.Trial, x, y float64) {
	stream := t.Stream.Branch(math.Float64bits(x))
	t.Rate("y", stream.Chance(y))
}

// Noiseless reports y itself.
func Noiseless(t *model.Trial, _, y float64) { t.Number("y", y) }

// Shaped returns a model whose metric y has the mean shape(x).
func Shaped(byDefault any, shape func(x float64) float64, add Noise) model.Model {
	return model.Func(Params("x", byDefault), func(v model.Values) func(*model.Trial) {
		x := v.Float("x")
		y := shape(x)
		return func(t *model.Trial) { add(t, x, y) }
	})
}

// Swing has a mean damage of (15 + power/2) × (1 + crit chance), where each 10 of rating give 1% up to 25%.
var Swing = model.Func(append(Params("power", 50, "rating", 100, "hat", 0), model.Param{Name: "flat", Default: 0.0, Min: new(0.0)}),
	func(v model.Values) func(*model.Trial) {
		power, crit, flat := v.Float("power"), min(v.Float("rating")/1000, 0.25), v.Float("flat")
		return func(t *model.Trial) {
			damage := float64(t.Stream.Int(10, 20)) + power/2
			if t.Stream.Chance(crit) {
				damage *= 2
			}
			t.Number("damage", damage+flat)
			t.Ratio("dps", damage, float64(t.Stream.Int(1, 3)))
		}
	})

// Gold pays base, a roll from 0 to 100, and a prize with chance rate: a mean of base + 50 + rate × prize.
// It wins if that is over 50. With chance stall, a trial never ends. It knows the odds of its prize.
var Gold model.Model = gold{model.Func(Params("base", 0.0, "rate", 0.00002, "prize", 1e6, "stall", 0.0), func(v model.Values) func(*model.Trial) {
	base, rate, prize, stall := v.Float("base"), v.Float("rate"), v.Float("prize"), v.Float("stall")
	return func(t *model.Trial) {
		paid := base + float64(t.Stream.Int(0, 100))
		if t.Stream.Chance(rate) {
			paid += prize
		}
		for stuck := t.Stream.Chance(stall); stuck; {
			stuck = t.Step()
		}
		t.Number("gold", paid)
		t.Rate("win", paid > 50)
	}
})}

type gold struct{ model.Model }

func (gold) Unseen(_ context.Context, q rare.Question) ([]rare.Outcome, error) {
	chance := q.Values.Float("rate")
	sightings, shift := chance*float64(q.Trials), chance*q.Values.Float("prize")
	if q.Metric != "gold" || sightings >= rare.Sightings || shift <= q.Margin {
		return nil, nil
	}
	return []rare.Outcome{{Place: "gold.star:4", Chance: chance, Seen: int64(sightings)}}, nil
}

// OfGold plays [Gold] with some values set, and a step limit that its stalled trials soon pass.
func OfGold(trials int64, seed uint64, set model.Values) analysis.Simulator {
	sim := NewSimulator(Gold, trials, seed)
	sim.Base.Set, sim.Base.MaxSteps = set, 10
	return sim
}
