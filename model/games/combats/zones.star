# The five zones form a ring, so a block of the legs also covers the head.

ZONES = ["head", "chest", "belly", "waist", "legs"]

def pick_zone(wanted):
    """The place in ZONES of a named zone, or of any one for "random"."""
    return randint(0, len(ZONES) - 1) if wanted == "random" else ZONES.index(wanted)

def blocks(defender, zone):
    """Whether the block covers ZONES[zone]. It takes two neighbours, or three with a shield."""
    if defender.guard == "none":
        return False
    first, width = pick_zone(defender.guard), 3 if defender.shield else 2
    print("  the block covers %d zones, from the %s" % (width, ZONES[first]))
    return (zone - first) % len(ZONES) < width
