"""Python's random, on Swingset's rolls. Each call has a stream of its own, so a seed changes nothing."""

import math
from typing import Any

import _core

__all__ = [
    "Random", "SystemRandom", "betavariate", "binomialvariate", "choice", "choices", "expovariate", "gammavariate",
    "gauss", "getrandbits", "lognormvariate", "normalvariate", "paretovariate", "randint", "random", "randrange",
    "sample", "seed", "shuffle", "triangular", "uniform", "vonmisesvariate", "weibullvariate",
]  # fmt: skip

# A sample of up to so many is taken without a copy of the population.
_SMALL_SAMPLE = 12
# The exact solver takes a sample of up to so many as a hand from a deck.
_LARGEST_DECK = 4096


def seed(a: Any = None, version: Any = 2) -> None:
    pass


def random() -> Any:
    return _core.uniform(0.0, 1.0)


def uniform(a: Any, b: Any) -> Any:
    return _core.uniform(min(a, b), max(a, b))


def randint(a: Any, b: Any) -> Any:
    if a > b:
        raise ValueError(f"empty range in randint({a}, {b})")
    return _core.randint(a, b)


def randrange(start: Any, stop: Any = None, step: Any = 1) -> Any:
    if stop is None:
        if step != 1:
            raise TypeError("randrange() needs a stop if it is given a step")
        start, stop = 0, start
    if step == 0:
        raise ValueError("zero step for randrange()")
    count = -((start - stop) // step)
    if count <= 0:
        raise ValueError(f"empty range in randrange({start}, {stop})")
    if step == 1:
        return _core.randint(start, stop - 1)
    return start + step * _core.randint(0, count - 1)


def getrandbits(k: Any, /) -> Any:
    if k < 0:
        raise ValueError("number of bits must be non-negative")
    bits = _core.randint(0, 2 ** (k % 32) - 1)
    for _ in range(k // 32):
        bits = bits * 2**32 + _core.randint(0, 2**32 - 1)
    return bits


def _is_plain(sequence: Any) -> Any:
    return _core.type(sequence) in ("list", "tuple", "range")


def choice(seq: Any) -> Any:
    if len(seq) == 0:
        raise IndexError("cannot choose from an empty sequence")
    return _core.choice(seq) if _is_plain(seq) else seq[_core.randint(0, len(seq) - 1)]


def choices(population: Any, weights: Any = None, *, cum_weights: Any = None, k: Any = 1) -> Any:
    if cum_weights is not None:
        if weights is not None:
            raise TypeError("cannot specify both weights and cumulative weights")
        weights = [cum_weights[i] - (cum_weights[i - 1] if i else 0) for i in range(len(cum_weights))]
    if weights is None:
        return [choice(population) for _ in range(k)]
    if _core._is_number(weights):
        raise TypeError(f"the number of choices must be a keyword argument: k={weights}")
    shares = [weight + 0 for weight in weights]  # a bool is a number too
    if len(shares) != len(population):
        raise ValueError("the number of weights does not match the population")
    if _is_plain(population):
        return [_core.choice(population, shares) for _ in range(k)]
    return [population[_core.choice(range(len(shares)), shares)] for _ in range(k)]


def shuffle(x: Any) -> None:
    if _core.type(x) == "list":
        _core.shuffle(x)
    elif len(x) > 1:
        items = [x[k] for k in range(len(x))]
        _core.shuffle(items)
        for k in range(len(items)):
            x[k] = items[k]


def sample(population: Any, k: Any, *, counts: Any = None) -> Any:
    if _core.type(_core._base(population)) in ("dict", "set") or not hasattr(population, "__getitem__"):
        raise TypeError("population must be a sequence; for a dict or a set, use sorted(x)")
    if counts is not None:
        population = [item for item, count in zip(population, counts, strict=True) for _ in range(count)]
    size = len(population)
    if k < 0 or k > size:
        raise ValueError("sample larger than population or is negative")
    if _core._is_solving() and size <= _LARGEST_DECK:
        deck = list(population)
        _core.shuffle(deck)
        return deck[:k]
    # Each draw is a place among the items that are left.
    draws = [_core.randint(0, size - 1 - taken) for taken in range(k)]
    if k <= _SMALL_SAMPLE or k * k < size:
        return [population[min(_original_place(draws, taken), size - 1)] for taken in range(k)]
    left = list(population)
    return [left.pop(place) for place in draws]


def _original_place(draws: Any, taken: Any) -> Any:
    """Puts back the earlier draws, the latest first. Each moves up the places from its own on."""
    place = draws[taken]
    for earlier in range(taken - 1, -1, -1):
        place += place >= draws[earlier]
    return place


def binomialvariate(n: Any = 1, p: Any = 0.5) -> Any:
    if n < 0 or not 0 <= p <= 1:
        raise ValueError("n must be non-negative, and p must be from 0 to 1")
    return _core.binomial(n, p)


def gauss(mu: Any = 0.0, sigma: Any = 1.0) -> Any:
    return _core.normal(mu, abs(sigma))


normalvariate = gauss


def lognormvariate(mu: Any, sigma: Any) -> Any:
    return math.exp(gauss(mu, sigma))


def expovariate(lambd: Any = 1.0) -> Any:
    return -math.log(1.0 - random()) / lambd


def paretovariate(alpha: Any) -> Any:
    return math.exp(expovariate(alpha))


def weibullvariate(alpha: Any, beta: Any) -> Any:
    return alpha * math.pow(expovariate(), 1.0 / beta)


def triangular(low: Any = 0.0, high: Any = 1.0, mode: Any = None) -> Any:
    """Inverts the distribution function, which is a parabola on each side of the mode."""
    u = random()
    if mode is not None and high == low:
        return low
    below = 0.5 if mode is None else (mode - low) / (high - low)
    if u <= below:
        return low + (high - low) * math.sqrt(u * below)
    return high - (high - low) * math.sqrt((1.0 - u) * (1.0 - below))


def gammavariate(alpha: Any, beta: Any) -> Any:
    """Follows Marsaglia and Tsang (2000), "A simple method for generating gamma variables"."""
    if alpha <= 0 or beta <= 0:
        raise ValueError("gammavariate: alpha and beta must be > 0.0")
    scale = beta
    if alpha < 1:
        scale, alpha = beta * math.exp(-expovariate(alpha)), alpha + 1
    d = alpha - 1 / 3
    while True:
        z = gauss()
        root = 1 + z / math.sqrt(9 * d)
        v = root * root * root
        if v > 0 and -expovariate() < z * z / 2 + d * (1 - v + math.log(v)):
            return d * v * scale


def betavariate(alpha: Any, beta: Any) -> Any:
    x, y = gammavariate(alpha, 1.0), gammavariate(beta, 1.0)
    return x / (x + y) if x else 0.0


def vonmisesvariate(mu: Any, kappa: Any) -> Any:
    """Follows Best and Fisher (1979), "Efficient simulation of the von Mises distribution"."""
    if kappa <= 1e-6:
        return math.tau * random()
    r = (1 + math.sqrt(1 + 4 * kappa * kappa)) / (2 * kappa)
    while True:
        z = math.cos(math.pi * random())
        f = (1 + r * z) / (r + z)
        c = kappa * (r - f)
        if random() <= c * math.exp(1 - c):
            angle = math.acos(max(-1.0, min(f, 1.0)))
            return (mu + angle if _core.chance(0.5) else mu - angle) % math.tau


class Random:
    """Has the module's functions as its methods."""

    def __init__(self, x: Any = None) -> None:
        pass


class SystemRandom(Random):
    pass


for _function in (
    *(seed, random, uniform, randint, randrange, getrandbits, choice, choices, shuffle, sample, binomialvariate),
    *(gauss, lognormvariate, expovariate, paretovariate, weibullvariate, triangular, gammavariate, betavariate),
    vonmisesvariate,
):
    setattr(Random, _function.__name__, staticmethod(_function))
_core._set_field(Random, "normalvariate", staticmethod(gauss))
