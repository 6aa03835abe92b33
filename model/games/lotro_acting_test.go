package games_test

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model/games"
)

// lotroRules gives the lines of a combat log that show each rule acting.
var lotroRules = map[string]string{
	"miss":                        `: miss`,
	"resistance":                  `: resist`,
	"a carried effect resisted":   `the \w+ is resisted`,
	"block":                       `: block`,
	"parry":                       `: parry`,
	"evade":                       `: evade`,
	"partial block":               `: partial_block`,
	"partial parry":               `: partial_parry`,
	"partial evade":               `: partial_evade`,
	"an arrow blocked":            `_(shot|arrow) on .*: block`,
	"evade from behind":           `from behind: (partial_)?evade`,
	"critical damage":             `: critical, \d+ damage`,
	"devastating damage":          `: devastate, \d+ damage`,
	"critical healing":            `: critical, \d+ healing`,
	"devastating healing":         `: devastate, \d+ healing`,
	"damage debuffs multiply":     `damage modifiers are \[-[\d.]+, -`,
	"vulnerabilities add":         `vulnerability modifiers are \[[\d.]+, `,
	"induction modifiers add":     `induction modifiers are \[[-\d.]+, `,
	"hastened attacks multiply":   `attack_duration modifiers are \[-[\d.]+, -`,
	"slowed and hastened at once": `attack_duration modifiers are \[(-.*, \d|\d.*, -)`,
	"an immediate skill cuts in":  `cuts \w+ short`,
	"an interrupt":                `is interrupted`,
	"a stun in the animation":     `loses (heavy_strike|sly_strike|shield_blow|claws|club) to the \w*stun`,
	"silence in the induction":    `loses \w+ to the silence`,
	"regeneration out of combat":  `is out of combat`,

	"daze on a daze":                  `suffers daze .* over daze`,
	"stun on a daze":                  `suffers stun .* over daze`,
	"knockdown on a daze":             `suffers knockdown .* over daze`,
	"knockdown on a stun":             `suffers knockdown .* over stun`,
	"conjunction stun on a daze":      `suffers conjunction_stun .* over daze`,
	"conjunction stun on a stun":      `suffers conjunction_stun .* over stun`,
	"conjunction stun on a knockdown": `suffers conjunction_stun .* over knockdown`,
	"a hold clears a root":            `suffers (daze|\w*stun|knockdown) .* over root`,
	"a hold clears a fear":            `  [ab] suffers (daze|\w*stun|knockdown) .* over fear`,
	"no root on a root":               `shrugs off the root.* over root`,
	"immunity":                        `shrugs off the stun in immunity`,
	"a daze in spite of immunity":     `suffers daze .* in immunity`,
	"the second of grace":             `shrugs off .* in the second of grace`,
	"a mob flees":                     `boss suffers fear for [\d.]+ s\n`,
	"a mob feared again stands still": `boss suffers fear .* over fear`,
	"a mob immune to control":         `boss shrugs off the \w+\n`,
	"disarm":                          `suffers disarm`,
	"a second daze is a quarter":      `suffers daze for 2\.5 s.*, repeat 1`,
	"a second root is a quarter":      `suffers root for 3\.0 s.*, repeat 1`,
	"a third root is a twentieth":     `suffers root for 0\.6 s.*, repeat 2`,
	"a second stun is halved":         `suffers stun for 2\.0 s.*, repeat 1`,
	"a fourth stun lasts a second":    `suffers stun for 1\.0 s.*, repeat 3`,
	"a second fear is halved":         `suffers fear for 3\.0 s.*, repeat 1`,
	"a third fear is a quarter":       `suffers fear for 1\.5 s.*, repeat 2`,
	"a fourth fear lasts a second":    `suffers fear for 1\.0 s.*, repeat 3`,
	"nothing lands after the tenth":   `shrugs off .*, repeat 10`,
	"a fellowship manoeuvre":          `a fellowship manoeuvre`,

	"a dealer takes the boss":   `boss turns on \w+ dealer`,
	"healing draws the boss":    `boss turns on healer, who has [1-9]`,
	"a forced attack":           `challenge on boss .*: hit\n(.*\n){0,4}.*boss turns on tank`,
	"a transfer":                `uses draw_threat\n.*tank has [1-9]\d* threat`,
	"the first blow":            `has struck the first blow`,
	"out of reach in the open":  `cannot reach .*, and forgets them`,
	"an instance's list clears": `has nobody to fight, and recovers`,

	"a mount and the riding bonus":     `a rides at 182%`,
	"speed bonuses add":                `uses sprint\n.* runs at 135%`,
	"a mob's slow adds to a monster's": `crippling_bite on a .*\n.*a runs at 45%`, // 1 − 0.3 − 0.25
	"and broken legs to both":          `crippling_bite on a .*\n.*a runs at 15%`,
}

