import random


def trial(p):
    x = y = steps = 0
    while abs(x) < 2 and abs(y) < 2:
        dx, dy = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        x, y, steps = x + dx, y + dy, steps + 1
    return {"steps": steps}
