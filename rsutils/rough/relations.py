"""Relations that compare objects attribute by attribute: equality, and a radius."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._checks import check_amount, check_choice, check_distinct, listing
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.engine.pairs import ClosePairs
from rsutils.rough.engine.partitions import Partition
from rsutils.rough.engine.runs import Runs, within_radius
from rsutils.rough.engine.spaces import Rows, Values
from rsutils.tables import DecisionTable, check_table

MAX_DISTINCT = 10  # numbers with more values than this are measurements, and need a radius
FAR_OUT = 3  # Tukey's outer fence, in interquartile ranges

Radius: TypeAlias = float | Mapping[Hashable, float] | pd.Series | None
Missing: TypeAlias = Literal["wildcard", "value"]
Engine: TypeAlias = Partition | Neighbourhoods | ClosePairs


@dataclass(frozen=True, repr=False)
class Relation:
    """A rule for who is whose neighbour, which `Granules` applies to a table.

    Attributes
    ----------
    name : str
    granulate : callable(table, columns, rows, labels) -> engine
        Gives the granules of some rows under no attribute, ready to be refined by the columns.
    is_symmetric : bool
        Whether it is known to be symmetric, and to treat equal objects alike.
    keeps_blank_rows : bool
        Whether a row of nothing but gaps means something.
    """

    name: str
    granulate: Callable[[DecisionTable, list[int], Rows, Rows], Engine]
    is_symmetric: bool = True
    keeps_blank_rows: bool = False

    def __repr__(self) -> str:
        return self.name


def equal(missing: Missing = "wildcard") -> Relation:
    """Relate objects whose values are equal: Pawlak's indiscernibility.

    A column of more than 10 distinct numbers is refused, since it would tell nearly all objects
    apart. Use `within`, or ``table.discretize()``.

    Parameters
    ----------
    missing : {"wildcard", "value"}, default "wildcard"
        Whether a gap matches every value, or is one more category.

    Returns
    -------
    Relation

    Examples
    --------
    >>> import rsutils as rs
    >>> rs.Granules(rs.load_example("flu"), equal()).neighbours(["fever"])["Ann"]
    ['Ann', 'Bob']
    """
    return within(None, missing)


def within(radius: Radius, missing: Missing = "wildcard") -> Relation:
    """Relate objects whose numbers are within a radius, and categories equal, on every attribute.

    Parameters
    ----------
    radius : float or dict of name to float
        In the columns' own units; `default_radius` suggests some. A column that the dict leaves
        out is compared as by `equal`.
    missing : {"wildcard", "value"}, default "wildcard"
        Whether a gap matches every value, or only another gap.

    Returns
    -------
    Relation

    Examples
    --------
    >>> import rsutils as rs
    >>> rs.Granules(rs.load_dataset("iris"), within(0.1)).neighbours(["SL", "SW", "PL"])[0]
    [0, 4, 7, 17, 27, 28, 39, 40]
    """
    check_choice("missing", missing, ["wildcard", "value"])
    if hasattr(radius, "items"):
        radius, name = as_dict(radius), "within a radius on each attribute"
    else:
        name = "equal" if radius is None else f"within {check_amount('radius', radius):g}"
    granulate = partial(_boxes, radius, missing == "wildcard")
    return Relation(name, granulate, keeps_blank_rows=missing == "value")


def default_radius(table: DecisionTable) -> dict[Hashable, float]:
    """Suggest a quarter of a standard deviation for each column of more than 10 distinct numbers.

    Outliers, such as 9999 for "unknown", do not count: they are the values more than three
    interquartile ranges beyond the quartiles of the column's distinct values.

    Parameters
    ----------
    table : DecisionTable

    Returns
    -------
    dict of name to float

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> round(default_radius(load_dataset("iris"))["PL"], 2)
    0.44
    """
    measured = ~check_table(table).is_categorical & (table.codes.max(axis=1) > MAX_DISTINCT)
    ranked = np.sort(table.values.T[measured])
    ranks = (np.diff(ranked, prepend=-np.inf) > 0).cumsum(axis=1)
    first, third = (
        np.take_along_axis(ranked, (ranks > ranks[:, -1:] * share).argmax(1, keepdims=True), 1)
        for share in (0.25, 0.75)
    )
    usual = np.abs(ranked - (first + third) / 2) <= (FAR_OUT + 0.5) * (third - first)
    spreads = np.where(usual, ranked, 0).std(axis=1, where=usual)
    return dict(zip(table.X.columns[measured], (spreads / 4).tolist(), strict=True))


def from_runs(on: Callable[[DecisionTable, int], Runs]) -> Callable[..., Engine]:
    """Return the `Relation.granulate` of a crisp relation, given as each column's runs."""
    return partial(_intersection, on)


