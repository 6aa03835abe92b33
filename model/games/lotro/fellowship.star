# The Lord of the Rings Online (2012): a tank, a healer and damage dealers
# against a boss who attacks whoever has made the most threat.
#
# Each fighter is a row of builds.csv and follows its list in priorities.csv.
# Builds, skills and amounts of threat are assumed figures, not the game's own.
#
# Metrics: win, draw (the time limit), seconds, dps (damage to the mobs),
# aggro_lost (the boss turned on another while the tank stood), tank_share (of
# the boss's fighting, as its target), deaths, manoeuvres, damage (by fellow),
# uptime (of each control effect on the boss), and boss_morale (its share, every
# 10 seconds).

load("@common/figures.star", "number", "option", "switch")
load("@timing/clock.star", "NEVER", "later", "log")
load("@timing/effects.star", "uptimes")
load("assumptions.star", "FELLOWSHIP_RULES")
load("builds.star", "BUILDS", "builds_of", "dress")
load("control.star", "controls")
load("fight.star", "advance", "new_fight", "play_event")
load("fighter.star", "fighter", "health", "present")
load("mobs.star", "mob")
load("panel.star", "BONUSES", "EXTRA", "entries")

LONGEST = 600  # seconds
FREE, MOBS = builds_of("free"), builds_of("mob")
FELLOW = EXTRA | {"threat_bonus": number(0.0, -10, 10, BONUSES["threat_bonus"])}
SEATS = {"first": "hunter", "second": "burglar", "third": "none", "fourth": "none"}

params = {
    "tank": {"build": option("guardian", FREE, "A row of builds.csv"), "extra": FELLOW},
    "healer": {"build": option("minstrel", FREE + ["none"], "A row of builds.csv"), "extra": FELLOW},
    "dealers": {
        seat: option(build, FREE + ["none"], "The %s damage dealer's build" % seat)
        for seat, build in SEATS.items()
    } | {
        "damage_scale": number(1.0, 0, 10, "Multiplies the dealers' damage"),
        "wait": number(4.0, 0, 60, "Seconds for which they let the tank fight alone"),
        "extra": FELLOW,
    },
    "boss": {
        "build": option("troll", MOBS, "A row of builds.csv"),
        "level": number(77, 1, 150, "The level of the boss and its minion"),
        "minion": option("none", MOBS + ["none"], "A second mob, which the dealers kill first"),
        "controllable": switch(True, "Control effects can land on it"),
        "open_to_manoeuvres": switch(True, "A conjunction stun opens a fellowship manoeuvre on it"),
        "extra": EXTRA,
    },
    "level": number(75, 1, 150, "The fellowship's level", "stated"),
    "instance": switch(True, "The fight is in an instance, not the open world", "stated"),
    "distance": number(25.0, 1, 100, "Metres from the fellowship to the boss at the start"),
    "retreat_below": number(0.0, 0, 1, "A fellow with less than this share of morale leaves the fight, once"),
    "retreat_seconds": number(15.0, 1, 300, "Seconds before that fellow returns"),
    "time_limit": number(120.0, 1, LONGEST, "Seconds after which the fight is a draw; a long fight may need a higher --max-steps"),
    "rules": FELLOWSHIP_RULES,
}

def enter(name, build_name, level, extra, x, rules):
    build = BUILDS[build_name]
    armed, unarmed = [dress(build, level, extra, holding, rules) for holding in [True, False]]
    return fighter(name, build, armed, unarmed, "fellowship", x)

def gather(p):
    """Returns the whole fellowship, the tank first, and the dealers among them."""

    def fellow(name, build, extra):
        return enter(name, build, p.level, entries(extra), -p.distance, p.rules)

    fellows = [fellow("tank", p.tank.build, p.tank.extra)]
    if p.healer.build != "none":
        fellows.append(fellow("healer", p.healer.build, p.healer.extra))
    dealers = [fellow(seat + " dealer", p.dealers[seat], p.dealers.extra) for seat in SEATS if p.dealers[seat] != "none"]
    for dealer in dealers:
        dealer.joins_at, dealer.damage_scale = float(p.dealers.wait), p.dealers.damage_scale
    return fellows + dealers, dealers

def spawn(p, fellows):
    """Returns the mobs, the boss first."""
    boss = enter("boss", p.boss.build, p.boss.level, entries(p.boss.extra), 0, p.rules)
    mobs = [mob(boss, fellows, p.boss.controllable, p.boss.open_to_manoeuvres)]
    if p.boss.minion != "none":
        mobs.append(mob(enter("minion", p.boss.minion, p.boss.level, {}, 0, p.rules), fellows))
    return mobs

def retreat(fellows, p, now):
    for f in fellows:
        if f.morale > 0 and health(f) < p.retreat_below and f.away_until < 0:
            log(now, "%s leaves the fight" % f.name)
            f.away_until = later(now, p.retreat_seconds)

def trial(p):
    fellows, dealers = gather(p)
    mobs = spawn(p, fellows)
    tank, boss, last_mob = fellows[0], mobs[0].body, mobs[-1].body
    for f in fellows:
        f.foe, f.friends = boss, fellows
    fight = new_fight(fellows, p.rules, p.time_limit, mobs, p.instance)

    aggro_lost, fought, tanked, standing = False, 0.0, 0.0, len(fellows)
    boss_morale = timeline(10, LONGEST, axis = "seconds")
    while fight.now < p.time_limit:
        if last_mob.name != boss.name:
            for dealer in dealers:
                dealer.foe = last_mob if last_mob.morale > 0 else boss
        play_event(fight)
        boss_morale.set(fight.now, health(boss))
        standing = sum([f.morale > 0 for f in fellows])
        if boss.morale <= 0 or standing == 0:
            break
        if p.retreat_below > 0:
            retreat(fellows, p, fight.now)

        engaged, on_tank = boss.joins_at < NEVER, boss.foe.name == tank.name
        if engaged and not on_tank and present(tank, fight.now):
            aggro_lost = True
        seconds = advance(fight)
        if engaged:
            fought += seconds
            tanked += seconds if on_tank else 0.0

    boss_morale.end(fight.now)
    draw = boss.morale > 0 and standing > 0
    if draw:
        log(fight.now, "time is up: a draw")
    return {
        "win": boss.morale <= 0,
        "draw": draw,
        "seconds": fight.now,
        "dps": ratio(sum([m.body.damage_taken for m in mobs]), fight.now),
        "aggro_lost": aggro_lost,
        "tank_share": ratio(tanked, fought),
        "deaths": len(fellows) - standing,
        "manoeuvres": fight.manoeuvres,
        "damage": tally({f.name: f.damage_dealt for f in fellows}, manoeuvres = fight.manoeuvre_damage),
        "uptime": uptimes(controls(boss.control), fight.now),
        "boss_morale": boss_morale,
    }
