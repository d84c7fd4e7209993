"""From the cells of a file to a decision table, asking wherever they could mean two things."""

import re
from collections.abc import Collection, Hashable
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from rsutils._checks import check_choice, listing
from rsutils.tables import numerals
from rsutils.tables.files import read_grid
from rsutils.tables.table import Attributes, DecisionTable, as_list

MISSING = {"", "?", "*", "NA", "na", "NaN", "nan", "NAN", "n/a", "N/A", "#N/A"}
IDENTIFIER = re.compile(r"(?i:|#|no\.?|nr\.?|index|row|name|unnamed: 0|(.*[ _.-])?id)|.*[a-z]I[dD]")
SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?|mean:?", re.IGNORECASE)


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
    grid = read_grid(Path(path).expanduser(), decision, sheet, set(as_list(skip_rows)))
    if grid.cells.empty:
        raise ValueError("The table is empty: there are no rows under the header.")
    gaps = MISSING | _spellings(missing)
    columns = _named([Column(name, cells, gaps) for name, cells in grid.cells.items()])
    for name in [_find(name, columns) for name in as_list(drop)]:
        columns.pop(name, None)
    target = _find(decision, columns)
    columns[target] = Column(target, grid.cells[target], gaps | _spellings(unlabelled))
    _check_last_row(list(columns.values()))
    key = _find(index, columns) if isinstance(index, str) else _identifier(columns, target, index)
    everything = isinstance(categorical, str) and categorical == "all"
    asked = columns if everything else [_find(name, columns) for name in as_list(categorical)]
    declared = {*asked, *set(grid.nominal) - {target}}
    free = [column for name, column in columns.items() if name not in {*declared, key}]
    mark = _decimal_mark(free, decimal, grid.separator)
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
            if name != target:
                column.check_no_stray(mark)
            data[name] = column.words(letter_case)
    rows = None if key is None else pd.Index(data.pop(key), name=key or None)
    frame = pd.DataFrame(data, rows).rename(columns={target: decision})
    text = [name for name in data if name != target and data[name].dtype.kind not in "if"]
    named = [decision if name == target else name for name in declared if name in data]
    return DecisionTable(frame, decision, [*text, *named])


class Column:
    """One column's cells, each distinct one cleaned once.

    Examples
    --------
    >>> column = Column("dose", pd.Series([" 1,5", "?", "2"]), MISSING)
    >>> column.marks, column.numbers(",").tolist()
    (',', [1.5, nan, 2.0])
    """

    def __init__(self, name: Any, cells: pd.Series, gaps: set[str]) -> None:
        self.name, self.lines = name, cells.index
        codes, distinct = pd.factorize(cells.to_numpy())
        cleaned = [_clean(cell) for cell in distinct]
        known = [(cell if type(cell) is str else f"{cell:.15g}") not in gaps for cell in cleaned]
        self.values = [cell for cell, keep in zip(cleaned, known, strict=True) if keep]
        self.codes = np.append(np.where(known, np.cumsum(known) - 1, -1), -1).astype(int)[codes]
        self.is_blank = not any(cell != "" for cell in cleaned)
        self.texts = [cell for cell in self.values if type(cell) is str]
        self.marks = numerals.fitting_marks(self.texts)

    def _spread(self, values: list[Any], dtype: type) -> np.ndarray:
        return np.array([*values, np.nan], dtype)[self.codes]

    def line_of(self, value: Any) -> int:
        """Return the first line that holds a value."""
        return int(self.lines[(self.codes == self.values.index(value)).argmax()])

    @property
    def is_whole(self) -> bool:
        """Whether every value is a plain whole number, with no leading zero to lose."""
        return all(re.fullmatch(r"0|-?[1-9]\d{0,14}", _text(value)) for value in self.values)

    def numbers(self, mark: str) -> np.ndarray:
        """Return the column as numbers, whole ones if all are."""
        for sign in numerals.signs(self.texts):
            if bare := [value for value in self.values if sign not in str(value)]:
                raise ValueError(
                    f"Column {self.name!r} has values with {sign!r} and without, such as "
                    f"{listing(bare, 3)}. Write them all in one unit, or list it in categorical=."
                )
        parsed = iter(numerals.to_numbers(self.texts, mark))
        numbers = self._spread([next(parsed) if type(v) is str else v for v in self.values], float)
        whole = (np.abs(numbers) < 2**53).all() and (numbers == numbers.round()).all()
        return numbers.astype(np.int64) if whole else numbers

    def words(self, letter_case: str | None) -> np.ndarray:
        """Return the column as text, with the first spelling of each word if cases are merged."""
        words = list(map(_text, self.values))
        first: dict[str, str] = {}
        merged = [first.setdefault(word.casefold(), word) for word in words]
        if letter_case is None and merged != words:
            pair = next(pair for pair in zip(merged, words, strict=True) if pair[0] != pair[1])
            raise ValueError(
                f"Column {self.name!r} has {pair[0]!r} and {pair[1]!r}, which differ only in "
                "letter "
                "case. Pass letter_case='merge' if they mean the same, or 'keep' if they do not."
            )
        return self._spread(merged if letter_case == "merge" else words, object)

    def check_no_stray(self, mark: str) -> None:
        """Refuse a column that is mostly numbers, since its words may be slips or categories."""
        fits = [type(v) is not str or bool(numerals.NUMBER[mark].fullmatch(v)) for v in self.values]
        if np.mean(np.array(fits)[self.codes[self.codes >= 0]]) >= 0.5:
            strays = [value for value, fit in zip(self.values, fits, strict=True) if not fit]
            line = self.line_of(strays[0])
            raise ValueError(
                f"Column {self.name!r} holds numbers, except for {listing(strays, 5)} (line "
                f"{line}). "
                f"Correct that; or pass missing={strays[:5]!r} if it means unknown, "
                f"skip_rows=[{line}] if the line holds units or notes, or "
                f"categorical=[{self.name!r}] if the values are categories."
            )