def as_dict(numbers: Any) -> dict[Hashable, Any]:
    """Turn a mapping or a Series from names to numbers into a dict."""
    if not isinstance(numbers, pd.Series):
        return dict(numbers)
    check_distinct("name", numbers.index)
    return dict(zip(numbers.index.tolist(), numbers.tolist(), strict=True))


def per_column(table: DecisionTable, what: str, amounts: Any, default: float) -> Values:
    """Spread a number, or a dict of them, over the columns."""
    spread = np.full(len(table.is_categorical), default, float)
    if amounts is None:
        return spread
    if not hasattr(amounts, "items"):
        if np.shape(amounts) not in [(), spread.shape] or not np.all(np.asarray(amounts) >= 0):
            raise ValueError(f"{what} must be from 0 up, and given as a dict from name to number.")
        return np.full_like(spread, amounts)
    given = as_dict(amounts)
    spread[table.positions(given)] = [check_amount(what, x, of=name) for name, x in given.items()]
    return spread


def codes_of(table: DecisionTable, columns: list[int], rows: Rows) -> NDArray:
    """Return part of `table.codes`, without a copy if the part is the whole."""
    codes = table.codes if columns == [*range(len(table.codes))] else table.codes[columns]
    return codes if len(rows) == len(table) else codes.take(rows, axis=1)


def _intersection(
    on: Callable[..., Runs], table: DecisionTable, columns: list[int], rows: Rows, labels: Rows
) -> Engine:
    return Neighbourhoods([on(table, column).take(rows) for column in columns], labels)


def _boxes(
    radius: Radius, wildcard: bool, table: DecisionTable, columns: list[int], rows: Rows, y: Rows
) -> Engine:
    """Return a partition where equality gives one, and otherwise neighbourhoods."""
    radii = column_radii(table, radius, columns)
    if not radii.any():
        codes = codes_of(table, columns, rows)
        if not wildcard or codes.all():
            return Partition.of(codes, y)
    pairs = zip(columns, radii.tolist(), strict=True)
    return Neighbourhoods(
        [within_radius(table.values[:, c][rows], r, wildcard) for c, r in pairs], y
    )


def column_radii(table: DecisionTable, radius: Radius, columns: list[int]) -> Values:
    """Give each column a radius, 0 for equality, refusing to compare measurements exactly."""
    radii = per_column(table, "The radius", radius, np.nan)
    if hasattr(radius, "items") and (faulty := (radii > 0) & table.is_categorical).any():
        name = table.attributes[faulty.argmax()]
        raise ValueError(f"{name!r} is categorical, so it cannot have a radius.")
    radii = np.where(table.is_categorical, 0, radii)[columns]
    unset = np.isnan(radii)
    if unset.any():
        compared = np.array(columns)[unset]
        if len(measured := compared[table.codes[compared].max(axis=1) > MAX_DISTINCT]):
            raise ValueError(
                f"Column {listing(table.X.columns[measured])} holds more than {MAX_DISTINCT} "
                "distinct numbers. Compared for equality, such measurements tell nearly all rows "
                "apart and give meaningless reducts. Say how close counts as equal with radius= "
                "(for Granules, relations.within), or use table.discretize()."
            )
    return np.where(unset, 0, radii)
