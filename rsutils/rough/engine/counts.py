"""The class counts of granules, in the form that lets a measure score many subsets at once."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

MAX_COUNTS = 25_000_000  # granules times classes
BATCH_COUNTS = 4 << 20


class Counts:
    """For each granule, how many of its members are in each class.

    Parameters
    ----------
    members : ndarray of shape (..., classes, granules)
        A leading axis holds candidate subsets.
    class_sizes : ndarray of shape (classes,)
    labels : ndarray of shape (granules,), optional
        The class of the one object that owns each granule. Without it the granules are the
        blocks of a partition, each owned by all its members.
    """

    def __init__(
        self, members: NDArray, class_sizes: NDArray, labels: NDArray | None = None
    ) -> None:
        self.members, self.class_sizes, self.labels = members, class_sizes, labels

    @cached_property
    def n(self) -> int:
        """The number of objects in the table."""
        return int(self.class_sizes.sum())

    @cached_property
    def sizes(self) -> NDArray:
        """The number of members of each granule."""
        return self.members.sum(axis=-2)

    @cached_property
    def doubt(self) -> NDArray:
        """The greatest degree to which each granule holds an object of a second class."""
        return self.members.max(axis=-2) != self.sizes

    @property
    def strangers(self) -> NDArray:
        """The `members` of neighbourhoods, with 0 for the owner's class."""
        return self.members * self._foreign

    @property
    def _foreign(self) -> NDArray[np.bool_]:
        return np.arange(len(self.class_sizes))[:, None] != self.labels

    def among(self, first: int, stop: int | None = None) -> "Counts":
        """Return the counts of a table that had only the objects of a range of classes."""
        members, sizes = self.members[..., first:stop, :], self.class_sizes[first:stop]
        if self.labels is None:
            return Counts(members, sizes)
        kept = (self.labels >= first) & (self.labels < first + len(sizes))
        return Counts(members.compress(kept, axis=-1), sizes, self.labels[kept] - first)

    def total(self, per_granule: NDArray) -> NDArray:
        """Sum a value of each granule over the objects that own it."""
        return (per_granule * self.sizes if self.labels is None else per_granule).sum(axis=-1)

    def total_by_class(self, term: Callable[[NDArray, NDArray], NDArray]) -> NDArray:
        """Sum ``term(members of the object's own class, size)`` over the objects."""
        if self.labels is None:
            terms = term(self.members, self.sizes[..., None, :])
            return np.einsum("...jg,...jg->...", self.members, terms)
        own = self.members[..., self.labels, np.arange(len(self.labels))]
        return term(own, self.sizes).sum(axis=-1)

    def log2(self, numbers: NDArray) -> NDArray:
        """Return log2 of counts, with 0 for 0. For whole ones, looking up beats computing."""
        if numbers.dtype.kind == "f":
            return np.log2(np.where(numbers > 0, numbers, 1))
        return _logarithms(self.n).take(numbers)


def check_counts(granules: int, classes: int) -> None:
    """Refuse to count more granules and classes than memory comfortably holds."""
    if granules * classes > MAX_COUNTS:
        raise ValueError(
            f"{granules:,} granules times {classes:,} classes is past the limit of {MAX_COUNTS:,}. "
            "If the decision is a measurement, cut it into classes first, as pd.qcut does."
        )


@lru_cache(maxsize=4)
def _logarithms(largest: int) -> NDArray[np.float64]:
    return np.log2(np.maximum(np.arange(largest + 1.0), 1))
