package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/swingset/swingset/experiments"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/study"
)

// openings gives, for the studies that are quick to play, the flags that shrink one and how its output must then begin.
var openings = map[string]struct{ flags, want string }{
	"uo-weapons": {"--vary a.weapon=katana,war_mace --vary a.str=20:23 --trials 1000", `war_mace has the highest win at every a.str`},

	// Equal fighters are even, and endurance brings 45 points of each cap.
	"combats-crit":    {"--set b.intuition=60 --vary a.intuition=30:90:15 --trials 500", `win rises .* It passes 50% between (45|60) and 75`},
	"combats-dodge":   {"--set b.agility=60 --vary a.agility=40:80:10 --trials 500", `win rises .* It passes 50% between 50 and 70`},
	"combats-defence": {"--trials 1000", `With a.level=8, damage falls .* It stops falling between 9[25][05] and 975`},
	"combats-magic":   {"--trials 1000", `With a.spell=fire and b.level=4, damage falls .* It stops falling between 4[03][05] and 455`},

	"lou-army-mix":  {"--set guardians=15000 --trials 256", `cost is lowest at knight_share=0,`},
	"lou-barons":    {"--for a.baron=30:50:20 --trials 512", `a.baron=50 is the smallest value with captured ≥ 90%`},
	"lou-capture":   {"--set a.berserker=15000 --vary hour=2:22:4 --trials 500", `captured is highest at hour=10, .* where waves_to_capture is 1[34]`},
	"lou-catapults": {"--set a.berserker=20000 --vary a.catapult=500:2000:500 --trials 256", `building_levels_lost rises .* to 177 at 2000`},
	"lou-raids":     {"--trials 256", `plunder has the highest loot`},

	"seafight-balls": {"--vary a.ball=burning,super_voodoo --vary b.voodoo_share=0.5:0.8:0.1 --trials 256",
		`With rules.voodoo_shields=true, super_voodoo has the lowest seconds .* With rules.voodoo_shields=false, burning has the lowest seconds`},
	"seafight-bastion": {"--set a.ball=explosive --vary a.bastion_cannons=0:180:60 --trials 500", `win is highest at a.bastion_cannons=60`},
	"seafight-burns":   {"--set rules.burn_formula=add --trials 256", `hit_points_left rises .* It stops rising between 1.4 and 1.6`},
	"seafight-hit":     {"--trials 256", `With b.dodge=0, damage rises .* It stops rising between 0.98 and 1.02`},
	"seafight-targets": {"--trials 256", `On average over rules.map and b.kind, fire_element has the highest damage`},
}

// Every analysis opens on its answer, but a plain run does only if its study names a metric.
func TestShippedStudiesAnswerFirst(t *testing.T) {
	for _, name := range experiments.Names() {
		t.Run(name, func(t *testing.T) {
			s, err := study.Shipped(name)
			if err != nil {
				t.Fatal(err)
			}
			if question, _, _ := strings.Cut(s.Question, "\n\n"); !strings.HasSuffix(question, "?") {
				t.Errorf("it opens with %q, which is no question", question)
			}
			command := analysis.CommandFor(s)
			if command == "run" && study.Metric.In(s) == "" {
				t.Error("it names no metric to answer with")
			}
			opening, listed := openings[name]
			if !listed {
				return
			}
			args := append([]string{command, name, "--out", t.TempDir() + "/result"}, strings.Fields(opening.flags)...)
			answer, _, _ := strings.Cut(mustSweep(t, args...), "\n\n")
			answer = strings.Join(strings.Fields(answer), " ")
			if !regexp.MustCompile("^" + opening.want).MatchString(answer) {
				t.Errorf("it opens with %q, want %q", answer, opening.want)
			}
		})
	}
}
