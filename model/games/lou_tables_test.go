package games_test

import (
	"strings"
	"testing"
)

const louTables snippet = `
load("@lou/army.star", "UNITS")
load("@lou/city.star", "EFFECT_OF", "HIT_POINTS_OF")
def row(u):
    return [u.kind, u.attack, u.infantry, u.cavalry, u.magic, u.artillery, u.size, u.carry, u.food]
def words(items):
    return " ".join([str(item) for item in items])
`

func TestLoUUnits(t *testing.T) {
	for name, want := range map[string]string{
		"city_guard":  "infantry 10 10 10 10 10 1 0 2",
		"berserker":   "infantry 50 15 12 10 15 1 10 6",
		"ranger":      "infantry 30 40 10 25 15 1 10 3",
		"guardian":    "infantry 10 30 50 20 15 1 10 3",
		"templar":     "infantry 25 20 30 50 15 1 10 3",
		"baron":       "infantry 10 100 50 20 10 1 0 100",
		"scout":       "cavalry 10 10 10 10 10 2 0 5",
		"crossbowman": "cavalry 40 40 90 30 40 2 15 10",
		"knight":      "cavalry 90 40 30 20 40 2 15 25",
		"paladin":     "cavalry 60 50 20 90 40 2 20 15",
		"mage":        "magic 70 15 10 30 15 1 5 5",
		"warlock":     "magic 120 30 20 50 40 2 10 20",
		"ram":         "artillery 50 20 20 20 50 10 0 50",
		"ballista":    "artillery 50 200 100 200 400 10 0 25",
		"catapult":    "artillery 150 100 100 200 50 10 0 50",
		"sloop":       "ship 1200 4500 4500 2000 6000 100 1500 300",
		"frigate":     "ship 3000 4000 4000 2000 2000 100 1000 500",
		"war_galleon": "ship 12000 5000 5000 2500 6000 400 3000 2500",
	} {
		louTables.equal(t, `words(row(UNITS["`+name+`"]))`, want)
	}
}

func TestLoUStructures(t *testing.T) {
	for table, rows := range map[string]map[string]string{
		"EFFECT_OF": {
			"wall": "1 3 6 10 15 20 26 33 41 50",
			"ranger_tower guardian_tower templar_tower": "30 60 120 200 320 480 700 1000 1400 2000",
			"ballista_tower lookout_tower":              "4 8 15 25 40 60 88 125 175 250",
			"pitfall barricade arcane_trap":             "16 26 50 100 160 240 350 500 700 1000",
			"camouflage_trap":                           "20 30 50 100 160 240 350 500 700 1000",
		},
		"HIT_POINTS_OF": {
			"town_hall":                        "0 200 600 1300 4500 12000 25000 55000 120000 240000",
			"castle":                           "20000 25000 30000 40000 55000 75000 100000 130000 160000 200000",
			"wall":                             "200 2000 8000 20000 30000 45000 70000 100000 140000 200000",
			"woodcutter quarry iron_mine farm": "50 200 600 2000 5000 9000 15000 24000 38000 58000",
			"sawmill mill foundry stonemason":  "120 300 700 2200 5400 10000 17000 27000 43000 66000",
			"warehouse":                        "60 150 300 650 2000 4000 8000 14400 24000 33000",
			"cottage":                          "50 150 300 600 1200 2500 5000 9500 19000 29000",
			"barracks":                         "50 150 300 600 1200 2500 4000 7000 11500 17500",
			"ranger_tower guardian_tower templar_tower ballista_tower": "100 200 400 1000 3000 7000 14000 24000 38000 58000",
			"lookout_tower": "200 400 600 1000 1500 2200 3500 5000 7000 10000",
			"pitfall barricade arcane_trap camouflage_trap": "120 240 440 1120 3320 7720 15400 26400 42000 64000",
		},
	} {
		for names, want := range rows {
			for _, name := range strings.Fields(names) {
				louTables.equal(t, "words("+table+`["`+name+`"][1:])`, want)
			}
		}
	}
}
