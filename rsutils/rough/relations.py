"""Who is whose neighbour on one attribute."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

SLACK = 1 + 1e-9  # so that 5.1 and 5.2 are within 0.1, as they are on paper


def within(distance: ArrayLike, radius: ArrayLike) -> Any:
    """Say whether a distance is at most a radius. Every paper here uses this one test.

    Examples
    --------
    >>> 5.2 - 5.1 <= 0.1, bool(within(5.2 - 5.1, 0.1))
    (False, True)
    """
    return np.abs(distance) <= np.multiply(radius, SLACK)


@dataclass(frozen=True)
class Relation:
    """A reflexive relation on one attribute, in memory linear in the number of objects.

    Attributes
    ----------
    codes : ndarray of shape (objects,)
        The rank of each object's value among the distinct values, or -1 for a gap.
    start, stop : ndarray of shape (objects,)
        The neighbours of object i are a run of ranks: ``start[i] <= code < stop[i]``.
    links : ndarray of bool, shape (g, g), optional
        Further neighbours among the first g codes, for categories that resemble each other.
    gaps_separate : (bool, bool)
        Whether objects of different classes are told apart when one of them has a gap, and
        when both have. A gap never tells two objects of one class apart.

    Examples
    --------
    >>> relation = within_radius(np.array([5.0, 1.0, 2.0]), 1)
    >>> relation.codes, relation.start, relation.stop
    (array([2, 0, 1]), array([2, 0, 0]), array([3, 2, 2]))
    """

    codes: NDArray[np.intp]
    start: NDArray[np.intp]
    stop: NDArray[np.intp]
    links: NDArray[np.bool_] | None = None
    gaps_separate: tuple[bool, bool] = (False, False)

    def bounds(self, rows: NDArray[np.intp]) -> NDArray[np.int32]:
        """Return the lowest and highest code that each row's neighbours can have, gaps aside."""
        anywhere = (self.codes[rows] < 0) | (self.links is not None)
        lowest = np.where(anywhere, 0, self.start[rows])
        highest = np.where(anywhere, self.codes.max(), self.stop[rows] - 1)
        return np.array([lowest, highest], np.int32)

    @cached_property
    def crowding(self) -> float:
        """How many objects are within an object's `bounds` or have a gap, on average."""
        up_to = np.bincount(self.codes + 1).cumsum()
        lowest, highest = self.bounds(np.arange(len(self.codes)))
        return float(up_to[0] + (up_to[highest + 1] - up_to[lowest]).mean())


def within_radius(values: NDArray[np.float64], radius: float | NDArray[np.float64]) -> Relation:
    """Relate each object to those whose value differs from its own by at most a radius.

    Parameters
    ----------
    values : ndarray of shape (objects,)
        NaN is a gap, which is close to everything.
    radius : float or ndarray of shape (objects,)
        0 gives equality. With a radius for each object the relation need not be symmetric.

    Examples
    --------
    >>> within_radius(np.array([5.1, 5.2, 5.4]), 0.1).stop
    array([2, 2, 3])
    """
    codes, start, stop = np.zeros((3, len(values)), np.intp)
    codes -= 1
    # Sorted keys make the binary searches several times faster. Gaps sort last.
    known = np.argsort(values)[: np.count_nonzero(values == values)]
    own, radii = values[known], radius[known] if isinstance(radius, np.ndarray) else radius
    is_new = np.ones(len(own), bool)
    is_new[1:] = own[1:] != own[:-1]
    levels = own[is_new]
    low = levels.searchsorted(own - radii * SLACK, side="left")
    high = levels.searchsorted(own + radii * SLACK, side="right")
    codes[known] = is_new.cumsum() - 1
    # Rounding the ends of the run can let in one value that the test itself rejects.
    start[known] = low + ~within(own - levels[low], radii)
    stop[known] = high - ~within(levels[high - 1] - own, radii)
    return Relation(codes, start, stop)
