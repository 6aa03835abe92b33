# Ultima Online: two fighters, each on their own swing timer, to the death.
#
# Metrics: win (a lives), seconds, swings (a's, hit or miss) and hp_left (a's;
# 0 after a loss). Fighters who cannot hurt each other report a draw instead.
#
# The rules are one Sphere shard's. Its guide warns that some formulas are
# hidden or out of date.

load("armour.star", "defences")
load("blow.star", "can_hurt", "hit_percent", "land_blow", "swing_time")
load("fighter.star", "DISTANCE", "FIGHTER", "SHARD", "check_items", "check_shard")

params = {"a": FIGHTER, "b": FIGHTER, "distance": DISTANCE, "shard": SHARD}

def enter(name, build, shard):
    """A fighter at the start of the duel. Times are in tenths of a second."""
    check_items(name, build, ["weapon", "armour", "shield"])
    delay = swing_time(build, shard)
    return state(name = name, build = build, armour = defences(build, shard),
                 hp = build.hp, delay = delay, next_swing = delay, swings = 0)

def swing(attacker, defender, p):
    print("%s s: %s swings at %s, who has %s hp" % (attacker.next_swing / 10, attacker.name, defender.name, defender.hp))
    attacker.swings += 1
    attacker.next_swing += attacker.delay
    if chance(hit_percent(attacker.build, defender.build) / 100):
        _, damage, _ = land_blow(attacker.build, defender.build, defender.armour, p.shard, p.distance)
        defender.hp -= damage
    else:
        print("  a miss")

def trial(p):
    check_shard(p.shard)
    a, b = enter("a", p.a, p.shard), enter("b", p.b, p.shard)
    if not can_hurt(p.a, p.b, p.shard, p.distance) and not can_hurt(p.b, p.a, p.shard, p.distance):
        print("neither fighter can hurt the other")
        return {"win": False, "draw": True, "hp_left": a.hp}

    a_wins_ties = chance(0.5)  # who is first when both swings fall in the same tenth
    now = 0
    while a.hp > 0 and b.hp > 0:
        now = min(a.next_swing, b.next_swing)
        if a.next_swing < b.next_swing or (a.next_swing == b.next_swing and a_wins_ties):
            swing(a, b, p)
        else:
            swing(b, a, p)

    print("%s falls" % ("b" if a.hp > 0 else "a"))
    return {"win": a.hp > 0, "seconds": now / 10, "swings": a.swings, "hp_left": max(0, a.hp)}
