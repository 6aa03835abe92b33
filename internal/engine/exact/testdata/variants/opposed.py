from swingset import roll


def trial(p):
    mine, yours = sorted(roll(4, 4), reverse=True), sorted(roll(4, 4), reverse=True)
    return {"wins": sum(x > y for x, y in zip(mine, yours, strict=True))}
