"""Fuzzy granules that vote on each object's label, and the loss of that vote.

An object's granule holds every other object to a degree, its weight, which halves with each unit of
distance between them. The classical measures count an object in its own granule, so that anything
which isolates objects looks perfect. Here an object has no say in its own vote.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

BINS = 12  # a number is cut into this many levels of equal counts
MAX_CATEGORIES = 64  # the rarest of more categories than this share a level
GAP_DISTANCE = 0.5
MAX_DISTANCE = 4  # ranks lie further apart only where nearly all the values are equal
BLOCK_CELLS = 1 << 19

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Similarity:
    """One attribute's fuzzy relation, kept as a small table between its levels."""

    levels: NDArray[np.uint8]  # of each object
    degrees: Floats  # levels x levels, from 0 to 1
    contrasts: Floats  # levels x few: a number's rank, or an indicator for each category

    def take(self, rows: NDArray[np.intp]) -> "Similarity":
        """Return the relation among some of the objects."""
        return Similarity(self.levels[rows], self.degrees, self.contrasts)


def similarity(values: Floats, categorical: bool) -> Similarity:
    """Relate the values of one attribute, by 2 to the power of minus their distance.

    Unequal categories are 1 apart. Numbers are as far apart as their ranks, in standard deviations
    of the ranks, so that neither the unit nor an outlier matters. A gap is 0 from another gap, and
    1/2 from any value.
    """
    known = ~np.isnan(values)
    _, which, counts = np.unique(values[known], return_inverse=True, return_counts=True)
    if categorical or len(counts) < 2:
        size = min(len(counts), MAX_CATEGORIES)
        level = np.argsort(np.argsort(-counts, kind="stable")).clip(max=size - 1)
        distances = 1 - np.eye(size)
        contrasts = np.eye(size, 1 if size <= 2 else min(size, 4))
    else:
        ranks = (counts.cumsum() - counts / 2) / len(which)
        level = np.arange(len(counts))
        if len(counts) > BINS:
            level = np.r_[0, np.diff((ranks * BINS).astype(int)).astype(bool).cumsum()]
        centres = np.bincount(level, counts * ranks) / np.bincount(level, counts) - 0.5
        centres /= np.sqrt(counts @ (ranks - 0.5) ** 2 / len(which))
        distances, contrasts = np.abs(centres[:, None] - centres), centres[:, None]
    levels = np.full(len(values), len(distances), np.uint8)
    levels[known] = level[which]
    if not known.all():
        distances = np.pad(distances, (0, 1), constant_values=GAP_DISTANCE)
        distances[-1, -1] = 0
        contrasts = np.pad(contrasts, ((0, 1), (0, 0)))
    return Similarity(levels, np.exp2(-distances.clip(max=MAX_DISTANCE)), contrasts)


class FuzzyGranules:
    """The granules under some attributes. The objects must be sorted by class."""

    def __init__(self, labels: NDArray[np.intp], weights: Floats | None = None) -> None:
        self.labels, sizes = labels, np.bincount(labels)
        self.classes = [slice(*ends) for ends in pairwise([0, *sizes.cumsum()])]
        # Each object's prior leaves the object out too, and gives every class half an object more.
        self.prior = (sizes[labels] - 0.5) / (len(labels) - 1 + len(sizes) / 2)
        # Column x holds the weights of the voters in x's granule.
        self.weights = 1 - np.eye(len(labels)) if weights is None else weights

    def refine(self, attribute: Similarity) -> "FuzzyGranules":
        """Return the granules under one more attribute."""
        weights = attribute.degrees[:, attribute.levels][attribute.levels]
        weights *= self.weights
        weights /= weights.max(
            axis=0
        )  # the vote is the same at any scale, and this cannot underflow
        return FuzzyGranules(self.labels, weights)

    def votes(self) -> Floats:
        """Return each class's share of each granule's weight, as classes x objects."""
        by_class = np.array([self.weights[members].sum(axis=0) for members in self.classes])
        return by_class / by_class.sum(axis=0)

    def loss(self) -> float:
        """Return the bits that it takes to tell all the labels, given the votes."""
        weights = self.weights
        own = np.concatenate([weights[members, members].sum(axis=0) for members in self.classes])
        return float(self._bits(own, weights.sum(axis=0), np.einsum("ij,ij->j", weights, weights)))

    def losses_with(self, attributes: Sequence[Similarity]) -> Floats:
        """Return the loss that each attribute would leave, without refining the granules.

        Voters at one level of an attribute are all discounted alike. So one matrix product sums
        the present weights by level, for many attributes at once, and the discount comes after.
        """
        squared, losses = self.weights**2, []
        step = max(1, BLOCK_CELLS // (BINS * len(self.labels)))
        for first in range(0, len(attributes), step):
            block = attributes[first : first + step]
            starts = np.cumsum([0, *(len(a.degrees) for a in block)])
            discount = np.vstack([a.degrees[:, a.levels] for a in block])
            at_level = (discount == 1).astype(float)
            own = np.hstack([at_level[:, c] @ self.weights[c, c] for c in self.classes])
            sums = [
                own * discount,
                at_level @ self.weights * discount,
                at_level @ squared * discount**2,
            ]
            of_attribute = np.repeat(np.eye(len(block)), np.diff(starts), axis=1)
            losses.append(self._bits(*(of_attribute @ by_level for by_level in sums)))
        return np.concatenate(losses)

    def loss_alone(self, attribute: Similarity) -> float:
        """Return the loss under one attribute and no other, for which counting is enough."""
        levels, degrees = attribute.levels, attribute.degrees
        counts = np.zeros((len(degrees), len(self.classes)))
        np.add.at(counts, (levels, self.labels), 1)
        sizes = counts.sum(axis=1)
        own, total = (degrees @ counts)[levels, self.labels], (degrees @ sizes)[levels]
        return float(self._bits(own - 1, total - 1, (degrees**2 @ sizes)[levels] - 1))

    def _bits(self, own: Floats, total: Floats, squares: Floats) -> Floats:
        """Sum -log2 of the share that each object's own class gets. The prior is one more voter."""
        typical = squares / total
        return -np.log2((own + typical * self.prior) / (total + typical)).sum(axis=-1)
