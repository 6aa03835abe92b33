"""The duel compiled by Numba, with its own generator: python duel_numba.py TRIALS.

The machine code is cached, so only the first run pays for compiling.
"""

import random
import sys

from numba import njit

HP, LOW, HIGH, ARMOR, CRIT_MULTIPLIER = 500, 20, 40, 5, 2
DODGE, CRIT, BLOCK = 0.15, 0.25, 0.2


@njit(cache=True, inline="always")
def swing() -> int:
    if random.random() < DODGE:
        return 0
    damage = LOW + int(random.random() * (HIGH - LOW + 1))
    if random.random() < CRIT:
        damage *= CRIT_MULTIPLIER
    if random.random() < BLOCK:
        damage //= 2
    return max(damage - ARMOR, 0)


@njit(cache=True)
def duels(trials: int) -> tuple[int, int]:
    """Return a's wins and the rounds played."""
    random.seed(1)
    wins = rounds = 0
    for _ in range(trials):
        a = b = HP
        while a > 0 and b > 0:
            b -= swing()
            if b > 0:
                a -= swing()
            rounds += 1
        wins += a > 0
    return wins, rounds


def main() -> None:
    trials = int(float(sys.argv[1]))
    wins, rounds = duels(trials)
    print("rounds", rounds / trials)
    print("win", wins / trials)


if __name__ == "__main__":
    main()
