import random


def stat():
    d = [random.randint(1, 6) for _ in range(4)]
    d.remove(min(d))
    return sum(d)


def trial(p):
    s = [stat() for _ in range(6)]
    s.sort(reverse=True)
    return {"stats": s, "total": sum(s)}
