# A fighter in a timed fight, and the questions that the rules ask about one.
# Fights take place on a line: `x` is in metres, and `facing` is 1 or -1.

load("@timing/clock.star", "LONG_AGO")
load("@timing/effects.star", "amount", "is_on")
load("action.star", "idle")
load("control.star", "free")
load("speed.star", "legs")

def fighter(name, build, armed, unarmed, kind_of_fight, x):
    """`armed` and `unarmed` are its characters with and without its main weapon."""
    if armed.morale <= 0:
        fail("%s starts with no morale" % name)
    priorities = [step for step in build.priorities if step.only_in in ["any", kind_of_fight]]
    return state(
        name = name, armed = armed, unarmed = unarmed, people = armed.people,
        priorities = priorities, stance = build.stance, keeps = build.distance,
        skills = {step.skill.name: step.skill for step in priorities},
        ready_at = {step.skill.name: 0.0 for step in priorities},
        morale = float(armed.morale), power = float(armed.power), damage_scale = 1, damage_taken = 0.0,
        damage_dealt = 0.0, by_skill = None,  # a scenario that wants the damage by skill puts a tally here
        x = float(x), facing = 1 if x < 0 else -1,
        action = idle(), control = free(), legs = legs(),
        foe = None, friends = [],
        joins_at = 0.0,  # it does nothing before this time
        looks_at = 0.0,  # when it next looks at its priority list
        fought_at = 0.0,  # when it last attacked, was attacked or had a mob's attention
        away_until = LONG_AGO, unseen_until = LONG_AGO,
    )

def stats(f, now):
    return f.unarmed if is_on(f.control.disarm, now) else f.armed

def present(f, now):
    return f.morale > 0 and f.away_until <= now

def active(f, now):
    return present(f, now) and f.joins_at <= now

def health(f):
    return f.morale / f.armed.morale

def distance(f, other):
    return abs(f.x - other.x)

def behind(f, other):
    return (f.x - other.x) * other.facing < 0

def targeted(f):
    """Whether f's foe is fighting f."""
    return f.foe.foe.name == f.name

def most_hurt(f, reach, now):
    """The friend within reach, f included, who has the least share of morale left."""
    patient = f
    for friend in f.friends:
        if present(friend, now) and distance(f, friend) <= reach and health(friend) < health(patient):
            patient = friend
    return patient

def hurt(f, damage):
    f.damage_taken += min(damage, f.morale)
    f.morale = max(0.0, f.morale - damage)
    if damage > 0:
        f.legs.mount = 0.0

def credit(f, skill, target, damage):
    """Counts damage that f is about to deal. A user's own fighter may keep no count."""
    if hasattr(f, "damage_dealt") and damage > 0:
        f.damage_dealt += min(damage, target.morale)
        if f.by_skill != None:
            f.by_skill[skill.name] += min(damage, target.morale)

def restore(f, healing):
    f.morale = min(f.morale + healing, float(f.armed.morale))

def changes(fight, f, kind):
    """The sizes of the buffs and debuffs of one kind that are on f."""
    return [amount(m.effect, fight.now) if m.bearer == f.name else 0.0 for m in fight.modifiers[kind]]

def engage(one, other, now):
    """Keeps two fighters in combat. A user's own fighter may have no use for that."""
    if hasattr(one, "fought_at") and hasattr(other, "fought_at"):
        one.fought_at, other.fought_at = now, now
