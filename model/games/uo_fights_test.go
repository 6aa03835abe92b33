package games_test

import "testing"

// A uoBlow is the chance of each amount of damage from a landed blow.
type uoBlow map[int]float64

// uoExactBlow takes equally likely raw damages through plate, and through a
// shield that absorbs so much in four blows of five.
func uoExactBlow(raws []int, shield int) uoBlow {
	plate := map[int]float64{2: 0.1, 4: 0.4, 8: 0.2, 12: 0.3}
	blow := uoBlow{}
	for _, raw := range raws {
		for armour, share := range plate {
			blow[max(0, raw-shield-armour)] += 0.8 * share / float64(len(raws))
			blow[max(0, raw-armour)] += 0.2 * share / float64(len(raws))
		}
	}
	return blow
}

func (b uoBlow) mean() (mean float64) {
	for damage, chance := range b {
		mean += float64(damage) * chance
	}
	return mean
}

// killedOn gives the chance that each swing, counted from 1, is the one that kills.
func (b uoBlow) killedOn(hp int, hit float64) []float64 {
	alive, kills := make([]float64, hp+1), make([]float64, 400)
	alive[hp] = 1
	for swing := 1; swing < len(kills); swing++ {
		next := make([]float64, hp+1)
		for left := 1; left <= hp; left++ {
			next[left] += alive[left] * (1 - hit)
			for damage, chance := range b {
				next[max(0, left-damage)] += alive[left] * hit * chance
			}
		}
		alive, kills[swing] = next, next[0]
	}
	return kills
}

// At STR 100 and full skills a katana's 11, 12 and 13 become 22, 25 and 26, and
// a halberd's 18 and 19 become 38 and 39. The metal shield absorbs 5.
var uoKatana, uoHalberd = []int{22, 25, 26}, []int{38, 39}

func TestUOSwing(t *testing.T) {
	r := play(t, "uo/swing", 20000, nil)
	r.spans(t, "raw", 22, 26)
	r.near(t, "damage", uoExactBlow(uoKatana, 5).mean())
	r.near(t, "absorbed", 73.0/3-uoExactBlow(uoKatana, 5).mean())

	r = play(t, "uo/swing", 200, set{"b.armour_material": "obsidian"})
	r.always(t, "damage", 0)
	r.spans(t, "absorbed", 22, 26)

	bare := set{"b.armour": "none", "b.shield": "none"}
	play(t, "uo/swing", 5000, bare.with(set{"b.wears.chest": "bone"})).near(t, "absorbed", 0.3*9)
	play(t, "uo/swing", 5000, set{"b.shield": "none", "b.wears.chest": "none"}).near(t, "absorbed", 7-0.3*12)
	play(t, "uo/swing", 100, bare.with(set{"b.spell_effects": 2, "shard.effect_bonus": 3})).always(t, "absorbed", 6)
	play(t, "uo/swing", 500, set{"b.shield": "none", "shard.layer_factor": 5}).spans(t, "absorbed", 1, 6)
	play(t, "uo/swing", 500, bare.with(set{"b.armour": "dragon", "b.str": 0, "shard.artefact.armour": 20})).spans(t, "absorbed", 1+2, 6+2)
	play(t, "uo/swing", 200, set{"a.weapon": "dragon_claw", "shard.artefact.min": 18, "shard.artefact.max": 19}).spans(t, "raw", 38+25, 39+25)
	play(t, "uo/swing", 200, set{"a.weapon_grade": "ruin", "b.shield_magic": 70}).spans(t, "raw", 22+5, 26+5)
	play(t, "uo/swing", 200, set{"a.weapon": "crossbow", "distance": 5}).spans(t, "raw", 38, 43)
}

