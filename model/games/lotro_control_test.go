package games_test

import (
	"fmt"
	"strings"
	"testing"
)

// control has under(…), a record of control after some effects of 5 seconds, each at its time.
const control = lotro + `
load("@lotro/control.star", "afflict", "can_move", "can_turn", "can_use", "curable", "cure", "describe_control", "free", "hold")
KINDS = ["daze", "stun", "conjunction_stun", "knockdown", "root", "fear", "disarm", "silence"]
def under(*steps):
    c = free()
    for kind, now in steps:
        if kind in KINDS:
            afflict(c, kind, 5, now, False)
        else:
            cure(c, kind, now)
    return c
def on(c, now):
    names = [hold(c, now)] + [kind for kind in KINDS[4:] if getattr(c, kind).until > now]
    return [name for name in names if name != "none"]
def landing(now, *steps):
    return "".join(["y" if afflict(under(*steps), kind, 5, now, False) > 0 else "-" for kind in KINDS])
def repeats(steps, diminishing = True):
    c = free()
    return [afflict(c, kind, 8, now, diminishing) for kind, now in steps]
def every(seconds, kind, times = 12):
    return [(kind, seconds * i) for i in range(times)]
`

var controlKinds = []string{"daze", "stun", "conjunction_stun", "knockdown", "root", "fear", "disarm", "silence"}

func TestLOTROEveryPairOfControlEffects(t *testing.T) {
	// Which second effects land, in the order of controlKinds. The first lasts from 0 to 5 seconds.
	table := map[string]struct{ during, inGrace, afterGrace string }{
		"daze":             {"yyyyyyyy", "----yyyy", "yyyyyyyy"},
		"stun":             {"--yyyyyy", "----yyyy", "y---yyyy"},
		"conjunction_stun": {"--yyyyyy", "----yyyy", "y---yyyy"},
		"knockdown":        {"--y-yyyy", "----yyyy", "y---yyyy"},
		"root":             {"yyyy-yyy", "yyyyyyyy", "yyyyyyyy"},
		"fear":             {"yyyyyyyy", "yyyyyyyy", "yyyyyyyy"},
		"disarm":           {"yyyyyyyy", "yyyyyyyy", "yyyyyyyy"},
		"silence":          {"yyyyyyyy", "yyyyyyyy", "yyyyyyyy"},
	}
	f := facts{}
	for i, first := range controlKinds {
		row := table[first]
		f[fmt.Sprintf("[landing(now, (%q, 0)) for now in [1, 5, 5.999, 6, 14.999, 15]]", first)] =
			list{row.during, row.inGrace, row.inGrace, row.afterGrace, row.afterGrace, "yyyyyyyy"}

		for j, second := range controlKinds {
			var during, after list // what is on at 2 seconds, and once the first would have ended
			switch {
			case row.during[j] != 'y':
				during = list{first}
			case i == j || j < 4 && i < 6: // a hold replaces a hold, a root and fear
				during, after = list{second}, list{second}
			default:
				during, after = list{controlKinds[min(i, j)], controlKinds[max(i, j)]}, list{second}
			}
			pair := fmt.Sprintf("on(under((%q, 0), (%q, 1)), ", first, second)
			f[pair+"2)"], f[pair+"5.5)"] = during, after
		}
	}
	f[`landing(8, ("stun", 0), ("daze", 7))`] = "y---yyyy" // dazed, and still immune
	control.holds(t, f)
}

func TestLOTROWhatControlStops(t *testing.T) {
	const skills = `[skill(traits = "weapon"), skill(), skill(attack = "ranged"), skill(attack = "tactical"), SKILLS["wound_cure"]]`
	f := facts{}
	for kind, allowed := range map[string]string{
		// moving, turning, a weapon skill, another melee skill, a ranged one, a tactical one, a potion
		"daze": "------y", "stun": "------y", "conjunction_stun": "------y", "knockdown": "------y",
		"root": "-yyyyyy", "fear": "yy----y", "disarm": "yy-yyyy", "silence": "yyyyy-y",
	} {
		for now, want := range map[float64]string{4.999: allowed, 5: "yyyyyyy"} {
			c := fmt.Sprintf("under((%q, 0))", kind)
			can := fmt.Sprintf("[can_move(%s, %v), can_turn(%[1]s, %[2]v)] + [can_use(%[1]s, s, %[2]v) for s in %s]", c, now, skills)
			f[`"".join(["y" if can else "-" for can in `+can+`])`] = want
		}
	}
	control.holds(t, f)
}

func TestLOTROCures(t *testing.T) {
	f := facts{
		// Immunity and the second of grace start from the cure.
		`[landing(now, ("stun", 0), ("cure_control", 1)) for now in [1.5, 10.999, 11]]`: list{"----yyyy", "y---yyyy", "yyyyyyyy"},
	}
	for potion, clears := range map[string]string{
		"cure_control": " daze stun conjunction_stun root fear ", "cure_wound": " disarm ", "cure_fear": " silence ",
	} {
		for _, kind := range controlKinds {
			cleared := strings.Contains(clears, " "+kind+" ")
			f[fmt.Sprintf("curable(under((%q, 0)), %q, 1)", kind, potion)] = cleared
			f[fmt.Sprintf("on(under((%q, 0), (%q, 1)), 1) == []", kind, potion)] = cleared
		}
	}
	control.holds(t, f)
}

