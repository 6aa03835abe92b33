package balance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
)

// The clash is cheap to play, and its scores can be worked out exactly. They are not logistic in anything, and level off at 0 and 1.
const clashRules = `U = table("units.csv")
params = {"a": {"unit": "u0"}, "b": {"unit": "u0"}}
def strength(unit, foe):
    return unit.hp * (unit.attack - foe.armour) * (11 if (unit.kind + 1) % 3 == foe.kind else 10)
def trial(p):
    a, b = U[p.a.unit], U[p.b.unit]
    x, y = strength(a, b) * randint(60, 140), strength(b, a) * randint(60, 140)
    return {"win": x > y, "draw": x == y}
`

const clashStudy = `rules: r.star
builds: units.csv
tune:
  units.*.hp: {by: 50%}
  units.*.attack: {by: 50%}
expect:
  - {metric: score, min: 45%, max: 55%}
`

type unit struct{ hp, attack, armour, kind int }

type roster []unit

func (r roster) csv() string {
	text := "unit,hp,attack,armour,kind\n"
	for i, u := range r {
		text += fmt.Sprintf("u%d,%d,%d,%d,%d\n", i, u.hp, u.attack, u.armour, u.kind)
	}
	return text
}

func (u unit) strength(foe unit) int {
	if (u.kind+1)%3 == foe.kind {
		return u.hp * (u.attack - foe.armour) * 11
	}
	return u.hp * (u.attack - foe.armour) * 10
}

// farthest returns the exact distance from 50% of the score that is farthest from it.
func (r roster) farthest() (distance float64) {
	for i, a := range r {
		lead := 0
		for j, b := range r {
			own, other := a.strength(b), b.strength(a)
			for x := 60; x <= 140 && j != i; x++ {
				for y := 60; y <= 140; y++ {
					lead += min(max(own*x-other*y, -1), 1)
				}
			}
		}
		distance = max(distance, math.Abs(float64(lead))/float64(2*81*81*(len(r)-1)))
	}
	return distance
}

func (r roster) with(edits []Edit) roster {
	r = slices.Clone(r)
	for _, e := range edits {
		var i int
		_, _ = fmt.Sscanf(e.Parameter, "units.u%d", &i)
		if strings.HasSuffix(e.Parameter, ".hp") {
			r[i].hp = int(e.New)
		} else {
			r[i].attack = int(e.New)
		}
	}
	return r
}

// brokenRoster returns one that passed until k of its numbers were changed, and fails now.
func brokenRoster(seed uint64, size, k int) roster {
	random := rand.New(rand.NewPCG(seed, 17))
	for {
		r := make(roster, size)
		for i := range r {
			r[i] = unit{attack: 14 + random.IntN(30), armour: random.IntN(3), kind: i % 3}
			r[i].hp = int(2400 * (1 - 0.04*float64(r[i].armour)) / float64(r[i].attack-1))
		}
		if r.farthest() > 0.04 {
			continue
		}
		for _, cell := range random.Perm(2 * size)[:k] {
			number := []*int{&r[cell/2].hp, &r[cell/2].attack}[cell%2]
			*number = int(math.Round(float64(*number) * []float64{0.7 + 0.15*random.Float64(), 1.2 + 0.6*random.Float64()}[random.IntN(2)]))
		}
		if r.farthest() > 0.06 {
			return r
		}
	}
}

func TestBrokenRostersAreMendedInFewEdits(t *testing.T) {
	seeds, mended := analysistest.Seeds(3, 50), 0
	for seed := range seeds {
		k := 1 + int(seed%3)
		r := brokenRoster(seed, 5+int(seed%4), k)
		ans, p := files{"r.star": clashRules, "units.csv": r.csv(), "s.yaml": clashStudy + fmt.Sprint("seed: ", seed)}.balance(t)
		t.Logf("seed %d: %d units broken by %d edits; %s with %d, in %d trials", seed, len(r), k, p.Verdict, len(p.Edits), ans.Trials)
		if p.Verdict != answer.Pass {
			continue
		}
		if len(p.Edits) <= k+1 {
			mended++
		}
		if patched := r.with(p.Edits); patched.farthest() > 0.05 || string(ans.Files["patched/units.csv"]) != patched.csv() {
			t.Errorf("seed %d: a score is %.4f from even with\n%s", seed, patched.farthest(), ans.Files["patched/units.csv"])
		}
		for i, e := range p.Edits {
			if without := r.with(slices.Delete(slices.Clone(p.Edits), i, i+1)); without.farthest() <= 0.05 && e.Undone.Verdict == answer.Fail {
				t.Errorf("seed %d: the edit to %s is not needed", seed, e.Parameter)
			}
		}
	}
	t.Logf("%d of %d were mended in at most k + 1 edits", mended, seeds)
	if 10*mended < 9*int(seeds) {
		t.Error("that is too few")
	}
}
