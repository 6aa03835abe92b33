from swingset import roll


def trial(p):
    first = roll(6, 4)
    total = 0
    for d in roll(6, 4):
        total += d
    return {"after_max": first.index(max(first)), "last": d, "total": total}
