"""Stand-ins, of our own design, for three semi-supervised rivals of T3I.

Each is a greedy search that always takes one attribute and stops before a gain of `MIN_GAIN` or
less. Objects are neighbours within `RADIUS` on every attribute, by the distance of `distances`.
"""

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import nearest, row_blocks
from rsutils._checks import check_objects
from rsutils._progress import progress
from rsutils.baselines.distances import MAX_OBJECTS, boxes, coordinates, gaps
from rsutils.baselines.numeric import forward
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.measures import (
    Counts,
    conditional_tolerance_entropy,
    dependency,
    indiscernible_pairs,
)
from rsutils.rough.search import Scores, greedy_search
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable
from rsutils.tables.numeric import Values

RADIUS = 0.15
MIN_GAIN = 0.001
VOTERS, MAJORITY = 5, 4
SHORTLIST = 12


def mehar_like(table: DecisionTable) -> Selection:
    """Spread the labels, then select by a mixture of dependency and conditional entropy.

    A stand-in for MEHAR. An unlabelled object takes the label of 4 of its 5 nearest labelled
    objects, round after round; those that never get one are dropped. The score is
    1 - (1 - dependency) x (conditional entropy as a share of the empty subset's).

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> mehar_like(load_dataset("wine").hide_labels(0.5)).attributes[0]
    'od280/od315_of_diluted_wines'
    """
    values = coordinates(table)
    check_objects(len(table), MAX_OBJECTS)
    labels = _propagate(values, table.labels)
    start = boxes(values[labels >= 0], labels[labels >= 0], RADIUS)
    worst = float(conditional_tolerance_entropy(start.counts())) or 1

    def mixed(counts: Counts) -> NDArray:
        return 1 - (1 - dependency(counts)) * conditional_tolerance_entropy(counts) / worst

    return greedy_search(
        table.attributes,
        start,
        add=lambda granules, attribute: granules.narrow([attribute]),
        score=lambda granules, rest: {"mixed entropy": granules.try_each(rest, mixed)},
        min_gain=MIN_GAIN,
    )


def sfse_like(table: DecisionTable) -> Selection:
    """Select by the entropy of the labelled objects plus the granularity of the unlabelled.

    A stand-in for SFSE. The score is the share of conditional entropy removed, plus the share of
    unlabelled pairs told apart.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> sfse_like(load_dataset("wine").hide_labels(0.5)).attributes[0]
    'od280/od315_of_diluted_wines'
    """
    values, known = coordinates(table), table.labels >= 0
    hidden = np.count_nonzero(~known)
    start = [
        boxes(values[known], table.labels[known], RADIUS),
        boxes(values[~known], np.zeros(hidden, np.intp), RADIUS),
    ]
    worst = float(conditional_tolerance_entropy(start[0].counts())) or 1

    def score(parts: list[Neighbourhoods], rest: list[int]) -> Scores:
        entropy = parts[0].try_each(rest, conditional_tolerance_entropy)
        apart = hidden**2 - parts[1].try_each(rest, indiscernible_pairs)
        return {"score": 1 - entropy / worst + apart / (hidden**2 or 1)}

    def add(parts: list[Neighbourhoods], attribute: int) -> list[Neighbourhoods]:
        return [part.refine([attribute]) for part in parts]

    return greedy_search(table.attributes, start, add, score, min_gain=MIN_GAIN)


def shivam_like(table: DecisionTable) -> Selection:
    """Select by an intuitionistic fuzzy dependency, each unlabelled object a class of its own.

    A stand-in for SHIVAM. With m an object's greatest similarity to an object of another class,
    its lower approximation has membership (1 - m) / (1 + m) and non-membership m. The score is
    the mean of (1 + membership - non-membership) / 2.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> len(shivam_like(load_dataset("wine").hide_labels(0.5)))
    13
    """
    values = coordinates(table)
    check_objects(len(table), MAX_OBJECTS)
    classes = np.where(table.labels < 0, -1 - np.arange(len(table)), table.labels)

    def score(chosen: list[int], rest: list[int]) -> Values:
        blocks = progress(row_blocks(len(table), len(table)), "Comparing pairs")
        m = 1 - np.hstack([_margins(values, classes, rows, chosen, rest) for rows in blocks])
        return ((1 + (1 - m) / (1 + m) - m) / 2).mean(axis=1)

    return forward(table, "fuzzy dependency", score, MIN_GAIN)


def _margins(
    values: Values, classes: NDArray[np.intp], rows: slice, chosen: list[int], rest: list[int]
) -> Values:
    """For each candidate added to `chosen`, how far each row is from any other class."""
    # Classmates start at distance 1, the most there is, so they never set the margin.
    own, apart = values[rows], np.equal.outer(classes[rows], classes).astype(float)
    for column in chosen:
        np.maximum(apart, gaps(own[:, column, None], values[:, column]), out=apart)
    # Distances only grow, so the objects that are nearest now usually settle the matter.
    last = min(SHORTLIST, len(classes)) - 1
    shortlist = apart.argpartition(last)[:, : last + 1]
    near = np.take_along_axis(apart, shortlist, axis=1)
    tried = gaps(own[:, None, rest], values[shortlist][:, :, rest])
    margins = np.maximum(tried, near[:, :, None]).min(axis=1).T
    for margin, column in zip(margins, rest, strict=True):
        if (unsure := margin > near[:, last]).any():
            gap = gaps(own[unsure, column, None], values[:, column])
            margin[unsure] = np.maximum(gap, apart[unsure]).min(axis=1)
    return margins


def _propagate(values: Values, labels: NDArray[np.intp]) -> NDArray[np.intp]:
    """Label in rounds. Of equally near voters, the one that was labelled first counts."""
    labels, fresh = labels.copy(), np.flatnonzero(labels >= 0)
    distances = np.full((len(labels), VOTERS), np.inf)
    votes = np.full((len(labels), VOTERS), -1)
    while len(fresh):
        waiting, voters = np.flatnonzero(labels < 0), values[fresh]
        for block in progress(row_blocks(len(waiting), len(fresh)), "Spreading labels"):
            rows = waiting[block]
            pairs = zip(values[rows].T, voters.T, strict=True)
            squares = sum(gaps(own[:, None], theirs) ** 2 for own, theirs in pairs)
            pool = np.hstack([distances[rows], squares])
            ballots = np.hstack([votes[rows], np.tile(labels[fresh], (len(rows), 1))])
            kept = nearest(pool, VOTERS)
            distances[rows] = np.take_along_axis(pool, kept, axis=1)
            votes[rows] = np.take_along_axis(ballots, kept, axis=1)
        middle = np.sort(votes[waiting])[:, VOTERS // 2]  # any majority holds the middle
        decided = (middle >= 0) & ((votes[waiting] == middle[:, None]).sum(axis=1) >= MAJORITY)
        fresh = waiting[decided]
        labels[fresh] = middle[decided]
    return labels
