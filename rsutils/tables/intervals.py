"""Intervals of numbers, as `discretize` makes them and as rules test them."""

from __future__ import annotations

import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rsutils._checks import check_choice

_NUMBER = r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)"


class Interval(str):
    """The numbers between two ends. It prints as its label, and equals that text.

    Text that merely looks like a label, such as the category "1 to 2", is not an Interval.

    Parameters
    ----------
    low, high : float
        Either may be infinite.
    closed : {"left", "right", "both", "neither"}, default "left"
        Which ends belong to the interval.

    Examples
    --------
    >>> warm = Interval(37, 39)
    >>> warm, warm.low, warm.contains(np.array([37, 39])).tolist(), warm.describe("fever")
    ('37 to 39', 37.0, [True, False], '37 ≤ fever < 39')
    >>> Interval(high=5, closed="right")
    '≤ 5'
    """

    low: float
    high: float
    closed: str

    def __new__(
        cls, low: float = -math.inf, high: float = math.inf, closed: str = "left"
    ) -> Interval:
        """Make the label from the ends."""
        check_choice("closed", closed, ["left", "right", "both", "neither"])
        low, high = float(low) + 0.0, float(high) + 0.0  # adding 0.0 turns -0.0 into 0.0
        if not low <= high:
            raise ValueError(f"An interval cannot run from {low} to {high}.")
        left, right = closed in ("left", "both"), closed in ("right", "both")
        if math.isinf(low):
            label = "any" if math.isinf(high) else f"{'≤' if right else '<'} {_short(high)}"
        elif math.isinf(high):
            label = f"{'≥' if left else '>'} {_short(low)}"
        else:
            label = f"{'over ' * (not left)}{_short(low)} to {_short(high)}{' inclusive' * right}"
        self = super().__new__(cls, label)
        self.low, self.high, self.closed = low, high, closed
        return self

    def __reduce__(self) -> tuple[type, tuple[float, float, str]]:
        return Interval, (self.low, self.high, self.closed)

    @classmethod
    def parse(cls, label: Any) -> Interval | None:
        """Return the interval behind a label that `discretize` wrote, or None for anything else."""
        found = re.fullmatch(f"{_NUMBER} to {_NUMBER}|< {_NUMBER}|≥ {_NUMBER}|any", str(label))
        if not found:
            return None
        low, high = float(found[1] or found[4] or "-inf"), float(found[2] or found[3] or "inf")
        return cls(low, high) if low < high else None

    def contains(self, values: Any) -> NDArray[np.bool_]:
        """Say which of an array's numbers lie inside. They are compared in their own precision."""
        above = values >= self.low if self.closed in ("left", "both") else values > self.low
        below = values <= self.high if self.closed in ("right", "both") else values < self.high
        return above & below

    def covers(self, other: Interval) -> bool:
        """Say whether another interval lies wholly inside this one."""
        ends = np.array([end for end in (other.low, other.high) if math.isfinite(end)])
        inside = self.low <= other.low and other.high <= self.high
        return inside and bool(self.contains(ends[other.contains(ends)]).all())

    def describe(self, name: object) -> str:
        """Say in symbols that the attribute of this name lies inside."""
        if math.isinf(self.low) or math.isinf(self.high):
            return f"{name} is known" if self == "any" else f"{name} {self}"
        left, right = ("≤" if self.closed in (side, "both") else "<" for side in ("left", "right"))
        return f"{_short(self.low)} {left} {name} {right} {_short(self.high)}"


def _short(number: float) -> str:
    return repr(number).removesuffix(".0")
