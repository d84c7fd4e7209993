"""Granules that come from a distance on a whole subset: balls, fuzzy granules, the k nearest.

Distances only grow as attributes are added, so a pair that the chosen attributes put out of reach
is tried with no candidate. Pairs are visited a block at a time, so memory is linear in the objects.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import DECIMALS, row_blocks
from rsutils.rough.engine.counts import BATCH_COUNTS, Counts, check_counts
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.engine.runs import within_radius
from rsutils.rough.engine.spaces import NOTHING, Rows, Space, Values

SHORTLIST = 12  # the nearest objects so far, whose distances bound the nearest to come


@dataclass(frozen=True)
class ClosePairs:
    """Each object's neighbours by distance, under a subset of the attributes that starts empty.

    It answers the same questions as `Neighbourhoods`.

    Attributes
    ----------
    space : Space
    labels : ndarray of shape (objects,)
    reach : float
        No distance beyond this, as the space totals it, makes a neighbour.
    degree : callable(distances, objects, others) -> degrees, optional
        How far a pair at a distance are neighbours. By default wholly, if they are within reach.
    """

    space: Space
    labels: Rows
    reach: float
    degree: Callable[[Values, Rows, Rows], NDArray] | None = None
    chosen: tuple[int, ...] = ()
    skips_pure: bool = False

    def refine(self, attributes: Iterable[int]) -> Self:
        """Return the granules with more attributes in the subset."""
        return replace(self, chosen=(*self.chosen, *attributes))

    def narrow(self, attributes: Iterable[int]) -> Self:
        """Refine, and from now on leave pure granules uncounted."""
        return replace(self.refine(attributes), skips_pure=True)

    def part(self, attributes: Iterable[int], labels: Rows) -> Self:
        """Return the granules under some attributes, counted by other labels."""
        return replace(self.refine(attributes), labels=labels)

    def counts(self) -> Counts:
        """Count the members of each class in each granule."""
        return _LazyCounts(self, [NOTHING], 0)

    def try_each(self, candidates: Sequence[int], measure: Callable[[Counts], NDArray]) -> NDArray:
        """Measure the subset with each of the candidates added to it in turn."""
        width = len(self.labels) * min(int(self.labels.max()) + 1, 64)
        batches = (list(candidates[b]) for b in row_blocks(len(candidates), width, BATCH_COUNTS))
        return np.concatenate([measure(_LazyCounts(self, batch)) for batch in batches], axis=-1)

    def matrix(self) -> NDArray:
        """Return the relation itself, a row and a column for each object."""
        everyone = np.arange(len(self.labels))
        distances = self.space.total(self.chosen, everyone, everyone)
        return self.degrees(distances, everyone[:, None], everyone)

    def degrees(self, distances: Values, objects: Rows, others: Rows) -> NDArray:
        """Return how far each pair are neighbours."""
        return self.degree(distances, objects, others) if self.degree else distances <= self.reach

    def members(self, candidates: list[int]) -> NDArray:
        """Return the counts, in shape (candidates, classes, objects)."""
        labels, classes = self.labels, int(self.labels.max()) + 1
        check_counts(len(labels), classes)
        if not (self.chosen or self.degree):  # a ball on one attribute is a run
            runs = [within_radius(*self.space.line(a, self.reach)) for a in candidates]
            return Neighbourhoods(runs, labels).members(range(len(runs)))
        kind = float if self.degree else np.int32
        found = np.zeros((len(candidates), classes, len(labels)), kind)
        others = labels.argsort(kind="stable")
        for block in row_blocks(len(labels), len(labels)):
            rows = np.arange(len(labels))[block]
            apart = self.space.total(self.chosen, rows, others)
            close = self.degrees(apart, rows[:, None], others).astype(bool, copy=False)
            if self.skips_pure:
                close &= (close & (labels[rows, None] != labels[others])).any(1, keepdims=True)
            x, y, so_far = _listed(rows, others, apart, close)
            starts = _starts(x * classes + labels[y])
            for batch, distances in self._extended(candidates, x, y, so_far):
                totals = np.add.reduceat(self.degrees(distances, x, y), starts, axis=1, dtype=kind)
                found[batch, labels[y[starts]], x[starts]] = totals
        return found

    def doubt(self, candidates: list[int]) -> NDArray:
        """Return each object's degree to the nearest of another class, a row a candidate."""
        everyone = np.arange(len(self.labels))
        return self.degrees(self._margins(candidates), everyone, everyone)

    def _margins(self, candidates: list[int]) -> Values:
        """Return the distances to the nearest object of another class, exact within reach."""
        labels, space = self.labels, self.space
        if not self.chosen and space.matrices is None:
            return space.margins(candidates, labels)
        found = np.full((len(candidates), len(labels)), np.inf)
        groups = np.where(np.bincount(labels)[labels] > 1, labels, -1)  # lone objects go together
        for group in np.unique(groups):
            inside, others = np.flatnonzero(groups == group), np.flatnonzero(labels != group)
            for rows in (inside[block] for block in row_blocks(len(inside), len(others))):
                apart = space.total(self.chosen, rows, others)
                if group < 0:
                    apart[np.arange(len(rows)), rows] = np.inf
                close = apart <= self.reach
                if len(others) > SHORTLIST and 2 * np.count_nonzero(close) > close.size:
                    near = apart.argpartition(SHORTLIST)[:, :SHORTLIST]
                    tried = space.each(candidates, rows[:, None], others[near])
                    space.join(tried, np.take_along_axis(apart, near, axis=1), out=tried)
                    found[:, rows] = tried.min(axis=2)
                    close &= apart < found[:, rows].max(axis=0)[:, None]
                x, y, so_far = _listed(rows, others, apart, close)
                starts = _starts(x)
                for batch, distances in self._extended(candidates, x, y, so_far):
                    nearest, at = np.minimum.reduceat(distances, starts, axis=1), x[starts]
                    found[batch, at] = np.minimum(nearest, found[batch, at])
        return found

    def _extended(
        self, candidates: list[int], x: Rows, y: Rows, so_far: Values
    ) -> Iterator[tuple[slice, Values]]:
        """Yield some pairs' distances with each candidate added, a batch of them at a time."""
        starts = _starts(x)
        for batch in row_blocks(len(candidates), len(x)) if len(x) else ():
            each = self.space.each(candidates[batch], x[starts], y, np.diff(starts, append=len(x)))
            yield batch, self.space.join(each, so_far, out=each)


