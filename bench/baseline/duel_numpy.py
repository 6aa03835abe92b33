"""The duel in vectorised NumPy: python duel_numpy.py TRIALS."""

import sys

import numpy as np

HP, LOW, HIGH, ARMOR, CRIT_MULTIPLIER = 500, 20, 40, 5, 2
DODGE, CRIT, BLOCK = 0.15, 0.25, 0.2
CHUNK = 16_384  # duels at a time, so that the arrays stay in the cache


def swings(rng: np.random.Generator, count: int) -> np.ndarray:
    dodge, crit, block = rng.random((3, count), dtype=np.float32)
    damage = rng.integers(LOW, HIGH + 1, count, dtype=np.int32)
    damage += damage * (CRIT_MULTIPLIER - 1) * (crit < CRIT)
    damage >>= block < BLOCK
    return np.maximum(damage - ARMOR, 0) * (dodge >= DODGE)


def duels(rng: np.random.Generator, count: int) -> tuple[int, int]:
    """Return a's wins and the rounds played. Finished duels leave the arrays."""
    a = np.full(count, HP, dtype=np.int32)
    b = a.copy()
    wins = rounds = 0
    while a.size:
        rounds += a.size
        b -= swings(rng, a.size)
        a -= swings(rng, a.size)  # of no account where b has fallen
        wins += int(np.count_nonzero(b <= 0))
        fighting = (a > 0) & (b > 0)
        if not fighting.all():
            a, b = a[fighting], b[fighting]
    return wins, rounds


def main() -> None:
    trials = int(float(sys.argv[1]))
    rng = np.random.Generator(np.random.SFC64(1))
    chunks = [duels(rng, min(CHUNK, trials - done)) for done in range(0, trials, CHUNK)]
    wins, rounds = np.sum(chunks, axis=0)
    print("rounds", rounds / trials)
    print("win", wins / trials)


if __name__ == "__main__":
    main()
