"""What the rivals for numeric tables share: their input, their pairs and their search."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from rsutils._arrays import row_blocks, unit_scaled
from rsutils._checks import check_amount, check_objects
from rsutils._progress import progress
from rsutils.baselines.distances import MAX_OBJECTS
from rsutils.rough.relations import SLACK
from rsutils.rough.search import greedy_search
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable
from rsutils.tables.numeric import Labels, Values, labelled_numbers

Scorer = Callable[[list[int], list[int]], Values]  # the chosen with each of the rest in turn


def scaled_numbers(table: DecisionTable, most: float = MAX_OBJECTS) -> tuple[Values, Labels]:
    """Return the labelled rows scaled to [0, 1], and their classes.

    The table must hold numbers without gaps, two classes and at most `most` labelled rows.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> values, labels = scaled_numbers(load_dataset("wine"))
    >>> print(values.min(), values.max(), np.bincount(labels))
    0.0 1.0 [59 71 48]
    """
    values, labels = labelled_numbers(table)
    check_objects(len(values), most)
    return unit_scaled(values, like=values), labels


def forward(table: DecisionTable, name: str, scorer: Scorer, min_gain: float) -> Selection:
    """Add the best attribute, the first of any that tie, until the gain is `min_gain` or less.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> forward(load_dataset("iris"), "rank", lambda chosen, rest: np.array(rest), 0).attributes
    ['PW']
    """
    check_amount("min_gain", min_gain)
    start: list[int] = []
    return greedy_search(
        table.attributes,
        start,
        add=lambda chosen, attribute: [*chosen, attribute],
        score=lambda chosen, rest: {name: scorer(chosen, rest)},
        min_gain=min_gain,
    )


@dataclass(frozen=True)
class ClosePairs:
    """Sums and minima over the pairs of objects within reach of each other.

    Distances only grow as attributes are added, so a pair that the chosen attributes put out of
    reach is tried with no candidate. Memory is linear in the objects.

    Attributes
    ----------
    values : ndarray of shape (objects, attributes)
    metric : {"cityblock", "sqeuclidean", "chebyshev"}
    reach : float
        The largest distance that matters, as `metric` gives it.

    Examples
    --------
    >>> pairs = ClosePairs(np.array([[0.0, 0.0], [0.25, 0.5], [3.0, 0.0]]), "cityblock", reach=1)
    >>> pairs.nearest(np.array([1, 2]), np.array([0]), chosen=[0], rest=[1])
    array([[0.75,  inf]])
    """

    values: Values
    metric: Literal["cityblock", "sqeuclidean", "chebyshev"]
    reach: float

    def nearest(self, rows: NDArray, others: NDArray, chosen: list[int], rest: list[int]) -> Values:
        """Return, for each candidate, each row's distance to the others, exact if within reach."""
        if chosen:
            return self._reduce(np.minimum, np.inf, lambda d, _: d, rows, others, chosen, rest)
        # Every pair is still within reach, but on one attribute the nearest is next in order.
        own, ranked = self.values[rows].T[rest], np.sort(self.values[others].T[rest])
        fenced = np.pad(ranked, [(0, 0), (1, 1)], constant_values=(-np.inf, np.inf))
        for values, fence in zip(own, fenced, strict=True):
            after = fence.searchsorted(values)
            np.minimum(fence[after] - values, values - fence[after - 1], out=values)
        return own**2 if self.metric == "sqeuclidean" else own

    def total(
        self,
        term: Callable[[Values, NDArray], NDArray],
        rows: NDArray,
        others: NDArray,
        chosen: list[int],
        rest: list[int],
    ) -> Values:
        """Sum ``term(distance, position among the others)``, which must be 0 beyond reach."""
        return self._reduce(np.add, 0.0, term, rows, others, chosen, rest)

    def _reduce(
        self,
        operation: np.ufunc,
        empty: float,
        term: Callable[[Values, NDArray], NDArray],
        rows: NDArray,
        others: NDArray,
        chosen: list[int],
        rest: list[int],
    ) -> Values:
        own, theirs = self.values[rows], self.values[others]
        own_chosen, their_chosen = own.take(chosen, axis=1), theirs.take(chosen, axis=1)
        own_rest, their_rest = own.T.take(rest, axis=0), theirs.T.take(rest, axis=0)
        found = np.full(own_rest.shape, empty)
        for block in progress(row_blocks(len(own), len(theirs)), "Comparing pairs"):
            apart = cdist(own_chosen[block], their_chosen, self.metric)
            close = np.flatnonzero(apart <= self.reach * SLACK**2)  # the distance may be squared
            if not len(close):
                continue
            row, other = np.divmod(close, len(theirs))
            starts = np.flatnonzero(np.diff(row, prepend=-1))
            live, sizes = row[starts] + block.start, np.diff(starts, append=len(row))
            so_far = apart.take(close)
            for batch in row_blocks(len(rest), len(close)):
                gap = their_rest[batch].take(other, axis=1)
                gap -= own_rest[batch].take(live, axis=1).repeat(sizes, axis=1)
                terms = term(self._extend(so_far, gap), other)
                found[batch, live] = operation.reduceat(terms, starts, axis=1)
        return found

    def _extend(self, distance: Values, gap: Values) -> Values:
        size = np.square if self.metric == "sqeuclidean" else np.abs
        join = np.maximum if self.metric == "chebyshev" else np.add
        return join(size(gap, out=gap), distance, out=gap)
