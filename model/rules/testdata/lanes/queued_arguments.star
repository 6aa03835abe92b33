# A queue of callbacks that keeps each one's arguments, whose number and names differ.
def trial(p):
    fight, queue = state(time = 0, damage = 0), []

    def schedule(delay, action, *args, **named):
        queue.append((fight.time + delay, action, args, named))

    def bleed(damage, stacks = 1, bonus = 0):
        fight.damage += damage * stacks + bonus

    def swing():
        hit = randint(1, 9)
        fight.damage += hit
        if chance(0.3):
            schedule(1, bleed, hit)
        if chance(0.3):
            schedule(3, bleed, 2, hit, bonus = 1)
        if chance(0.3):
            schedule(1, bleed, bonus = hit, damage = 5)
        schedule(2, swing)

    schedule(0, swing)
    while fight.time < 20:
        event = min(queue, key = lambda event: event[0])
        queue.remove(event)
        fight.time, action, args, named = event
        action(*args, **named)
    return {"damage": fight.damage, "best": max(0, 0, *roll(randint(0, 4), 6))}