// A shippedFight is the first trials of one cell of a shipped study.
type shippedFight struct {
	study  string
	cell   set
	trials int
}

func lotroFights() []shippedFight {
	versus := func(a, b string, trials int) shippedFight {
		return shippedFight{"lotro-matchups", set{"a.build": a, "b.build": b}, trials}
	}
	return []shippedFight{
		versus("burglar", "burglar", 6),
		versus("burglar", "hunter", 1),
		versus("champion", "burglar", 1),
		versus("captain", "hunter", 1),
		versus("guardian", "hunter", 2),
		versus("guardian", "lore_master", 4),
		versus("warden", "lore_master", 1),
		versus("lore_master", "lore_master", 2),
		versus("minstrel", "warg", 4),
		versus("rune_keeper", "warg", 2),
		{"lotro-control", set{"b.build": "hunter", "diminishing_returns": false}, 3},
		{"lotro-speed", set{"b.build": "warg", "a.mounted": true, "a.mob_slow": 0.3, "a.broken_legs": false}, 1},
		{"lotro-speed", set{"b.build": "warg", "a.mounted": true, "a.mob_slow": 0.3, "a.broken_legs": true}, 1},
		{"lotro-healer", set{"tank.build": "warden", "dealers.third": "none", "healer.build": "captain"}, 1},
		{"lotro-healer", set{"tank.build": "warden", "dealers.third": "none", "healer.build": "minstrel"}, 1},
		{"lotro-boss", set{"boss.minion": "goblin", "boss.controllable": false, "boss.open_to_manoeuvres": false, "boss.level": 77}, 1},
		{"lotro-retreat", set{"instance": true, "retreat_below": 0.9}, 1},
		{"lotro-retreat", set{"instance": false, "retreat_below": 0.5}, 1},
		{"lotro-rumours", set{"rules.first_blow_threat": 3000, "rules.critical_threat": 1}, 2},
	}
}

// log replays the fights, after checking that the study plays that cell.
func (f shippedFight) log(t *testing.T) string {
	t.Helper()
	s, err := study.Shipped(f.study)
	if err != nil {
		t.Fatal(err)
	}
	m := scenario(t, s.Rules, slowEngine)
	plan, err := s.Plan(m.Params(), nil)
	if err != nil {
		t.Fatal(err)
	}
	b, err := batch(m, 1, set(plan.Set).with(f.cell))
	if err != nil {
		t.Fatal(err)
	}
	for _, axis := range plan.Vary {
		if !slices.Contains(axis.Values, b.Values[axis.Name]) {
			t.Fatalf("%s does not play %s=%v", f.study, axis.Name, b.Values[axis.Name])
		}
	}
	return combatLogs(t, s.Rules, set(plan.Set).with(f.cell), f.trials)
}

// lotroRows returns the names of a table's rows.
func lotroRows(t *testing.T, table string) []string {
	t.Helper()
	data, err := fs.ReadFile(games.FS, "lotro/"+table)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for line := range strings.Lines(string(data)) {
		name, _, _ := strings.Cut(line, ",")
		names = append(names, name)
	}
	return names[1:]
}

func TestLOTROEveryRuleActsInAShippedStudy(t *testing.T) {
	skipIfShort(t)
	var all strings.Builder
	for _, fight := range lotroFights() {
		all.WriteString(fight.log(t))
	}
	signs := maps.Clone(lotroRules)
	for _, skill := range lotroRows(t, "skills.csv") {
		signs["the skill "+skill] = `'s ` + skill + ` on | uses ` + skill + `\n`
	}
	for _, rule := range slices.Sorted(maps.Keys(signs)) {
		count := len(regexp.MustCompile(signs[rule]).FindAllStringIndex(all.String(), -1))
		t.Logf("%5d  %s", count, rule)
		if count == 0 {
			t.Errorf("%s: never seen", rule)
		}
	}
}
