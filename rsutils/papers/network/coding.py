"""Turning measurements and categories into 1 (has), -1 (has not) and 0 (unsure)."""

from collections.abc import Hashable, Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rsutils._arrays import DECIMALS
from rsutils._checks import check_frame, listing
from rsutils._progress import progress
from rsutils.tables.columns import as_numbers, holds_categories
from rsutils.tables.discretization import cut_points

FEW = 5  # numbers with no more distinct values than this are not cut into thirds


def code_by_thresholds(
    frame: pd.DataFrame, tests: Mapping[Hashable, tuple[str, str]]
) -> pd.DataFrame:
    """Code a table by your own tests.

    Parameters
    ----------
    frame : DataFrame
    tests : dict of name to (str, str)
        For each column of the result, the test for 1 and the test for -1, as expressions for
        ``DataFrame.eval``, which runs them as code. Put a name with spaces between backticks. A
        row that passes neither gets 0. A gap fails every comparison except ``!=``.

    Raises
    ------
    ValueError
        If a test cannot be evaluated, or a row passes both.

    Examples
    --------
    >>> frame = pd.DataFrame({"heat": [39.1, 37.6, 36.5, None]})
    >>> code_by_thresholds(frame, {"fever": ("heat >= 38", "heat < 37.3")})["fever"].tolist()
    [1, 0, -1, 0]
    """
    check_frame(frame)
    coded = {}
    for name, pair in progress(tests.items(), "Coding"):
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise ValueError(
                f"{name!r} needs two tests, such as ('x >= 9', 'x < 5'), not {pair!r}."
            )
        has, has_not = (_passing(frame, name, test) for test in pair)
        if (both := has & has_not).any():
            raise ValueError(
                f"Both tests for {name!r} hold in row {listing(frame.index[both])}. "
                "Make them exclusive."
            )
        coded[name] = has.astype(int) - has_not
    return pd.DataFrame(coded, frame.index)


def _passing(frame: pd.DataFrame, name: Hashable, test: str) -> NDArray[np.bool_]:
    # eval prepares every column that it is given, each time.
    mentioned = [str(column) in str(test) for column in frame.columns.tolist()]
    try:
        passed = frame.loc[:, mentioned].eval(test, engine="python")
    except (NameError, SyntaxError, TypeError, ValueError) as error:
        raise ValueError(
            f"The test {test!r} for {name!r} failed: {error}. "
            f"The columns are {listing(frame.columns, 30)}."
        ) from error
    if not (isinstance(passed, pd.Series) and passed.dtype.kind == "b"):
        raise ValueError(f"The test {test!r} for {name!r} must compare a column, as in 'x >= 9'.")
    return passed.to_numpy(bool, na_value=False)


def code_automatically(frame: pd.DataFrame, positive: ArrayLike | None = None) -> pd.DataFrame:
    """Code a table without thresholds of your own. The design is ours, not the paper's.

    Numbers with more than five distinct values are cut into thirds. In any other column each value
    is a band of its own. A gap is coded 0.

    Parameters
    ----------
    frame : DataFrame
        The conditions.
    positive : array of bool, optional
        The rows that have the decision. A band of at least two rows is then coded 1 if its share
        of them is a standard error or more above the table's, and -1 if as far below. This reads
        the labels, so judge rules on other rows. Without it, the lowest band of a column is -1,
        the highest 1 and the rest 0; categories must then have an order, or two values, of
        which the later in the alphabet is 1.

    Examples
    --------
    >>> frame = pd.DataFrame({"age": [20, 30, 40, 50, 60, 70]})
    >>> code_automatically(frame)["age"].tolist()
    [-1, -1, 0, 0, 1, 1]
    >>> code_automatically(frame, positive=frame["age"] < 45)["age"].tolist()
    [1, 1, 0, 0, -1, -1]
    """
    check_frame(frame)
    flags = None if positive is None else _flags(positive, frame.index)
    coded = {}
    for name, column in progress(frame.items(), "Coding", frame.shape[1]):
        bands = Bands(column)
        found = bands.of(column)
        coded[name] = (bands.by_order() if flags is None else bands.by_target(found, flags))[found]
    return pd.DataFrame(coded, frame.index).astype(int)


def _flags(positive: ArrayLike, rows: pd.Index) -> NDArray[np.bool_]:
    if isinstance(positive, pd.Series) and not positive.index.equals(rows):
        raise ValueError("positive must have the table's own index, in the same order.")
    flags = np.asarray(positive)
    if flags.dtype != bool or flags.shape != rows.shape:
        raise ValueError(
            f"positive must be True or False for each of the {len(rows):,} rows, as in y == 'ill'."
        )
    return flags


