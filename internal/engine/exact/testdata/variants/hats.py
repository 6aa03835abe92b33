import random


def trial(p):
    hats = list(range(12))
    random.shuffle(hats)
    return {"none": all(h != i for i, h in enumerate(hats))}
