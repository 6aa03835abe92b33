package games_test

import (
	"slices"
	"testing"
)

// These tests keep the assumed builds and skills a plausible game.

func TestLOTRONoBuildRulesTheField(t *testing.T) {
	skipIfShort(t)
	const trials = 128
	builds := slices.DeleteFunc(lotroRows(t, "builds.csv"), func(name string) bool { return name == "troll" || name == "goblin" })
	scores := map[string]float64{}
	for i, a := range builds {
		for _, b := range builds[i:] {
			r := mustRun(t, scenario(t, lotroDuel, fastEngine), trials, set{"a.build": a, "b.build": b})
			draws := r.mean(t, "draw")
			if draws > 0.1 {
				t.Errorf("%s and %s draw %.0f%% of their duels", a, b, 100*draws)
			}
			if a != b {
				score := r.mean(t, "win") + draws/2
				scores[a] += score / float64(len(builds)-1)
				scores[b] += (1 - score) / float64(len(builds)-1)
			}
		}
	}
	for build, score := range scores {
		if score < 0.4 || score > 0.6 {
			t.Errorf("%s scores %.0f%% against the field", build, 100*score)
		}
	}
}

func TestLOTROTheFellowshipNeedsItsHealer(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		name        string
		with        set
		least, most float64
	}{
		{"with a minstrel", nil, 0.85, 1},
		{"with no healer", set{"healer.build": "none"}, 0, 0.05},
		{"with a third dealer in the healer's place", set{"healer.build": "none", "dealers.third": "champion"}, 0, 0.4},
	} {
		wins := mustRun(t, scenario(t, lotroFellowship, fastEngine), 256, c.with).mean(t, "win")
		if wins < c.least || wins > c.most {
			t.Errorf("%s the fellowship wins %v, want %v to %v", c.name, wins, c.least, c.most)
		}
	}
}

// Six fellows and two mobs, none of whom can fall, fight to the time limit. mustRun refuses an unfinished trial.
func TestLOTROAFullFellowshipStaysWithinTheStepLimit(t *testing.T) {
	for _, dealer := range []string{"burglar", "captain", "champion"} {
		r := mustRun(t, scenario(t, lotroFellowship, fastEngine), 2, set{
			"dealers.first": dealer, "dealers.second": dealer, "dealers.third": dealer, "dealers.fourth": dealer,
			"healer.build": "captain", "boss.minion": "goblin", "dealers.damage_scale": 0,
			"boss.extra.morale": 200000, "tank.extra.morale": 200000, "healer.extra.morale": 200000, "dealers.extra.morale": 200000,
		})
		r.always(t, "draw", 1)
		r.always(t, "seconds", 120)
	}
}
