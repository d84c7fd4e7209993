"""Granules that may overlap: one neighbourhood for each object."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import row_blocks
from rsutils._checks import check_objects
from rsutils.rough.engine.bits import Tile, Words, make_tiles
from rsutils.rough.engine.counts import BATCH_COUNTS, Counts, check_counts
from rsutils.rough.engine.runs import Runs

MAX_OBJECTS = 250_000  # time is quadratic in the objects
CACHE_BYTES = 256 << 20  # if the bits take more, they are rebuilt whenever they are needed
BATCH_WORDS = 1 << 16
MANY_TILES = 12  # from here on, skipping tiles repays sorting the objects for a single attribute


class Neighbourhoods:
    """Each object's neighbours under a subset of the attributes, which starts empty.

    The neighbourhood under a subset is the intersection of those under its attributes. Memory is
    linear in the objects, plus a cache of bounded size. Instances never change.

    Parameters
    ----------
    relations : sequence of Runs
        One for each attribute. Attributes are referred to by position in it.
    labels : ndarray of shape (objects,)
        Classes, numbered from 0.

    Attributes
    ----------
    rows : ndarray
        The objects whose neighbourhoods are followed. Every object can be a neighbour.
    """

    def __init__(self, relations: Sequence[Runs], labels: NDArray[np.intp]) -> None:
        self._class_sizes = np.bincount(labels, minlength=1)
        check_objects(len(labels), MAX_OBJECTS)
        check_counts(len(labels), len(self._class_sizes))
        self._relations, self.labels = relations, labels
        self._chosen: tuple[int, ...] = ()
        self.rows = np.arange(len(labels))
        self._tiles = make_tiles(labels)
        self._layouts: dict[tuple[int, ...], list[Tile]] = {}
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

    def only(self, keep: NDArray) -> Neighbourhoods:
        """Return the neighbourhoods of some of the rows, to skip those that no longer matter."""
        fewer = copy(self)
        fewer.rows = self.rows[keep]
        return fewer

    def impure(self) -> Neighbourhoods:
        """Return the neighbourhoods that still hold more than one class."""
        return self.only(self.counts().doubt)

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
        found = [measure(self._wrap(self.members(candidates[b]))) for b in batches]
        return np.concatenate(found, axis=-1)

    def matrix(self) -> NDArray[np.bool_]:
        """Return the relation itself, a row for each of `rows` and a column for each object."""
        related = np.zeros((len(self.rows), len(self.labels)), bool)
        for tile, live, bits in self._scan():
            related[np.ix_(np.arange(len(self.rows))[live], tile.objects)] = tile.unpack(bits)
        return related

    def part(self, attributes: Iterable[int], labels: NDArray[np.intp]) -> Neighbourhoods:
        """Return the neighbourhoods under some attributes, counted by other labels."""
        relations = [self._relations[a] for a in attributes]
        return Neighbourhoods(relations, labels).refine(range(len(relations)))

    def differences(self, left: NDArray[np.intp], right: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Say which attributes tell apart each pair, in shape (attributes, left, right)."""
        if self._plain_runs is None:
            apart = np.ones((len(self._relations), len(left), len(self.labels)), bool)
            for tile in self._tiles:
                bits = self._bits(tile, range(len(apart)), left)
                apart[:, :, tile.objects] = ~tile.unpack(bits)
            return apart.take(right, axis=2)
        codes, start, width, filled = self._plain_runs
        # Unsigned subtraction wraps round, so one comparison tests both ends of the run.
        offset = codes.take(right, 1)[:, None] - start.take(left, 1)[:, :, None]
        apart = offset >= width.take(left, 1)[:, :, None]
        apart &= filled.take(right, 1)[:, None]
        return apart

    @cached_property
    def _plain_runs(self) -> tuple[NDArray, NDArray, NDArray, NDArray[np.bool_]] | None:
        """Stack the attributes' runs, unless something else makes or parts neighbours too."""
        if any(runs.links is not None or any(runs.gaps_separate) for runs in self._relations):
            return None
        codes, start, stop = (
            np.array([getattr(runs, part) for runs in self._relations])
            for part in ("codes", "start", "stop")
        )
        small = np.min_scalar_type(stop.max() + 1)
        width = np.where(codes < 0, np.iinfo(small).max, stop - start)
        return codes.astype(small), start.astype(small), width.astype(small), codes >= 0

    def members(self, candidates: Sequence[int]) -> NDArray[np.int32]:
        """Return the counts with each candidate added, in shape (candidates, classes, rows)."""
        if not (self._is_cached or self._chosen) and len(self._tiles) >= MANY_TILES:
            return np.array([self.refine([a]).counts().members for a in candidates])
        members = np.zeros((len(candidates), len(self._class_sizes), len(self.rows)), np.int32)
        for tile, live, bits in self._scan():
            rows = self.rows if isinstance(live, slice) else self.rows[live]
            for batch in row_blocks(len(candidates), bits.size, BATCH_WORDS):
                narrowed = self._bits(tile, candidates[batch], rows) & bits
                members[batch, tile.classes, live] += tile.count(narrowed)
        return members

    def _scan(self) -> Iterator[tuple[Tile, NDArray[np.intp] | slice, Words]]:
        """Yield each tile, the rows that may have a neighbour in it, and their bits."""
        for tile, live, bits in self._kept() if self._is_cached else self._rebuilt():
            if len(live):
                yield tile, live if len(live) < len(self.rows) else slice(None), bits

    def _kept(self) -> Iterator[tuple[Tile, NDArray[np.intp], Words]]:
        live = np.arange(len(self.rows))
        for tile, bits in self._met.items():
            whole = len(bits) == len(live)
            yield tile, *_thinned(tile, live, bits if whole else bits.take(self.rows, axis=0))

    def _rebuilt(self) -> Iterator[tuple[Tile, NDArray[np.intp], Words]]:
        """Sort the objects by the two sharpest attributes, so that most rows miss most tiles."""
        sharpest = sorted(self._chosen, key=lambda a: self._relations[a].mean_size)
        relations, layout = [self._relations[a] for a in sharpest], tuple(sharpest[:2])
        tiles = self._layouts.get(layout) or make_tiles(self.labels, relations[:2])
        self._layouts.clear()  # only the latest is kept, for all refinements to share
        self._layouts[layout] = tiles
        leading = [(relation, relation.bounds(self.rows)) for relation in relations[:2]]
        for tile in tiles:
            near = np.ones(len(self.rows), bool)
            for relation, bounds in leading:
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
        if len(attributes) == 1 and rows is self.rows and len(rows) == len(self.labels):
            return cached[attributes[0], None]
        flat = np.multiply(attributes, len(self.labels))[:, None] + rows
        return cached.reshape(-1, cached.shape[-1]).take(flat, axis=0)

    def _build(self, tile: Tile, attributes: Sequence[int], rows: NDArray[np.intp]) -> Words:
        if len(attributes) == 1:
            return tile.neighbours(self._relations[attributes[0]], rows)[None]
        bits = np.empty((len(attributes), len(rows), len(tile.everyone)), np.uint64)
        for i, attribute in enumerate(attributes):
            bits[i] = tile.neighbours(self._relations[attribute], rows)
        return bits

    def _wrap(self, members: NDArray[np.int32]) -> Counts:
        return Counts(members, self._class_sizes, self.labels[self.rows])


def _thinned(tile: Tile, live: NDArray[np.intp], bits: Words) -> tuple[NDArray[np.intp], Words]:
    """Remove the rows that have run empty, if a sample shows that enough have to repay it."""
    if not len(bits) or bits[:: 1 + len(bits) // 64].any(axis=1).mean() > 0.6:
        return live, bits
    alive = np.flatnonzero(tile.count(bits).any(axis=0))
    return live[alive], bits.take(alive, axis=0)
