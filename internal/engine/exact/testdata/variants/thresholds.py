import random


def trial(p):
    u = 10 - random.uniform(0, 4)
    return {
        "die": int(random.random() * 6) + 1,
        "spread": round(random.uniform(0.9, 1.1) * 50),
        "both": u > 7 and u / 2 <= 4,
        "higher": random.randint(0, 7040) > random.randint(0, 12096),
    }
