# Run speed: bonuses, slows and mounts.

load("@timing/effects.star", "amount", "effect", "start_if_stronger")

RIDING_BONUS = 0.2

def legs(mount = 0.0, riding_bonus = False, broken = 0.0, broken_adds = True, riding_adds = True):
    """What acts on a fighter's speed. `mount` is a mount's speed and `broken` the slow of broken legs."""
    if mount > 0 and riding_bonus:
        mount += RIDING_BONUS if riding_adds else RIDING_BONUS * mount
    return state(
        mount = mount,
        haste = effect(),
        slows = {"free": effect(), "monster": effect(), "mob": effect()},  # by whose it is
        broken = broken,
        broken_adds = broken_adds,
    )

def hasten(l, size, seconds, now):
    """A bonus that does not stack."""
    start_if_stronger(l.haste, now, seconds, size)

def slow_down(l, people, size, seconds, now):
    start_if_stronger(l.slows[people], now, seconds, size)

def speed(l, now, stacking = 0, fear_slow = 0, bonuses_add = True):
    """Speed, where running is 1. `stacking` is the sum of the bonuses that stack."""
    haste = amount(l.haste, now)
    bonus = stacking + haste if bonuses_add or stacking < 0 else max(stacking, haste)
    monsters = amount(l.slows["mob"], now) + amount(l.slows["monster"], now)
    slow = max(monsters, amount(l.slows["free"], now), fear_slow)
    slow = slow + l.broken if l.broken_adds else max(slow, l.broken)
    unhindered = l.mount if l.mount > 0 else max(0, 1 + bonus)
    return unhindered * max(0, 1 - slow)
