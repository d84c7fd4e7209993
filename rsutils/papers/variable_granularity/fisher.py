"""The Fisher score, which thins out thousands of genes before the search."""

import pandas as pd

from rsutils._arrays import best_first
from rsutils._checks import check_count
from rsutils.rough.scatter import fisher_ratios
from rsutils.tables import DecisionTable
from rsutils.tables.numeric import labelled_numbers


def fisher_scores(table: DecisionTable) -> pd.Series:
    """Return each attribute's scatter between the classes over its scatter within them.

    A constant attribute scores 0, and one that is constant only within each class infinity.

    Parameters
    ----------
    table : DecisionTable
        Numbers without gaps, in at least two classes.

    Returns
    -------
    Series

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fisher_scores(load_dataset("wine")).nlargest(2).round(2).to_dict()
    {'flavanoids': 2.67, 'proline': 2.38}
    """
    return pd.Series(fisher_ratios(*labelled_numbers(table)), table.X.columns, name="Fisher score")


def fisher_filter(table: DecisionTable, top: int | None = 100) -> DecisionTable:
    """Return the table of the `top` attributes with the highest Fisher scores, best first.

    Scores that agree to 10 decimals keep their column order. ``top=None`` only sorts. The default
    is ours: our copy of the paper does not give the size of its filter.

    Parameters
    ----------
    table : DecisionTable
    top : int or None, default 100

    Returns
    -------
    DecisionTable

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fisher_filter(load_dataset("wine"), 2).attributes
    ['flavanoids', 'proline']
    """
    if top is not None:
        check_count("top", top, least=1)
    order = best_first(fisher_scores(table))[:top]
    return table.keep(table.X.columns[order])
