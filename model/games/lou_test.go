package games_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

// louEmpty clears the default armies of lou/battle.
var louEmpty = set{"a.knight": 0, "a.berserker": 0, "b.ranger": 0, "b.ballista": 0}

func louBattle(t *testing.T, trials int, s set) results {
	t.Helper()
	return play(t, "lou/battle", trials, louEmpty.with(s))
}

// louLoses checks that every trial loses want units, rounded up or down, and that they average to it.
func louLoses(t *testing.T, r results, metric string, want float64) {
	t.Helper()
	r.spans(t, metric, math.Floor(want+1e-6), math.Ceil(want-1e-6))
	if mean := r.mean(t, metric); math.Abs(mean-want) > 0.005+2/math.Sqrt(float64(r.Len())) {
		t.Errorf("mean %s = %v, want %v", metric, mean, want)
	}
}

func TestLoUWorkedAssaults(t *testing.T) {
	r := play(t, "lou/battle", 20000, nil)
	r.always(t, "win", 1)
	louLoses(t, r, "attacker_lost.knight", 3947.37)
	louLoses(t, r, "attacker_lost.berserker", 21052.63)
	louLoses(t, r, "defender_lost.ranger", 32470.33)
	louLoses(t, r, "defender_lost.ballista", 6494.07)
	r.spans(t, "attacker_size_lost", 2*3947+21052, 2*3948+21053)
	r.spans(t, "defender_size_lost", 32470+10*6494, 32471+10*6495)
	logHas(t, "lou/battle", nil, "attack power 4750000 against defence power 2815789")

	const combat snippet = `load("@lou/combat.star", "loss_share")`
	combat.within(t, "2815789.5 * loss_share(4750000, 2815789.5, 0.5, True)", 1828592, 0.5)
	combat.within(t, "4750000 * loss_share(2815789.5, 4750000, 0.5, False)", 1407895, 0.5)

	second := set{"a.berserker": 1000, "a.knight": 1000, "b.ranger": 1400, "b.guardian": 1400}
	r = louBattle(t, 5000, second)
	louLoses(t, r, "attacker_lost.berserker", 350)
	louLoses(t, r, "attacker_lost.knight", 300)
	louLoses(t, r, "defender_lost.guardian", 1400*0.6271)
	logHas(t, "lou/battle", louEmpty.with(second), "attack power 140000 against defence power 89000")
}

// 1,000 rangers defend against berserkers with 40,000, the power of 800 of them.
func TestLoULosses(t *testing.T) {
	for _, c := range []struct {
		attack               string
		berserkers           int
		win, draw            float64
		attackers, defenders float64
	}{
		{"assault", 800, 0, 1, 400, 500},
		{"assault", 1152, 1, 0, 400, 600},
		{"assault", 512, 0, 0, 320, 320},
		{"scouting", 1152, 1, 0, 400, 600},
		{"siege", 3200, 1, 0, 80, 200}, // four times the army deals twice the damage
		{"siege", 7200, 1, 0, 80, 300},
		{"siege", 200, 0, 0, 40, 25},
		{"plunder", 3200, 1, 0, 80, 20},
		{"assault", 7200, 1, 0, 400, 1000},
		{"assault", 80, 0, 0, 80, 50},
		{"assault", 0, 0, 0, 0, 0},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := louBattle(t, 8, set{"attack": c.attack, "a.berserker": c.berserkers, "b.ranger": 1000})
			r.always(t, "win", c.win)
			r.always(t, "draw", c.draw)
			r.always(t, "attacker_size_lost", c.attackers)
			r.always(t, "defender_size_lost", c.defenders)
		})
	}
	louBattle(t, 8, set{"a.berserker": 801, "b.ranger": 1000}).always(t, "win", 1)
	louBattle(t, 8, set{"a.berserker": 799, "b.ranger": 1000}).always(t, "draw", 0)
	louBattle(t, 8, set{"a.berserker": 800, "b.ranger": 1000, "a.research": 0.1, "b.research": 0.1}).always(t, "draw", 1)
	louBattle(t, 8, nil).always(t, "draw", 1)
	if r := louBattle(t, 8, set{"a.knight": 1}); r.has("attacker_lost.mage") || r.has("building_damage") {
		t.Error("a lone knight reports on mages or siege engines")
	}

	undefended := louBattle(t, 8, set{"a.knight": 10})
	undefended.always(t, "win", 1)
	undefended.always(t, "attacker_lost.knight", 0)
}

