"""Granules that may overlap: one neighbourhood for each object."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._arrays import row_blocks
from rsutils._checks import check_index, check_objects
from rsutils._progress import progress
from rsutils.rough.engine.bits import Tile, Words, make_tiles
from rsutils.rough.measures import Counts, check_counts
from rsutils.rough.relations import Relation

MAX_OBJECTS = 250_000  # time is quadratic in the objects
CACHE_BYTES = 256 << 20  # if the bits take more, they are rebuilt whenever they are needed
BATCH_COUNTS = 4 << 20
BATCH_WORDS = 1 << 16
MANY_TILES = 12  # from here on, skipping tiles repays seating the objects for a single attribute


class Neighbourhoods:
    """Each object's neighbours under a subset of the attributes, which starts empty.

    The neighbourhood under a subset is the intersection of those under its attributes. Memory is
    linear in the objects, plus a cache of bounded size. Instances never change.

    Parameters
    ----------
    relations : sequence of Relation
        One for each attribute. Attributes are referred to by position in it.
    labels : ndarray of shape (objects,)
        Classes, numbered from 0.

    Attributes
    ----------
    rows : ndarray
        The objects whose neighbourhoods are followed. Every object can be a neighbour.

    Examples
    --------
    >>> from rsutils.rough.measures import dependency
    >>> from rsutils.rough.relations import within_radius
    >>> columns = np.array([[1.0, 2.0, 3.0], [0.0, 0.0, 9.0]])
    >>> granules = Neighbourhoods([within_radius(c, 1) for c in columns], np.array([0, 0, 1]))
    >>> granules.refine([0]).counts().sizes
    array([2, 3, 2])
    >>> granules.try_each([0, 1], dependency).round(2)
    array([0.33, 1.  ])
    """

    def __init__(self, relations: Sequence[Relation], labels: NDArray[np.intp]) -> None:
        self._class_sizes = np.bincount(labels, minlength=1)
        check_objects(len(labels), MAX_OBJECTS)
        check_counts(len(labels), len(self._class_sizes))
        self._relations, self._labels = relations, labels
        self._chosen: tuple[int, ...] = ()
        self.rows = np.arange(len(labels))
        self._tiles = make_tiles(labels)
        self._seatings: dict[tuple[int, ...], list[Tile]] = {}
        row_bytes = sum(tile.everyone.nbytes for tile in self._tiles)
        self._is_cached = (len(relations) + 2) * len(labels) * row_bytes <= CACHE_BYTES
        cached, everything = self._tiles * self._is_cached, range(len(relations))
        self._cache = {tile: self._build(tile, everything, self.rows) for tile in cached}
        # The intersection so far.
        self._met = {tile: np.tile(tile.everyone, (len(labels), 1)) for tile in cached}

    def refine(self, attributes: Iterable[int]) -> Neighbourhoods:
        """Return the neighbourhoods with more attributes in the subset."""
        refined = copy(self)
        added = tuple(attributes)
        refined._chosen = self._chosen + added
        refined._met = {
            tile: reduce(np.bitwise_and, (self._cache[tile][a] for a in added), bits)
            for tile, bits in self._met.items()
        }
        return refined

    def only(self, keep: NDArray[np.bool_]) -> Neighbourhoods:
        """Return the neighbourhoods of some of the rows, to skip those that no longer matter."""
        fewer = copy(self)
        fewer.rows = self.rows[keep]
        return fewer

    def impure(self) -> Neighbourhoods:
        """Return the neighbourhoods that still hold more than one class."""
        return self.only(~self.counts().pure)

    def narrow(self, attributes: Iterable[int]) -> Neighbourhoods:
        """Return the neighbourhoods that more attributes leave impure."""
        return self.refine(attributes).impure()

    def counts(self) -> Counts:
        """Count the members of each class in each neighbourhood."""
        members = np.zeros((len(self._class_sizes), len(self.rows)), np.int32)
        for tile, live, bits in self._scan():
            members[tile.classes, live] += tile.count(bits)
        return self._wrap(members)

    def try_each(
        self, candidates: Sequence[int], measure: Callable[[Counts], NDArray]
    ) -> NDArray[np.float64]:
        """Measure the subset with each of the candidates added to it in turn."""
        batches = row_blocks(len(candidates), len(self._class_sizes) * len(self.rows), BATCH_COUNTS)
        found = [measure(self._extended(candidates[b])) for b in progress(batches, "Scoring")]
        return np.concatenate(found, axis=-1)

    def matrix(self) -> NDArray[np.bool_]:
        """Return the relation itself, a row for each of `rows` and a column for each object."""
        related = np.zeros((len(self.rows), len(self._labels)), bool)
        for tile, live, bits in self._scan():
            related[np.ix_(np.arange(len(self.rows))[live], tile.objects)] = tile.unpack(bits)
        return related

    def listed(self, names: pd.Index, most: int) -> dict[Hashable, list[Hashable]]:
        """Return the neighbours of each of `rows` by name, if there are at most `most` objects."""
        check_objects(len(names), most)
        check_index(names)
        rows = zip(names[self.rows], self.matrix(), strict=True)
        return {name: names[related].tolist() for name, related in rows}

    def _extended(self, candidates: Sequence[int]) -> Counts:
        if not (self._is_cached or self._chosen) and len(self._tiles) >= MANY_TILES:
            alone = [self.refine([a]).counts().members for a in progress(candidates, "Scoring")]
            return self._wrap(np.array(alone))
        members = np.zeros((len(candidates), len(self._class_sizes), len(self.rows)), np.int32)
        for tile, live, bits in self._scan():
            rows = self.rows[live]
            for batch in progress(row_blocks(len(candidates), bits.size, BATCH_WORDS), "Scoring"):
                narrowed = self._bits(tile, candidates[batch], rows) & bits
                members[batch, tile.classes, live] += tile.count(narrowed)
        return self._wrap(members)

    def _scan(self) -> Iterator[tuple[Tile, NDArray[np.intp] | slice, Words]]:
        """Yield each tile, the rows that may have a neighbour in it, and their bits."""
        for tile, live, bits in self._kept() if self._is_cached else self._rebuilt():
            if len(live):
                yield tile, live if len(live) < len(self.rows) else slice(None), bits

    def _kept(self) -> Iterator[tuple[Tile, NDArray[np.intp], Words]]:
        live = np.arange(len(self.rows))
        for tile, bits in progress(self._met.items(), "Comparing objects"):
            whole = len(bits) == len(live)
            yield tile, *_thinned(tile, live, bits if whole else bits.take(self.rows, axis=0))

    def _rebuilt(self) -> Iterator[tuple[Tile, NDArray[np.intp], Words]]:
        """Seat the objects by the two sharpest attributes, so that most rows miss most tiles."""
        sharpest = sorted(self._chosen, key=lambda a: self._relations[a].crowding)
        relations, seating = [self._relations[a] for a in sharpest], tuple(sharpest[:2])
        tiles = self._seatings.get(seating) or make_tiles(self._labels, relations[:2])
        self._seatings.clear()  # only the latest is kept, for all refinements to share
        self._seatings[seating] = tiles
        guides = [(relation, relation.bounds(self.rows)) for relation in relations[:2]]
        for tile in progress(tiles, "Comparing objects"):
            near = np.ones(len(self.rows), bool)
            for relation, bounds in guides:
                near &= tile.in_reach(relation, bounds)
            live = np.flatnonzero(near)
            bits = np.tile(tile.everyone, (len(live), 1))
            for relation in relations:
                if not len(live):
                    break
                bits &= tile.neighbours(relation, self.rows[live])
                live, bits = _thinned(tile, live, bits)
            yield tile, live, bits

    def _bits(self, tile: Tile, attributes: Sequence[int], rows: NDArray[np.intp]) -> Words:
        if not self._is_cached:
            return self._build(tile, attributes, rows)
        cached = self._cache[tile]
        if len(attributes) == 1 and len(rows) == len(self._labels):
            return cached[attributes[0], None]
        flat = np.multiply(attributes, len(self._labels))[:, None] + rows
        return cached.reshape(-1, cached.shape[-1]).take(flat, axis=0)

    def _build(self, tile: Tile, attributes: Sequence[int], rows: NDArray[np.intp]) -> Words:
        if len(attributes) == 1:
            return tile.neighbours(self._relations[attributes[0]], rows)[None]
        bits = np.empty((len(attributes), len(rows), len(tile.everyone)), np.uint64)
        for i, attribute in enumerate(progress(attributes, "Finding neighbours")):
            bits[i] = tile.neighbours(self._relations[attribute], rows)
        return bits

    def _wrap(self, members: NDArray[np.int32]) -> Counts:
        owners = np.arange(len(self._class_sizes))[:, None] == self._labels[self.rows]
        return Counts(members, owners, self._class_sizes)


def _thinned(tile: Tile, live: NDArray[np.intp], bits: Words) -> tuple[NDArray[np.intp], Words]:
    """Remove the rows that have run empty, if a sample shows that enough have to repay it."""
    if not len(bits) or bits[:: 1 + len(bits) // 64].any(axis=1).mean() > 0.6:
        return live, bits
    alive = np.flatnonzero(tile.count(bits).any(axis=0))
    return live[alive], bits.take(alive, axis=0)