func TestUODuelMatchesTheExactAnswer(t *testing.T) {
	// a's halberd swings every 30 tenths and b's katana every 16; a holds no shield.
	// Skill 700 against 1000 lands 40% of b's swings and 62% of a's, and leaves 85% of b's damage.
	aKills := uoExactBlow(uoHalberd, 5).killedOn(100, 0.62)
	bKills := uoExactBlow([]int{18, 21, 22}, 0).killedOn(60, 0.40)
	var win, seconds, swings float64
	for i, aChance := range aKills {
		for j, bChance := range bKills {
			both, aFirst := aChance*bChance, 0.0
			if 30*i < 16*j {
				aFirst = 1
			} else if 30*i == 16*j {
				aFirst = 0.5
			}
			win += both * aFirst
			seconds += both * float64(min(30*i, 16*j)) / 10
			swings += both * float64(min(i, 16*j/30))
		}
	}
	r := play(t, "uo/duel", 10000, set{"a.weapon": "halberd", "a.hp": 60, "b.swordsmanship": 700})
	r.near(t, "win", win)
	r.near(t, "seconds", seconds)
	r.near(t, "swings", swings)
	r.spans(t, "hp_left", 0, 60)
}

func TestUODuelEndsAtZeroHitPoints(t *testing.T) {
	// The claw lands 63 every 2.5 seconds, without fail, on a naked novice who swings every 1.6.
	for _, c := range []struct {
		hp                    int
		blows, noviceAttempts float64
	}{{63, 1, 1}, {64, 2, 3}} {
		duel := func(master, novice string) results {
			r := play(t, "uo/duel", 200, set{
				master + ".weapon": "dragon_claw", "shard.artefact.min": 18, "shard.artefact.max": 18,
				novice + ".hp": c.hp, novice + ".swordsmanship": 0, novice + ".armour": "none", novice + ".shield": "none",
			})
			r.always(t, "seconds", 2.5*c.blows)
			return r
		}
		won, lost := duel("a", "b"), duel("b", "a")
		won.always(t, "win", 1)
		won.always(t, "swings", c.blows)
		lost.always(t, "win", 0)
		lost.always(t, "hp_left", 0)
		lost.always(t, "swings", c.noviceAttempts)
	}
}

func TestUOMirrorDuelIsEven(t *testing.T) {
	// With one hit point each, a third of the duels turn on who is first in a tie.
	play(t, "uo/duel", 5000, set{"a.hp": 1, "b.hp": 1}).near(t, "win", 0.5)
	play(t, "uo/duel", 2000, nil).near(t, "win", 0.5)
}

func TestUODuelWithoutDamage(t *testing.T) {
	// The katana's best blow is 26, and plate's weakest layers stop 2.
	oneSided := play(t, "uo/duel", 20, set{"a.quest_bonus": 24})
	oneSided.always(t, "win", 1)
	oneSided.always(t, "hp_left", 100)
	play(t, "uo/duel", 20, set{"b.quest_bonus": 24}).always(t, "hp_left", 0)

	play(t, "uo/duel", 20, set{"a.quest_bonus": 24, "b.quest_bonus": 24}).always(t, "draw", 1)
	play(t, "uo/duel", 20, set{"a.quest_bonus": 24, "b.quest_bonus": 23, "b.hp": 1}).always(t, "win", 1)
	play(t, "uo/duel", 20, set{"a.quest_bonus": 24, "b.quest_bonus": 23, "b.shield_size": 75}).always(t, "draw", 1)
	play(t, "uo/duel", 20, set{"a.quest_bonus": 100, "b.quest_bonus": 23, "b.shield_size": 75, "b.weapon": "bow", "b.hp": 1}).always(t, "win", 1)
	play(t, "uo/duel", 20, set{"a.quest_bonus": 100, "b.quest_bonus": 27, "a.weapon": "bow"}).always(t, "draw", 1)
	play(t, "uo/duel", 20, set{"a.quest_bonus": 100, "b.quest_bonus": 27, "a.weapon": "bow", "distance": 2}).always(t, "win", 1)
}
