"""From a file's rows to a rectangle of cells under names, and the numbers that pandas finds."""

import re
from csv import QUOTE_NONE
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import check_choice, listing
from rsutils.tables.reading.numerals import fitting_marks
from rsutils.tables.reading.sheet import BAR, POINT, Sheet, find_header, tidy, top

NO_HEADER = "If the file has no header, pass header=False, and the decision by its position."


def bad_line(line: int, why: str, otherwise: str = "") -> ValueError:
    """Return the error for a line that does not belong in the table."""
    return ValueError(f"Line {line} {why}. Leave it out with skip_rows=[{line}]. {otherwise}")


class Grid:
    """The cells under a sheet's header. A column is known by its place, counted from 0."""

    def __init__(self, sheet: Sheet, wanted: list[str], header: bool, skip_rows: set[int]) -> None:
        self.sheet, names = sheet, sheet.names
        rows = sheet.rows.copy()
        for line in skip_rows:
            rows.pop(line, None)
        if header and rows and not (names or sheet.headless):
            names, rows = _split_header(rows, wanted)
        if not rows:
            raise ValueError("The table is empty: there are no rows under the header.")
        # The table ends at the last name or, without names, at the last value.
        first = [names] if names else list(top(rows.items()).values())
        width = max(len(BAR.join(row[: len(first[0])]).rstrip().split(BAR)) for row in first)
        cut = [r if r.count(BAR) == width - 1 else _cut(n, r, width) for n, r in rows.items()]
        self._data = np.frombuffer(BAR.join([*cut, ""]).encode(), np.uint8)
        ends = np.flatnonzero(self._data == ord(BAR))
        self._sizes = np.ediff1d(ends, to_begin=ends[0] + 1).reshape(-1, width)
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

    def _bytes(self, places: Any, height: int | None = None) -> bytes:
        """Return some columns' cells, row after row, each ended by a bar."""
        sizes = self._sizes[: height if len(places) else 0]
        chosen = np.isin(np.arange(sizes.shape[1]), places)
        runs = np.flatnonzero(np.diff(chosen, prepend=~chosen[0]))  # of columns taken or left
        mask = np.repeat(np.tile(chosen[runs], len(sizes)), np.add.reduceat(sizes, runs, 1).ravel())
        return self._data[: len(mask)][mask].tobytes()

    def texts(self, places: list[int]) -> dict[int, np.ndarray]:
        """Return some columns, which are asked for from left to right, as they were typed."""
        cells = np.array(self._bytes(places).decode().split(BAR)[:-1], object)
        return dict(zip(places, cells.reshape(len(self.lines), -1).T, strict=True))

    def numbers(
        self, asked: list[int], gaps: set[str], given: str | None
    ) -> tuple[pd.DataFrame, str]:
        """Return those of the columns that are plain numbers, and any decimal mark they show."""
        mark = given or ("," if re.search(rb",(?<=\d,)\d", self._data.data) else ".")
        places, few = np.array(asked, int), 1 + 2000 // len(self.names)
        for height in (few, None):  # the first rows weed out the columns of words
            data = self._bytes(places, height)
            values = _parse(data, mark, gaps).reshape(len(self.lines[:height]), -1)
            plain = ~(np.abs(values) >= 1e15).any(axis=0)
            places, values = places[plain], values.compress(plain, axis=1)
        sample = self._bytes(places, few).decode().split()
        shown = mark if any(fitting_marks([cell]) == mark for cell in sample) else ""
        if (
            not (given or shown)
            and (mark == "," or self.sheet.separator == ";")
            and mark.encode() in data
        ):
            places, values = places[:0], values[:, :0]  # 1.250 may be 1250
        whole = ~(values > np.floor(values)).any(axis=0)
        padded = whole & bool(
            whole.any() and re.search(rb"\x1f *0\d", b"\x1f" + data)
        )  # may be codes
        whole &= ~np.isnan(values).any(axis=0)
        parts = [(whole & ~padded, np.int64), (~whole & ~padded, np.float64)]
        frames = [pd.DataFrame(values[:, c].astype(t), columns=places[c]) for c, t in parts]
        return pd.concat(frames, axis=1), shown


def _parse(data: bytes, mark: str, gaps: set[str]) -> np.ndarray:
    """Read each cell as a number, as NaN if it is a gap, and as infinity if it is neither."""
    data = data.translate(bytes.maketrans(b",.", b"._")) if mark == "," else data
    source = BytesIO(data if data.isascii() else data.replace(POINT.encode(), b"."))
    # As one long column, since pandas is slow to build many.
    layout = {"names": [0], "sep": "\x1e", "lineterminator": BAR, "quoting": QUOTE_NONE}
    layout |= {"skipinitialspace": True, "skip_blank_lines": False, "keep_default_na": False}
    parts = [np.empty(0)]
    for chunk in pd.read_csv(source, na_values=gaps, chunksize=2**16, **layout) if data else []:
        cells = chunk[0] if chunk[0].dtype.kind in "if" else chunk[0].map(str, na_action="ignore")
        numbers = pd.to_numeric(cells, errors="coerce")
        parts.append(np.where(numbers.isna() & cells.notna(), np.inf, numbers))
    return np.concatenate(parts)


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
    kept, *rest = row.rsplit(BAR, extra := row.count(BAR) + 1 - width)
    if extra < 0 or "".join(rest).strip():
        raise bad_line(
            line, f"has {width + extra} cells, not {width}: {listing(row.split(BAR), 4)}"
        )
    return kept
