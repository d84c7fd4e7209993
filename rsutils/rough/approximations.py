"""Pawlak's approximations, the positive region and the dependency.

Like the searches for reducts, they work on the labelled rows of a table, and take:

radius : float or dict of name to float, optional
    Numbers that differ by no more, in their column's own units, are indiscernible. Without a
    radius numbers must be equal, and a column of more than 10 distinct numbers is refused.
missing : {"wildcard", "value"}, default "wildcard"
    Whether a gap matches every value, or is one more category.
"""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._checks import listing
from rsutils.rough.indiscernibility import Indiscernibility, Missing, Radius
from rsutils.tables import Attributes, DecisionTable, as_list, check_named, check_table

MAX_MATRIX_CELLS = 30_000_000  # objects times objects times attributes


def lower_approximation(
    table: DecisionTable,
    attributes: Attributes,
    objects: Iterable[Hashable],
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> pd.Index:
    """Return the objects that, judged by some attributes, certainly belong to a set.

    Parameters
    ----------
    table : DecisionTable
    attributes : list of str
    objects : list of index labels
        The set to approximate.
    radius, missing
        See `positive_region`.

    Examples
    --------
    >>> from rsutils import load_example
    >>> flu = load_example("flu")
    >>> lower_approximation(flu, ["fever"], ["Ann", "Bob", "Cy"]).tolist()
    ['Ann', 'Bob']
    """
    inside = membership(table, objects)
    certain = _certain(table, attributes, radius, missing, inside)
    return table.labelled[inside & certain]


def upper_approximation(
    table: DecisionTable,
    attributes: Attributes,
    objects: Iterable[Hashable],
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> pd.Index:
    """Return the objects that, judged by some attributes, possibly belong to a set.

    The parameters are those of `lower_approximation`.

    Examples
    --------
    >>> from rsutils import load_example
    >>> upper_approximation(load_example("flu"), ["fever"], ["Ann", "Bob", "Cy"]).tolist()
    ['Ann', 'Bob', 'Cy', 'Di', 'Ed', 'Flo']
    """
    inside = membership(table, objects)
    certain = _certain(table, attributes, radius, missing, inside)
    return table.labelled[inside | ~certain]


def positive_region(
    table: DecisionTable,
    attributes: Attributes | None = None,
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> pd.Index:
    """Return the labelled objects that are indiscernible from none of another class.

    Parameters
    ----------
    table : DecisionTable
    attributes : list of str, optional
        By default all.
    radius : float or dict of name to float, optional
        Numbers that differ by no more, in their column's own units, are indiscernible. Without a
        radius numbers must be equal, and a column of more than 10 distinct numbers is refused.
    missing : {"wildcard", "value"}, default "wildcard"
        Whether a gap matches every value, or is one more category.

    Examples
    --------
    >>> from rsutils import load_example
    >>> positive_region(load_example("flu"), ["fever"]).tolist()
    ['Ann', 'Bob', 'Gus', 'Hal']
    """
    certain = _certain(table, attributes, radius, missing)
    return check_named(table).labelled[certain]


def dependency(
    table: DecisionTable,
    attributes: Attributes | None = None,
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> float:
    """Return the share of the labelled objects in the `positive_region`, with its parameters.

    Examples
    --------
    >>> from rsutils import load_example
    >>> dependency(load_example("flu"), ["fever"])
    0.5
    """
    return float(_certain(table, attributes, radius, missing).mean())


def discernibility_matrix(
    table: DecisionTable, *, radius: Radius = None, missing: Missing = "wildcard"
) -> pd.DataFrame:
    """List, for each pair of labelled objects that must stay apart, the attributes that part it.

    A pair must stay apart if its labels differ and one of the two is in the positive region. The
    other cells are empty. A reduct is a minimal set with a member in every filled cell.

    Parameters
    ----------
    table : DecisionTable
        Small enough to read: objects x objects x attributes may be at most 30 million.
    radius, missing
        See `positive_region`.

    Examples
    --------
    >>> from rsutils import load_example
    >>> discernibility_matrix(load_example("flu")).loc["Cy", "Ed"]
    'cough, aches'
    """
    relation = Indiscernibility(table, radius, missing)
    labels, rows = relation.labels, np.arange(len(relation.labels))
    if len(rows) ** 2 * len(relation.names) > MAX_MATRIX_CELLS:
        raise ValueError(
            f"A matrix of {len(rows):,} objects and {len(relation.names):,} attributes is past the "
            f"limit of {MAX_MATRIX_CELLS:,} entries. Use table.sample(). The searches for reducts "
            "need no matrix."
        )
    needed = np.not_equal.outer(labels, labels) & (relation.positive | relation.positive[:, None])
    names = np.array(list(map(str, relation.names)), object)
    cells = np.full(needed.shape, "", object)
    cells[needed] = [", ".join(names[pair]) for pair in relation.differences(rows, rows).T[needed]]
    return pd.DataFrame(cells, relation.objects, relation.objects)


def _certain(
    table: DecisionTable,
    attributes: Attributes | None,
    radius: Radius,
    missing: Missing,
    inside: NDArray[np.bool_] | None = None,
) -> NDArray[np.bool_]:
    """Say whose granule lies wholly in one class, or wholly on one side of a set."""
    columns = None if attributes is None else check_table(table).positions(attributes)
    labels = None if inside is None else inside.astype(np.intp)
    return Indiscernibility(table, radius, missing, columns, labels).positive


def membership(table: DecisionTable, objects: Iterable[Hashable]) -> NDArray[np.bool_]:
    """Say for each labelled object whether it is one of those named.

    Examples
    --------
    >>> from rsutils import load_example
    >>> membership(load_example("flu"), "Bob").nonzero()
    (array([1]),)
    """
    named = pd.Index(as_list(objects))
    check_named(table)
    if named.dtype == bool:
        raise ValueError("Name the objects by index label. For a mask, use table.objects[mask].")
    if len(unknown := named[~named.isin(table.labelled)]):
        raise ValueError(f"{listing(unknown)} is not the index label of a labelled object.")
    return table.labelled.isin(named)
