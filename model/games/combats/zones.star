# The five zones form a ring, so a block of the legs also covers the head.

ZONES = ["head", "chest", "belly", "waist", "legs"]

def pick_zone(wanted):
    """The place in ZONES of a named zone, or of any one for "random"."""
    return randint(0, len(ZONES) - 1) if wanted == "random" else ZONES.index(wanted)

def blocks(defender, zone):
    """Whether the block covers ZONES[zone]. It takes two neighbours, or three with a shield."""
    if defender.guard == "none":
        return False
    width = 3 if defender.shield else 2
    return (zone - pick_zone(defender.guard)) % len(ZONES) < width
