package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

// An answer is a metric's exact mean, and its standard deviation or a bound on it.
type answer struct{ mean, sd float64 }

// The duel's and the banner's answers come from their Markov chains. The banner's
// agree with github.com/KQM-git/TCL, and Risk's 0.568 with Osborne (2003), table 3.
var duelAnswers = map[string]answer{"win": {0.54227637, 0.5}, "rounds": {19.350315, 2.60383}}

func TestBaselinesGiveTheKnownAnswers(t *testing.T) {
	survivors, rounds := exactRisk()
	known := map[string]map[string]answer{
		"duel":             duelAnswers,
		"duel-branch-free": duelAnswers,
		"swing":            {"damage": exactSwing()},
		"genshin_pity":     {"pulls": {93.4459980594, 43.091399}, "five_stars": {1.5, 0.5}},
		"risk_battle":      {"win": {0.567592872135, 0.5}, "survivors": {survivors, 4}, "rounds": {rounds, 2}},
	}
	for name, answers := range known {
		t.Run(name, func(t *testing.T) {
			const trials = 400_000
			check(t, workloads[name](1, trials), answers, trials)
		})
	}
}

// These fights have no exact answer at hand, so each baseline is held against the rules that it stands for.
func TestBaselinesPlayTheSameFightAsTheRules(t *testing.T) {
	const trials = 10_000
	for file, workload := range map[string]string{"warrior": "warrior", "warrior_queue": "warrior", "deck": "deck"} {
		t.Run(file, func(t *testing.T) {
			m, err := rules.Open("../"+file+".star", rules.Options{Library: games.FS})
			if err != nil {
				t.Fatal(err)
			}
			values, err := model.Resolve(m.Params(), nil)
			if err != nil {
				t.Fatal(err)
			}
			var out model.Outcomes
			if err := m.NewPlayer().Play(t.Context(), model.Batch{Values: values, Count: trials}, &out); err != nil {
				t.Fatal(err)
			}
			got, want := workloads[workload](1, trials), map[string]answer{}
			for _, column := range out.Columns {
				if _, reported := got[column.Name]; reported {
					mean, sd := stat.MeanStdDev(column.Values, nil)
					want[column.Name] = answer{mean, math.Sqrt2 * sd} // both sides are samples
				}
			}
			check(t, got, want, trials)
		})
	}
}

func TestPythonBaselinesGiveTheKnownAnswers(t *testing.T) {
	for _, library := range []string{"numpy", "numba"} {
		t.Run(library, func(t *testing.T) {
			if err := exec.Command("python", "-c", "import "+library).Run(); err != nil && os.Getenv("CI") != "true" {
				t.Skipf("no python with %s: %v", library, err)
			}
			const trials = 200_000
			out, err := exec.Command("python", "duel_"+library+".py", fmt.Sprint(trials)).CombinedOutput()
			var win, rounds float64
			if _, scanErr := fmt.Sscanf(string(out), "rounds %g\nwin %g", &rounds, &win); err != nil || scanErr != nil {
				t.Fatalf("%v, %v: %s", err, scanErr, out)
			}
			check(t, map[string]float64{"win": win, "rounds": rounds}, duelAnswers, trials)
		})
	}
}

// A generator that is called, not inlined, would flatter every ratio.
func TestGeneratorIsInlined(t *testing.T) {
	out, err := exec.Command("go", "build", "-gcflags=-m", "-o", os.DevNull, ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, method := range []string{"next", "chance", "below", "mask"} {
		if !strings.Contains(string(out), "can inline (*rng)."+method) {
			t.Errorf("rng.%s is not inlined", method)
		}
	}
}

func check(t *testing.T, got map[string]float64, want map[string]answer, trials float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("got metrics %v, want those of %v", got, want)
	}
	for metric, a := range want {
		if tolerance := 4.5 * a.sd / math.Sqrt(trials); math.Abs(got[metric]-a.mean) > tolerance {
			t.Errorf("%s = %v, want %v ± %.2g", metric, got[metric], a.mean, tolerance)
		}
	}
}

// exactSwing sums over every roll, crit and block.
func exactSwing() answer {
	var first, second float64
	for roll := 20; roll <= 40; roll++ {
		for damage, p := range map[int]float64{roll: 0.75*0.8 + 0.25*0.2, 2 * roll: 0.25 * 0.8, roll / 2: 0.75 * 0.2} {
			p, dealt := p*0.85/21, float64(damage-5)
			first, second = first+p*dealt, second+p*dealt*dealt
		}
	}
	return answer{first, math.Sqrt(second - first*first)}
}

// exactRisk solves the battle's chain from the number of ways in which one round can end.
func exactRisk() (survivors, rounds float64) {
	// ways[attacker's dice][defender's dice][armies that the attacker loses]
	ways := [4][3][]float64{
		1: {1: {15, 21}, 2: {55, 161}},
		2: {1: {125, 91}, 2: {295, 420, 581}},
		3: {1: {855, 441}, 2: {2890, 2611, 2275}},
	}
	var left, length [11][11]float64
	for a := 1; a <= 10; a++ {
		left[a][0] = float64(a)
		for d := 1; d <= 10; d++ {
			red, white := min(a, 3), min(d, 2)
			length[a][d] = 1
			for lost, n := range ways[red][white] {
				p, killed := n/math.Pow(6, float64(red+white)), min(red, white)-lost
				left[a][d] += p * left[a-lost][d-killed]
				length[a][d] += p * length[a-lost][d-killed]
			}
		}
	}
	return left[10][10], length[10][10]
}
