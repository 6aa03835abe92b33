package games_test

import (
	"strings"
	"testing"
)

const seafightDuel = "seafight/duel"

// sea has sides(p, a, b), two sides 20 apart with some orders changed.
const sea snippet = `
load("@seafight/ammunition.star", "BALLS", "read_ball")
load("@seafight/charged.star", "release_charges")
load("@seafight/duel.star", duel = "params")
load("@seafight/equipment.star", "PIECES", "combine", "piece", "read_builds")
load("@seafight/gunnery.star", "fire_cannons")
load("@seafight/ship.star", "fit")
load("@seafight/shot.star", "effect_chance")
load("@seafight/side.star", "new_side")
load("@seafight/vessel.star", "afflict", "course")
load("@seafight/zones.star", "lay_zone", "work_zone")
params = duel
BALL_ROWS = table("@seafight/ammunition.csv")
def changed(record, **fields):
    return state(**(dict(record.items()) | fields))
def mount(bonus, **counts):
    return combine([(PIECES[name], count) for name, count in counts.items()])[bonus]
def chance_of(p, ball, a = "none", b = "none"):
    return effect_chance(fit("a", changed(p.a, piece = a)), fit("b", changed(p.b, piece = b)), BALLS[ball])
def sides(p, a, b):
    a = new_side("a", changed(p.a, critical_chance = 0, **a), -10, p.rules)
    b = new_side("b", changed(p.b, healer = changed(p.b.healer, ball = "regenerating_1", voodoo_points = 50000), **b), 10, p.rules)
    a.enemy, b.enemy = b, a
    return a, b
def blast(p, x, healer_x):
    a, b = sides(p, dict(ball = "voodoo_blast", effect_chance = 1, voodoo_points = 50000), {})
    a.ship.x, b.healer.x = x, healer_x
    fire_cannons(a, 0, p.rules)
    return a.ship.voodoo_points, b.healer.voodoo_points, b.healer.hit_points
def steal(p, left):
    a, b = sides(p, dict(ball = "lifesteal", voodoo_points = 50000), dict(voodoo_points = 50000))
    a.ship.voodoo_points = left
    fire_cannons(a, 0, p.rules)
    return a.ship.voodoo_points, b.ship.voodoo_points
def blessed(p, **orders):
    a, b = sides(p, orders, {})
    b.overlord_charge = 600
    release_charges(b, 0, p.rules)
    return a, b
def bombed(p, now):
    a, b = blessed(p, zone = "bomb")
    lay_zone(a, now - 3, p.rules)
    work_zone(a.zone, [b.ship, b.healer], now, p.rules)
    return 500000 - b.ship.hit_points, 200000 - b.healer.hit_points
def healer_frozen(p, effect_chance):
    a, b = blessed(p, ball = "ice", aims_at = "healer", effect_chance = effect_chance)
    fire_cannons(a, 0, p.rules)
    return b.healer.frozen.until > 0
def frozen_course(p, now):
    a, b = sides(p, {}, {})
    afflict(a.ship, "freeze", 0, p.rules)
    return course(a.ship, b.ship.x, 0, False, now, p.rules, 2)
def charmed_course(p):
    a, b = sides(p, {}, {})
    afflict(a.ship, "charm", 0, p.rules)
    return course(a.ship, b.ship.x, 20, False, 1, p.rules, 2)
`

// checkShelling has b attack an unarmed a, in range from the start, and checks the hit points that a loses.
func checkShelling(t *testing.T, base set, cases []figureCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := set{"a.cannons": 0, "b.critical_chance": 0, "distance": 20, "time_limit": 1}
			play(t, seafightDuel, 3, s.with(base).with(c.with)).always(t, "hit_points_left", 500000-c.want)
		})
	}
}

// checkFiring has a attack an unarmed b, in range from the start.
func checkFiring(t *testing.T, metric string, base set, cases []figureCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := set{"b.cannons": 0, "a.critical_chance": 0, "distance": 20}
			play(t, seafightDuel, 2, s.with(base).with(c.with)).always(t, metric, c.want)
		})
	}
}

