"""The paper's definitions, from tolerance classes to reducts, by attribute name."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rsutils._checks import check_choice
from rsutils.papers.semi_supervised.distance import Parts, split, tolerance
from rsutils.papers.semi_supervised.uncertainty import MEASURES
from rsutils.rough.engine.subsets import all_but_one
from rsutils.rough.granules import Granules
from rsutils.rough.measures import dependency, indiscernible_pairs
from rsutils.tables import Attributes, DecisionTable, as_list

IMPORTANCES = {
    1: "dependency",
    2: "discernible pairs",
    3: "conditional entropy",
    4: "conditional amount",
}


def tolerance_classes(
    table: DecisionTable, attributes: Attributes, theta: float
) -> dict[Hashable, list[Hashable]]:
    """List the objects within `theta` of each labelled object on every attribute (Def. 3.10).

    Parameters
    ----------
    table : DecisionTable
        With at most 10,000 labelled objects, which have distinct index labels.
    attributes : list of str
    theta : float
        As in `tolerance`.

    Returns
    -------
    dict of index label to list

    Examples
    --------
    >>> from rsutils import load_example
    >>> tolerance_classes(load_example("semi_supervised_table2"), ["a1"], theta=0.5)["u5"]
    ['u5', 'u6']
    """
    return Granules(table, tolerance(theta), attributes).neighbours()


def positive_region(table: DecisionTable, attributes: Attributes, theta: float) -> pd.Index:
    """Return the labelled objects whose tolerance class has a single label (Def. 3.10).

    Parameters
    ----------
    table : DecisionTable
    attributes : list of str
    theta : float
        As in `tolerance`.

    Returns
    -------
    Index

    Examples
    --------
    >>> from rsutils import load_example
    >>> positive_region(load_example("semi_supervised_table2"), ["a1"], theta=0.5).tolist()
    ['u5', 'u6']
    """
    return Granules(table, tolerance(theta), attributes).positive_region()


def measures(table: DecisionTable, attributes: Attributes, theta: float) -> pd.Series:
    """Return every measure of Sections 3 and 4 for one subset.

    "indiscernible pairs" is taken over the unlabelled objects, the rest over the labelled ones.

    Parameters
    ----------
    table : DecisionTable
    attributes : list of str
    theta : float
        As in `tolerance`.

    Returns
    -------
    Series
        The measures by name.

    Examples
    --------
    >>> from rsutils import load_example
    >>> measures(load_example("semi_supervised_table2"), ["a1"], theta=0.5).round(4)
    dependency              0.2857
    discernible pairs      20.0000
    entropy                 2.7664
    joint entropy           6.2341
    conditional entropy     3.4677
    information amount      1.4286
    joint amount            2.6531
    conditional amount      1.2245
    indiscernible pairs     4.0000
    dtype: float64
    """
    names = list(dict.fromkeys(as_list(attributes)))
    return pd.Series(_measure(split(table, theta, names).refine(range(len(names)))))


def importance(table: DecisionTable, attributes: Attributes, kind: int, theta: float) -> float:
    """Return how much of what all attributes can tell is told by a subset, from 0 to 1.

    Parameters
    ----------
    table : DecisionTable
    attributes : list of str
    kind : {1, 2, 3, 4}
        What is measured on the labelled objects: dependency (Def. 4.3), discernible pairs
        (Def. 4.6), conditional entropy (Def. 4.16) or conditional information amount (Def. 4.26).
        The unlabelled objects always contribute their indiscernible pairs.
    theta : float
        As in `tolerance`.

    Returns
    -------
    float

    Examples
    --------
    >>> from rsutils import load_example
    >>> round(importance(load_example("semi_supervised_table2"), ["a1"], kind=3, theta=0.5), 4)
    0.6551
    """
    check_choice("kind", kind, IMPORTANCES)
    parts = split(table, theta)
    subset, everything = (
        _measure(parts.refine(table.positions(names))) for names in (attributes, table.attributes)
    )
    return float(_importance(table, kind, subset, everything))


def importance_curves(table: DecisionTable, theta: float) -> pd.DataFrame:
    """Return the four importances of the first 1, 2, ... attributes (Section 5.1).

    Parameters
    ----------
    table : DecisionTable
    theta : float
        As in `tolerance`.

    Returns
    -------
    DataFrame
        A row for each number of attributes, and the columns imp1 to imp4.

    Examples
    --------
    >>> from rsutils import load_example
    >>> importance_curves(load_example("semi_supervised_table2"), theta=0.5).round(2)
                imp1  imp2  imp3  imp4
    attributes
    1           0.74  0.82  0.66  0.53
    2           0.74  0.82  0.66  0.53
    3           1.00  1.00  1.00  1.00
    """
    parts = split(table, theta)
    sizes = pd.RangeIndex(1, len(table.attributes) + 1, name="attributes")
    rows = []
    for size in sizes:
        parts = parts.refine([size - 1])
        rows.append(_measure(parts))
    measured = pd.DataFrame(rows, sizes)
    curves = {f"imp{kind}": _importance(table, kind, measured, rows[-1]) for kind in IMPORTANCES}
    return pd.DataFrame(curves, sizes)


def is_coordinate(table: DecisionTable, attributes: Attributes, theta: float) -> bool:
    """Say whether a subset keeps the positive region and the unlabelled pairs apart (Def. 6.1).

    Parameters
    ----------
    table : DecisionTable
    attributes : list of str
    theta : float
        As in `tolerance`.

    Returns
    -------
    bool

    Examples
    --------
    >>> from rsutils import load_example
    >>> is_coordinate(load_example("semi_supervised_table2"), ["a1", "a3"], theta=0.5)
    True
    """
    parts = split(table, theta)
    goal = _kept(parts.refine(range(len(table.attributes))))
    return _kept(parts.refine(table.positions(attributes))) == goal


def is_reduct(table: DecisionTable, attributes: Attributes, theta: float) -> bool:
    """Say whether a subset is coordinate and has no attribute to spare (Def. 6.2).

    Parameters
    ----------
    table : DecisionTable
    attributes : list of str
    theta : float
        As in `tolerance`.

    Returns
    -------
    bool

    Examples
    --------
    >>> from rsutils import load_example
    >>> is_reduct(load_example("semi_supervised_table2"), ["a1", "a2", "a3"], theta=0.5)
    False
    """
    parts = split(table, theta)
    subset, goal = table.positions(attributes), _kept(parts.refine(range(len(table.attributes))))
    smaller = all_but_one(parts, subset, Parts.narrow)
    return _kept(parts.refine(subset)) == goal and goal not in map(_kept, smaller)


def blend(table: DecisionTable, labelled: ArrayLike, unlabelled: ArrayLike) -> NDArray:
    """Weigh a score on each part of the table by that part's share of the objects."""
    missing_rate = np.count_nonzero(table.labels < 0) / len(table)
    return np.multiply(1 - missing_rate, labelled) + np.multiply(missing_rate, unlabelled)


