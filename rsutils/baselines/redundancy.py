"""Filters that rank attributes by relevance and then weigh their redundancy."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._arrays import best_first
from rsutils._progress import progress
from rsutils.baselines.distances import coordinates
from rsutils.rough.scatter import share_between_classes
from rsutils.rough.search import TIE
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable
from rsutils.tables.discretization import cut_points, interval_numbers
from rsutils.tables.numeric import Values

Codes = NDArray[np.intp]


def rnr_like(table: DecisionTable) -> Selection:
    """Keep relevant attributes that no more relevant one makes redundant, using labelled rows only.

    A stand-in, of our own design, for RnR-SSFSM. Relevance is the share of an attribute's scatter
    that lies between the classes. An attribute is redundant if its symmetric uncertainty with a
    kept one is at least that with the decision; for this, numbers are cut into five
    intervals as `DecisionTable.discretize` cuts them.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> rnr_like(load_dataset("wine")).attributes[0]
    'flavanoids'
    """
    columns, known = coordinates(table).T, table.labels >= 0
    labels = table.labels[known]
    relevance, codes = [], []
    for values, categorical in zip(
        progress(columns[:, known], "Scoring"), table.is_categorical, strict=True
    ):
        relevance.append(_relevance(values, labels, categorical))
        codes.append(_levels(values, categorical))
    kept: list[int] = []
    for column in progress(best_first(relevance), "Weighing redundancy"):
        bar = symmetric_uncertainty(codes[column], labels) - TIE
        if all(symmetric_uncertainty(codes[column], codes[other]) < bar for other in kept):
            kept.append(column)
    names = table.attributes
    steps = [{"action": "add", "attribute": names[a], "relevance": relevance[a]} for a in kept]
    return Selection([names[a] for a in kept], "every other attribute is redundant", steps)


def symmetric_uncertainty(first: Codes, second: Codes) -> float:
    """Return twice the mutual information of two coded columns over their summed entropies.

    Examples
    --------
    >>> symmetric_uncertainty(np.array([0, 0, 1, 1]), np.array([1, 1, 0, 0]))
    1.0
    """
    apart = _entropy(first) + _entropy(second)
    return 2 * shared_information(first, second) / apart if apart else 0.0


def shared_information(first: Codes, second: Codes) -> float:
    """Return Shannon's mutual information of two coded columns, in bits.

    Examples
    --------
    >>> shared_information(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
    0.0
    """
    return _entropy(first) + _entropy(second) - _entropy(first * (second.max() + 1) + second)


def _entropy(codes: Codes) -> float:
    shares = np.unique_counts(codes).counts / len(codes)
    return float(-(shares * np.log2(shares)).sum())


def _levels(values: Values, categorical: bool) -> Codes:
    levels = values if categorical else interval_numbers(values, cut_points(values, 5))
    return pd.factorize(levels, use_na_sentinel=False)[0]


def _relevance(values: Values, labels: Codes, categorical: bool) -> float:
    def mismatches(group: Values) -> float:
        """Count the ordered pairs that differ, over the objects: the scatter of categories."""
        return len(group) - (np.unique_counts(group).counts ** 2).sum() / len(group)

    filled = ~np.isnan(values)
    values, labels = values[filled], labels[filled]
    if len(np.unique(values)) < 2:
        return 0.0
    if not categorical:
        return share_between_classes(values[:, None], labels).item()
    within = sum(mismatches(values[labels == label]) for label in np.unique(labels))
    return float(1 - within / mismatches(values))
