# Ultima Online: one blow from a that has landed on b.
#
# Metrics: raw (damage before shield and armour), absorbed (what they stopped),
# damage (what got through) and parried (the shield acted).
#
# The rules are one Sphere shard's. Its guide warns that some formulas are
# hidden or out of date.

load("armour.star", "defences")
load("blow.star", "land_blow")
load("fighter.star", "DEFENCE", "DISTANCE", "OFFENCE", "SHARD", "check_items", "check_shard")

params = {"a": OFFENCE, "b": DEFENCE, "distance": DISTANCE, "shard": SHARD}

def trial(p):
    check_items("a", p.a, ["weapon"])
    check_items("b", p.b, ["armour", "shield"])
    check_shard(p.shard)

    print("a hits b")
    raw, damage, parried = land_blow(p.a, p.b, defences(p.b, p.shard), p.shard, p.distance)
    return {"raw": raw, "absorbed": raw - damage, "damage": damage, "parried": parried}