func TestSeafightDuelEnds(t *testing.T) {
	// 100,000 hit points take six volleys, five seconds apart, once the ships have closed for two seconds.
	r := play(t, seafightDuel, 2, set{"b.cannons": 0, "b.hit_points": 100000, "a.critical_chance": 0})
	r.always(t, "win", 1)
	r.always(t, "draw", 0)
	r.always(t, "seconds", 27)
	r.always(t, "balls_used", 1200)

	r = mustRun(t, scenario(t, seafightDuel, fastEngine), 1, set{"a.cannons": 0, "b.cannons": 0, "time_limit": 1800})
	r.always(t, "win", 0)
	r.always(t, "draw", 1)
	r.always(t, "seconds", 1800)

	// Two holds of 20,000 balls last for 200 volleys, and the time is up after 120 of them.
	endless := set{"b.cannons": 0, "b.hit_points": 100000000, "distance": 20}
	mustRun(t, scenario(t, seafightDuel, fastEngine), 1, endless).always(t, "seconds", 600)
	mustRun(t, scenario(t, seafightDuel, fastEngine), 1, endless.with(set{"a.reload": 1})).always(t, "balls_used", 40000)

	both := set{"a.cannons": 0, "b.cannons": 0, "a.hit_points": 1, "b.hit_points": 1, "hydra": true, "distance": 10}
	play(t, seafightDuel, 2, both).always(t, "draw", 1)
}

func TestSeafightOneHitPointIsAfloatAndNoneIsSunk(t *testing.T) {
	r := play(t, seafightDuel, 2, set{"a.hit_points": 1, "b.hit_points": plainVolley + 1, "b.cannons": 0, "a.critical_chance": 0})
	r.always(t, "win", 1)
	r.always(t, "draw", 0)
	r.always(t, "balls_used", 400)
	r = play(t, seafightDuel, 2, set{"a.cannons": 0, "b.cannons": 0, "b.hit_points": 1, "time_limit": 2})
	r.always(t, "win", 0)
	r.always(t, "draw", 1)

	// The hydra ends the duel in the second in which a has reloaded.
	for _, sunk := range []set{{"a.hit_points": 1}, {"b.hit_points": plainVolley + 1}} {
		s := set{"hydra": true, "distance": 20, "a.reload": 1, "a.critical_chance": 0, "b.cannons": 0}
		play(t, seafightDuel, 16, s.with(sunk)).always(t, "balls_used", 200)
	}
	// Nor does the winner fire on, at the sunk ship's healer.
	for sunk, winner := range map[string]string{"a": "b", "b": "a"} {
		late := set{
			"hydra": true, "distance": 20, sunk + ".cannons": 0, sunk + ".hit_points": 1, sunk + ".healer.ball": "regenerating_1",
			sunk + ".healer.keeps": 2, winner + ".reload": 1, winner + ".aims_at": "healer",
		}
		if log := combatLogs(t, seafightDuel, late, 8); strings.Count(log, winner+" fires") != 8 {
			t.Errorf("want one volley in each of 8 duels:\n%s", log)
		}
	}

	burning := set{"a.ball": "burning", "a.aims_at": "healer", "b.healer.ball": "regenerating_1", "b.healer.hit_points": 1, "time_limit": 20}
	if log := combatLog(t, seafightDuel, burning); strings.Count(log, "healer sinks") != 1 {
		t.Errorf("want the healer to sink once:\n%s", log)
	}
}

// mirrorTrials is enough to show an advantage of two wins in a hundred.
const mirrorTrials = 10000

// mirror gives both sides the same settings.
func mirror(side set) set {
	both := set{}
	for name, value := range side {
		both["a."+name], both["b."+name] = value, value
	}
	return both
}

// even checks that a wins half of the fights that are won.
func (r results) even(t testing.TB) {
	t.Helper()
	draws := r.mean(t, "draw")
	if draws > 0.5 {
		t.Errorf("%v of the fights are draws", draws)
	}
	r.near(t, "win", (1-draws)/2)
}

