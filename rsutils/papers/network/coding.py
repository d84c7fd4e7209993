"""Turning measurements and categories into 1 (has), -1 (has not) and 0 (unsure)."""

import ast
import operator
import re
from collections.abc import Hashable, Mapping
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rsutils._arrays import DECIMALS
from rsutils._checks import check_frame, listing
from rsutils.rough.rules import Condition
from rsutils.tables.columns import as_numbers, holds_categories
from rsutils.tables.discretization import cut_points
from rsutils.tables.intervals import Interval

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
        row that passes neither gets 0. A comparison with a gap is neither true nor false, under
        ``!=`` and ``not`` too; to test for a gap, write ``x.isna()``.

    Returns
    -------
    DataFrame
        Of 1, 0 and -1, with a column for each pair of tests.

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
    for name, pair in tests.items():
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
    mentioned = frame.loc[:, [str(column) in str(test) for column in frame.columns.tolist()]]
    try:
        passed = mentioned.eval(test, engine="python")
    except (NameError, SyntaxError, TypeError, ValueError) as error:
        raise ValueError(
            f"The test {test!r} for {name!r} failed: {error}. "
            f"The columns are {listing(frame.columns, 30)}."
        ) from error
    if not (isinstance(passed, pd.Series) and passed.dtype.kind == "b"):
        raise ValueError(f"The test {test!r} for {name!r} must compare a column, as in 'x >= 9'.")
    if mentioned.isna().to_numpy().any():
        passed = _in_three_values(mentioned, test)
    return passed.to_numpy(bool, na_value=False)


def _in_three_values(frame: pd.DataFrame, test: str) -> pd.Series:
    """Evaluate a test part by part, so that a comparison with a gap is unknown."""
    aliases = {f"`{name}`": f"_column_{i}" for i, name in enumerate(frame.columns)}
    frame = pd.concat([frame, frame.set_axis(list(aliases.values()), axis=1)], axis=1)
    # To pandas, & and | bind as loosely as "and" and "or". Quoted text is left alone.
    words = aliases | {"&": " and ", "|": " or "}
    python = re.sub(r"""`.*?`|".*?"|'.*?'|[&|]""", lambda m: words.get(m[0], m[0]), test.strip())

    def truth(node: ast.expr) -> pd.Series:
        match node:
            case ast.BoolOp(op=op, values=parts):
                join = operator.and_ if isinstance(op, ast.And) else operator.or_
                return reduce(join, map(truth, parts))
            case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=part):
                return ~truth(part)
            case ast.Compare(left=left, comparators=others):
                operands = [left, *others]
            case ast.Call(func=ast.Attribute(value=left, attr="isin" | "between" | "eq" | "ne")):
                operands = [left]
            case _:
                operands = []
        named = [o for o in operands if any(isinstance(n, ast.Name) for n in ast.walk(o))]
        result, *sides = (frame.eval(ast.unparse(n), engine="python") for n in [node, *named])
        result = pd.Series(result, frame.index, dtype="boolean")
        for side in sides:
            result = result.mask(side.isna()) if isinstance(side, pd.Series) else result
        return result

    return truth(ast.parse(python, mode="eval").body)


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

    Returns
    -------
    DataFrame
        Of 1, 0 and -1, in the shape of `frame`.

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
    for name, column in frame.items():
        bands = Bands(column)
        coded[name] = (bands.by_order() if flags is None else bands.by_target(flags))[bands.rows]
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
    """The bands of one column, as `code_automatically` describes them.

    `rows` holds each row's band, numbered from 0, or -1 for a gap. An array of codes has one entry
    for each band and a last one, 0, for the gaps.
    """

    def __init__(self, column: pd.Series) -> None:
        self.name, column = column.name, column.infer_objects()
        self._ordered = bool(getattr(column.dtype, "ordered", False))
        self._ends: list[float] = []
        if holds_categories(column):
            self._levels = pd.factorize(column, sort=True)[1].tolist()
            if not self._ordered:
                self._levels.sort(key=lambda value: str(value).casefold())
            self.rows = pd.Index(self._levels, dtype=object).get_indexer(column.astype(object))
            return
        numbers = as_numbers(pd.to_numeric(column))
        levels = np.unique(numbers[~np.isnan(numbers)])
        # Mirrored, because a value on a cut goes to the lower band here.
        cuts = [-cut for cut in cut_points(-numbers, 3 if len(levels) > FEW else FEW)[::-1]]
        self._ordered, self._ends = True, [-np.inf, *cuts, np.inf]
        self._levels = [*range(len(cuts) + 1)]
        self.rows = np.where(np.isnan(numbers), -1, np.searchsorted(cuts, numbers))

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

    def by_target(self, positive: NDArray[np.bool_]) -> NDArray[np.int8]:
        """Return the codes that point each band towards the positive rows or away from them."""
        size, hits = (
            np.bincount(rows[rows >= 0], minlength=len(self._levels) + 1)
            for rows in (self.rows, self.rows[positive])
        )
        share = positive.mean()
        excess, error = hits - share * size, np.sqrt(share * (1 - share) * size)
        # Bands of one row would let an identifier spell out the labels.
        clear = ((np.abs(excess) - error).round(DECIMALS) >= 0) & (size > 1)
        return (np.sign(excess) * clear).astype(np.int8)

    def condition(self, bands: NDArray[np.intp]) -> Condition:
        """Return the condition that a value is in one of these bands."""
        if not self._ends:
            return Condition(self.name, tuple(self._levels[band] for band in bands))
        runs = np.split(bands, np.flatnonzero(np.diff(bands) > 1) + 1)
        spans = [Interval(self._ends[run[0]], self._ends[run[-1] + 1], "right") for run in runs]
        return Condition(self.name, tuple(spans))
