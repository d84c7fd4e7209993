"""From a file to a decision table: which column is the decision, and which only names the rows."""

from collections.abc import Collection
from os import PathLike
from typing import Any, Literal

from rsutils.tables.reading.files import read_sheet
from rsutils.tables.reading.grid import Grid
from rsutils.tables.reading.values import Values
from rsutils.tables.table import Attributes, DecisionTable, as_list, table_keeping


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
    wanted = [decision] if isinstance(decision, str) else []
    source = read_sheet(path, wanted, sheet, encoding)
    grid = Grid(source, wanted, header is not False, set(as_list(skip_rows)))
    target = grid.take_decision(decision)
    names, key = grid.names, grid.find(index) if isinstance(index, str) else None
    aside = set(map(grid.find, as_list(identifiers)))
    everything = isinstance(categorical, str) and categorical == "all"
    codes = set(names if everything else map(grid.find, as_list(categorical)))
    codes |= {i for i, name in names.items() if name in source.nominal and i != target}
    left_out = set(map(grid.find, [*source.unused, *as_list(drop)])) - {key, target}
    first, *others = places = sorted(set(names) - left_out)
    values = Values(grid, places, codes, {*aside, key}, target, decimal)
    values.load(missing, not_missing, unlabelled)
    if header is None and grid.named and not source.names:
        values.check_header(target, by_name=bool(wanted))
    may_label = index is True and first != target and (identifiers is None or first in aside)
    if may_label and len(others) > 1 and values.names_rows(first):
        key = first
    frame = values.frame(key, letter_case)
    coded, listed = ([names[i] for i in some - left_out - {key}] for some in (codes, aside))
    if identifiers is not None:
        return DecisionTable(frame, names[target], "all" if everything else coded, listed)
    kept = [names[first]] if index is False and first != target else []
    return table_keeping(frame, names[target], "all" if everything else coded, kept)
