# One battle: each side's power, the winner and the losses.
# In the comments A is attack power, D defence power and I the intensity.

load("army.star", "CLASSES", "attack_class", "kill", "size", "untrapped")
load("city.star", "man_towers", "spring_traps", "wall_bonus")
load("modifiers.star", "morale_bonus", "night_penalty")

INTENSITIES = table("intensities.csv")

def reaches(power, other):
    """power >= other, where rounding must not part two equal powers."""
    return power >= other * (1 - 1e-12)

def attack_power(stack, army, hour):
    bonus = 1 + stack.research + army.faith
    return untrapped([stack], "attack") * bonus * (1 - night_penalty(hour)) * (1 - army.penalty)

def defence_weight(stack, city, morale):
    """How many plain units the stack defends as. One in a tower counts twice."""
    weight = (stack.count + stack.in_towers) * (1 + stack.research) * (1 + wall_bonus(city, stack.unit))
    return weight * (1 + morale) if stack.own else weight

def fronts(army, defenders, city, hour):
    """For each class: its stacks, A(c) and D(c). The share A(c)/A of every defender faces it."""
    classes = {}
    for name in CLASSES:
        stacks = [stack for stack in army.stacks if attack_class(stack.unit) == name]
        classes[name] = state(stacks = stacks, attack = sum([attack_power(stack, army, hour) for stack in stacks]), defence = 0)

    attack = sum([front.attack for front in classes.values()])
    morale = morale_bonus(army.score, city.score)
    weights = [defence_weight(stack, city, morale) for stack in defenders]
    for name, front in classes.items():
        facing = front.attack / attack if attack else 1 / len(CLASSES)
        front.defence = facing * sum([weight * getattr(stack.unit, name) for stack, weight in zip(defenders, weights)])
    return classes.values()

def loss_share(enemy, own, intensity, beaten):
    """The loser takes sqrt(A × D) × I damage, and anyone else the enemy's power × I."""
    if own == 0:
        return 0
    return intensity * (math.sqrt(enemy / own) if beaten else enemy / own)

def attacker_shares(classes, intensity, beaten, rules):
    """The share of its power that each class loses. A beaten army's damage comes to sqrt(A × D) × I."""
    shares = [loss_share(front.defence, front.attack, intensity, beaten) for front in classes]
    damage = sum([share * front.attack for share, front in zip(shares, classes)])
    scale = 1.0
    if beaten and damage > 0 and getattr(rules, "beaten_losses", "by_total") == "by_total":
        attack, defence = sum([front.attack for front in classes]), sum([front.defence for front in classes])
        scale = math.sqrt(attack * defence) * intensity / damage
    return [share * scale for share in shares]

def class_losses(stacks, share, rules):
    """What each stack loses when its class loses this share of its power. Trapped units have no power to lose."""
    fighting = [stack.count * (1 if getattr(rules, "traps_raise_losses", False) else stack.free) for stack in stacks]
    if rules.class_losses == "by_size" and share > 0:
        damage = share * sum([count * stack.unit.attack for stack, count in zip(stacks, fighting)])
        return [damage * size([stack]) / size(stacks) / stack.unit.attack for stack in stacks]
    return [share * count for count in fighting]

def fight(army, defenders, city, kind, hour, rules):
    """Fights an attack of one kind and removes the dead. Returns A and D from before the losses.

    `army` has stacks, faith, score, and the penalty that it has earned.
    """
    spring_traps(city, army.stacks)
    man_towers(city, defenders)
    classes = fronts(army, defenders, city, hour)
    attack = sum([front.attack for front in classes])
    defence = sum([front.defence for front in classes])
    print("  %s: attack power %d against defence power %d" % (kind, round(attack), round(defence)))

    print("  the attackers' losses")
    shares = attacker_shares(classes, INTENSITIES[kind].attacker, not reaches(attack, defence), rules)
    for front, share in zip(classes, shares):
        for stack, losses in zip(front.stacks, class_losses(front.stacks, share, rules)):
            kill(stack, losses)

    print("  the defenders' losses")
    share = loss_share(attack, defence, INTENSITIES[kind].defender, not reaches(defence, attack))
    for stack in defenders:
        kill(stack, share * stack.count)
    return attack, defence