func TestLoUClassLosses(t *testing.T) {
	// Each class has 9,000 power. A ranger has 40 defence against infantry and 10 against cavalry.
	mixed := set{"attack": "siege", "a.berserker": 180, "a.knight": 100}
	draw := louBattle(t, 2000, mixed.with(set{"b.ranger": 720}))
	draw.always(t, "draw", 1)
	louLoses(t, draw, "attacker_lost.knight", 100*0.1*3600/9000)
	beaten := louBattle(t, 2000, mixed.with(set{"b.ranger": 7200, "rules.beaten_losses": "by_class"}))
	louLoses(t, beaten, "attacker_lost.berserker", 180*0.1*4)
	louLoses(t, beaten, "attacker_lost.knight", 100*0.1*2)

	// The infantry, with 60,000 power, takes 20,000 damage.
	infantry := set{"a.berserker": 1000, "a.guardian": 1000, "b.ranger": 1000}
	r := louBattle(t, 2000, infantry.with(set{"rules.class_losses": "equal_share"}))
	louLoses(t, r, "attacker_lost.berserker", 1000.0/3)
	louLoses(t, r, "attacker_lost.guardian", 1000.0/3)
	r = louBattle(t, 8, infantry.with(set{"attack": "siege"}))
	r.always(t, "attacker_lost.berserker", 2000/50)
	r.always(t, "attacker_lost.guardian", 2000/10)
	louBattle(t, 8, infantry.with(set{"b.ranger": 0})).always(t, "attacker_size_lost", 0)
	// The artillery takes 7,500 damage: a fifth of its size is rams.
	r = louBattle(t, 2000, set{"a.ram": 100, "a.war_galleon": 10, "b.ranger": 1000})
	louLoses(t, r, "attacker_lost.ram", 1500.0/50)
	louLoses(t, r, "attacker_lost.war_galleon", 6000.0/12000)
}

func TestLoUAttackPower(t *testing.T) {
	for _, c := range []struct {
		set  set
		want int // of 100 berserkers
	}{
		{set{"a.research": 0.5}, 7500},
		{set{"a.research": 0.5, "a.faith": 0.5}, 10000},
		{set{"hour": 22}, 5000},
		{set{"hour": 22.5}, 4500},
		{set{"hour": 23}, 4000},
		{set{"hour": 24}, 3000},
		{set{"hour": 0}, 3000},
		{set{"hour": 8}, 3000},
		{set{"hour": 9}, 4000},
		{set{"hour": 10}, 5000},
		{set{"hour": 4, "a.research": 0.5}, 4500},
		{set{"city.pitfall": 1}, 84 * 50},
		{set{"city.pitfall": 1, "city.count.pitfall": 3}, 52 * 50},
		{set{"city.pitfall": 10}, 2500},
		{set{"city.barricade": 10, "city.arcane_trap": 10, "city.camouflage_trap": 10}, 5000},
		{set{"city.barricade": 4, "a.scout": 200}, 5000 + 150*10},
		{set{"city.arcane_trap": 3, "a.mage": 200}, 5000 + 150*70},
		{set{"city.camouflage_trap": 1, "a.ram": 10}, 5000 + 8*50},
		{set{"city.camouflage_trap": 4, "a.sloop": 10}, 5000 + 9*1200},
	} {
		logHas(t, "lou/battle", louEmpty.with(set{"a.berserker": 100}).with(c.set), fmt.Sprintf("attack power %d ", c.want))
	}
}

func TestLoUTrapsLeaveAWinnersLossesAlone(t *testing.T) {
	// Half of the attackers are trapped. They lose D × I / attack = 400,000 × 0.5 / 50.
	trapped := set{"a.berserker": 40000, "b.ranger": 10000, "city.pitfall": 10, "city.count.pitfall": 20}
	for _, split := range []string{"by_size", "equal_share"} {
		s := trapped.with(set{"rules.class_losses": split})
		louBattle(t, 8, s).always(t, "attacker_lost.berserker", 4000)
		louBattle(t, 8, s.with(set{"rules.traps_raise_losses": true})).always(t, "attacker_lost.berserker", 8000)
	}
	// Beaten, they take √(1,000,000 × 4,000,000) × 0.5.
	louBattle(t, 8, trapped.with(set{"b.ranger": 100000})).always(t, "attacker_lost.berserker", 1000000/50)
}

func TestLoUBeatenAttackerTakesTheBattlesPower(t *testing.T) {
	// A is 1,900,000 and D 2,578,947, so √(A × D) × I is 1,106,797.
	beaten := set{"a.knight": 10000, "a.berserker": 20000, "b.ranger": 100000}
	for reading, want := range map[string]float64{"": 1106797, "by_class": 1051942} {
		s := beaten
		if reading != "" {
			s = beaten.with(set{"rules.beaten_losses": reading})
		}
		r := louBattle(t, 5000, s)
		if got := 90*r.mean(t, "attacker_lost.knight") + 50*r.mean(t, "attacker_lost.berserker"); math.Abs(got-want) > 4 {
			t.Errorf("with %v the attacker takes %v, want %v", s, got, want)
		}
	}
}

