"""From a file's rows to named columns, of plain numbers where pandas finds them, else of text."""

import csv
import re
from collections.abc import Hashable
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import check_choice, check_distinct, listing
from rsutils.tables.identifiers import is_identifier
from rsutils.tables.reading.cells import Column, Dialect, decimal_mark
from rsutils.tables.reading.numerals import fitting_marks
from rsutils.tables.reading.sheet import BAR, Sheet, find_header, tidy, top

NO_HEADER = "If the file has no header, pass header=False, and the decision by its position."


class Grid:
    """The columns under a sheet's header, each known by its place from 0."""

    def __init__(
        self, sheet: Sheet, wanted: list[str], header: bool, skip_rows: list[int], dialect: Dialect
    ) -> None:
        self.sheet, self.dialect = sheet, dialect
        names, gaps, skipped = sheet.names, dialect.missing | dialect.usual, set(skip_rows)
        if sheet.matrix is None:
            self.rows = {line: row for line, row in sheet.rows.items() if line not in skipped}
            names = self._take_header(wanted, header)
            self._data = "\n".join(["", *self.rows.values()]).encode()
            self.mark = dialect.decimal or ("," if re.search(rb",(?<=\d,)\d", self._data) else ".")
            self.parsed = self._parse(na_values=gaps, decimal=self.mark).copy()  # in a few blocks
            self.lines = pd.Index(np.fromiter(self.rows, int))
        else:
            kept = sheet.matrix.drop(index=[line - 1 for line in skipped])
            self.parsed, self.lines = (
                kept.mask(kept.isin(pd.to_numeric([*gaps], "coerce"))),
                kept.index + 1,
            )
        self.named = bool(names)
        self.names = dict(enumerate(names or [f"a{i + 1}" for i in self.parsed.columns]))
        for place in [i for i, name in self.names.items() if not name]:
            if (known := self.parsed[place].dropna()).empty:
                del self.names[place]
            elif place != next(iter(self.names)):
                raise ValueError(
                    f"The column that holds {listing(known.unique(), 3)} has no name in the "
                    f"header. Name it, or clear it from line {self.lines[known.index[0]]} on."
                )
        check_distinct("column name", pd.Index(list(self.names.values())))

    def _take_header(self, wanted: list[str], header: bool) -> list[str]:
        """Return the names, and leave in `rows` those below them, each cut to the same width."""
        if not self.rows:
            raise ValueError("The file is empty.")
        names, start, first = self.sheet.names, 0, top(self.rows.items())
        if header and not names:
            found = find_header(first, wanted)[0]
            start = found or find_header(first, [])[0]
            names = [tidy(cell) for cell in first[start]]
            if not found and len(names) == 1:
                raise ValueError("The file has a single column. Separate the columns by commas.")
            if not found:
                try:
                    check_choice("column", wanted[0], list(filter(None, names)))
                except ValueError as error:
                    raise ValueError(f"{error} {NO_HEADER}") from None
        heading, body = self.rows.get(start), {n: r for n, r in self.rows.items() if n > start}
        if not body:
            raise ValueError("The table is empty: there are no rows under the header.")
        ends = (
            i
            for row in ([names] if names else first.values())
            for i, c in enumerate(row, 1)
            if c.strip()
        )
        width = min(max(ends), len(names or next(iter(first.values()))))
        if start and all(row.count(BAR) == width and row[-1].strip() for row in body.values()):
            names, width = ["", *names], width + 1  # R leaves the row labels out of the header
        for line, row in body.items():
            if row == heading:
                raise ValueError(
                    f"Line {line} repeats the header. Leave it out: skip_rows=[{line}]. {NO_HEADER}"
                )
            if extra := row.count(BAR) + 1 - width:
                body[line], *rest = row.rsplit(BAR, extra)
                if extra < 0 or "".join(rest).strip():
                    raise ValueError(
                        f"Line {line} has {width + extra} cells, not {width}: "
                        f"{listing(row.split(BAR), 4)}. Mend it, or pass skip_rows=[{line}]."
                    )
        self.rows = body
        return names[:width]

    def _parse(self, **options: Any) -> pd.DataFrame:
        layout = {"sep": BAR, "quoting": csv.QUOTE_NONE, "skipinitialspace": True, "header": None}
        return pd.read_csv(
            BytesIO(self._data), keep_default_na=False, low_memory=False, **layout, **options
        )

    def find(self, name: Hashable) -> int:
        """Return the place of a column, which may be named in any letter case."""
        spelt, names = tidy(str(name)), self.names
        alike = [i for i, n in names.items() if n == spelt] or [
            i for i, n in names.items() if n.casefold() == spelt.casefold()
        ]
        if len(alike) != 1:
            check_choice("column", name, names.values())
        return alike[0]

    def _take_numbers(self, places: list[int]) -> None:
        """Keep the columns that pandas' numbers do justice to, and the decimal mark they show."""
        kinds = np.array([dtype.kind for dtype in self.parsed.dtypes.tolist()])
        numeric = np.intersect1d(places, np.flatnonzero(np.isin(kinds, [*"iuf"]))).astype(int)
        values, self.shown = self.parsed[numeric].to_numpy(float), ""
        whole, plain = (
            ~(values > np.floor(values)).any(axis=0),
            ~(np.abs(values) >= 1e15).any(axis=0),
        )
        if self.sheet.matrix is None:
            if whole.any() and any(re.search(e + rb" *0\d", self._data) for e in (b"\n", b"\x1f")):
                plain &= ~whole  # they may be codes, such as 007
            marked, rows = kinds[numeric] == "f", top(self.rows.items()).values()
            if any(
                fitting_marks([row[i].strip()]) == self.mark
                for row in rows
                for i in numeric[marked & plain]
            ):
                self.shown = self.mark
            elif not self.dialect.decimal and (self.mark == "," or self.sheet.separator != ","):
                plain &= ~marked  # 1.250 may be 1250
        whole &= ~np.isnan(values).any(axis=0)
        parts = [(plain & whole, np.int64), (plain & ~whole, np.float64)]
        frames = [pd.DataFrame(values[:, c].astype(t), columns=numeric[c]) for c, t in parts]
        self.numbers = pd.concat(frames, axis=1)

    def take_decision(self, decision: str | int | None) -> int:
        """Return the decision's place, and name it as the user does, or "class" if nobody has."""
        places = list(self.names)
        if isinstance(decision, str) and self.named:
            self.names[place := self.find(decision)] = decision
            return place
        if not (isinstance(decision, int | np.integer) and -len(places) <= decision < len(places)):
            raise ValueError(
                f"Say which of the {len(places):,} columns is the decision, by its "
                f"{'name or ' * self.named}position: decision=0 is the first, and -1 the last."
            )
        if not self.named:
            names = [f"a{i}" for i in range(1, len(places))]
            names.insert(places[decision], "class")
            self.names = dict(enumerate(names))
        return places[decision]

    def load(self, places: list[int], as_text: set[Any], target: int | None = None) -> None:
        """Take in some columns: as `numbers` if they plainly are, and else as `texts`."""
        self._take_numbers([i for i in places if i not in as_text])
        rest, dialect = sorted(set(places) - set(self.numbers.columns)), self.dialect
        if rest and self.sheet.matrix is None:
            typed = self._parse(usecols=rest, dtype=object, na_filter=False)
        else:
            typed = self.parsed[rest].map(
                lambda cell: str(cell).removesuffix(".0") if cell == cell else ""
            )
        self.texts = {}
        for i, cells in zip(rest, typed.to_numpy(object).T, strict=True):
            listed = self.sheet.nominal.get(name := self.names[i], set())
            missing = dialect.missing | (dialect.unlabelled if i == target else set())
            column = self.texts[i] = Column(
                name, cells, self.lines, missing, dialect.usual - listed
            )
            if listed and (others := [v for v in column.values if tidy(v) not in listed]):
                raise column.fault(others[0], "which its @attribute line does not list.")

    def frame(self, codes: set[Any], labels: set[Any], target: int | None = None) -> pd.DataFrame:
        """Return the loaded columns, with the `codes` and row `labels` kept as they were typed."""
        codes = (
            codes
            | labels
            | {i for i, column in self.texts.items() if column.has_codes(i == target)}
        )
        free = [column for i, column in self.texts.items() if i not in codes]
        mark, data = decimal_mark(free, self.dialect.decimal, self.shown, self.sheet.separator), {}
        for i, column in self.texts.items():
            if column.is_whole if i in codes else mark in column.marks:
                data[i] = column.numbers(mark)
                continue
            if i not in codes and column.name not in self.sheet.nominal:
                column.check_no_stray(mark, "unlabelled" if i == target else "missing")
            data[i] = column.words("keep" if i in labels else self.dialect.letter_case)
        frame = pd.concat([self.numbers, pd.DataFrame(data)], axis=1).sort_index(axis=1)
        return frame.set_axis([self.names[i] for i in frame.columns], axis=1)

    def label(self, place: int, sure: bool) -> int | None:
        """Return the place of a leading column if it names the rows, each differently."""
        column = self.texts.get(place)
        if column is None:
            values = self.numbers[place]
        else:
            numeric = column.marks and not sure and not column.has_codes(False)
            values = pd.Series(column.numbers(column.marks[0]) if numeric else column.words("keep"))
        named = sure or is_identifier(values.rename(self.names[place]), leading=True)
        return place if named and values.nunique() == len(values) else None
