"""Swingset's built-ins, for editors and type checkers. Sweep never reads this file."""

from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from typing import Any, NoReturn, TypeVar, overload, type_check_only

_T = TypeVar("_T")
_Number = TypeVar("_Number", bound=float)

@type_check_only
class _Timeline:
    def add(self, time: float, amount: float) -> None:
        """Adds to the bin that holds a time, for a flow such as damage."""
    def set(self, time: float, level: float) -> None:
        """Sets a level, such as mana, from a time on."""
    def end(self, time: float) -> None:
        """Leaves the bins after a time with no value in this trial."""

def chance(p: float) -> bool:
    """True with probability p."""

def randint(lo: int, hi: int) -> int:
    """An int from lo to hi, both included."""

def uniform(lo: float, hi: float) -> float:
    """A float between lo and hi."""

def normal(mean: float, sd: float) -> float:
    """A float from the normal distribution."""

def binomial(n: int, p: float) -> int:
    """The successes in n tries, each with probability p."""

def round_random(x: float) -> int:
    """An int whose mean is x: 100.1 gives 101 one time in ten."""

def dice(n: int | str, sides: int = ...) -> int:
    """The total of dice: dice(2, 6), or text such as "2d6+1", "d%" or "4d6kh3"."""

def roll(n: int, sides: int) -> list[int]:
    """A list of n dice."""

def choice(items: Sequence[_T], weights: Sequence[float] | None = None) -> _T:
    """One of the items. Weights need not add up to 1."""

def shuffle(items: MutableSequence[Any]) -> None:
    """Puts a list in random order."""

def clamp(x: _Number, lo: _Number, hi: _Number) -> _Number:
    """x, but no less than lo and no more than hi."""

def state(**fields: Any) -> Any:
    """A record whose fields can be assigned."""

def fail(*args: object, sep: str = " ") -> NoReturn:
    """Stops the run with a message."""

def ratio(numerator: float, denominator: float) -> object:
    """A metric: the total of all trials' numerators over that of their denominators."""

def tally(
    pairs: Mapping[Any, float] | Iterable[tuple[Any, float]] = (), /, **named: float
) -> dict[Any, Any]:
    """A dict whose missing keys count as 0. Returned, each key is a metric."""

def series(
    values: Sequence[float | None], start: float = 1, step: float = 1, axis: str = "day"
) -> object:
    """A metric for each value, along a named axis."""

def timeline(step: float, until: float, axis: str = "time") -> _Timeline:
    """Bins of time to add to or set. Returned, each bin is a metric."""

def param(
    default: Any,
    doc: str | None = None,
    min: float | None = None,
    max: float | None = None,
    choices: Iterable[Any] | None = None,
    origin: str | None = None,
    whole: bool | None = None,
) -> Any:
    """A parameter's default, with its meaning and its allowed values."""

@overload
def table(
    path: str, sheet: str | None = None, key: str | Sequence[str] = ...
) -> dict[Any, Any]:
    """A sheet's rows as records, by their first column or by key."""

@overload
def table(path: str, sheet: str | None = None, *, key: None) -> list[Any]:
    """A sheet's rows as a list of records."""
