"""Deciding what a column holds, and turning it into numbers."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from rsutils._checks import listing

FEW_CLASSES = 20
BOXED_NUMBERS = {"integer", "integer-na", "floating", "mixed-integer-float", "decimal"}
TIMES = {"date", "datetime", "datetime64", "time", "timedelta", "timedelta64"}


def holds_categories(column: pd.Series) -> bool:
    """Say whether a column that nobody declared is categorical, or refuse it if that is unclear.

    Examples
    --------
    >>> holds_categories(pd.Series(["a", None])), holds_categories(pd.Series([1.5, pd.NA]))
    (True, False)
    """
    content = infer_dtype(column)
    if column.dtype.kind in "iuf" or content in BOXED_NUMBERS:
        return False
    if column.dtype.kind not in "ObSU" or content in TIMES:
        raise ValueError(
            f"Column {listing([column.name])} holds neither real numbers nor categories but "
            f"{content} values. Convert it to numbers, drop it, or list it in categorical=."
        )
    if content in ("string", "mixed", "mixed-integer"):
        distinct = column.dropna().astype(str).drop_duplicates()
        words = distinct[pd.to_numeric(distinct, errors="coerce").isna()]
        if len(words) and len(distinct) > 10 * len(words):
            raise ValueError(
                f"Column {listing([column.name])} holds numbers, except for {listing(words)}. "
                "Correct that or make it missing (na_values=), or list the column in categorical=."
            )
    return True


def as_codes(column: pd.Series) -> NDArray[np.float64]:
    """Replace a column's categories by their ranks, with NaN for a gap.

    Examples
    --------
    >>> as_codes(pd.Series(["b", None, "a"])).tolist()
    [1.0, nan, 0.0]
    """
    try:
        codes, _ = pd.factorize(column.values, sort=True)
    except TypeError as error:
        raise ValueError(
            f"Column {listing([column.name])} holds values that cannot serve as categories "
            f"({error}). Convert it to text or drop it."
        ) from error
    return np.where(codes < 0, np.nan, codes)


def as_numbers(columns: pd.DataFrame | pd.Series) -> NDArray[np.float64]:
    """Return one or more numeric columns in double precision, with NaN for a gap.

    Examples
    --------
    >>> as_numbers(pd.DataFrame({"a": [0.1]}, dtype="float32")).tolist()
    [[0.1]]
    """
    values = columns.fillna(np.nan).to_numpy(float, copy=True, na_value=np.nan)
    cells, dtypes = (
        (values, columns.dtypes) if values.ndim == 2 else (values[:, None], [columns.dtype])
    )
    if any(single := [dtype.kind == "f" and dtype.itemsize < 8 for dtype in dtypes]):
        # Widened as they are, 0.1 and 0.2 in single precision would not be within 0.1.
        cells[:, single] = cells[:, single].astype(np.float32).astype(str).astype(float)
    for row, column in np.argwhere(np.isinf(cells))[:1]:
        name = pd.DataFrame(columns).columns[[column]]
        raise ValueError(
            f"Column {listing(name)} has an infinite value in row "
            f"{listing([columns.index[row]])}. Replace it by a number, or by NaN if unknown."
        )
    return values


def check_not_measured(classes: pd.Index, rows: int, decision: object) -> None:
    """Refuse a decision that is a measurement, of which every value would be a class.

    Examples
    --------
    >>> check_not_measured(pd.Index([0.0, 0.5, 1.0]), 100, "grade")
    """
    numeric = len(classes) > FEW_CLASSES and classes.dtype.kind in "iuf"
    if numeric and (len(classes) > rows / 5 or any(classes % 1 > 0)):
        raise ValueError(
            f"The decision {decision!r} looks like a measurement: it has {len(classes):,} values "
            f"such as {listing(classes[:3])}. Cut it into classes, as pd.qcut does, or list it in "
            "categorical= if each value is a class."
        )