def _clean(cell: Any) -> str | float:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell)
    return str(cell).strip()


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:.15g}"


def _spellings(values: Any) -> set[str]:
    """Return the ways in which a file may write some values: -1 also as -1.0 and -1,0."""
    texts = {_text(_clean(value)) for value in as_list(values)}
    decimals = {text + ".0" for text in texts if text.lstrip("-").isdigit()} | texts
    return decimals | {text.replace(".", ",") for text in decimals if text != "."}


def _named(columns: list[Column]) -> dict[Any, Column]:
    columns = [column for column in columns if column.name or not column.is_blank]
    names = pd.Index([column.name for column in columns])
    if "" in names[1:]:
        values = columns[names[1:].tolist().index("") + 1].values
        raise ValueError(f"The column that holds {listing(values, 3)} has no name in the header.")
    if names.has_duplicates:
        raise ValueError(f"Duplicate column name {listing(names[names.duplicated()])}. Rename one.")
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
    if not wanted or name == target or len(columns) < 3 or first.codes.min() < 0:
        return None
    count = len(first.codes)
    unique = len(set(first.values)) == count >= 5
    if first.is_whole:
        numbers = first.numbers(".")
        unique = unique and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())
    else:
        unique = unique and not any(numerals.fitting_marks([_text(v)]) for v in first.values)
    called = IDENTIFIER.fullmatch(name) and len(first.values) > count / 2
    return name if unique or called else None


def _check_last_row(columns: list[Column]) -> None:
    """Refuse a last row that sums up the others, or is a note under them."""
    last = [column for column in columns if column.codes[-1] >= 0]
    alone = [c.values[c.codes[-1]] for c in last if np.count_nonzero(c.codes == c.codes[-1]) == 1]
    adds_up = []
    for column in last:
        if column.marks and len(column.codes) > 4 and not numerals.signs(column.texts):
            *above, total = np.nan_to_num(column.numbers(column.marks[0]))
            adds_up.append(np.count_nonzero(above) > 2 and np.isclose(sum(above), total, 1e-4, 0))
    named = [cell for cell in alone if SUMMARY.fullmatch(str(cell))]
    is_note = len(columns) > 2 and last == columns[:1] and " " in str(alone[:1])
    if named or is_note or (adds_up and np.mean(adds_up) > 0.5):
        line, cells = columns[0].lines[-1], [column.values[column.codes[-1]] for column in last]
        raise ValueError(
            f"Line {line} looks like a row of totals or a note: {listing(cells, 4)}. Leave it out "
            f"with skip_rows=[{line}]. If it is an object, move it away from the end."
        )


def _decimal_mark(columns: list[Column], given: str | None, separator: str) -> str:
    """Return the mark that the user gave or the file's numbers settle, or else ask."""
    if given:
        return given
    numeric = [column for column in columns if column.marks]

    def ask(column: Column, value: str, question: str) -> ValueError:
        return ValueError(
            f"Column {column.name!r} has {value!r} (line {column.line_of(value)}), {question}. "
            "Pass "
            "decimal='.' or decimal=',' to say how numbers are written (the other mark, or a "
            "space, "
            f"then groups thousands), or categorical=[{column.name!r}] if these are codes."
        )

    def examples(columns: list[Column], test: Any) -> list[tuple[Column, str]]:
        return [(c, text) for c in columns for text in [next(filter(test, c.texts), "")] if text]

    spacious = [column for column in numeric if " " in "".join(column.texts)]
    if not examples(spacious, numerals.CLEARLY_SPACED.fullmatch):
        for column, value in examples(spacious, numerals.SPACED.fullmatch):
            raise ask(column, value, "which may or may not be one number")
    settled = {column.marks for column in numeric} - {numerals.MARKS}
    if len(settled) > 1:
        commas = [column for column in numeric if column.marks == ","]
        column, value = examples(commas, lambda text: not numerals.NUMBER["."].fullmatch(text))[0]
        raise ask(column, value, "while other columns have decimal points")
    if settled:
        return settled.pop()
    # A column with a stray word settles nothing, but still hints at the mark.
    hinted = any(numerals.fitting_marks([t]) == "," for c in columns for t in c.texts[:20])
    doubtful = ",." if separator == ";" else ","
    for column, value in examples(numeric, lambda text: any(mark in text for mark in doubtful)):
        raise ask(column, value, "where the mark could be decimal or could group thousands")
    return "," if hinted and separator != "," else "."
