import random


def trial(p):
    hp, history, coins = 100, [], []
    while len(coins) < 2:
        coins.append(random.randint(0, 1))
    maybe = coins if coins[-1] else None
    while hp > 10:
        hp -= random.randint(1, 4)
        history.append(hp)
        if len(history) == 35:
            return {"hp": history, "maybe": maybe}
    return {"hp": history, "maybe": maybe}