func TestSeafightMirrorDuelsAreEven(t *testing.T) {
	for _, side := range []set{
		{"hit_points": 100000},
		{
			"hit_points": 100000, "ball": "heartbreaker", "effect_chance": 0.2, "cleanses": 1, "rockets": 5, "zone": "bomb",
			"bastion_cannons": 100, "overlord_cannons": 100, "healer.ball": "regenerating_2", "kites": true,
		},
	} {
		play(t, seafightDuel, mirrorTrials, mirror(side)).even(t)
	}
}

func TestSeafightReloadsRangeAndStock(t *testing.T) {
	checkShelling(t, set{"time_limit": 11}, []figureCase{
		{"reloads", nil, 3 * plainVolley},
		{"between beats", set{"b.reload": 2.5}, 5 * plainVolley},
		{"out of range", set{"distance": 26, "a.speed": 0, "b.speed": 0}, 0},
		{"closing", set{"distance": 37, "a.speed": 0}, plainVolley},
		{"closing in shorter beats", set{"distance": 37, "a.speed": 0, "rules.beat": 0.5}, plainVolley},
		{"reserve", set{"b.stock": 300}, 1.5*plainVolley + ballsThatHit*20},
		{"no reserve", set{"b.stock": 300, "b.reserve_stock": 0}, 1.5 * plainVolley},
		{"the last ball", set{"b.stock": 201, "b.reserve_stock": 0}, plainVolley * 201 / 200},
		{"away", set{"a.leaves_at": 2, "a.away": 7}, 2 * plainVolley},
		{"away for ten seconds", set{"a.leaves_at": 2.5, "time_limit": 13}, plainVolley},
		{"and no longer", set{"a.leaves_at": 2.5, "time_limit": 13.1}, 2 * plainVolley},
		{"burn", set{"b.ball": "burning", "time_limit": 2.5}, ballsThatHit * (85 + 2*6)},
		{"burn ends", set{"b.ball": "burning", "b.reload": 60}, ballsThatHit * (85 + 4*6)},
		{"voodoo points first", set{"a.voodoo_points": 20000}, plainVolley},
	})
}

func TestSeafightANewBurnReplacesTheLast(t *testing.T) {
	const flare, tick = ballsThatHit * 90, ballsThatHit * 6
	checkShelling(t, set{"b.ball": "flare", "b.ruinous_fire": 4}, []figureCase{
		{"the fifth tick falls with the next volley", set{"time_limit": 53.5}, 500000 - 251480},
		{"burns do not stack", set{"b.reload": 2, "b.stock": 400, "b.reserve_stock": 0, "time_limit": 20}, 2*flare + (2+5)*tick},
		{"a weaker burn replaces too", set{"b.reload": 2, "b.stock": 300, "b.reserve_stock": 0, "time_limit": 20}, 1.5*flare + (2+2.5)*tick},
		{"a plain ball leaves it burning", set{"b.reload": 2, "b.stock": 200, "b.reserve_stock": 200, "time_limit": 20}, flare + ballsThatHit*20 + 5*tick},
	})
}

func TestSeafightLogsWhatHappensWhenItHappens(t *testing.T) {
	log := combatLogs(t, seafightDuel, set{"a.leaves_at": 2.5, "a.healer.ball": "regenerating_1", "distance": 20, "time_limit": 4}, 8)
	seen(t, []string{log}, `2\.50 s  a leaves the map`, `(?m)^0\.00 s  a's healer restores`)
	if strings.Contains(log, "steals life") {
		t.Errorf("explosive balls steal life:\n%s", log)
	}
}

