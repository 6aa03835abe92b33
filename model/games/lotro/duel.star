# The Lord of the Rings Online (2012): player against player, in time.
#
# Each side is a row of builds.csv and follows its list in priorities.csv.
# Builds and skills are assumed figures, not the game's own.
#
# Metrics: win (a's), draw (nobody falls within the time limit), seconds,
# controlled_seconds (a's, under any of the eight effects), controlled_share
# (of the duel), morale_left (a's share), damage (a's, by skill), uptime (of
# each control effect on a), and morale (a's share, every 10 seconds).

load("@common/figures.star", "number", "option", "switch")
load("@timing/clock.star", "log")
load("@timing/effects.star", "uptimes")
load("assumptions.star", "DUEL_RULES")
load("builds.star", "BUILDS", "builds_of", "dress")
load("control.star", "controlled_until", "controls")
load("fight.star", "advance", "new_fight", "play_event")
load("fighter.star", "fighter", "health")
load("panel.star", "BONUSES", "EXTRA", "entries")
load("speed.star", "legs", "slow_down")

LONGEST = 600  # seconds

SIDE = {
    "build": option("burglar", builds_of("free", "monster"), "A row of builds.csv"),
    "level": number(75, 1, 150, "Level: it moves the curves and the miss chance", "stated"),
    "extra": EXTRA | {"speed_bonus": number(0.0, -1, 2, BONUSES["speed_bonus"])},
    "mounted": switch(False, "Rides until it first uses a skill or is hurt"),
    "riding_bonus": switch(False, "Has the 20% riding bonus", "stated"),
    "mob_slow": number(0.0, 0, 1, "A slow from a nearby mob, on for the whole duel"),
    "broken_legs": switch(False, "Has broken legs for the whole duel"),
}

params = {
    "a": SIDE,
    "b": SIDE,
    "distance": number(25.0, 1, 200, "Metres between the two at the start"),
    "diminishing_returns": switch(True, "Repeated control is shortened", "stated"),
    "time_limit": number(180.0, 1, LONGEST, "Seconds after which the duel is a draw"),
    "rules": DUEL_RULES,
}

def enter(name, side, x, p):
    build, rules = BUILDS[side.build], p.rules
    armed, unarmed = [dress(build, side.level, entries(side.extra), holding, rules) for holding in [True, False]]
    f = fighter(name, build, armed, unarmed, "duel", x)
    f.legs = legs(rules.mount_speed if side.mounted else 0.0, side.riding_bonus,
                  rules.broken_legs_slow if side.broken_legs else 0.0, rules.broken_legs_add, rules.riding_bonus_adds)
    if side.mounted:
        log(0, "%s rides at %d%%" % (name, round(100 * f.legs.mount)))
    slow_down(f.legs, "mob", side.mob_slow, p.time_limit, 0)
    return f

def trial(p):
    a, b = enter("a", p.a, -p.distance / 2, p), enter("b", p.b, p.distance / 2, p)
    a.foe, b.foe, a.by_skill = b, a, tally()
    fight = new_fight([a, b], p.rules, p.time_limit, diminishing = p.diminishing_returns)

    controlled, morale = 0.0, timeline(10, LONGEST, axis = "seconds")
    while a.morale > 0 and b.morale > 0 and fight.now < p.time_limit:
        play_event(fight)
        morale.set(fight.now, health(a))
        if a.morale > 0 and b.morale > 0:
            control_left = max(0.0, controlled_until(a.control) - fight.now)
            controlled += min(control_left, advance(fight))

    morale.end(fight.now)
    draw = a.morale > 0 and b.morale > 0
    if draw:
        log(fight.now, "time is up: a draw")
    return {
        "win": b.morale <= 0,
        "draw": draw,
        "seconds": fight.now,
        "controlled_seconds": controlled,
        "controlled_share": ratio(controlled, fight.now),
        "morale_left": health(a),
        "damage": a.by_skill,
        "uptime": uptimes(controls(a.control), fight.now),
        "morale": morale,
    }
