# Feeding an army, an hour at a time.

load("army.star", "kill")

def starve(stacks, rules):
    """A tenth of the units die."""
    for stack in stacks:
        losses = stack.count / 10
        kill(stack, max(1, losses) if rules.starvation == "at_least_one" else losses)

def feed(army, rules):
    """`army` has a name, stacks, food, its food_income, and `sated` for the hour after it starves."""
    upkeep = 0 if army.sated else sum([stack.count * stack.unit.food for stack in army.stacks])
    army.food = max(0, army.food + (army.food_income - upkeep) / rules.food_hours)
    army.sated = army.food == 0 and upkeep > army.food_income
    if army.sated:
        print("  %s has run out of food" % army.name)
        starve(army.stacks, rules)