func TestSeafightFreeze(t *testing.T) {
	const iceVolley = ballsThatHit * 90
	fleeing := set{"time_limit": 11, "a.kites": true, "a.keeps": 100, "a.speed": 4, "b.ball": "ice", "b.effect_chance": 1}
	checkShelling(t, fleeing, []figureCase{
		{"escapes", set{"b.effect_chance": -1}, iceVolley},
		{"frozen", nil, 3 * iceVolley},
		{"thaws", set{"rules.freeze_seconds": 1}, iceVolley},
		{"cleansed", set{"a.cleanses": 1}, iceVolley},
	})
	checkFiring(t, "balls_used", fleeing, []figureCase{{"still fires", set{"b.cannons": 200}, 600}})
	sea.holds(t, facts{"frozen_course(p, 7.9)": 0, "frozen_course(p, 8)": 2})
}

func TestSeafightCharm(t *testing.T) {
	// b charms a once, at the start: before or after a's first volley, by lot.
	charmed := set{"distance": 20, "a.speed": 0, "b.ball": "heartbreaker", "b.effect_chance": 1, "b.stock": 200, "b.reserve_stock": 0}
	play(t, seafightDuel, 16, charmed.with(set{"time_limit": 10})).spans(t, "balls_used", 0, 200)
	play(t, seafightDuel, 16, charmed.with(set{"time_limit": 10.1})).spans(t, "balls_used", 200, 400)
	play(t, seafightDuel, 16, charmed.with(set{"time_limit": 10, "a.cleanses": 1})).always(t, "balls_used", 400)
	again := set{"time_limit": 15, "a.cleanses": 2, "b.stock": 400, "b.reload": 7}
	play(t, seafightDuel, 4, charmed.with(again)).always(t, "balls_used", 400) // the second charm comes during the cooldown
	again["rules.cleanse_cooldown"] = 7
	play(t, seafightDuel, 4, charmed.with(again)).always(t, "balls_used", 600)
	play(t, seafightDuel, 4, charmed.with(again).with(set{"a.cleanses": 1})).always(t, "balls_used", 400)
	atHealer := set{"time_limit": 10, "a.aims_at": "healer", "b.healer.ball": "regenerating_1"}
	play(t, seafightDuel, 16, charmed.with(atHealer)).always(t, "balls_used", 400)

	r := sea.sample(t, `{"course": charmed_course(p)}`, 100)
	r.spans(t, "course", -2, 2)
	r.near(t, "course", 0)
}

func TestSeafightBlastAndLifestealReachOtherShips(t *testing.T) {
	const blasted = 50000 - 50*ballsThatHit
	sea.holds(t, facts{
		"blast(p, -10, 18)": list{50000, blasted, 200000},
		"blast(p, 2, 19)":   list{blasted, 50000, 200000},
		"steal(p, 1000)":    list{1000 + 5700, 50000 - 28500},
		"steal(p, 49000)":   list{50000, 50000 - 28500},
	})
}

func TestSeafightRockets(t *testing.T) {
	const rocket, brandedRocket = 8000 * 0.8, 8000 * 1.8
	checkShelling(t, set{"b.cannons": 0, "b.rockets": 10}, []figureCase{
		{"one", nil, rocket},
		{"reload", set{"time_limit": 11}, 2 * rocket},
		{"bonus less prevention", set{"b.rocket_damage": 0.5, "a.rocket_prevention": 0.1}, 8000 * 1.4},
		{"not below 0", set{"a.rocket_prevention": 2}, 0},
		{"out of range", set{"distance": 26}, 0},
		{"preset alone", set{"b.rocket_preset": 3}, rocket},
		{"preset and master", set{"b.rocket_preset": 3, "b.rocket_master": true}, 4 * rocket},
		{"stock", set{"b.rocket_preset": 3, "b.rocket_master": true, "b.rockets": 5, "time_limit": 21}, 5 * rocket},
	})
	checkShelling(t, set{"b.rockets": 2, "b.ball": "skull", "b.effect_chance": 1, "b.reload": 60, "time_limit": 6}, []figureCase{
		{"brand lasts", set{"rules.rocket_reload": 4.9}, plainVolley + 2*brandedRocket},
		{"brand ends", set{"rules.rocket_reload": 5}, plainVolley + brandedRocket + rocket},
		{"brand stays through a cleanse", set{"rules.rocket_reload": 4.9, "a.cleanses": 5}, plainVolley + 2*brandedRocket},
		{"brand only cancels", set{"rules.brand": "cancel"}, plainVolley + 8000},
	})
}