func TestLoUDefencePower(t *testing.T) {
	for _, c := range []struct {
		set  set
		want int // against berserkers
	}{
		{set{"b.ranger": 100, "b.research": 0.5, "support.ranger": 100, "support.research": 0.25}, 6000 + 5000},
		{set{"b.ranger": 100, "a.score": 1000}, 4000},
		{set{"b.ranger": 100, "a.score": 4000}, 4000},
		{set{"b.ranger": 100, "a.score": 7000}, 6000},
		{set{"b.ranger": 100, "a.score": 10000}, 8000},
		{set{"b.ranger": 100, "a.score": 15000}, 10000},
		{set{"b.ranger": 100, "a.score": 20000}, 12000},
		{set{"b.ranger": 100, "a.score": 30000}, 14000},
		{set{"b.ranger": 100, "a.score": 40000}, 16000},
		{set{"b.ranger": 100, "b.score": 1}, 16000},
		{set{"support.ranger": 100, "b.score": 1}, 4000},
		{set{"b.ranger": 100, "support.ranger": 100, "b.sloop": 1, "city.wall": 10}, 12000 + 4500},
		{set{"b.ranger": 100, "city.ranger_tower": 1}, 130 * 40},
		{set{"b.ranger": 100, "city.ranger_tower": 1, "city.count.ranger_tower": 2}, 160 * 40},
		{set{"b.ranger": 100, "city.ranger_tower": 10}, 200 * 40},
		{set{"b.ranger": 100, "city.guardian_tower": 10}, 100 * 40},
		{set{"b.guardian": 100, "city.guardian_tower": 1, "b.templar": 100, "city.templar_tower": 2}, 130*30 + 160*20},
		{set{"b.ballista": 10, "city.ballista_tower": 1, "b.scout": 10, "city.lookout_tower": 2}, 14*200 + 18*10},
		// Own units, who have twice the morale, take 100 of the 120 places.
		{set{"b.ranger": 100, "support.ranger": 100, "city.ranger_tower": 3, "a.score": 10000}, 2*200*40 + 120*40},
		{set{"b.city_guard": 100, "support.ranger": 10, "city.ranger_tower": 1}, 20*40 + 120*10},
		{set{"b.city_guard": 100, "city.ballista_tower": 1, "city.lookout_tower": 1}, (100 + 40 + 8) * 10},
		{set{"b.ranger": 100, "b.research": 0.5, "a.score": 10000, "city.wall": 10, "city.ranger_tower": 10}, 4000 * 9},
		{set{"b.paladin": 100, "a.berserker": 0, "a.mage": 1}, 9000},
		{set{"b.paladin": 100, "a.berserker": 0}, 5000}, // with no attack, the mean of the four classes
		{set{"b.ballista": 10, "a.berserker": 0, "a.frigate": 1}, 4000},
	} {
		logHas(t, "lou/battle", louEmpty.with(set{"a.berserker": 100}).with(c.set), fmt.Sprintf("defence power %d\n", c.want))
	}
	both := louBattle(t, 8, set{"a.berserker": 800, "b.ranger": 400, "support.ranger": 600})
	both.always(t, "defender_lost.ranger", 500)
}

func TestLoULoot(t *testing.T) {
	raid := set{"a.berserker": 3200, "b.ranger": 1000}
	louBattle(t, 8, raid).always(t, "loot", 2800*10)
	louBattle(t, 8, raid.with(set{"city.stock": 500})).always(t, "loot", 500)
	louBattle(t, 8, raid.with(set{"city.pitfall": 10, "city.count.pitfall": 2})).always(t, "loot", 1400*10)
	louBattle(t, 8, raid.with(set{"attack": "plunder"})).always(t, "loot", 3120*10)
	louBattle(t, 8, raid.with(set{"attack": "scouting"})).always(t, "loot", 0)
	louBattle(t, 8, raid.with(set{"a.berserker": 800})).always(t, "loot", 0)
}

func TestLoURefusals(t *testing.T) {
	for _, name := range []string{"lou/battle", "lou/siege"} {
		refuses(t, name, set{"a.knight": -1}, "a.knight")
		refuses(t, name, set{"a.knigt": 1}, "a.knight")
		refuses(t, name, set{"b.ranger": 1.5}, "b.ranger must be a whole number")
		refuses(t, name, set{"a.city_guard": 1}, "city guards cannot attack")
		refuses(t, name, set{"city.wall": 11}, "city.wall")
		refuses(t, name, set{"city.wall": 2.5}, "city.wall must be a whole number")
		refuses(t, name, set{"city.count.pitfall": 2.5}, "city.count.pitfall must be a whole number")
		refuses(t, name, set{"hour": 25}, "hour")
		refuses(t, name, set{"a.research": 0.6}, "a.research")
	}
	refuses(t, "lou/siege", set{"city.castle": 0}, "city.castle")
	refuses(t, "lou/siege", set{"max_hours": 1.5}, "max_hours must be a whole number")
	refuses(t, "lou/siege", set{"a.arrives": 0.5}, "a.arrives must be a whole number")
	refuses(t, "lou/siege", set{"support.ranger": 1, "support.arrives": 0.5}, "support.arrives must be a whole number")
}

func TestLoUArmyMixStudy(t *testing.T) {
	m, err := rules.Open("../../experiments/lou-army-mix.star", rules.Options{Library: games.FS, Engine: fastEngine})
	if err != nil {
		t.Fatal(err)
	}
	// The wall makes 15,000 rangers and 5,000 guardians 600,000 against cavalry.
	// That costs D × I / 90 knights, each of size 2.
	r := mustRun(t, m, 1000, set{"knight_share": 1})
	r.always(t, "win", 1)
	r.near(t, "cost", 2*600000*0.5/90)
}