@dataclass(frozen=True)
class Nearest(ClosePairs):
    """Each object with its k nearest, and any as near as the last. Adding can grow a granule."""

    k: int = 1

    def degrees(self, distances: Values, objects: Rows, others: Rows) -> NDArray:
        """Mark the nearest in each row of distances to everyone."""
        last = min(self.k, distances.shape[-1] - 1)
        return distances <= np.partition(distances, last)[..., last, None] + 10.0**-DECIMALS

    def members(self, candidates: list[int]) -> NDArray:
        """Return the counts, in shape (candidates, classes, objects)."""
        everyone, classes = np.arange(len(self.labels)), int(self.labels.max()) + 1
        check_counts(len(everyone), classes)
        one_hot = (self.labels[:, None] == np.arange(classes)).astype(np.float32)
        found = np.zeros((len(candidates), classes, len(everyone)), np.int32)
        for block in row_blocks(len(everyone), len(everyone)):
            rows = everyone[block]
            apart = self.space.total(self.chosen, rows, everyone)
            for counts, candidate in zip(found, candidates, strict=True):
                distances = apart + self.space.each([candidate], rows[:, None], everyone[None])[0]
                counts[:, block] = (self.degrees(distances, rows, everyone) @ one_hot).T
        return found

    def doubt(self, candidates: list[int]) -> NDArray:
        """Say whose granule holds a second class, a row a candidate."""
        return np.count_nonzero(self.members(candidates), axis=1) > 1


class _LazyCounts(Counts):
    """Counts taken only on demand: the dependency needs just the nearest of another class."""

    def __init__(
        self, pairs: ClosePairs, candidates: list[int], pick: int | slice = slice(None)
    ) -> None:
        self.class_sizes, self.labels = np.bincount(pairs.labels), pairs.labels
        self._pairs, self._candidates, self._pick = pairs, candidates, pick

    @cached_property
    def members(self) -> NDArray:  # type: ignore[override]
        return self._pairs.members(self._candidates)[self._pick]

    @cached_property
    def doubt(self) -> NDArray:
        return self._pairs.doubt(self._candidates)[self._pick]


def _listed(rows: Rows, others: Rows, apart: Values, close: NDArray) -> tuple[Rows, Rows, Values]:
    """Turn the close cells of a block into lists of objects, others and distances."""
    cells = np.flatnonzero(close)
    row = np.arange(len(rows)).repeat(np.count_nonzero(close, axis=1))
    return rows[row], others[cells - row * len(others)], apart.take(cells)


def _starts(keys: Rows) -> Rows:
    """Return where each run of equal keys starts."""
    changes = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:])
    return changes.nonzero()[0]
