package matchups

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// antisymmetric returns the game with the given entries above its diagonal, row by row.
func antisymmetric(size int, upper ...float64) game {
	g := make(game, size)
	for i := range g {
		g[i] = make([]float64, size)
	}
	for i := range size {
		for j := i + 1; j < size; j++ {
			g[i][j], g[j][i], upper = upper[0], -upper[0], upper[1:]
		}
	}
	return g
}

// In a cycle of three, each build is picked in proportion to the edge between the other two.
var (
	weightedCycle = antisymmetric(3, 0.3, -0.2, 0.1)
	// Rock, scissors, paper and the well, which beats rock and scissors, and so takes rock's place.
	withWell = antisymmetric(4, 0.5, -0.5, -0.5, 0.5, -0.5, 0.5)
	// Each beats the next of four. Every mix (a, b, a, b) is an equilibrium.
	square = antisymmetric(4, 0.2, 0, -0.2, 0.2, 0, 0.2)
)

var knownGames = map[string]struct {
	game
	mix []float64
}{
	"a weighted cycle":                     {weightedCycle, []float64{1. / 6, 2. / 6, 3. / 6}},
	"a weighted cycle with clones":         {weightedCycle.among(0, 1, 2, 2, 1, 2), []float64{1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6}},
	"the well":                             {withWell, []float64{0, 1. / 3, 1. / 3, 1. / 3}},
	"a ladder":                             {antisymmetric(3, 0.05, 0.3, 0.2), []float64{1, 0, 0}},
	"a square":                             {square, []float64{0.25, 0.25, 0.25, 0.25}},
	"rock, paper, scissors, lizard, Spock": {antisymmetric(5, 0.2, -0.2, 0.2, -0.2, 0.2, -0.2, 0.2, 0.2, -0.2, 0.2), []float64{0.2, 0.2, 0.2, 0.2, 0.2}},
	// The first two are even, and the third gains unless the first has at least 3/4.
	"an even pair with a limit": {antisymmetric(3, 0, 0.1, -0.3), []float64{0.75, 0.25, 0}},
	// Mendelsohn's game: the higher number wins 1, but loses 2 if it is higher by just one.
	"Mendelsohn's": {antisymmetric(6, 0.2, -0.1, -0.1, -0.1, -0.1, 0.2, -0.1, -0.1, -0.1, 0.2, -0.1, -0.1, 0.2, -0.1, 0.2), []float64{0, 1. / 16, 5. / 16, 4. / 16, 5. / 16, 1. / 16}},
}

func (g game) solvePlainly() []float64 {
	return g.solve(make([]float64, len(g)), make([]float64, len(g)))
}

func TestKnownGamesAreSolved(t *testing.T) {
	for name, known := range knownGames {
		if got := known.solvePlainly(); !slices.EqualFunc(got, known.mix, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
			t.Errorf("%s: the mix is %v, not %v", name, got, known.mix)
		}
	}
}

// A third of the games are within a hair of having many equilibria. A gain of 2e-5 takes 10^9 trials to show.
func TestNoBuildGainsAgainstTheMixOfARandomGame(t *testing.T) {
	for seed := range analysistest.Seeds(100, 5000) {
		r := rand.New(rand.NewPCG(seed, 1))
		size, scale := 2+r.IntN(20), math.Pow(10, -4*r.Float64())
		upper := make([]float64, size*size)
		for i := range upper {
			upper[i] = []float64{float64(r.IntN(3)-1) / 2, scale * (r.Float64() - 0.5), float64(r.IntN(3)-1)/3 + scale*r.Float64()/100}[seed%3]
		}
		g := antisymmetric(size, upper...)
		mix := g.solvePlainly()
		for build, row := range g {
			if gain := dot(row, mix); !(gain < 2e-5) {
				t.Errorf("seed %d: build %d gains %v", seed, build, gain)
			}
		}
	}
}

