"""What the cells of a file's column mean: gaps, numbers or words."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import listing
from rsutils.tables import numerals

MISSING = {"", "?", "*", "NA", "na", "NaN", "nan", "NAN", "n/a", "N/A", "#N/A"}


class Column:
    """One column's cells, each distinct one cleaned once.

    Examples
    --------
    >>> column = Column("dose", pd.Series([" 1,5", "?", "2"]))
    >>> column.marks, column.numbers(",").tolist()
    (',', [1.5, nan, 2.0])
    """

    def __init__(
        self, name: Any, cells: pd.Series, missing: Sequence[Any] = (), declared: bool = False
    ) -> None:
        self.name, self.lines = name, cells.index
        codes, distinct = pd.factorize(cells.to_numpy())
        cleaned = [cell.strip() if type(cell) is str else _clean(cell) for cell in distinct]
        gaps = set(map(_clean, missing)) | (set() if declared else MISSING)
        numbers = set(map(_number, missing)) - {None}
        known = [
            cell not in gaps and not (numbers and _number(cell) in numbers) for cell in cleaned
        ]
        self.values = [cell for cell, keep in zip(cleaned, known, strict=True) if keep]
        self.codes = np.append(np.where(known, np.cumsum(known) - 1, -1), -1).astype(int)[codes]
        self.is_blank = all(cell == "" for cell in cleaned)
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

    @property
    def has_numbers(self) -> bool:
        """Whether any value is a number, under either decimal mark."""
        return any(numerals.fitting_marks([_text(value)]) for value in self.values)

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
        words = [" ".join(_text(value).split()) for value in self.values]
        first: dict[str, str] = {}
        merged = [first.setdefault(word.casefold(), word) for word in words]
        if letter_case is None and merged != words:
            pair = next(pair for pair in zip(merged, words, strict=True) if pair[0] != pair[1])
            raise ValueError(
                f"Column {self.name!r} has {pair[0]!r} and {pair[1]!r}, which differ only in "
                "letter case. Pass letter_case='merge' if they mean the same, or 'keep' if not."
            )
        return self._spread(merged if letter_case == "merge" else words, object)

    def check_no_stray(self, mark: str, argument: str) -> None:
        """Refuse a column that is mostly numbers, since its words may be slips or categories."""
        if self.marks:
            raise ValueError(
                f"Column {self.name!r} holds numbers such as {listing(self.texts, 3)}, but the "
                f"decimal mark is {mark!r}. Use one mark throughout, or pass "
                f"categorical=[{self.name!r}]."
            )
        fits = [type(v) is not str or bool(numerals.NUMBER[mark].fullmatch(v)) for v in self.values]
        strays = [value for value, fit in zip(self.values, fits, strict=True) if not fit]
        by_rows = np.mean(np.array(fits)[self.codes[self.codes >= 0]])
        if by_rows >= 0.5 or sum(fits) > 2 * len(strays):
            line = self.line_of(strays[0])
            raise ValueError(
                f"Column {self.name!r} holds numbers, except for {listing(strays, 5)} "
                f"(line {line}). Correct that; or pass {argument}={strays[:5]!r} if it means "
                f"unknown, skip_rows=[{line}] if the line holds units or notes, or "
                f"categorical=[{self.name!r}] if the values are categories."
            )


def _clean(cell: Any) -> str | float:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell)
    return str(cell).strip()


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:.15g}"


def _number(value: Any) -> float | None:
    """Read one cell as a plain number, so that -1 also matches -1.00 and -1,0."""
    try:
        return float(_text(_clean(value)).replace(",", "."))
    except ValueError:
        return None


def decimal_mark(columns: list[Column], given: str | None, separator: str) -> str:
    """Return the mark that the user gave or the file's numbers settle, or else ask.

    Examples
    --------
    >>> decimal_mark([Column("dose", pd.Series(["1.250", "3,5"]))], given=None, separator=";")
    ','
    """
    if given:
        return given
    numeric = [column for column in columns if column.marks]

    def ask(column: Column, value: str, question: str) -> ValueError:
        return ValueError(
            f"Column {column.name!r} has {value!r} (line {column.line_of(value)}), {question}. "
            "Pass decimal='.' or decimal=',' to say how numbers are written (the other mark, or a "
            f"space, then groups thousands), or categorical=[{column.name!r}] if these are codes."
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
