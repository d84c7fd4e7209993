"""From a file to a decision table: which column is the decision, and which only names the rows."""

import re
from collections.abc import Collection
from functools import partial
from os import PathLike
from typing import Any, Literal

import numpy as np
import pandas as pd

from rsutils._checks import listing
from rsutils.tables.reading.cells import Dialect
from rsutils.tables.reading.files import read_sheet
from rsutils.tables.reading.grid import NO_HEADER, Grid
from rsutils.tables.reading.numerals import fitting_marks
from rsutils.tables.table import Attributes, DecisionTable, as_list

SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|mean)\s*($|[:(])", re.IGNORECASE)


def read_table(
    path: str | PathLike[str],
    decision: str | int | None = None,
    *,
    header: bool | None = None,
    categorical: Attributes | None = None,
    unlabelled: Any = None,
    missing: Any = (),
    not_missing: Any = (),
    index: str | bool = True,
    identifiers: Attributes | None = None,
    drop: Attributes = (),
    decimal: Literal[".", ","] | None = None,
    letter_case: Literal["keep", "merge"] | None = None,
    skip_rows: Collection[int] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> DecisionTable:
    """Read a decision table from delimited text, a workbook, or ARFF, KEEL, Orange or MATLAB data.

    Titles above the header, empty rows and columns, the separator and the encoding need no
    settings. Whatever could mean two things raises a ValueError that names the argument to pass.

    Parameters
    ----------
    path : path
        Of at most 200 MB, and perhaps gzipped.
    decision : str or int, optional
        The column of labels, by name in any letter case or by position: 0 is the first and -1 the
        last. It may be left out if the format names it.
    header : bool, optional
        False if the file has none; the columns are then a1, a2, ... and "class". True vouches for
        a header that looks like data.
    categorical : list of str or "all", optional
        Columns that are categories although they look like numbers.
    unlabelled, missing, not_missing : value or list, optional
        Labels that mean "no label", such as -1; values that mean "missing", besides an empty
        cell, ``?``, ``*``, ``NA``, ``NaN`` and ``n/a``; and those of these that are values.
    index : str or bool, default True
        The column of row labels. True takes the first if it is an identifier and never repeats.
    identifiers, drop : list of str, optional
        Columns to set aside, in place of those that `DecisionTable` would; columns to leave out.
    decimal : {".", ","}, optional
        The decimal mark. The other, or a space, then groups thousands.
    letter_case : {"keep", "merge"}, optional
        Whether categories that differ only in letter case are different, or one.
    skip_rows : list of int, optional
        Lines to leave out, counted from 1 as an editor or a spreadsheet does.
    sheet, encoding : str, optional
        Needed if several sheets name the decision, or if the encoding is misjudged.

    Returns
    -------
    DecisionTable

    Examples
    --------
    >>> from rsutils.tables import example_path
    >>> read_table(example_path("semi_supervised_table2"), decision="d").unlabelled.tolist()
    ['u3', 'u9']
    """
    dialect = Dialect(missing, not_missing, unlabelled, decimal, letter_case)
    wanted = [decision] if isinstance(decision, str) else []
    source = read_sheet(path, wanted, sheet, encoding)
    grid = Grid(source, wanted, header is not False, as_list(skip_rows), dialect)
    target = grid.take_decision(source.decision if decision is None else decision)
    key = grid.find(index) if isinstance(index, str) else None
    aside = set(map(grid.find, as_list(identifiers)))
    everything = isinstance(categorical, str) and categorical == "all"
    codes = set(grid.names if everything else map(grid.find, as_list(categorical)))
    codes |= {i for i, name in grid.names.items() if name in source.nominal and i != target}
    left_out = set(map(grid.find, [*source.unused, *as_list(drop)])) - {key, target}
    first, *others = places = sorted(set(grid.names) - left_out)
    grid.load(places, {*codes, *aside, key, target}, target)
    if header is None and grid.named and not source.names:
        _check_header(grid, places, target, by_name=bool(wanted))
    if (
        index is True
        and first != target
        and len(others) > 1
        and (identifiers is None or first in aside)
    ):
        key = grid.label(first, sure=first in aside)
    frame = grid.frame(codes, {*aside, key}, target)
    check_totals(grid, frame, frame[grid.names[target]])
    if key is not None:
        frame.index = pd.Index(frame.pop(name := grid.names[key]).rename(name or None))
    coded, listed = ([grid.names[i] for i in some - left_out - {key}] for some in (codes, aside))
    build = partial(DecisionTable, frame, grid.names[target], "all" if everything else coded)
    if index is False and identifiers is None:  # the first column stays, whatever it holds
        rest = frame.assign(**{grid.names[first]: 0}) if first != target else frame
        return build(DecisionTable(rest, grid.names[target], coded).identifiers)
    return build(None if identifiers is None else listed)


def _check_header(grid: Grid, places: list[int], target: int, by_name: bool) -> None:
    """Refuse a header that reads like the rows under it, and a first row that reads like none."""
    names, texts, labels = grid.names, grid.texts, grid.texts[target]
    if not by_name or names[target] in labels.values:
        alike = [
            n
            for i in places
            if (n := names[i]) and (fitting_marks([n]) or i in texts and n in texts[i].values)
        ]
        if len(alike) > by_name * len(places) / 2:
            raise ValueError(
                f"The header looks like a row of data: {listing(alike, 4)}. {NO_HEADER} "
                "If it is the header, pass header=True."
            )
    filled = [column for column in texts.values() if column.codes[0] >= 0]
    lone = all(not c.marks and (c.codes == c.codes[0]).sum() == 1 for c in filled)
    if (
        lone
        and labels in filled
        and len(filled) > 1
        and grid.numbers.iloc[0].isna().all()
        and 2 < len(labels.values) <= len(grid.lines) / 2 + 1
        and len(grid.lines) > 4
    ):
        raise labels.fault(
            labels.values[0],
            "in a row unlike any other. If that is a second header, pass "
            f"skip_rows=[{grid.lines[0]}]; if it is an object, header=True.",
        )


def check_totals(grid: Grid, frame: pd.DataFrame, labels: pd.Series) -> None:
    """Refuse a row that sums up the others, or is a note under them."""
    unlabelled, last = labels.isna().to_numpy(), frame.iloc[-1]
    suspect, known = np.zeros(len(frame), bool), last.notna().to_numpy()
    for column in grid.texts.values():
        for code, value in enumerate([] if column.marks else column.values):
            if SUMMARY.match(value):
                rows = column.codes == code
                heads_last = column.name == frame.columns[0] and not rows[:-1].any()
                suspect |= rows & (
                    heads_last or unlabelled[rows].all() and rows.sum() < max(2, len(rows) / 10)
                )
    numbers = np.nan_to_num(frame.loc[:, known].select_dtypes("number").to_numpy(float))
    above = numbers[:-1]
    adds_up = (np.count_nonzero(above, axis=0) > 2) & np.isclose(
        above.sum(axis=0), numbers[-1], 1e-4, 0
    )
    is_total = len(above) > 3 and adds_up.sum() > max(len(adds_up) / 2, not unlabelled[-1])
    suspect[-1] |= is_total or len(known) > 2 and not known[1:].any() and " " in str(last.iloc[0])
    if lines := grid.lines[suspect].tolist():
        raise ValueError(
            f"Line {lines[0]} looks like a row of totals or a note: "
            f"{listing(frame[suspect].iloc[0].dropna(), 4)}. Leave it out with skip_rows={lines}. "
            "If it is an object, give it a label and move it up."
        )