// playGame plays a game's fights as coins. With ownLuck, each pair has rolls of its own, so that no two builds are quite clones.
func playGame(t *testing.T, g game, ownLuck bool, stall float64, trials int64, seed uint64) (*answer.Answer, []answer.Estimate) {
	t.Helper()
	m := model.Func(analysistest.Params("a.id", 0, "b.id", 0), func(v model.Values) func(*model.Trial) {
		a, b := v.Int("a.id"), v.Int("b.id")
		return func(t *model.Trial) {
			stream := t.Stream
			if ownLuck {
				stream = stream.Branch(uint64(100*a + b))
			}
			won := stream.Chance(0.5 + g[a][b])
			for stuck := won && a == 0 && stream.Chance(stall); stuck; {
				stuck = t.Step()
			}
			t.Rate("win", won)
		}
	})
	var builds []study.Build
	for i := range g {
		builds = append(builds, study.Build{Name: fmt.Sprintf("%c", 'A'+i), Values: model.Values{"id": i}})
	}
	sim := analysistest.NewSimulator(m, trials, seed)
	sim.Base.MaxSteps = 10
	ans, _, err := Play(t.Context(), sim, builds)
	if err != nil {
		t.Fatal(err)
	}
	rates := make([]answer.Estimate, len(g))
	for _, build := range ans.Detail.(*Matchups).Builds {
		rates[build.Name[0]-'A'] = *build.PickRate
	}
	return ans, rates
}

func TestPickRatesMatchKnownGames(t *testing.T) {
	for name, known := range knownGames {
		for _, ownLuck := range []bool{false, true} {
			var missed, all int
			var squares float64
			for seed := range analysistest.Seeds(1, 25) {
				_, rates := playGame(t, known.game, ownLuck, 0, 20000, seed)
				for i, rate := range rates {
					squares += math.Pow(rate.Value-known.mix[i], 2) / float64(len(rates))
				}
				i := int(seed) % len(rates) // one build a seed, since a game's intervals miss together
				all++
				if rates[i].Low > known.mix[i]+1e-6 || rates[i].High < known.mix[i]-1e-6 {
					missed++
				}
			}
			typical := math.Sqrt(squares / float64(all))
			t.Logf("%s, own luck %v: the root mean square error is %.3f, and %d of %d intervals miss", name, ownLuck, typical, missed, all)
			if typical > 0.025 || missed > all*15/100 {
				t.Error("that is too far off")
			}
		}
	}
}

func TestPickRatesIntervalsHoldTheTruth(t *testing.T) {
	for _, ownLuck := range []bool{false, true} {
		var coverage analysistest.Coverage
		for seed := range analysistest.Seeds(15, 1000) {
			_, rates := playGame(t, weightedCycle, ownLuck, 0, 4096, seed)
			coverage.Add(rates[seed%3], float64(1+seed%3)/6)
		}
		coverage.Check(t, fmt.Sprint("own luck ", ownLuck))
	}
}

// A fifth of the first build's wins in seat a never end, which makes it look weaker than it is.
func TestPickRatesAllowForUnfinishedTrials(t *testing.T) {
	_, rates := playGame(t, weightedCycle, true, 0.2, 100000, 1)
	for i, rate := range rates {
		if !analysistest.Holds(rate, float64(1+i)/6) {
			t.Errorf("build %d has %v", i, rate)
		}
	}
}

func TestTheMetagameInWords(t *testing.T) {
	ans, _ := playGame(t, withWell.among(0, 1, 2, 3, 3), false, 0, 1024, 1)
	analysistest.WantSaid(t, ans.Findings, "would settle on", "never take A.", "D and E score just the same", "Every build has a counter.", "9 of 10 pairs are lopsided")
	ans, _ = playGame(t, knownGames["a ladder"].game, false, 0, 20000, 1)
	analysistest.WantSaid(t, ans.Findings, "would all take A.", "A has no counter.", "1 of 3 pairs is lopsided, past 70%: A over C (80")
	if got := strings.Join(ans.Describe().Main().FieldNames(), ","); !strings.HasSuffix(got, "edge,dominated,lopsided,no_counter,pick_rate,pick_rate_low,pick_rate_high") {
		t.Errorf("the CSV has %s", got)
	}
	ans, _ = playGame(t, square.among(0, 2, 0), true, 0, 1024, 1)
	analysistest.WantSaid(t, ans.Findings, "Other mixes do as well", "have no counter, as far as these trials show.")
}
