# Armies, as lists of stacks: one stack for each kind of unit.

# The four columns named after a class hold the unit's defence against it.
UNITS = table("units.csv")
CLASSES = ["infantry", "cavalry", "magic", "artillery"]

def attack_class(unit):
    return "artillery" if unit.kind == "ship" else unit.kind

def muster(counts, research = 0, own = True):
    """Stacks from counts by unit name. `own` is False for support in another player's city."""
    return [
        state(name = name, unit = UNITS[name], count = count, lost = 0, research = research, own = own,
              free = 1,  # the share that traps have not caught
              in_towers = 0)
        for name, count in counts.items()
        if count > 0
    ]

def size(stacks):
    """The army points that are alive."""
    return sum([stack.count * stack.unit.size for stack in stacks])

def untrapped(stacks, column):
    """A column of the unit table, such as "carry", summed over the units that are not in a trap."""
    return sum([stack.count * stack.free * getattr(stack.unit, column) for stack in stacks])

def kill(stack, losses):
    """Fractions are chances: a loss of 100.1 is 101 units one time in ten."""
    dead = round_random(min(losses, stack.count))
    stack.count -= dead
    stack.lost += dead
    if dead:
        print("    %s: %d lost, %d left" % (stack.name, dead, stack.count))

def loss_metrics(attackers, defenders):
    """Each side's losses, by unit and in army points."""
    metrics = {}
    for side, stacks in [("attacker", attackers), ("defender", defenders)]:
        lost = {}
        for stack in stacks:
            lost[stack.name] = lost.get(stack.name, 0) + stack.lost
        metrics[side + "_lost"] = lost
        metrics[side + "_size_lost"] = sum([stack.lost * stack.unit.size for stack in stacks])
    return metrics
