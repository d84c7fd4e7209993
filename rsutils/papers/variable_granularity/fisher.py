"""The Fisher score, which thins out thousands of genes before the search."""

from numbers import Integral

import numpy as np
import pandas as pd

from rsutils._arrays import DECIMALS, unit_scaled
from rsutils.tables import DecisionTable
from rsutils.tables.numeric import labelled_numbers


def fisher_scores(table: DecisionTable) -> pd.Series:
    """Return each attribute's scatter between the classes over its scatter within them.

    A constant attribute scores 0, and one that is constant only within each class infinity.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fisher_scores(load_dataset("wine")).nlargest(2).round(2).to_dict()
    {'flavanoids': 2.67, 'proline': 2.38}
    """
    values, labels = labelled_numbers(table)
    values = unit_scaled(values, like=values)
    centre = values.mean(axis=0)
    between, within = np.zeros((2, values.shape[1]))
    for label in range(len(table.classes)):
        members = values[labels == label]
        between += len(members) * (members.mean(axis=0) - centre) ** 2
        # The shift makes the variance of equal values exactly 0.
        within += len(members) * (members - members[0]).var(axis=0)
    scores = np.divide(between, within, np.where(between > 0, np.inf, 0), where=within > 0)
    return pd.Series(scores, table.X.columns, name="Fisher score")


def fisher_filter(table: DecisionTable, top: int | None = 100) -> DecisionTable:
    """Return the table of the `top` attributes with the highest Fisher scores, best first.

    Scores that agree to 10 decimals keep their column order. ``top=None`` only sorts. The default
    is ours: our copy of the paper does not give the size of its filter.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fisher_filter(load_dataset("wine"), 2).attributes
    ['flavanoids', 'proline']
    """
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise ValueError(f"top must be a whole number from 1 up, or None for all, not {top!r}.")
    scores = fisher_scores(table).to_numpy().round(DECIMALS)
    order = np.argsort(-scores, kind="stable")[:top]
    return DecisionTable(table.frame.iloc[:, [*order, -1]], table.decision)