def ratio(top: ArrayLike, bottom: ArrayLike) -> NDArray:
    """Divide, taking 0/0 as 1: a subset loses nothing where there was nothing to keep."""
    top, bottom = np.broadcast_arrays(top, bottom)
    return np.divide(top, bottom, out=np.ones(top.shape), where=bottom != 0)


def _measure(parts: Parts) -> dict[str, float]:
    labelled, unlabelled = (part.counts() for part in parts)
    values = {name: float(measure(labelled)) for name, measure in MEASURES.items()}
    return values | {"indiscernible pairs": float(indiscernible_pairs(unlabelled))}


def _kept(parts: Parts) -> tuple[float, float]:
    """Both sets only shrink or grow with the subset, so equal sizes mean equal sets."""
    labelled, unlabelled = (part.counts() for part in parts)
    return float(dependency(labelled)), float(indiscernible_pairs(unlabelled))


def _importance(
    table: DecisionTable, kind: int, subset: Any, everything: dict[str, float]
) -> NDArray:
    """Take the measures of one subset as a dict, or of many as a DataFrame."""
    mine, full = subset[IMPORTANCES[kind]], everything[IMPORTANCES[kind]]
    labelled = ratio(mine, full) if kind in (1, 2) else ratio(full, mine)
    unlabelled = ratio(everything["indiscernible pairs"], subset["indiscernible pairs"])
    return blend(table, labelled, unlabelled)
