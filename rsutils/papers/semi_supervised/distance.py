"""The hybrid distance (Definitions 3.6 to 3.9), as the neighbourhoods that it gives.

Between labelled objects the distance on one attribute is the paper's:

- numbers: their difference over the attribute's range among labelled objects;
- categories: half the summed differences between their class frequencies;
- with a gap: 0 within a class; between classes 1 - 1/m for one gap and 1 - 1/m² for two, where
  the attribute has m distinct known values.

The paper needs a distance between unlabelled objects too, but defines none. Ours reuses what the
labelled objects taught: the same ranges (capped at distance 1) and the same class frequencies.
A gap is at distance 0, and a category that no labelled object has is at distance 1 from others.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rsutils._checks import check_share
from rsutils._progress import progress
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.measures import check_counts
from rsutils.rough.relations import Relation, within, within_radius
from rsutils.tables import DecisionTable, check_table

MAX_PROFILES = 5_000  # categories with distinct class frequencies: every pair is compared
MAX_COMPARISONS = 2_000_000_000  # such pairs times classes


class Parts(NamedTuple):
    """The neighbourhoods of the labelled and of the unlabelled objects, which never meet."""

    labelled: Neighbourhoods
    unlabelled: Neighbourhoods

    def refine(self, attributes: Sequence[int]) -> "Parts":
        """Return both parts with more attributes in the subset."""
        return Parts(self.labelled.refine(attributes), self.unlabelled.refine(attributes))

    def narrow(self, attributes: Sequence[int]) -> "Parts":
        """Refine, and let go of the pure labelled objects and the lone unlabelled ones."""
        labelled, unlabelled = self.refine(attributes)
        return Parts(labelled.impure(), unlabelled.only(unlabelled.counts().sizes > 1))


def split(table: DecisionTable, theta: float, columns: Sequence[int] | None = None) -> Parts:
    """Split a table in two (Definition 3.2), relating objects at distance `theta` or less.

    Examples
    --------
    >>> from rsutils import load_example
    >>> parts = split(load_example("semi_supervised_table2"), theta=0.5)
    >>> parts.labelled.refine([0]).counts().sizes
    array([5, 5, 5, 2, 2, 5, 5])
    """
    check_table(table)
    check_share("theta", theta)
    known = table.labels >= 0
    labelled, unlabelled = [], []
    names = table.attributes
    for column in progress(range(len(names)) if columns is None else columns, "Sorting attributes"):
        values = table.values[:, column]
        if table.is_categorical[column]:
            pair = _categorical(values, table.labels, theta, names[column])
        else:
            pair = _numeric(values, known, theta)
        if (gaps := np.isnan(values)).any():
            distinct = max(1, len(np.unique(values[~gaps])))
            one, both = ~within([1 - 1 / distinct, 1 - 1 / distinct**2], theta)
            pair = replace(pair[0], gaps_separate=(one, both)), pair[1]
        labelled.append(pair[0])
        unlabelled.append(pair[1])
    return Parts(
        Neighbourhoods(labelled, table.labels[known]),
        Neighbourhoods(unlabelled, np.zeros(np.count_nonzero(~known), np.intp)),
    )


def _numeric(
    values: NDArray[np.float64], known: NDArray[np.bool_], theta: float
) -> tuple[Relation, Relation]:
    labelled = values[known]
    spread = np.fmax.reduce(labelled) - np.fmin.reduce(labelled)
    radius = theta * spread if spread > 0 and theta < 1 else np.inf
    return within_radius(labelled, radius), within_radius(values[~known], radius)


def _categorical(
    values: NDArray[np.float64], labels: NDArray[np.intp], theta: float, name: Hashable
) -> tuple[Relation, Relation]:
    from scipy.spatial.distance import cdist

    known, filled = labels >= 0, ~np.isnan(values)
    categories = values[filled].astype(np.intp)
    check_counts(categories.max(initial=0) + 1, labels.max() + 1)
    tallies = np.zeros((categories.max(initial=0) + 1, labels.max() + 1))
    np.add.at(tallies, (categories[known[filled]], labels[known & filled]), 1)
    seen = tallies.any(axis=1)
    # Categories with equal frequencies are at distance 0, so an identifier needs few links.
    frequencies = tallies[seen] / tallies[seen].sum(axis=1, keepdims=True)
    profiles, profile = np.unique(frequencies, axis=0, return_inverse=True)
    most = min(MAX_PROFILES, int((MAX_COMPARISONS / tallies.shape[1]) ** 0.5))
    if len(profiles) > most:
        raise ValueError(
            f"Attribute {name!r} has {len(profiles):,} categories with distinct class frequencies, "
            f"past the limit of {most:,}. Merge its rare categories, or drop it."
        )
    links = within(cdist(profiles, profiles, "cityblock") / 2, theta)
    recoded = len(profiles) + np.cumsum(~seen) - 1
    recoded[seen] = profile
    codes = np.full(len(values), -1)
    codes[filled] = recoded[categories] if theta < 1 else 0

    def relate(part: NDArray[np.intp]) -> Relation:
        return Relation(part, start=np.maximum(part, 0), stop=part + 1, links=links)

    return relate(codes[known]), relate(codes[~known])
