"""Swingset's own functions. They need no import, but an editor is content only with one."""

import _core

__all__ = [
    "binomial", "chance", "choice", "clamp", "dice", "fail", "normal", "param", "randint", "ratio", "roll",
    "round_random", "series", "shuffle", "state", "table", "tally", "timeline", "uniform",
]  # fmt: skip

chance, randint, uniform, normal, binomial = _core.chance, _core.randint, _core.uniform, _core.normal, _core.binomial
dice, roll, choice, shuffle, round_random = _core.dice, _core.roll, _core.choice, _core.shuffle, _core.round_random
ratio, series, tally, timeline = _core.ratio, _core.series, _core.tally, _core.timeline
clamp, fail, param, state, table = _core.clamp, _core.fail, _core.param, _core.state, _core.table
