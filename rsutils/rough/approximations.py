"""Pawlak's approximations, the positive region and the dependency, straight from a table.

Each is a short way to ask `Granules` one question.
"""

from typing import TypeAlias

import numpy as np
import pandas as pd

from rsutils.rough.granules import Granules, Objects, as_granules
from rsutils.rough.relations import Missing, Radius
from rsutils.tables import Attributes, DecisionTable, as_list

MAX_MATRIX_CELLS = 30_000_000  # objects times objects times attributes

Source: TypeAlias = DecisionTable | Granules


def lower_approximation(
    table: Source,
    attributes: Attributes,
    objects: Objects,
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> pd.Index:
    """Return the objects that, judged by some attributes, certainly belong to a set.

    Parameters
    ----------
    table : DecisionTable or Granules
    attributes : list of str
    objects : list of index labels
        The set to approximate.
    radius, missing
        See `positive_region`.

    Returns
    -------
    Index

    Examples
    --------
    >>> from rsutils import load_example
    >>> flu = load_example("flu")
    >>> lower_approximation(flu, ["fever"], ["Ann", "Bob", "Cy"]).tolist()
    ['Ann', 'Bob']
    """
    return as_granules(table, radius, missing, subset := _listed(attributes)).lower(subset, objects)


def upper_approximation(
    table: Source,
    attributes: Attributes,
    objects: Objects,
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> pd.Index:
    """Return the objects that, judged by some attributes, possibly belong to a set.

    Parameters
    ----------
    table : DecisionTable or Granules
    attributes : list of str
    objects : list of index labels
        The set to approximate.
    radius, missing
        See `positive_region`.

    Returns
    -------
    Index

    Examples
    --------
    >>> from rsutils import load_example
    >>> upper_approximation(load_example("flu"), ["fever"], ["Ann", "Bob", "Cy"]).tolist()
    ['Ann', 'Bob', 'Cy', 'Di', 'Ed', 'Flo']
    """
    return as_granules(table, radius, missing, subset := _listed(attributes)).upper(subset, objects)


def positive_region(
    table: Source,
    attributes: Attributes | None = None,
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> pd.Index:
    """Return the labelled objects that are indiscernible from none of another class.

    Parameters
    ----------
    table : DecisionTable or Granules
        Granules bring their own relation, in place of `radius` and `missing`.
    attributes : list of str, optional
        By default all.
    radius : float or dict of name to float, optional
        Numbers that differ by no more, in their column's own units, are indiscernible. Without a
        radius numbers must be equal, and a column of more than 10 distinct numbers is refused.
    missing : {"wildcard", "value"}, default "wildcard"
        Whether a gap matches every value, or is one more category. A row of nothing but wildcards
        says nothing, and takes no part.

    Returns
    -------
    Index

    Examples
    --------
    >>> from rsutils import load_example
    >>> positive_region(load_example("flu"), ["fever"]).tolist()
    ['Ann', 'Bob', 'Gus', 'Hal']
    """
    return as_granules(table, radius, missing, subset := _listed(attributes)).positive_region(
        subset
    )


def dependency(
    table: Source,
    attributes: Attributes | None = None,
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> float:
    """Return the share of the labelled objects in the `positive_region`.

    Parameters
    ----------
    table, attributes, radius, missing
        See `positive_region`.

    Returns
    -------
    float

    Examples
    --------
    >>> from rsutils import load_example
    >>> dependency(load_example("flu"), ["fever"])
    0.5
    """
    return as_granules(table, radius, missing, subset := _listed(attributes)).dependency(subset)


def discernibility_matrix(
    table: Source, *, radius: Radius = None, missing: Missing = "wildcard"
) -> pd.DataFrame:
    """List, for each pair of labelled objects that must stay apart, the attributes that part it.

    A pair must stay apart if its labels differ and one of the two is in the positive region; under
    a relation of your own, which need not be symmetric, the one in the row. The other cells are
    empty. A reduct is a minimal set with a member in every filled cell.

    Parameters
    ----------
    table : DecisionTable or Granules
        Small enough to read: objects x objects x attributes may be at most 30 million.
    radius, missing
        See `positive_region`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> from rsutils import load_example
    >>> discernibility_matrix(load_example("flu")).loc["Cy", "Ed"]
    'cough, aches'
    """
    granules = as_granules(table, radius, missing)
    labels, rows = granules.labels, np.arange(len(granules.labels))
    names = np.array(list(map(str, granules.attributes)), object)
    if len(rows) ** 2 * len(names) > MAX_MATRIX_CELLS:
        raise ValueError(
            f"A matrix of {len(rows):,} objects and {len(names):,} attributes is past the "
            f"limit of {MAX_MATRIX_CELLS:,} entries. Use table.sample(). The searches for reducts "
            "need no matrix."
        )
    relation = granules.discernibility
    certain = relation.positive[:, None] | relation.positive & relation.is_symmetric
    needed = np.not_equal.outer(labels, labels) & certain
    apart = np.moveaxis(relation.differences(rows, rows), 0, -1)
    cells = np.full(needed.shape, "", object)
    cells[needed] = [", ".join(names[pair]) for pair in apart[needed]]
    return pd.DataFrame(cells, granules.objects, granules.objects)


def _listed(attributes: Attributes | None) -> list | None:
    """Read the names once, since they may come from an iterator. None stays None."""
    return None if attributes is None else as_list(attributes)