func TestSeafightZones(t *testing.T) {
	trophies := set{"a.piece": "dalton_frigate", "b.piece": "meteor_hammer", "b.zone_damage": 0.5}
	// b lays a mine and flees. a follows at 2 a second, and so enters the zone of 10 after 5 seconds.
	chase := set{"b.zone": "mine", "b.kites": true, "b.keeps": 100, "a.keeps": 0}
	checkShelling(t, set{"b.cannons": 0, "b.zone": "bomb", "time_limit": 10}, []figureCase{
		{"bomb", nil, 20000},
		{"fuse", set{"time_limit": 3}, 0},
		{"cooldown", set{"rules.zone_cooldown": 5}, 40000},
		{"not again for 30 seconds", set{"time_limit": 33}, 20000},
		{"and then again", set{"time_limit": 33.1}, 40000},
		{"Dalton frigate", set{"a.piece": "dalton_frigate"}, 18000},
		{"meteor hammer", set{"b.piece": "meteor_hammer"}, 22000},
		{"players only", set{"a.kind": "npc"}, 0},
		{"distant mine", set{"b.zone": "mine"}, 0},
		{"near mine", set{"b.zone": "mine", "distance": 8}, 20000},
		{"a mine waits under its owner", set{"b.zone": "none", "a.zone": "mine", "a.healer.ball": "regenerating_1", "time_limit": 100}, 0},
		{"unless it is on a timer", set{"b.zone": "none", "a.zone": "mine", "rules.mine_trigger": "timer"}, 20000},
		{"contact harms the owner too", set{"b.zone": "none", "a.zone": "mine", "distance": 10}, 20000},
		{"an NPC makes no contact", set{"b.zone": "none", "a.zone": "mine", "distance": 10, "b.kind": "npc"}, 0},
		{"not before it is armed", set{"b.zone": "mine", "distance": 8, "time_limit": 3}, 0},
		{"not yet reached", chase.with(set{"time_limit": 5}), 0},
		{"reached", chase.with(set{"time_limit": 5.1}), 20000},
		{"one at a time", chase.with(set{"rules.zone_cooldown": 1, "time_limit": 5.1}), 20000},
		{"voodoo mine", chase.with(set{"b.zone": "voodoo_mine"}), 20000},
		{"voodoo mine on voodoo points", chase.with(set{"b.zone": "voodoo_mine", "a.voodoo_points": 1}), 0},
		{"voodoo bomb", set{"b.zone": "voodoo_bomb", "a.piece": "dalton_frigate"}, 18000},
		{"voodoo points take one bomb", set{"b.zone": "voodoo_bomb", "a.voodoo_points": 20000, "rules.zone_cooldown": 5}, 20000},
		{"a plain bomb passes them", set{"a.voodoo_points": 20000}, 20000},
		{"liquid fire", trophies.with(set{"b.zone": "liquid_fire"}), 4 * 4000},
		{"liquid fire is damage over time", set{"b.zone": "liquid_fire", "a.burn_reduction": 0.25}, 4 * 3000},
		{"hydra", trophies.with(set{"b.zone": "none", "hydra": true, "distance": 16}), 9 * 4000},
		{"hydra from the default distance", set{"b.zone": "none", "hydra": true, "distance": 30}, 7 * 4000}, // from the third second
	})
	play(t, seafightDuel, 2000, set{"a.zone": "mine", "a.hit_points": 100000, "b.hit_points": 100000}).even(t)
}

