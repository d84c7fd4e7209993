"""From a file's rows to a rectangle of cells under names, and the numbers that pandas finds."""

import re
from csv import QUOTE_NONE
from io import BytesIO
from numbers import Integral
from operator import itemgetter
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import check_choice, listing
from rsutils.tables.reading.cells import MISSING
from rsutils.tables.reading.numerals import fitting_marks, plain_number
from rsutils.tables.reading.sheet import BAR, POINT, Sheet, find_header, tidy, top

NO_HEADER = "If the file has no header, pass header=False, and the decision by its position."
LAYOUT: dict[str, Any] = {"sep": BAR, "header": None, "quoting": QUOTE_NONE, "low_memory": False}
LAYOUT |= {"skipinitialspace": True, "skip_blank_lines": False, "keep_default_na": False}


def bad_line(line: int, why: str, otherwise: str = "") -> ValueError:
    """Return the error for a line that does not belong in the table."""
    return ValueError(f"Line {line} {why}. Leave it out with skip_rows=[{line}]. {otherwise}")


class Grid:
    """The cells under a sheet's header. A column is known by its place, counted from 0."""

    def __init__(self, sheet: Sheet, wanted: list[str], header: bool, skip_rows: set[int]) -> None:
        self.sheet, names = sheet, sheet.names
        rows = {line: row for line, row in sheet.rows.items() if line not in skip_rows}
        if header and rows and not (names or sheet.headless):
            names, rows = _split_header(rows, wanted)
        if not rows:
            raise ValueError("The table is empty: there are no rows under the header.")
        self._top = list(top(rows.items()).values())
        # The table ends at the last name or, without names, at the last value of a usual row.
        usual = [names] if names else [row[: mode(map(len, self._top))] for row in self._top]
        width = max(BAR.join(row).rstrip().count(BAR) + 1 for row in usual)
        self._rows, self._width = [_cut(line, row, width) for line, row in rows.items()], width
        self.lines, self.named = np.fromiter(rows, int), bool(names)
        self.names = dict(enumerate(names[:width] or [f"a{i + 1}" for i in range(width)]))
        for place, cells in self.texts([i for i, name in self.names.items() if not name]).items():
            if not (filled := {c: n for c, n in zip(cells, rows, strict=True) if c.strip()}):
                del self.names[place]
            elif place != next(iter(self.names)):
                where = f"{listing(filled, 3)} (line {min(filled.values())})"
                raise ValueError(f"The column that holds {where} has no name in the header.")

    def find(self, name: str) -> int:
        """Return the place of a column, which may be named in any letter case."""
        key, names = tidy(str(name)), self.names
        alike = [i for i, other in names.items() if other.casefold() == key.casefold()]
        if len(alike) != 1:
            check_choice("column", key, names.values())
        return min(alike, key=lambda i: names[i] != key)

    def take_decision(self, decision: Any) -> int:
        """Return the decision's place, and name it as the user does, or "class" if nobody has."""
        places, decision = list(self.names), self.sheet.decision if decision is None else decision
        if isinstance(decision, str) and self.named:
            self.names[place := self.find(decision)] = decision
            return place
        if not (isinstance(decision, Integral) and -len(places) <= int(decision) < len(places)):
            raise ValueError(
                f"Say which of the {len(places):,} columns is the decision, by its "
                f"{'name or ' * self.named}position: decision=0 is the first, and -1 the last."
            )
        place = places[decision]
        if not self.named:
            self.names = {i: "class" if i == place else f"a{i + (i < place)}" for i in places}
        return place

    def texts(self, places: list[int]) -> dict[int, np.ndarray]:
        """Return some columns as they were typed."""
        if not places:
            return {}
        pick, tail = itemgetter(*(i - self._width for i in places)), self._width - min(places)
        cells = np.array([pick(row.rsplit(BAR, tail)) for row in self._rows], object)
        return dict(zip(places, cells.reshape(len(cells), -1).T, strict=True))

    def numbers(
        self, asked: list[int], gaps: set[str], given: str | None
    ) -> tuple[pd.DataFrame, str]:
        """Return those of the columns that are plain numbers, and any decimal mark they show."""
        text, first = "\n".join(self._rows), [cell.strip() for cell in self._top[0]]
        if not (asked := [i for i in asked if first[i] in gaps or not first[i][0].isalpha()]):
            return pd.DataFrame(index=range(len(self.lines))), ""
        mark = given or ("," if "," in text and re.search(r",(?<=\d,)\d", text) else ".")
        source = BytesIO(text.replace(POINT, mark).encode())
        frame = pd.read_csv(source, usecols=asked, na_values=gaps, decimal=mark, **LAYOUT)
        kinds = np.array([dtype.kind for dtype in frame.dtypes.tolist()])
        sample = (row[i] for i in frame.columns[kinds == "f"] for row in self._top)
        shown = mark if any(fitting_marks([cell.strip()]) == mark for cell in sample) else ""
        sure = given or shown or (mark == "." and self.sheet.separator != ";")  # 1.250 may be 1250
        plain = (kinds == "i") | (kinds == "f") & bool(sure)
        values = (frame if plain.all() else frame.loc[:, plain]).to_numpy(float, copy=True)
        for number in set(map(plain_number, gaps - MISSING)) - {None}:
            values[values == number] = np.nan
        fractional, kept = (values > np.floor(values)).any(0), ~(np.abs(values) >= 1e15).any(0)
        if not fractional.all() and re.search(r"0(?<![^\x1f\n ]0)\d+ *(\x1f|\n|$)", text):
            kept &= fractional  # the others may be codes, such as 007
        whole, places = ~fractional & ~np.isnan(values).any(0), frame.columns[plain]
        parts = [(kept & whole, np.int64), (kept & ~whole, np.float64)]
        frames = [pd.DataFrame(values[:, c], columns=places[c]).astype(t) for c, t in parts]
        return pd.concat(frames, axis=1), shown


def _split_header(rows: dict[int, str], wanted: list[str]) -> tuple[list[str], dict[int, str]]:
    """Return the names in the header, and the rows under it."""
    found = find_header(first := top(rows.items()), wanted)[0]
    start = found or find_header(first, [])[0]
    names = [tidy(cell) for cell in first[start]]
    if not found and len(names) == 1:
        raise ValueError("The file has a single column. Separate the columns by commas.")
    if not found:
        try:
            check_choice("column", wanted[0], list(filter(None, names)))
        except ValueError as error:
            raise ValueError(f"{error} {NO_HEADER}") from None
    body = {line: row for line, row in rows.items() if line > start}
    if rows[start] in body.values():
        line = next(line for line, row in body.items() if row == rows[start])
        raise bad_line(line, "repeats the header", NO_HEADER)
    shifted = all(row.count(BAR) == len(names) and row[-1].strip() for row in body.values())
    return [""] * shifted + names, body  # R leaves the row labels out of the header


def _cut(line: int, row: str, width: int) -> str:
    """Return a row without its blank cells past the table's width."""
    if (extra := row.count(BAR) + 1 - width) == 0:
        return row
    kept, *rest = row.rsplit(BAR, extra)
    if extra < 0 or "".join(rest).strip():
        cells = listing(row.split(BAR), 4)
        raise bad_line(line, f"has {width + extra} cells, not {width}: {cells}")
    return kept
