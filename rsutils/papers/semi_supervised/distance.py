"""The hybrid distance (Definitions 3.6 to 3.9), as the relation that it gives.

Between labelled objects the distance on one attribute is the paper's:

- numbers: their difference over the attribute's range among labelled objects;
- categories: half the summed differences between their class frequencies;
- with a gap: 0 within a class; between classes 1 - 1/m for one gap and 1 - 1/m² for two, where
  the attribute has m distinct known values.

The paper needs a distance between unlabelled objects too, but defines none. Ours reuses what the
labelled objects taught: the same ranges (capped at distance 1) and the same class frequencies.
A gap is at distance 0, and a category that no labelled object has is at distance 1 from others.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple, cast

import numpy as np

from rsutils._checks import check_share
from rsutils.rough.engine.counts import check_counts
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.engine.runs import Runs, is_within, within_radius
from rsutils.rough.granules import Granules
from rsutils.rough.relations import Relation, from_runs
from rsutils.tables import Attributes, DecisionTable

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


def tolerance(theta: float) -> Relation:
    """Relate objects whose hybrid distance is at most `theta` on every attribute (Def. 3.10).

    Parameters
    ----------
    theta : float
        From 0 to 1: the largest distance at which two values count as alike.

    Returns
    -------
    Relation

    Examples
    --------
    >>> import rsutils as rs
    >>> granules = rs.Granules(rs.load_example("semi_supervised_table2"), tolerance(0.5))
    >>> granules.neighbours(["a1"])["u5"]
    ['u5', 'u6']
    """
    return _relation(theta, partial(_on_attribute, theta))


def split(table: DecisionTable, theta: float, attributes: Attributes | None = None) -> Parts:
    """Split a table in two (Definition 3.2), relating objects at distance `theta` or less."""
    relation = _relation(theta, cache(partial(_on_attribute, theta)))  # for both parts to share
    labelled = Granules(table, relation, attributes)
    unlabelled = Granules(table, relation, attributes, labels=np.where(table.labels < 0, 0, -1))
    return Parts(cast(Neighbourhoods, labelled.start), cast(Neighbourhoods, unlabelled.start))


def _relation(theta: float, on: Callable[[DecisionTable, int], Runs]) -> Relation:
    check_share("theta", theta)
    return Relation(f"hybrid distance up to {theta:g}", from_runs(on), keeps_blank_rows=True)


def _on_attribute(theta: float, table: DecisionTable, column: int) -> Runs:
    """Relate all objects on one attribute. Unlabelled ones are classmates, whom no gap parts."""
    values = table.values[:, column]
    if table.is_categorical[column]:
        runs = _categorical(theta, table, column)
    else:
        labelled = values[table.labels >= 0]
        spread = np.fmax.reduce(labelled) - np.fmin.reduce(labelled)
        runs = within_radius(values, theta * spread if spread > 0 and theta < 1 else np.inf)
    if not (gaps := np.isnan(values)).any():
        return runs
    distinct = max(1, len(np.unique(values[~gaps])))
    one, both = ~is_within([1 - 1 / distinct, 1 - 1 / distinct**2], theta)
    return replace(runs, gaps_separate=(one, both))


def _categorical(theta: float, table: DecisionTable, column: int) -> Runs:
    """Relate the categories whose class frequencies are within `theta`."""
    from scipy.spatial.distance import cdist

    values, labels = table.values[:, column], table.labels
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
            f"Attribute {table.attributes[column]!r} has {len(profiles):,} categories with "
            f"distinct class frequencies, past the limit of {most:,}. Merge its rare "
            "categories, or drop it."
        )
    links = is_within(cdist(profiles, profiles, "cityblock") / 2, theta)
    recoded = len(profiles) + np.cumsum(~seen) - 1
    recoded[seen] = profile
    codes = np.full(len(values), -1)
    codes[filled] = recoded[categories] if theta < 1 else 0
    return Runs.linked(codes, links)
