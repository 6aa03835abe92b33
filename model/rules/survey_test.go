package rules

import (
	"context"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/rare"
)

func unseen(t *testing.T, q rare.Question, body ...string) []rare.Outcome {
	t.Helper()
	m, _ := loadTrial(t, "auto", body...)
	outcomes, err := m.Unseen(context.Background(), q)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

const gold = "return {'gold': randint(0, 100) + (1000000000 if won else 0), 'other': randint(1, 6)}"

// Each way to write a jackpot, with its chance worked out by hand. The roll is on the first line.
var jackpots = []struct {
	body   string
	chance float64
}{
	{"won = chance(0.00002)", 2e-5},
	{"won = not chance(0.99999)", 1e-5},
	{"won = choice(['dud', 'coin', 'gem'], [90000, 9999, 1]) == 'gem'", 1e-5},
	{"won = choice([False, True], weights = [99999 + randint(0, 1), 1])", 1e-5},
	{"won = randint(1, 100000) == 777", 1e-5},
	{"won = randint(1, 1000000) <= 3", 3e-6},
	{"won = 100000 == randint(1, 100000)", 1e-5},
	{"won = -randint(1, 100000) == -5", 1e-5},
	{"won = not randint(0, 99999)", 1e-5},
	{"won = uniform(0, 100) > 99.999", 1e-5},
	{"won = int(uniform(0, 1) * 50000) == 7", 2e-5},
	{"r = uniform(0, 1)\nwon = False\nif r < 0.5: pass\nelif r < 0.50001: won = True", 1e-5},
	{"won = dice(7, 6) == 42", 1 / math.Pow(6, 7)},
	{"won = dice(7, 6) >= 41", 8 / math.Pow(6, 7)},
	{"won = normal(100, 10) > 145", 3.3977e-6}, // 4.5 deviations
	{"won = binomial(5, 0.1) == 5", 1e-5},
	{"won = binomial(10, 0.000001) != 0", 1e-5},
	{"won = round_random(0.00001) > 0", 1e-5},
	{"won = choice([0] * 19999 + [1]) == 1", 5e-5},
	{"won = chance(0.01) and chance(0.02) and chance(0.05)", 1e-5},
	{"won = chance(0.1) and chance(0.1) and chance(0.1) and chance(0.1) and chance(0.1)", 1e-5},
	{"lucky, blessed = chance(0.003), chance(0.004)\nwon = lucky and blessed", 1.2e-5},
	{"won = sum([randint(0, 1) for _ in range(16)]) == 16", 1.0 / (1 << 16)},
	{"won = not any([chance(0.5) for _ in range(16)])", 1.0 / (1 << 16)},
	{"won = roll(7, 6) == [6] * 7", 1 / math.Pow(6, 7)},
	{"won = dice(2, 20) + dice(2, 20) == 80", 1 / math.Pow(20, 4)},
	{"won = any([chance(1e-7) for _ in range(200)])", 2e-5},
	{"won = chance(1e-5) if max(*roll(randint(2, 12), 6)) > 0 else False", 1e-5},     // beyond the compiler
	{"won = randint(1, 100000) == 1 and max(*roll(randint(2, 12), 6)) > 0", 1e-5},    // likewise
	{"won = choice([0, 1], [99999, 1]) and max(*roll(randint(2, 12), 6)) > 0", 1e-5}, // likewise
}

func TestARareOutcomeIsFoundHoweverItIsWritten(t *testing.T) {
	for _, jackpot := range jackpots {
		body := append(strings.Split(jackpot.body, "\n"), gold)
		m, _ := loadTrial(t, "auto", body...)
		ask := func(metric string, trials int64) []rare.Outcome {
			found, err := m.Unseen(context.Background(), rare.Question{Seed: 1, Trials: trials, Metric: metric, Margin: 1})
			if err != nil {
				t.Fatal(err)
			}
			return found
		}
		if found := ask("gold", 4096); len(found) != 1 {
			t.Errorf("%s: got %+v after 4,096 trials", jackpot.body, found)
		}
		glanced, _ := m.Unseen(context.Background(), rare.Question{Seed: 1, Trials: 4096, Metric: "gold", Margin: 1, Glance: true})
		if len(glanced) != 1 && !strings.Contains(jackpot.body, "19999") { // a glance cannot try 20,000 items
			t.Errorf("%s: a glance finds %+v", jackpot.body, glanced)
		}
		found := ask("gold", int64(10/jackpot.chance))
		// A chance behind other rolls is estimated from a few hundred trials.
		if len(found) != 1 || found[0].Place != "r.star:3" || math.Abs(math.Log(found[0].Chance/jackpot.chance)) > math.Log(2.5) {
			t.Errorf("%s: got %+v, want a chance of %g on line 3", jackpot.body, found, jackpot.chance)
		}
		if found := slices.Concat(ask("other", 4096), ask("gold", 1e9)); len(found) > 0 {
			t.Errorf("%s: %+v is out of the metric's reach, or has been seen often", jackpot.body, found)
		}
	}
}

func TestOnlyAShiftBeyondTheMarginCounts(t *testing.T) {
	body := "return {'gold': randint(0, 100) + (1000000 if chance(0.00002) else 0)}" // it adds 20 to the mean
	for margin, want := range map[float64]int{19: 1, 21: 0} {
		if found := unseen(t, rare.Question{Trials: 4096, Metric: "gold", Margin: margin}, body); len(found) != want {
			t.Errorf("with a margin of %v, got %+v", margin, found)
		}
	}
}

func TestRareOutcomesMoveRatiosAndLabels(t *testing.T) {
	body := []string{"won = chance(0.00001)", "return {'pay': ratio(10, 1000000 if won else 1), 'drop': 'gem' if won else 'dust'}"}
	for _, metric := range []string{"pay", "drop=gem", "drop=dust"} {
		if found := unseen(t, rare.Question{Trials: 4096, Metric: metric, Margin: 1e-6}, body...); len(found) != 1 {
			t.Errorf("%s: got %+v", metric, found)
		}
	}
}

func TestManySmallPrizesCountAsOne(t *testing.T) {
	// Each of 100 prizes adds 0.1 to the mean.
	found := unseen(t, rare.Question{Trials: 4096, Metric: "gold", Margin: 1},
		"return {'gold': choice([0] + [1000000 + k for k in range(100)], [9999900] + [1] * 100)}")
	if len(found) != 1 || math.Abs(found[0].Chance-1e-5) > 1e-9 {
		t.Errorf("got %+v", found)
	}
}

func TestARareErrorIsAnOutcome(t *testing.T) {
	found := unseen(t, rare.Question{Trials: 4096, Metric: "x", Margin: 1}, "if chance(1e-6): fail('no')", "return {'x': 1}")
	if len(found) != 1 || found[0].Place != "r.star:3" {
		t.Errorf("got %+v", found)
	}
}

func TestOrdinaryFightsHaveNoUnseenOutcomes(t *testing.T) {
	// The margins are the half-widths of the intervals at 4,096 trials.
	for _, c := range []struct {
		file, metric string
		margin       float64
	}{
		{"../../bench/duel.star", "rounds", 0.05},
		{"../../bench/warrior.star", "dps", 1},
		{"../../examples/genshin_pity.star", "pulls", 1},
	} {
		m, err := Open(c.file, Options{Library: os.DirFS("../games")})
		if err != nil {
			t.Fatal(err)
		}
		found, err := m.Unseen(context.Background(), rare.Question{Trials: 4096, Metric: c.metric, Margin: c.margin})
		if err != nil || len(found) > 0 {
			t.Errorf("%s: got %+v, %v", c.file, found, err)
		}
	}
}
