"""Stand-ins, of our own design, for three semi-supervised rivals of T3I.

Each searches as `forward_select` does. Objects are neighbours within a radius on every attribute,
with numbers scaled to [0, 1], unequal categories 1 apart, and a gap matching every value.
"""

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import nearest
from rsutils._checks import check_objects
from rsutils.baselines.neighbourhood import HALF, box
from rsutils.rough.distances import MAX_OBJECTS, fuzzy, space_of
from rsutils.rough.engine.counts import Counts
from rsutils.rough.granules import Granules
from rsutils.rough.measures import (
    conditional_tolerance_entropy,
    dependency,
    indiscernible_pairs,
    vectorised,
)
from rsutils.rough.search import forward_select
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable, check_table

VOTERS, MAJORITY = 5, 4


def mehar_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.0) -> Selection:
    """Spread the labels, then select by a mixture of dependency and conditional entropy.

    A stand-in for MEHAR. An unlabelled object takes the label of 4 of its 5 nearest labelled
    objects, round after round; those that never get one are dropped. The score is
    1 - (1 - dependency) x (conditional entropy as a share of the empty subset's).

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.15
    min_gain : float, default 0
        The score nears its best long before the attributes suffice, so more would stop it early.

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> mehar_like(load_dataset("wine").hide_labels(0.5)).attributes[0]
    'od280/od315_of_diluted_wines'
    """
    granules = Granules(table, box(check_table(table), radius), labels=_propagate(table))
    worst = float(conditional_tolerance_entropy(granules.start.counts())) or 1

    @vectorised()
    def mixed_entropy(counts: Counts) -> NDArray:
        return 1 - (1 - dependency(counts)) * conditional_tolerance_entropy(counts) / worst

    return forward_select(granules, mixed_entropy, min_gain)


def sfse_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.0) -> Selection:
    """Select by the entropy of the labelled objects plus the granularity of the unlabelled.

    A stand-in for SFSE. The score is the share of conditional entropy removed, plus the share of
    unlabelled pairs told apart.

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.15
    min_gain : float, default 0
        The score nears its best long before the attributes suffice, so more would stop it early.

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> sfse_like(load_dataset("wine").hide_labels(0.5)).attributes[0]
    'od280/od315_of_diluted_wines'
    """
    # The unlabelled objects are one more class, number 0.
    granules = Granules(table, box(check_table(table), radius), labels=table.labels + 1)
    worst = float(conditional_tolerance_entropy(granules.start.counts().among(1))) or 1
    pairs = np.count_nonzero(granules.labels == 0) ** 2

    @vectorised(ignores_pure=False)
    def score(counts: Counts) -> NDArray:
        apart = (pairs - indiscernible_pairs(counts.among(0, 1))) / (pairs or 1)
        return 1 - conditional_tolerance_entropy(counts.among(1)) / worst + apart

    return forward_select(granules, score, min_gain)


def shivam_like(table: DecisionTable, radius: float = 1.0, min_gain: float = 0.001) -> Selection:
    """Select by an intuitionistic fuzzy dependency, each unlabelled object a class of its own.

    A stand-in for SHIVAM. With m an object's greatest similarity to an object of another class,
    its lower approximation has membership (1 - m) / (1 + m) and non-membership m. The score is
    the mean of (1 + membership - non-membership) / 2. While that is 0 for every candidate, the
    conditional entropy of the labelled objects' neighbours within 0.15 decides.

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 1
        The distance over which similarity falls to 0.
    min_gain : float, default 0.001

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> len(shivam_like(load_dataset("wine").hide_labels(0.5)))
    13
    """
    lone = len(check_table(table).classes) + np.cumsum(table.labels < 0) - 1
    granules = Granules(table, fuzzy(radius), labels=np.where(table.labels < 0, lone, table.labels))

    @vectorised()
    def fuzzy_dependency(counts: Counts) -> NDArray:
        m = counts.doubt
        return ((1 + (1 - m) / (1 + m) - m) / 2).mean(axis=-1)

    boxes = Granules(table, box(table, 0.15))
    return forward_select(granules, fuzzy_dependency, min_gain, at_least=HALF, tie_break=boxes)


def _propagate(table: DecisionTable) -> NDArray[np.intp]:
    """Label in rounds. Of equally near voters, the one that was labelled first counts."""
    check_objects(len(table), MAX_OBJECTS)
    everything = table.positions(table.attributes)
    space = space_of(table, everything, np.arange(len(table)), "sqeuclidean")
    blank = np.isnan(table.values).all(axis=1)  # it would be everyone's nearest
    labels, fresh = table.labels.copy(), np.flatnonzero((table.labels >= 0) & ~blank)
    distances = np.full((len(labels), VOTERS), np.inf)
    votes = np.full((len(labels), VOTERS), -1)
    while len(fresh):
        waiting = np.flatnonzero((labels < 0) & ~blank)
        for rows, squares in space.blocks(everything, waiting, fresh):
            pool = np.hstack([distances[rows], squares])
            cast = np.hstack([votes[rows], np.tile(labels[fresh], (len(rows), 1))])
            kept = nearest(pool, VOTERS)
            distances[rows] = np.take_along_axis(pool, kept, axis=1)
            votes[rows] = np.take_along_axis(cast, kept, axis=1)
        middle = np.sort(votes[waiting])[:, VOTERS // 2]  # any majority holds the middle
        decided = (middle >= 0) & ((votes[waiting] == middle[:, None]).sum(axis=1) >= MAJORITY)
        fresh = waiting[decided]
        labels[fresh] = middle[decided]
    return labels
