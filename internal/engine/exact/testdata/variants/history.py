import random

from swingset import dice, series, timeline


def trial(p):
    gold, history = 0, []
    while len(history) < 30:
        gold += random.randint(1, 6)
        history.append(gold)
    levels, flows, hp = timeline(1, 10), timeline(3, 12), 100
    for t in range(12):
        hp -= dice(1, 4)
        levels.set(t, hp)
        flows.add(t, dice(1, 6))
    return {"gold": series(history, start=1, axis="day"), "hp": levels, "damage": flows}