func TestSeafightBreach(t *testing.T) {
	checkShelling(t, set{"b.cannons": 0, "b.kind": "submarine", "distance": 25}, []figureCase{
		{"too far", nil, 0},
		{"in range", set{"distance": 20}, 30000},
		{"Triton's trident", set{"b.piece": "tritons_trident"}, 30000},
		{"cooldown", set{"distance": 12, "time_limit": 21}, 60000},
		{"from the default distance", set{"distance": 30, "time_limit": 3.1}, 30000},
		{"submarines only", set{"distance": 12, "b.kind": "player"}, 0},
	})
}

func TestSeafightGuardianIsSummoned(t *testing.T) {
	cases := []figureCase{
		{"third volley", nil, 1},
		{"not before", set{"time_limit": 10}, 0},
		{"half the cannons", set{"a.bastion_cannons": 100, "time_limit": 25}, 0},
		{"take twice the volleys", set{"a.bastion_cannons": 100, "time_limit": 25.1}, 1},
		{"skull balls", set{"a.ball": "skull", "time_limit": 5.1}, 1},
		{"gold balls", set{"a.ball": "hollow", "rules.bastion_charge": 1}, 0},
		{"one at a time", set{"b.hit_points": 100000000, "time_limit": 310}, 1},
		{"for 300 seconds", set{"b.hit_points": 100000000, "time_limit": 310.1}, 2},
		{"sunk by elite balls", set{"b.cannons": 200, "b.aims_at": "guardian", "rules.guardian_hit_points": 1, "time_limit": 26}, 2},
		{"a new charge starts from nothing", set{"b.cannons": 200, "b.aims_at": "guardian", "rules.guardian_hit_points": 1, "rules.bastion_charge": 401, "time_limit": 21}, 1},
		{"not by gold ones", set{"b.cannons": 200, "b.aims_at": "guardian", "rules.guardian_hit_points": 1, "time_limit": 26, "b.ball": "hollow"}, 1},
	}
	for _, name := range []string{"safe", "group", "bonus", "mini_game", "raid"} {
		cases = append(cases, figureCase{name + " map", set{"rules.map": name}, 0})
	}
	checkFiring(t, "guardians", set{"a.bastion_cannons": 200, "time_limit": 10.1}, cases)
	sea.holds(t, facts{"sides(p, {}, {})[0].guardian.fit.hit_points": 10000000})
}

func TestSeafightGuardianCopies(t *testing.T) {
	// The first volley summons it, and it may copy the second.
	ready := set{"a.bastion_cannons": 200, "rules.bastion_charge": 200, "rules.guardian_chance": 1, "time_limit": 6, "a.kind": "npc", "b.kind": "npc"}
	drifting := set{"a.kites": true, "a.keeps": 24, "b.speed": 0}
	checkFiring(t, "balls_used", ready, []figureCase{
		{"with the owner's balls", nil, 600},
		{"while there are any", set{"a.stock": 400, "a.reserve_stock": 0}, 400},
		{"from the reserve", set{"a.stock": 400}, 600},
		{"at the edge of its zone", drifting.with(set{"rules.guardian_radius": 4}), 600},
		{"left behind", drifting.with(set{"rules.guardian_radius": 3.9}), 400},
		{"its zone reaches 15", drifting.with(set{"a.speed": 5, "a.keeps": 35, "a.range": 50}), 600},
		{"and no further", drifting.with(set{"a.speed": 5, "a.keeps": 36, "a.range": 50}), 400},
		{"not at a ship that the owner has just sunk", set{"b.hit_points": 20000}, 400},
		{"gone when the owner leaves", set{"a.leaves_at": 1, "a.away": 1}, 400},
	})
	checkShelling(t, ready, []figureCase{
		{"for the owner's damage", set{"a.bastion_cannons": 0, "b.bastion_cannons": 200}, 3 * ballsThatHit * (75 + 10*1.2)},
	})
	if log := combatLog(t, seafightDuel, ready.with(set{"distance": 20, "a.stock": 400, "a.reserve_stock": 0, "time_limit": 16})); strings.Contains(log, "fires 0") {
		t.Errorf("an empty hold is fired:\n%s", log)
	}
	checkFiring(t, "balls_used", ready.with(set{"a.kind": "player", "b.kind": "player"}), []figureCase{
		{"not at a peaceful player", nil, 400},
		{"unless its type is attacking", set{"rules.guardian_type": "attacking"}, 600},
		{"at one who has fired", set{"b.cannons": 1}, 600},
		{"or launched a rocket", set{"b.rockets": 1}, 600},
		{"or breached", set{"b.kind": "submarine"}, 600},
		{"or laid a zone", set{"b.zone": "bomb"}, 600},
	})
	sometimes := ready.with(set{"distance": 20, "b.cannons": 0})
	delete(sometimes, "rules.guardian_chance") // a quarter by default
	play(t, seafightDuel, 10000, sometimes).near(t, "balls_used", 450)
}

