package games_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	_ "github.com/swingset/swingset/internal/analysis/all" // for their study keys
	"github.com/swingset/swingset/internal/study"
)

// A studyRows is the scenario of a shipped study, and the settings that each row of its sheet is played with.
type studyRows struct {
	scenario string
	base     set
	rows     map[string]set // for matchups, without the seat's prefix
}

func rowsOf(t *testing.T, name string) studyRows {
	t.Helper()
	s, err := study.Shipped(name)
	if err != nil {
		t.Fatal(err)
	}
	params, read := scenario(t, s.Rules, slowEngine).Params(), s.ReadBuilds
	if analysis.CommandFor(s) == "matchups" {
		read = s.ReadSeatBuilds
	}
	builds, err := read(params, func(warning string) { t.Error(warning) })
	if err != nil {
		t.Fatal(err)
	}
	plan, err := s.BasePlan(params)
	if err != nil {
		t.Fatal(err)
	}
	found := studyRows{scenario: s.Rules, base: set(plan.Set), rows: map[string]set{}}
	for _, build := range builds {
		found.rows[build.Name] = set(build.Values)
	}
	return found
}

// versus seats two rows of a matchup study.
func (s studyRows) versus(a, b string) set {
	both := s.base.with(nil)
	for seat, row := range map[string]string{"a.": a, "b.": b} {
		for name, value := range s.rows[row] {
			both[seat+name] = value
		}
	}
	return both
}

// A figure leaves no line in the log, so it is seen to act by taking it away.
func TestEveryUpgradeChangesSomeFight(t *testing.T) {
	for _, name := range []string{"uo-upgrades", "combats-upgrades"} {
		s := rowsOf(t, name)
		left := func(settings set) []float64 {
			return mustRun(t, scenario(t, s.scenario, fastEngine), 200, s.base.with(settings)).column("hp_left")
		}
		for row, settings := range s.rows {
			whole := left(settings)
			for parameter := range settings {
				without := maps.Clone(settings)
				delete(without, parameter)
				if slices.Equal(whole, left(without)) {
					t.Errorf("%s: in %s, %s changes none of 200 fights", name, row, parameter)
				}
			}
		}
	}
}

// seen checks that each pattern is in some combat log.
func seen(t *testing.T, logs []string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !slices.ContainsFunc(logs, regexp.MustCompile(pattern).MatchString) {
			t.Errorf("no fight shows %q", pattern)
		}
	}
}

func TestLoUDefenceStudyShowsEveryRule(t *testing.T) {
	skipIfShort(t)
	s := rowsOf(t, "lou-defence")
	log := func(row string) string { return combatLog(t, s.scenario, s.base.with(s.rows[row])) }
	seen(t, []string{log("starving the siege")}, "a has run out of food")
	seen(t, []string{log("support")}, "support arrives")
	seen(t, []string{log("a rival's siege")}, "rival takes the castle")
	seen(t, []string{log("traps")}, "points of infantry", "points of cavalry", "points of magic", "points of artillery", "wall falls", "castle falls")

	firstDefence := func(row string) string {
		return regexp.MustCompile(`defence power \d+`).FindString(combatLog(t, s.scenario, s.base.with(s.rows[row]).with(set{"max_hours": 1})))
	}
	for _, row := range []string{"research", "morale", "wall", "city guards in towers", "ballistae in towers", "sloops"} {
		if got := firstDefence(row); got == firstDefence("nothing") {
			t.Errorf("%s leaves the %s", row, got)
		}
	}
	play(t, s.scenario, 64, s.base.with(s.rows["late support"])).spans(t, "support_turned_home", 0, 1)
	for row, fate := range map[string]string{
		"a rival's late assault": "turned home", "a rival's late siege": "penalised", "a rival's scouts": "destroyed",
	} {
		if play(t, s.scenario, 16, s.base.with(s.rows[row])).mean(t, "rival="+fate) == 0 {
			t.Errorf("with %s the rival is never %s", row, fate)
		}
	}
}

func TestTacticsStudyShowsEverySeafightRule(t *testing.T) {
	s := rowsOf(t, "seafight-tactics")
	var logs []string
	for _, pair := range [][2]string{
		{"raider", "warden"}, {"fortress", "minelayer"}, {"priest", "hunter"}, {"hunter", "minelayer"}, {"hunter", "raider"},
		{"rocketeer", "arsonist"}, {"charmer", "submarine"}, {"hunter", "charmer"}, {"charmer", "fortress"}, {"pirate", "warden"},
	} {
		logs = append(logs, combatLogs(t, s.scenario, s.versus(pair[0], pair[1]), 3))
	}
	seen(t, logs,
		`\(critical\)`, "hollow balls", "torpedo balls", "from burning", "steals life", "from the blast",
		"suffers a freeze", "suffers a charm", "suffers a brand", "is cleansed", "from rockets", "from a breach",
		"from the mine", "from the bomb", "from the voodoo_bomb: .* voodoo", "from the liquid_fire",
		"Guardian fires", "balls at b's Guardian", "leaves the map", "Guardian goes", "calls the Overlord", "healer restores", "healer sinks")
}

func TestCombatsBuildsCounterEachOther(t *testing.T) {
	s := rowsOf(t, "combats-matchups")
	score := map[string]float64{} // by "dodger tank"
	for a := range s.rows {
		field := 0.0
		for b := range s.rows {
			r := play(t, s.scenario, 2000, s.versus(a, b))
			score[a+" "+b] = r.mean(t, "win") + r.mean(t, "draw")/2
			if b != a {
				field += score[a+" "+b] / float64(len(s.rows)-1)
			}
		}
		if field < 0.3 || field > 0.7 {
			t.Errorf("the %s scores %.2f against the field, want 0.3 to 0.7", a, field)
		}
		points := int64(0)
		for stat := range strings.FieldsSeq("strength agility intuition intellect endurance") {
			points += s.rows[a][stat].(int64)
		}
		if points != 120 {
			t.Errorf("the %s spends %d points, want 120", a, points)
		}
	}
	for _, edge := range []string{"dodger tank", "tank mage", "mage dodger"} {
		if score[edge] < 0.6 {
			t.Errorf("%s: the first scores %.2f, which breaks the counter cycle", edge, score[edge])
		}
	}
}
