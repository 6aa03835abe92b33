package optimize

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

var plantedSeeds = flag.Int("planted", 0, "search 10^9 combinations of each kind on this many seeds")

// A wardrobe is random gear whose best set is known from dynamic programming. Better items cost
// more, and there are two sets of poor items whose bonuses make up for that.
type wardrobe struct {
	wardrobeKind
	items  [][]item
	budget int
}

type wardrobeKind struct {
	name       string
	hasBudget  bool
	costMetric bool       // the cost is reported, instead of making a set illegal
	bonus      [5]float64 // for so many pieces of a set, up to four
	namedSets  bool       // the pieces of a set share a word
	sharedLuck bool
}

type item struct {
	name      string
	worth     float64
	cost, set int // set 0 is none
}

var wardrobeKinds = []wardrobeKind{
	{name: "plain"},
	{name: "budget and sets", hasBudget: true, bonus: [5]float64{2: 30, 3: 30, 4: 100}, sharedLuck: true},
	{name: "the same without shared luck", hasBudget: true, bonus: [5]float64{2: 30, 3: 30, 4: 100}},
	{name: "required cost", hasBudget: true, costMetric: true, bonus: [5]float64{2: 30, 3: 30, 4: 100}},
	{name: "a bonus for four named pieces alone", hasBudget: true, bonus: [5]float64{4: 110}, namedSets: true},
}

func newWardrobe(kind wardrobeKind, slots, choices int, seed uint64) *wardrobe {
	r := rand.New(rand.NewPCG(seed, 17))
	w := &wardrobe{wardrobeKind: kind, items: make([][]item, slots), budget: math.MaxInt}
	if kind.hasBudget {
		w.budget = 4 * slots
	}
	for slot := range w.items {
		for k := range choices {
			cost := 1 + r.IntN(9)
			name := fmt.Sprintf("%c%c", 'a'+slot, 'a'+k)
			w.items[slot] = append(w.items[slot], item{name: name, worth: 3*float64(cost) + 15*r.Float64(), cost: cost})
		}
	}
	for set := 1; set <= 2; set++ {
		for _, slot := range r.Perm(slots)[:min(5, slots)] {
			piece := &w.items[slot][(set-1)*choices/2+r.IntN(choices/2)]
			piece.set, piece.worth = set, 3*float64(piece.cost)-3
			if kind.namedSets {
				piece.name += []string{1: " of valor", 2: " the wild"}[set]
			}
		}
	}
	return w
}

const plantedBase = 500

// best returns the greatest mean within the budget.
func (w *wardrobe) best() (best float64) {
	type state struct {
		cost   int
		pieces [3]int
	}
	worths := map[state]float64{{}: plantedBase}
	for _, items := range w.items {
		next := map[state]float64{}
		for before, worth := range worths {
			for _, it := range items {
				after := before
				after.cost += it.cost
				after.pieces[it.set]++
				next[after] = max(next[after], worth+it.worth)
			}
		}
		worths = next
	}
	for s, worth := range worths {
		if s.cost <= w.budget {
			best = max(best, worth+w.bonus[min(s.pieces[1], 4)]+w.bonus[min(s.pieces[2], 4)])
		}
	}
	return best
}

// wear returns a set's mean, its cost, and a number that no other set has.
func (w *wardrobe) wear(names []any) (mean float64, cost int, id uint64) {
	var pieces [3]int
	for slot, items := range w.items {
		k := slices.IndexFunc(items, func(it item) bool { return it.name == names[slot] })
		mean, cost, id = mean+items[k].worth, cost+items[k].cost, id*32+uint64(k)
		pieces[items[k].set]++
	}
	return plantedBase + mean + w.bonus[min(pieces[1], 4)] + w.bonus[min(pieces[2], 4)], cost, id
}

// problem returns a model in which a trial is off by 7%, as a warrior's is.
func (w *wardrobe) problem() (model.Model, Problem) {
	var params []model.Param
	var slots []string
	for slot, items := range w.items {
		p := model.Param{Name: fmt.Sprint("slot", slot), Default: slices.MinFunc(items, func(a, b item) int { return a.cost - b.cost }).name}
		for _, it := range items {
			p.Choices = append(p.Choices, it.name)
		}
		params, slots = append(params, p), append(slots, p.Name)
	}
	m := model.Func(params, func(v model.Values) func(*model.Trial) {
		var names []any
		for _, slot := range slots {
			names = append(names, v[slot])
		}
		mean, cost, id := w.wear(names)
		return func(t *model.Trial) {
			if w.costMetric {
				t.Number("cost", float64(cost))
			} else if cost > w.budget {
				return
			}
			own := t.Stream.Branch(id)
			luck := own.Uniform(-1, 1)
			if w.sharedLuck {
				luck = 0.9*t.Stream.Uniform(-1, 1) + 0.44*luck
			}
			t.Number("dps", mean*(1+0.12*luck))
		}
	})
	if w.costMetric {
		return m, problem("dps", slots...).requiring(fmt.Sprint("cost<=", w.budget))
	}
	return m, problem("dps", slots...)
}

func TestASearchComesWithinHalfAPercentOfAPlantedBest(t *testing.T) {
	slots, choices, trials, seeds := 6, 8, int64(4096), 1
	if *plantedSeeds > 0 {
		slots, choices, trials, seeds = 9, 10, defaultTrials, *plantedSeeds
	}
	kinds := wardrobeKinds
	if *plantedSeeds == 0 {
		kinds = kinds[2:4]
	}
	for _, kind := range kinds {
		t.Run(kind.name, func(t *testing.T) {
			var near, exact, spent, tried int
			for seed := range uint64(seeds) {
				w := newWardrobe(kind, slots, choices, seed)
				m, p := w.problem()
				ans, o := mustOptimize(t, analysistest.NewSimulator(m, trials, seed), p)
				found, cost, _ := w.wear(o.Ranked[0].Values)
				if cost > w.budget || o.Effort.Enumerated {
					t.Fatalf("seed %d: it costs %d, after %+v", seed, cost, o.Effort)
				}
				if found >= 0.995*w.best() {
					near++
				} else {
					t.Logf("seed %d: it found %.1f, and the best is %.1f", seed, found, w.best())
				}
				if found > w.best()-1e-9 {
					exact++
				}
				spent, tried = spent+int(ans.Trials), tried+o.Effort.Tried
				analysistest.WantSaid(t, ans.Findings, "It searched", "a better one may exist")
			}
			t.Logf("of %d seeds, %d came within 0.5%% and %d found the best, with %d trials of %d combinations each", seeds, near, exact, spent/seeds, tried/seeds)
			if 10*near < 9*seeds {
				t.Error("too few came near")
			}
		})
	}
}
