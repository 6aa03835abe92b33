import random


def trial(p):
    doors = ["car", "goat", "goat"]
    random.shuffle(doors)
    pick = random.randrange(3)
    shown = random.choice([i for i in range(3) if i != pick and doors[i] == "goat"])
    other = next(i for i in range(3) if i not in (pick, shown))
    return {"switch": doors[other] == "car"}
