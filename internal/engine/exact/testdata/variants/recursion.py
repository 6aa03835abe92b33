import random


def boom():
    d = random.randint(1, 6)
    return d + boom() if d == 6 else d


def trial(p):
    return {"hit": max(boom(), boom()) > 6}
