package games_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

func TestTimingUptime(t *testing.T) {
	(timing + `load("@timing/effects.star", "seconds_on", "uptimes")`).holds(t, facts{
		"seconds_on(effect(), 9)": 0,
		"[seconds_on(started((start, (1, 4))), now) for now in [1, 3, 9]]":            list{0, 2, 4},
		"seconds_on(started((start, (1, 4)), (start, (3, 4))), 20)":                   6, // from 1 to 7
		"seconds_on(started((start, (1, 4)), (start, (3, 1))), 20)":                   3, // the second is shorter
		"seconds_on(started((start, (1, 4)), (stop, (2,)), (start, (10, 5))), 12)":    3,
		"seconds_on(started((start, (1, 4, 2)), (start_if_stronger, (2, 9, 1))), 20)": 4,
		`uptimes({"a": started((start, (1, 4)))}, 10) == {"a": ratio(4, 10)}`:         true,
		"start(state(until = 0.0, amount = 0.0), 1, 2) == None":                       true, // a user's own effect
	})
}

// queueAgainstAList does the same at random to a queue and to a list that is sorted when it is read.
const queueAgainstAList = `
load("@timing/clock.star", "NEVER")
load("@timing/queue.star", "cancel", "due_at", "queue", "schedule", "take")
params = {}
def trial(p):
    q, plain, wrong, most = queue(room = 3), [], 0, 0
    for turn in range(60):
        event, subject, move = choice(["a", "b", "c"]), randint(1, 2), randint(1, 10)
        if move <= 6:
            time = choice([1, 2, 2.5, 4, NEVER])
            schedule(q, time, event, subject)
            if time < NEVER:
                plain.append((time, turn, event, subject))
        elif move == 7:
            subject = subject if chance(0.5) else None
            cancel(q, event, subject)
            plain = [e for e in plain if e[2] != event or subject not in (None, e[3])]
        else:
            plain = sorted(plain)
            first = plain.pop(0) if plain else (NEVER, 0, None, None)
            wrong += int(due_at(q) != first[0] or take(q) != (first[0], first[2], first[3]))
        most = max(most, len(plain))
    return {"wrong": wrong, "most": most}
`

func TestTimingQueue(t *testing.T) {
	for _, engine := range []string{slowEngine, fastEngine} {
		m, err := rules.Load(fstest.MapFS{"q.star": {Data: []byte(queueAgainstAList)}}, "q.star", rules.Options{Library: games.FS, Engine: engine})
		if err != nil {
			t.Fatal(err)
		}
		r := mustRun(t, m, 128, nil)
		r.always(t, "wrong", 0)
		if most := r.mean(t, "most"); most < 6 || engine == fastEngine && r.Lanes == 0 {
			t.Errorf("on %s, the queue held %v events at most, in %d lanes", engine, most, r.Lanes)
		}
	}
}

func sameInEachTrial(t *testing.T, what string, got, want []float64) {
	t.Helper()
	for i := range got {
		if !(math.Abs(got[i]-want[i]) <= 1e-6*max(1, want[i])) {
			t.Fatalf("in trial %d, %s is %v, want %v", i, what, got[i], want[i])
		}
	}
}

// The old metrics are counted another way, so they check the breakdowns.
func TestBreakdownsAddUp(t *testing.T) {
	t.Run("fellowship", func(t *testing.T) {
		r := play(t, "lotro/fellowship", 8, set{"time_limit": 15, "dealers.second": "none"})
		sameInEachTrial(t, "damage", r.column("damage"), r.column("dps"))
		r.always(t, "boss_morale[0]", 1)
	})
	t.Run("manoeuvres", func(t *testing.T) {
		r := play(t, "lotro/fellowship", 64, set{"time_limit": 40})
		sameInEachTrial(t, "damage", r.column("damage"), r.column("dps"))
		if r.mean(t, "manoeuvres") == 0 {
			t.Error("there was no manoeuvre")
		}
	})
	t.Run("duel", func(t *testing.T) {
		r := play(t, "lotro/duel", 64, nil)
		held, seconds, controlled := r.column("uptime.held"), r.column("seconds"), r.column("controlled_seconds")
		for i := range held {
			each := held[i]
			for _, other := range []string{"root", "fear", "disarm", "silence"} {
				each += r.column("uptime." + other)[i]
			}
			if held[i] > controlled[i]+1e-6 || each < controlled[i]-1e-6 {
				t.Fatalf("trial %d is controlled for %v s, but held for %v s, and %v s under each in turn", i, controlled[i], held[i], each)
			}
			if hasPoint := !math.IsNaN(r.column("morale[30]")[i]); hasPoint != (seconds[i] >= 30) {
				t.Fatalf("trial %d lasts %v s, but its morale at 30 s is %v", i, seconds[i], r.column("morale[30]")[i])
			}
		}
		if r.mean(t, "uptime.held") == 0 {
			t.Error("a was never held")
		}
	})
	t.Run("seafight", func(t *testing.T) {
		r := play(t, "seafight/duel", 64, set{"a.rockets": 5, "b.cannons": 0})
		r.always(t, "win", 1)
		r.always(t, "damage", r.mean(t, "hit_points[0]")) // the ships are alike, and b's has lost all it had
		if !r.has("damage.rockets") || !r.has("damage.volley") {
			t.Error("a cause is missing")
		}
	})
}
