"""A relation of your own, written as a function of one attribute's values."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rsutils._checks import check_choice, check_objects, listing, name_of
from rsutils.rough.distances import falling
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.engine.pairs import ClosePairs
from rsutils.rough.engine.runs import Runs
from rsutils.rough.engine.spaces import Rows, Space, Values
from rsutils.rough.relations import Engine, Relation
from rsutils.tables import DecisionTable

MAX_OBJECTS = 10_000
MAX_BYTES = 2_000_000_000  # for all attributes' matrices: a bit a crisp pair, 8 bytes a fuzzy one
GAPS = (
    " The column has gaps, which come as NaN and fail every comparison. To let them match, negate "
    "the opposite test, as in ~(v[:, None] > v)."
)
SIGNATURE = (
    "A relation is made by a call, as relations.within(0.1) or relations.equal(), or is a function "
    "from one attribute's values to a matrix."
)

Compare: TypeAlias = Callable[[Values], ArrayLike]


def custom(
    compare: Compare | Mapping[Hashable, Compare],
    combine: Literal["minimum", "product"] = "minimum",
) -> Relation:
    """Relate objects by a function of your own, crisp or fuzzy, symmetric or not.

    `Granules` takes the function itself too. Its matrices are quadratic, so the limit is 10,000
    objects, and 2 GB for all attributes together: a bit for a crisp pair, 8 bytes for a fuzzy one.

    Parameters
    ----------
    compare : callable(values) -> matrix, or a dict of name to such functions
        It gets one attribute's values: numbers as they are, categories as their rank in sorted
        order, and NaN for a gap. Row x of the matrix marks the neighbours of x, with True or with
        degrees from 0 to 1. An attribute that the dict leaves out is compared for equality, a gap
        matching every value.
    combine : {"minimum", "product"}, default "minimum"
        How a subset's degree comes from its attributes'.

    Returns
    -------
    Relation

    Examples
    --------
    >>> import rsutils as rs
    >>> no_smaller = custom(lambda v: v[:, None] <= v)
    >>> rs.Granules(rs.load_dataset("iris"), no_smaller).neighbours(["SL", "SW"])[117]
    [117, 131]
    """
    check_choice("combine", combine, ["minimum", "product"])
    functions = list(compare.values()) if isinstance(compare, Mapping) else [compare]
    if not all(map(callable, functions)):
        raise TypeError(f"{SIGNATURE} Got {compare!r}.")
    name = ", ".join(dict.fromkeys(map(name_of, functions)))
    return Relation(name, partial(_granulate, compare, combine), is_symmetric=False)


def _granulate(
    compare: Any, combine: str, table: DecisionTable, columns: list[int], rows: Rows, labels: Rows
) -> Engine:
    """Keep crisp matrices as bits, and fuzzy ones as distances."""
    n, names = len(rows), table.attributes
    found: list[Any] = []
    check_objects(n, MAX_OBJECTS)
    functions = compare if isinstance(compare, Mapping) else dict.fromkeys(names, compare)
    table.positions(functions)
    _check_bytes(n, len(columns), "crisp", 1 / 8)
    for column in columns:
        matrix = _matrix(functions.get(names[column], _equal), table, column, rows)
        if matrix.dtype != bool:
            _check_bytes(n, len(columns), "fuzzy", 8)
        found.append(Runs.linked(np.arange(n), matrix) if matrix.dtype == bool else matrix)
    if all(isinstance(each, Runs) for each in found):
        return Neighbourhoods(found, labels)
    for i, each in enumerate(found):
        degrees = np.unpackbits(each.links, axis=1)[:n, :n] if hasattr(each, "links") else each
        with np.errstate(divide="ignore"):
            found[i] = 1.0 - degrees if combine == "minimum" else -np.log(degrees, dtype=float)
    unused = np.zeros((len(found), n)), np.ones(len(found))
    if combine == "minimum":
        return ClosePairs(Space(*unused, "chebyshev", found), labels, 1, falling)
    return ClosePairs(Space(*unused, "cityblock", found), labels, np.finfo(float).max, _decaying)


def _matrix(function: Compare, table: DecisionTable, column: int, rows: Rows) -> NDArray:
    """Call the function on one column, and name it in any fault of its answer."""
    values = table.values[rows, column]
    try:
        matrix, fault = np.asarray(function(values)), ""
    except Exception as error:
        where = f"the relation {name_of(function)}, on attribute {table.attributes[column]!r}"
        error.add_note(f"This came from {where}. {SIGNATURE}")
        raise
    if matrix.dtype.kind == "f":
        matrix = matrix.round(14)  # a degree of 1 may come with a rounding error
    if matrix.shape != (len(rows), len(rows)) or matrix.dtype.kind not in "biuf":
        fault = (
            f"returned {matrix.dtype} values of shape {matrix.shape}, not a numeric matrix of "
            f"shape {len(rows), len(rows)}. Compare v[:, None] with v."
        )
    elif (left_out := matrix.diagonal() != 1).any():
        fault = f"leaves object {listing(table.objects[rows[left_out]], 3)} out of its own "
        fault += "neighbourhood. The diagonal must be True, or 1."
    elif matrix.dtype != bool and not 0 <= matrix.min() <= matrix.max() <= 1:
        fault = f"returned degrees from {matrix.min():g} to {matrix.max():g}, not from 0 to 1."
    if fault:
        hint = GAPS * bool(np.isnan(values).any())
        name = table.attributes[column]
        raise ValueError(f"On attribute {name!r}, the relation {name_of(function)} {fault}{hint}")
    is_crisp = matrix.dtype == bool or (matrix == (matrix > 0)).all()
    return matrix.astype(bool if is_crisp else float, copy=False)


def _check_bytes(objects: int, attributes: int, kind: str, each: float) -> None:
    most = int((MAX_BYTES / each / max(1, attributes)) ** 0.5)
    if objects > most:
        raise ValueError(
            f"A {kind} relation of your own keeps a matrix for each of {attributes:,} attributes, "
            f"and {objects:,} objects are past its limit of {most:,}. Use table.sample({most})."
        )


def _equal(values: Values) -> NDArray[np.bool_]:
    return ~(np.abs(values[:, None] - values) > 0)


def _decaying(distances: Values, *_: Rows) -> Values:
    return np.exp(-distances)
