"""Filters that rank attributes by relevance and then weigh their redundancy."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._arrays import DECIMALS
from rsutils.baselines.distances import Values, coordinates
from rsutils.rough.search import TIE
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable

Codes = NDArray[np.intp]


def rnr_like(table: DecisionTable) -> Selection:
    """Keep relevant attributes that no more relevant one makes redundant, using labelled rows only.

    A stand-in, of our own design, for RnR-SSFSM. Relevance is the share of an attribute's scatter
    that lies between the classes. An attribute is redundant if its symmetric uncertainty with a
    kept one is at least that with the decision; numbers are cut at their quintiles for this.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> rnr_like(load_dataset("wine")).attributes[0]
    'flavanoids'
    """
    columns, known = coordinates(table).T, table.labels >= 0
    labels = table.labels[known]
    relevance, codes = [], []
    for values, categorical in zip(columns[:, known], table.is_categorical, strict=True):
        relevance.append(share_between_classes(values, labels, categorical))
        codes.append(_levels(values, categorical))
    kept: list[int] = []
    for column in np.argsort(-np.round(relevance, DECIMALS), kind="stable"):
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
    return 2 * mutual_information(first, second) / apart if apart else 0.0


def mutual_information(first: Codes, second: Codes) -> float:
    """Return Shannon's mutual information of two coded columns, in bits.

    Examples
    --------
    >>> mutual_information(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
    0.0
    """
    return _entropy(first) + _entropy(second) - _entropy(first * (second.max() + 1) + second)


def _entropy(codes: Codes) -> float:
    shares = np.unique_counts(codes).counts / len(codes)
    return float(-(shares * np.log2(shares)).sum())


def _levels(values: Values, categorical: bool) -> Codes:
    filled = ~np.isnan(values)
    if not categorical and filled.any():
        cuts = np.quantile(values[filled], [0.2, 0.4, 0.6, 0.8])
        values = np.where(filled, cuts.searchsorted(values, side="right"), np.nan)
    return pd.factorize(values, use_na_sentinel=False)[0]


def share_between_classes(values: Values, labels: Codes, categorical: bool) -> float:
    """Return the share of an attribute's scatter that lies between the classes, gaps aside.

    Examples
    --------
    >>> share_between_classes(np.array([0.0, 1, 2, 3]), np.array([0, 0, 1, 1]), categorical=False)
    0.8
    """

    def scatter(group: Values) -> float:
        """Sum the squared distances of all ordered pairs, over the number of objects."""
        if categorical:
            return len(group) - (np.unique_counts(group).counts ** 2).sum() / len(group)
        return 2 * len(group) * group.var()

    filled = ~np.isnan(values)
    values, labels = values[filled], labels[filled]
    if len(np.unique(values)) < 2:
        return 0.0
    return float(1 - sum(scatter(values[labels == k]) for k in np.unique(labels)) / scatter(values))