func TestLOTRODiminishingReturns(t *testing.T) {
	brief := list{4, 2, .4, .4, .4, .4, .4, .4, .4, .4, 0, 8 * 0.5}
	whole := list{8, 4, 2, 1, 1, 1, 1, 1, 1, 1, 0, 8}
	control.holds(t, facts{
		// The eleventh does not land, so the counter has cleared by the twelfth.
		`repeats(every(19, "daze"))`:             brief,
		`repeats(every(19, "root"))`:             brief,
		`repeats(every(19, "stun"))`:             whole,
		`repeats(every(19, "conjunction_stun"))`: whole,
		`repeats(every(19, "knockdown"))`:        whole,
		`repeats(every(19, "fear"))`:             whole,
		`repeats(every(19, "disarm", 3))`:        list{8, 8, 8},
		`repeats(every(19, "silence", 3))`:       list{8, 8, 8},
		`repeats(every(20, "stun", 3))`:          list{8, 8, 8},
		`repeats(every(19, "daze", 3), False)`:   list{8, 8, 8},

		`repeats([("daze", 0), ("stun", 1), ("knockdown", 2)])`:                      list{4, 4, 2},
		`repeats([("daze", 0), ("root", 1), ("fear", 2), ("fear", 3), ("root", 9)])`: list{4, 4, 8, 4, 2},
		`repeats([("stun", 0), ("stun", 1), ("stun", 12), ("stun", 19)])`:            list{8, 0, 0, 4},
	})
}

func TestLOTROTheLogSaysWhatControlMeets(t *testing.T) {
	const counted = control + `
def met(kind, now, *kinds):
    c = free()
    for earlier in kinds:
        afflict(c, earlier, 4, 0, True)
    return "[" + describe_control(c, kind, now).replace(" ", "_") + "]"
`
	counted.holds(t, facts{
		`met("stun", 1)`:                       "[]",
		`met("stun", 1, "daze")`:               "[_over_daze,_repeat_1]",
		`met("stun", 1, "root", "fear")`:       "[_over_root_over_fear]",
		`met("stun", 4.5, "stun")`:             "[_in_the_second_of_grace,_repeat_1]",
		`met("daze", 6, "stun")`:               "[_in_immunity,_repeat_1]",
		`met("root", 6, "stun")`:               "[]",
		`met("fear", 1, "fear", "fear")`:       "[_over_fear,_repeat_2]",
		`met("disarm", 6, "stun")`:             "[]",
		`met("silence", 6, "silence", "stun")`: "[]",
	})
}

const legs = lotro + `
load("@lotro/speed.star", "hasten", "legs", "slow_down", "speed")
def run(now = 1, stacking = 0, fear = 0, hastes = [], slows = [], add = True, **kind):
    l = legs(**kind)
    for size, seconds in hastes:
        hasten(l, size, seconds, 0)
    for people, size, seconds in slows:
        slow_down(l, people, size, seconds, 0)
    return speed(l, now, stacking, fear, add)
`

func TestLOTROSpeed(t *testing.T) {
	legs.holds(t, facts{
		`run()`: 1,
		`run(stacking = 0.15, hastes = [(0.25, 5)])`:                         1.4,
		`run(hastes = [(0.25, 5), (0.1, 5)])`:                                1.25,
		`run(3, hastes = [(0.25, 5), (0.25, 2)])`:                            1,
		`run(slows = [("free", 0.4, 5), ("free", 0.2, 5)])`:                  0.6,
		`run(3, slows = [("free", 0.4, 5), ("free", 0.4, 2)])`:               1,
		`run(slows = [("free", 0.4, 5), ("mob", 0.2, 5)])`:                   0.6,
		`run(slows = [("monster", 0.4, 5), ("mob", 0.2, 5)])`:                0.4,
		`run(slows = [("monster", 0.9, 5), ("mob", 0.2, 5)])`:                0,
		`run(slows = [("free", 0.4, 5)], fear = 0.5)`:                        0.5,
		`run(slows = [("free", 0.4, 5)], broken = 0.3)`:                      0.3,
		`run(slows = [("free", 0.4, 5)], broken = 0.3, broken_adds = False)`: 0.6,
		`run(stacking = 0.5, slows = [("free", 0.4, 5)])`:                    0.9,
		`run(stacking = 0.15, hastes = [(0.25, 5)], mount = 1.6)`:            1.6,
		`run(mount = 1.62, riding_bonus = True)`:                             1.82,
		`run(mount = 1.62, riding_bonus = True, riding_adds = False)`:        1.944,
		`run(stacking = 0.25, hastes = [(0.25, 5)])`:                         1.5,
		`run(stacking = 0.25, hastes = [(0.25, 5)], add = False)`:            1.25,
		`run(stacking = 0.1, hastes = [(0.25, 5)], add = False)`:             1.25,
		`run(stacking = 0.3, hastes = [(0.25, 5)], add = False)`:             1.3,
		`run(stacking = -0.1, add = False)`:                                  0.9,
		`run(mount = 1, stacking = 0.15)`:                                    1,
		`run(riding_bonus = True)`:                                           1,
	})
}