func TestSeafightOverlord(t *testing.T) {
	checkFiring(t, "overlords", set{"a.overlord_cannons": 200}, []figureCase{
		{"not yet", set{"time_limit": 10}, 0},
		{"third volley", set{"time_limit": 10.1}, 1},
		{"fewer cannons", set{"time_limit": 25, "a.overlord_cannons": 100}, 0},
		{"skull balls are no faster", set{"time_limit": 10, "a.ball": "skull"}, 0},
		{"lasts", set{"time_limit": 40}, 1},
		{"30 seconds", set{"time_limit": 40.1}, 2},
		{"the charge starts again", set{"time_limit": 115, "a.overlord_cannons": 50}, 1},
		{"and takes as long", set{"time_limit": 115.1, "a.overlord_cannons": 50}, 2},
	})

	const volley = ballsThatHit * (75 + 21*1.2)
	checkShelling(t, set{"b.overlord_cannons": 200, "rules.overlord_charge": 200, "time_limit": 6}, []figureCase{
		{"Might against players", nil, volley * (1 + 1.05)},
		{"not against NPCs", set{"a.kind": "npc"}, volley * 2},
		{"Might for rockets", set{"b.rockets": 1, "time_limit": 1}, volley + 8000*(0.8+0.15)},
	})

	// a outranges b, so its first volley calls the Guardian and the Overlord before b fires.
	mighty := set{"a.cannons": 200, "a.overlord_cannons": 100, "a.bastion_cannons": 100, "rules.overlord_charge": 1, "rules.bastion_charge": 1,
		"a.range": 30, "a.speed": 0, "distance": 26, "time_limit": 2}
	checkShelling(t, mighty, []figureCase{
		{"Might in the Guardian's zone", nil, plainVolley * 0.97},
		{"Might alone", set{"a.bastion_cannons": 0}, plainVolley},
		{"the Guardian alone", set{"a.overlord_cannons": 0}, plainVolley},
	})
}

func TestSeafightHealerAndBlessing(t *testing.T) {
	blessed := set{"a.cannons": 200, "a.overlord_cannons": 200, "rules.overlord_charge": 1}
	checkShelling(t, set{"a.healer.ball": "regenerating_2", "time_limit": 2}, []figureCase{
		{"heals", nil, plainVolley * (1 - 50*0.0005)},
		{"at the edge of its range", set{"a.healer.keeps": 25}, plainVolley * (1 - 50*0.0005)},
		{"beyond it", set{"a.healer.keeps": 26}, plainVolley},
		{"blessed", blessed, plainVolley * (1 - 50*0.0005*1.1)},
		{"sunk", set{"b.aims_at": "healer", "a.healer.hit_points": 1, "time_limit": 7}, plainVolley},
	})
	sea.holds(t, facts{"bombed(p, 29)": list{20000, 18000}, "bombed(p, 30)": list{20000, 20000}})

	// Ice at 2% never freezes a blessed healer, and at 102% always does.
	sea.sample(t, `{"frozen": healer_frozen(p, -0.08)}`, 200).always(t, "frozen", 0)
	sea.sample(t, `{"frozen": healer_frozen(p, 0.92)}`, 30).always(t, "frozen", 1)
}
