"""What the text of a column means: gaps, numbers or words."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import listing
from rsutils.tables.columns import FEW_CLASSES
from rsutils.tables.reading import numerals
from rsutils.tables.reading.numerals import plain_number
from rsutils.tables.reading.sheet import tidy

MISSING = {"", "?", "*", "NA", "na", "NaN", "nan", "NAN", "n/a", "N/A", "#N/A"}
# Among values like these, the sign of a gap may be one more value: North America, or one star.
LOOKALIKES = {"NA": re.compile(r"(?!(YES|NO|TRUE|FALSE)$)[A-Z]{2,5}"), "*": re.compile(r"\*+")}
ERROR = re.compile(r"#(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!|#NAME\?")
CODE, PADDED = re.compile(r"0\d+|\d{16,}"), re.compile(r"0\d.*|\d+[.,]\d*[1-9]0+")


class Column:
    """One column's cells, each distinct one cleaned once."""

    def __init__(
        self, name: str, cells: np.ndarray, lines: np.ndarray, missing: set[str], usual: set[str]
    ) -> None:
        self.name, self.lines = name, lines
        codes, distinct = pd.factorize(cells)
        cleaned, gaps = [cell.strip() for cell in distinct], missing | usual
        numbers = set(map(plain_number, missing)) - {None}
        known = [c not in gaps and not (numbers and plain_number(c) in numbers) for c in cleaned]
        self.values = [cell for cell, keep in zip(cleaned, known, strict=True) if keep]
        self.codes = np.where(known, np.cumsum(known) - 1, -1)[codes]
        self.marks = numerals.fitting_marks(self.values)
        for sign in LOOKALIKES.keys() & (usual - missing).intersection(cleaned):
            if 2 * len([*filter(LOOKALIKES[sign].fullmatch, self.values)]) > len(self.values):
                raise ValueError(
                    f"Column {name!r} has {sign!r} among {listing(self.values, 3)}. Pass "
                    f"not_missing=[{sign!r}] if it is a value, or missing=[{sign!r}] if a gap."
                )
        if not self.marks and (error := self.first(ERROR.fullmatch)):
            raise self.fault(error, f"a spreadsheet's error. Mend it, or pass missing=[{error!r}].")

    def first(self, test: Callable[[str], Any]) -> str:
        """Return the first value that passes a test, or else ""."""
        return next(filter(test, self.values), "")

    def line_of(self, value: str) -> int:
        """Return the first line that holds a value."""
        return int(self.lines[(self.codes == self.values.index(value)).argmax()])

    def fault(self, value: str, advice: str) -> ValueError:
        """Return the error that points at a value."""
        return ValueError(
            f"Column {self.name!r} has {tidy(value)!r} (line {self.line_of(value)}), {advice}"
        )

    @property
    def is_whole(self) -> bool:
        """Whether every value is a plain whole number, with no digit to lose."""
        return all(re.fullmatch(r"0|-?[1-9]\d{0,14}", value) for value in self.values)

    def has_codes(self, are_labels: bool) -> bool:
        """Say whether some value would lose digits as a number, as 007 or the label 1.10 would."""
        if are_labels and self.marks and len(self.values) <= FEW_CLASSES:
            return bool(self.first(PADDED.fullmatch) or self.first(CODE.fullmatch))
        return all(map(str.isdigit, self.values)) and bool(self.first(CODE.fullmatch))

    def numbers(self, mark: str) -> np.ndarray:
        """Return the column as numbers, whole ones if all are."""
        for sign in filter("".join(self.values).__contains__, numerals.SIGNS):
            if bare := [value for value in self.values if sign not in value]:
                raise ValueError(
                    f"Column {self.name!r} has values with {sign!r} and without, such as "
                    f"{listing(bare, 3)}. Write them all in one unit, or list it in categorical=."
                )
        numbers = np.array([*numerals.to_numbers(self.values, mark), np.nan])[self.codes]
        whole = (np.abs(numbers) < 2**53).all() and (numbers == numbers.round()).all()
        return numbers.astype(np.int64) if whole else numbers

    def words(self, letter_case: str | None) -> np.ndarray:
        """Return the column as text, with the first spelling of each word if cases are merged."""
        words, first = list(map(tidy, self.values)), dict[str, str]()
        merged = [first.setdefault(word.casefold(), word) for word in words]
        if letter_case is None and merged != words:
            pair = next(pair for pair in zip(merged, words, strict=True) if pair[0] != pair[1])
            raise ValueError(
                f"Column {self.name!r} has {pair[0]!r} and {pair[1]!r}, which differ only in "
                "letter case. Pass letter_case='merge' if they mean the same, or 'keep' if not."
            )
        words = merged if letter_case == "merge" else words
        return np.array([*words, np.nan], object)[self.codes]

    def check_no_stray(self, mark: str, argument: str) -> None:
        """Refuse a column that is mostly numbers, since its words may be slips or categories."""
        fits = np.array([bool(numerals.NUMBER[mark].fullmatch(value)) for value in self.values])
        strays = [value for value, fit in zip(self.values, fits, strict=True) if not fit]
        mostly = fits[self.codes[self.codes >= 0]].mean() >= 0.5 or fits.sum() > 2 * len(strays)
        if mostly or self.marks:
            raise self.fault(
                strays[0],
                f"among numbers whose decimal mark is {mark!r}. Correct that; or pass {argument}="
                f"{strays[:5]!r} if it means unknown, skip_rows=[{self.line_of(strays[0])}] if the "
                f"line holds units or a note, or categorical=[{self.name!r}] for categories.",
            )


def decimal_mark(columns: list[Column], shown: str, separator: str) -> str:
    """Return the mark that other columns have `shown` or that these settle, or else ask."""
    numeric = [column for column in columns if column.marks]

    def ask(columns: Iterable[Column], test: Callable[[str], Any], doubt: str) -> None:
        for column in columns:
            if value := column.first(test):
                raise column.fault(
                    value,
                    f"{doubt}. Pass decimal='.' or decimal=',' (the other mark, or a space, then "
                    f"groups thousands), or categorical=[{column.name!r}] if these are codes.",
                )

    spacious = [column for column in numeric if " " in "".join(column.values)]
    if not any(column.first(numerals.CLEARLY_SPACED.fullmatch) for column in spacious):
        ask(spacious, numerals.SPACED.fullmatch, "which may or may not be one number")
    if settled := {shown, *(column.marks for column in numeric)} - {numerals.MARKS, ""}:
        return shown or max(settled)
    # A column with a stray word settles nothing, but still hints at the mark.
    hinted = any(numerals.fitting_marks([v]) == "," for c in columns for v in c.values[:20])
    doubtful = re.compile("[,.]" if separator == ";" else ",")
    ask(numeric, doubtful.search, "where the mark could be decimal or could group thousands")
    return "," if hinted and separator != "," else "."