class Bands:
    """The bands of one column, learnt from its values; see `code_automatically`.

    Bands are numbered from 0, and a gap or an unseen category is band -1. An unseen number joins
    the nearest band. An array of codes has one entry for each band and a last one, 0, for those.

    Examples
    --------
    >>> bands = Bands(pd.Series([1, 2, 3, 4, 5, 6, 7], name="age"))
    >>> bands.of(pd.Series([3, 99, None])).tolist()
    [0, 2, -1]
    >>> bands.describe([1, 2])
    'age > 3'
    """

    def __init__(self, column: pd.Series, categorical: bool = False) -> None:
        self.name, column = column.name, column.dropna().infer_objects()
        self._numeric = not (categorical or holds_categories(column))
        self._ordered = self._numeric or bool(getattr(column.dtype, "ordered", False))
        values = self._numbers(column) if self._numeric else column
        self._levels = pd.Index(pd.factorize(values, sort=True)[1].tolist(), dtype=object)
        if not self._ordered:
            self._levels = pd.Index(
                sorted(self._levels, key=lambda v: str(v).casefold()), dtype=object
            )
        self._cuts = None
        if self._numeric and len(self._levels) > FEW:
            # Mirrored, because a value on a cut goes to the lower band here.
            cuts = cut_points(-values, 3)
            self._cuts = 0 - np.array(cuts[::-1])
            self._levels = pd.RangeIndex(len(self._cuts) + 1)

    def _numbers(self, column: pd.Series) -> NDArray[np.float64]:
        try:
            numbers = pd.to_numeric(column.infer_objects())
        except (TypeError, ValueError) as error:
            raise ValueError(f"Column {self.name!r} must hold numbers: {error}.") from error
        return as_numbers(numbers)

    def of(self, column: pd.Series) -> NDArray[np.intp]:
        """Return the band of each value. A value on a cut is in the lower band."""
        if not self._numeric:
            return self._levels.get_indexer(column.astype(object))
        numbers = self._numbers(column)
        if self._cuts is None:
            levels = self._levels.to_numpy(float)
            closest = np.searchsorted((levels[:-1] + levels[1:]) / 2, numbers)
            return np.where(np.isnan(numbers) | (len(levels) == 0), -1, closest)
        return np.where(np.isnan(numbers), -1, np.searchsorted(self._cuts, numbers))

    def by_order(self) -> NDArray[np.int8]:
        """Return the codes that make the lowest band -1 and the highest 1."""
        if len(self._levels) > 2 and not self._ordered:
            raise ValueError(
                f"The categories of {self.name!r} have no order: {listing(self._levels)}. "
                "Pass positive=, or use code_by_thresholds."
            )
        codes = np.zeros(len(self._levels) + 1, np.int8)
        if len(self._levels) > 1:
            codes[[0, -2]] = -1, 1
        return codes

    def by_target(self, bands: NDArray[np.intp], positive: NDArray[np.bool_]) -> NDArray[np.int8]:
        """Return the codes that point each band towards the positive rows or away from them."""
        size, hits = (
            np.bincount(rows[rows >= 0], minlength=len(self._levels) + 1)
            for rows in (bands, bands[positive])
        )
        share = positive.mean()
        excess, error = hits - share * size, np.sqrt(share * (1 - share) * size)
        # Bands of one row would let an identifier spell out the labels.
        clear = ((np.abs(excess) - error).round(DECIMALS) >= 0) & (size > 1)
        return (np.sign(excess) * clear).astype(np.int8)

    def describe(self, bands: list[int]) -> str:
        """Say in words that a value is in one of these bands."""
        if self._cuts is None:
            names = [f"{v:.12g}" if isinstance(v, float) else str(v) for v in self._levels[bands]]
            among = f"is {names[0]}" if len(names) == 1 else f"in {{{', '.join(names)}}}"
            return f"{self.name} {among}"
        runs = []
        for run in np.split(bands, np.flatnonzero(np.diff(bands) > 1) + 1):
            low = f"{self._cuts[run[0] - 1]:.15g}" if run[0] else ""
            high = f"{self._cuts[run[-1]]:.15g}" if run[-1] < len(self._cuts) else ""
            if low and high:
                runs.append(f"{low} < {self.name} ≤ {high}")
            elif low or high:
                runs.append(f"{self.name} > {low}" if low else f"{self.name} ≤ {high}")
            else:
                runs.append(f"{self.name} is known")
        return runs[0] if len(runs) == 1 else f"({' or '.join(runs)})"
