"""The Fisher score, which thins out thousands of genes before the search."""

import numpy as np
import pandas as pd

from rsutils._arrays import best_first, unit_scaled
from rsutils._checks import check_count
from rsutils.rough.scatter import scatter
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
    between, within = scatter(unit_scaled(values, like=values), labels)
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
    if top is not None:
        check_count("top", top, least=1)
    order = best_first(fisher_scores(table))[:top]
    return DecisionTable(table.frame.iloc[:, [*order, -1]], table.decision)
