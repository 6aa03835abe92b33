package games_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
)

// Skills and builds are assumed, so no guide has their figures. The studies and the doc page rest on
// them all the same. testdata lists what each row does in play, worked out from the tables by the
// guide's formulas, so that a row cannot change unnoticed.

// cards measures a skill or a build, in the order of testdata's columns. A build's shares are in hundredths of a per cent.
const cards = raid + `
load("@lotro/action.star", "begin", "idle")
load("@lotro/builds.star", "BUILDS", "dress")
load("@lotro/control.star", "afflict", "can_use", "free")
load("@lotro/strike.star", "heal", "strike")
def stopped_by(s, kind):
    c = free()
    afflict(c, kind, 5, 0, False)
    return not can_use(c, s, 1)
def size(p, s, **bonus):
    user = who(p, accuracy_bonus = 1, physical_mastery = 5625, ruling = dict(fate_multiplier = 0), **bonus)
    target = who(p, "hunter", armour = 2812.5, tactical_mitigation = 1000, physical_mitigation = 500, ranged_defence = 5250)
    top = state(**({name: getattr(s, name) for name in dir(s)} | dict(low = s.high)))
    return strike(user, target, top, p.rules).damage if s.aim == "foe" else heal(user, target, top, p.rules)[1]
def skill_card(p, name):
    s, action = SKILLS[name], idle()
    begin(action, s, 0)
    hate = threat(who(p), who(p), s, 100, DAMAGE, "hit", rules(p, threat_critical = 0, threat_devastate = 0))
    flags = [kind for kind in ["disarm", "silence", "stun"] if stopped_by(s, kind)]
    flags += [trait for trait in ["unresistable", "stacks", "provokes", "provokes_always"] if getattr(s, trait)]
    return [s.aim, s.pace, s.range, s.power, s.cooldown, action.induction_ends, action.lands_at, action.animation_ends, action.attack_ends,
            s.low, round(size(p, s)), round(size(p, s, critical_bonus = 1)), round(size(p, s, devastate_bonus = 1)),
            hate, s.effect, s.amount, s.seconds, "+".join(flags) or "-"]
def build_card(p, name):
    build = BUILDS[name]
    c = dress(build, 75, {}, True, p.rules)
    shares = [c.accuracy, c.finesse, c.mastery["melee"], c.mastery["tactical"], c.outgoing_healing, c.full.block, c.full.parry,
              c.full.evade, c.full.ranged_block, c.full.ranged_evade, c.resistance, c.incoming_healing, c.mitigation["common"],
              c.mitigation["tactical"]] + c.defence.values()
    flat = [c.absorb_bonus, c.critical_bonus, c.critical_multiplier_bonus, c.devastate_multiplier_bonus, c.speed_bonus, c.threat_bonus]
    return ([c.people, build.stance, build.distance, c.morale, c.power, c.critical_rating, c.critical_defence] +
            [round(10000 * share) for share in shares + flat])
`

func TestLOTROEverySkillAndBuild(t *testing.T) {
	for _, kind := range []string{"skill", "build"} {
		data, err := os.ReadFile("testdata/lotro_" + kind + "s.txt")
		if err != nil {
			t.Fatal(err)
		}
		want := map[string]list{}
		for line := range strings.Lines(string(data)) {
			words := strings.Fields(line)
			for _, word := range words[1:] {
				want[words[0]] = append(want[words[0]], numberOrWord(word))
			}
		}
		f := facts{}
		for _, name := range lotroRows(t, kind+"s.csv") {
			f[fmt.Sprintf("%s_card(p, %q)", kind, name)] = want[name]
		}
		cards.holds(t, f)
	}
}

func numberOrWord(word string) any {
	number, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return word
	}
	return number
}

// The figures of the group rules are those on the game's page, and nothing is added to a build unless asked for.
func TestLOTRODefaults(t *testing.T) {
	want := map[string]any{
		"finesse_cap": 0.5, "resistance_cap": 0.5, "defence_cap": 0.15, "heavy_armour_cap": 0.7, "ancient_armour_share": 0.2,
		"far_miss": 0.5, "accuracy_per_agility": 0.00005, "sword_accuracy": 0.01,
		"tactical_multiplier": 1.5, "fate_multiplier": 1.0, "devastate_multiplier": 0.5, "attack_duration_stacking": "mixed",
		"run_speed": 7.0, "mount_speed": 1.62, "fear_slow": 0.5, "broken_legs_slow": 0.3, "broken_legs_add": true,
		"speed_bonuses_add": true, "riding_bonus_adds": true, "rest_after": 8.0, "resting_morale": 0.6, "resting_power": 0.6,
		"threat_unit": 100.0, "legacy_threat": 25.0, "threat_critical": 0.05, "threat_devastate": 0.01,
		"threat_grades.slight": 1.0, "threat_grades.moderate": 2.0, "threat_grades.high": 3.0, "threat_grades.great": 5.0,
		"critical_threat": 0.0, "first_blow_threat": 0.0, "sight": 20.0, "leash": 10.0, "manoeuvre_damage": 500.0, "beat": 0.5,
	}
	for _, name := range []string{lotroAttack, lotroDuel, lotroFellowship} {
		for _, p := range scenario(t, name, slowEngine).Params() {
			rule, isRule := strings.CutPrefix(p.Name, "rules.")
			if isRule && p.Default != want[rule] {
				t.Errorf("%s: %s is %v, want %v", name, p.Name, p.Default, want[rule])
			}
			if strings.Contains(p.Name, ".extra.") && fmt.Sprint(p.Default) != "0" {
				t.Errorf("%s: %s is %v, want 0", name, p.Name, p.Default)
			}
		}
	}
}
