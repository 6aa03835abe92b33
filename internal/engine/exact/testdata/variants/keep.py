import random

from swingset import dice, roll


def open_d10():
    total = 0
    while (face := random.randint(1, 10)) == 10:
        total += face
    return total + face


def trial(p):
    return {
        "d20": sum(sorted(random.randint(1, 20) for _ in range(20))[-5:]),
        "text": dice("10d10kh3"),
        "low": sum(sorted(roll(50, 6))[:10]),
        "open": sum(sorted([open_d10() for _ in range(10)], reverse=True)[:5]),
    }
