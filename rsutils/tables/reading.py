"""From the cells of a file to a decision table, asking wherever they could mean two things."""

import re
from collections.abc import Collection, Hashable
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from rsutils._checks import check_choice, check_distinct, listing
from rsutils._progress import waiting
from rsutils.tables import numerals
from rsutils.tables.cells import Column, decimal_mark
from rsutils.tables.files import read_grid
from rsutils.tables.table import Attributes, DecisionTable, as_list

IDENTIFIER = re.compile(r"(?i:|#|no\.?|nr\.?|index|row|name|unnamed: 0|(.*[ _.-])?id)|.*[a-z]I[dD]")
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|mean)\s*($|[:(])", re.IGNORECASE)


@waiting("Reading")
def read_table(
    path: str | PathLike[str],
    decision: str,
    *,
    categorical: Attributes | None = None,
    unlabelled: Any = None,
    missing: Any = (),
    index: str | bool = True,
    drop: Attributes = (),
    decimal: Literal[".", ","] | None = None,
    letter_case: Literal["keep", "merge"] | None = None,
    skip_rows: Collection[int] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> DecisionTable:
    """Read a decision table from a CSV, TSV, Excel, OpenDocument or ARFF file, gzipped or not.

    The header is the row that names the decision. Titles above it, empty rows and columns, stray
    spaces, the separator and the encoding need no settings. Whatever could mean two things raises
    a ValueError that names the argument to settle it with.

    Parameters
    ----------
    path : path
        Of at most 200 MB.
    decision : str
        The column of labels. Here and below, a column may be named in any letter case.
    categorical : list of str or "all", optional
        Columns that are categories although they look like numbers.
    unlabelled : value or list, optional
        Labels that mean "no label", such as scikit-learn's -1.
    missing : value or list, optional
        Values that mean "missing", besides an empty cell, ``?``, ``*``, ``NA``, ``NaN`` and
        ``n/a``.
    index : str or bool, default True
        The column of row labels. True takes the first column if it is an identifier.
    drop : list of str, optional
        Columns to leave out.
    decimal : {".", ","}, optional
        The decimal mark. The other, or a space, then groups thousands.
    letter_case : {"keep", "merge"}, optional
        Whether categories that differ only in letter case are different, or one.
    skip_rows : list of int, optional
        Lines to leave out, counted from 1 as an editor or a spreadsheet does.
    sheet : str, optional
        Needed if several sheets name the decision.
    encoding : str, optional
        Needed only for text that is neither Unicode nor Western European, such as "cp1250".

    Returns
    -------
    DecisionTable

    Examples
    --------
    >>> from rsutils.tables import example_path
    >>> read_table(example_path("semi_supervised_table2"), decision="d").unlabelled.tolist()
    ['u3', 'u9']
    """
    check_choice("decimal", decimal, [None, *numerals.MARKS])
    check_choice("letter_case", letter_case, [None, "keep", "merge"])
    grid = read_grid(Path(path).expanduser(), decision, sheet, set(as_list(skip_rows)), encoding)
    if grid.cells.empty:
        raise ValueError("The table is empty: there are no rows under the header.")
    columns = _named(
        [
            Column(name, cells, as_list(missing), declared=name in grid.nominal)
            for name, cells in grid.cells.items()
        ]
    )
    for name in [_find(name, columns) for name in as_list(drop)]:
        columns.pop(name, None)
    target = _find(decision, columns)
    no_label = as_list(missing) + as_list(unlabelled)
    columns[target] = Column(target, grid.cells[target], no_label, declared=target in grid.nominal)
    _check_summaries(list(columns.values()), columns[target])
    key = _find(index, columns) if isinstance(index, str) else _identifier(columns, target, index)
    everything = isinstance(categorical, str) and categorical == "all"
    asked = columns if everything else [_find(name, columns) for name in as_list(categorical)]
    declared = {*asked, *set(grid.nominal) - {target}}
    free = [column for name, column in columns.items() if name not in {*declared, key}]
    mark = decimal_mark(free, decimal, grid.separator)
    data = {}
    for name, column in columns.items():
        if name in declared or name == key:
            data[name] = (
                column.numbers(".")
                if column.is_whole
                else column.words("keep" if name == key else letter_case)
            )
        elif mark in column.marks:
            data[name] = column.numbers(mark)
        else:
            if name not in grid.nominal:
                column.check_no_stray(mark, "unlabelled" if name == target else "missing")
            data[name] = column.words(letter_case)
    rows = None if key is None else pd.Index(data.pop(key), name=key or None)
    frame = pd.DataFrame(data, rows).rename(columns={target: decision})
    text = [name for name in data if name != target and data[name].dtype.kind not in "if"]
    named = [decision if name == target else name for name in declared if name in data]
    return DecisionTable(frame, decision, [*text, *named])


def _named(columns: list[Column]) -> dict[Any, Column]:
    columns = [column for column in columns if column.name or not column.is_blank]
    names = pd.Index([column.name for column in columns])
    if "" in names[1:]:
        values = columns[names[1:].tolist().index("") + 1].values
        raise ValueError(f"The column that holds {listing(values, 3)} has no name in the header.")
    check_distinct("column name", names)
    return dict(zip(names, columns, strict=True))


def _find(name: Hashable, columns: dict[Any, Column]) -> Any:
    alike = [c for c in columns if c.casefold() == " ".join(str(name).split()).casefold()]
    if len(alike) == 1:
        return alike[0]
    check_choice("column", name, columns)
    return name


def _identifier(columns: dict[Any, Column], target: str, wanted: bool) -> str | None:
    """Return the first column's name if it only names the rows."""
    name, first = next(iter(columns.items()))
    if not wanted or name == target or len(columns) < 3:
        return None
    count, distinct = len(first.codes), len(set(first.values))
    if first.marks and (first.numbers(first.marks[0]) % 1 > 0).any():
        return None
    if IDENTIFIER.fullmatch(name) and distinct > max(count / 2, min(2, count - 1)):
        return name
    if first.is_whole:
        numbers = first.numbers(".")
        serial = numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    else:
        serial = not first.has_numbers
    return name if serial and distinct == count >= 5 else None


def _check_summaries(columns: list[Column], decision: Column) -> None:
    """Refuse a row that sums up the others, or is a note under them."""
    last, suspects = len(decision.codes) - 1, set()
    for column in columns:
        for code, value in enumerate(column.values if not column.marks else []):
            if SUMMARY.match(str(value)):
                rows = np.flatnonzero(column.codes == code)
                heads_a_row = column is columns[0] and rows.tolist() == [last]
                if (
                    heads_a_row
                    or (decision.codes[rows] < 0).all()
                    and len(rows) < max(2, last / 10)
                ):
                    suspects |= set(rows.tolist())
    filled = [column for column in columns if column.codes[-1] >= 0]
    adds_up = []
    for column in filled:
        if column.marks and last > 3 and not numerals.signs(column.texts):
            *above, total = np.nan_to_num(column.numbers(column.marks[0]))
            adds_up.append(np.count_nonzero(above) > 2 and np.isclose(sum(above), total, 1e-4, 0))
    is_total = sum(adds_up) > max(len(adds_up) / 2, decision in filled)
    first = columns[0]
    is_note = len(columns) > 2 and filled == [first] and " " in str(first.values[first.codes[-1]])
    if rows_at_fault := sorted(suspects | ({last} if is_total or is_note else set())):
        row, lines = rows_at_fault[0], decision.lines[rows_at_fault].tolist()
        cells = [column.values[column.codes[row]] for column in columns if column.codes[row] >= 0]
        raise ValueError(
            f"Line {lines[0]} looks like a row of totals or a note: {listing(cells, 4)}. Leave it "
            f"out with skip_rows={lines}. If it is an object, give it a label and move it up."
        )
