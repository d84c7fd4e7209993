"""From a grid's cells to a DataFrame, and the checks that each row is an object."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rsutils._checks import check_choice, check_distinct, listing
from rsutils.tables.identifiers import is_identifier
from rsutils.tables.reading.cells import MISSING, Column, decimal_mark
from rsutils.tables.reading.grid import NO_HEADER, Grid, bad_line
from rsutils.tables.reading.numerals import MARKS, fitting_marks
from rsutils.tables.reading.sheet import tidy
from rsutils.tables.table import as_list

SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|mean)\s*($|[:(])", re.IGNORECASE)


@dataclass
class Values:
    """Some of a grid's columns: `numbers` where they plainly are, and `texts` for the rest."""

    grid: Grid
    places: list[int]
    codes: set[Any]  # the places of categories that may look like numbers
    labels: set[Any]  # and of the columns that name the rows
    target: int | None
    decimal: str | None

    def load(
        self, missing: Any, not_missing: Any, unlabelled: Any = None, seen: Any = None
    ) -> None:
        """Read the cells, given what does and does not mean a gap, and the categories `seen`."""
        check_choice("decimal", self.decimal, [None, *MARKS])
        grid, usual = self.grid, MISSING - {*as_list(not_missing)} | {""}
        missing, unlabelled = ({*map(str, as_list(some))} for some in (missing, unlabelled))
        free = sorted({*self.places} - self.codes - self.labels - {self.target})
        self.numbers, self.shown = grid.numbers(free, missing | usual, self.decimal)
        self.texts = {}
        for i, cells in grid.texts(sorted({*self.places} - {*self.numbers.columns})).items():
            listed = grid.sheet.nominal.get(grid.names[i], set())
            gaps = missing | unlabelled if i == self.target else missing
            signs = usual - listed - (seen or {}).get(i, set())
            column = self.texts[i] = Column(grid.names[i], cells, grid.lines, gaps, signs)
            if listed and (others := [v for v in column.values if tidy(v) not in listed]):
                raise column.fault(others[0], "which its @attribute line does not list.")

    def names_rows(self, place: int) -> bool:
        """Say whether a leading column is an identifier that never repeats."""
        if (column := self.texts.get(place)) is None:
            values = self.numbers[place]
        else:
            numeric = column.marks and not (place in self.labels or column.has_codes(False))
            values = pd.Series(column.numbers(column.marks[0]) if numeric else column.words("keep"))
        values.name = self.grid.names[place]
        unique = values.nunique() == len(values)
        return unique and (place in self.labels or is_identifier(values, leading=True))

    def frame(self, key: int | None, letter_case: str | None) -> pd.DataFrame:
        """Return the columns under their names, with the one at `key` as the index."""
        check_choice("letter_case", letter_case, [None, "keep", "merge"])
        names, sheet, labels = self.grid.names, self.grid.sheet, {*self.labels, key}
        check_distinct("column name", pd.Index([names[i] for i in self.places]))
        padded = {i for i, column in self.texts.items() if column.has_codes(i == self.target)}
        padded &= {self.target} if sheet.names else padded  # a declared number stays one
        codes, data = self.codes | labels | padded, {}
        free = [column for i, column in self.texts.items() if i not in codes]
        mark = self.decimal or decimal_mark(free, self.shown, sheet.separator)
        for i, column in self.texts.items():
            typed = self.target is None and i != key  # new rows: their schema knows best
            numeric = column.is_whole and not typed if i in codes else mark in column.marks
            if not (numeric or i in codes or column.name in sheet.nominal):
                column.check_no_stray(mark, "unlabelled" if i == self.target else "missing")
            case = "keep" if i in labels else letter_case
            data[i] = column.numbers(mark) if numeric else column.words(case)
        frame = pd.concat([self.numbers, pd.DataFrame(data)], axis=1).sort_index(axis=1)
        self._check_totals(frame)
        if key is not None:
            frame.index = pd.Index(frame.pop(key).rename(names[key] or None))
        return frame.set_axis([names[i] for i in frame.columns], axis=1)

    def check_header(self, target: int, by_name: bool) -> None:
        """Refuse a header that reads like the rows, and a first row that reads like none."""
        names, texts, lines = self.grid.names, self.texts, self.grid.lines
        labels = texts[target]
        if not by_name or names[target] in labels.values:
            recur = {i for i, column in texts.items() if names[i] in column.values}
            alike = [names[i] for i in self.places if i in recur or fitting_marks([names[i]])]
            if len(alike) > by_name * len(self.places) / 2:
                raise ValueError(
                    f"The header looks like a row of data: {listing(alike, 4)}. {NO_HEADER} "
                    "If it is the header, pass header=True."
                )
        filled = [column for column in texts.values() if column.codes[0] >= 0]
        lone = all(not c.marks and (c.codes == 0).sum() == 1 for c in filled)
        recurring = len(lines) > 4 and 2 < len(labels.values) <= len(lines) / 2 + 1
        if lone and recurring and labels in filled and self.numbers.iloc[0].isna().all():
            why = f"looks like a second header: {listing(c.values[0] for c in filled)}"
            raise bad_line(lines[0], why, "If it is an object, pass header=True.")

    def _check_totals(self, frame: pd.DataFrame) -> None:
        """Refuse a row that sums up the others, or is a note under them."""
        count, known = len(frame), frame.iloc[-1].notna().to_numpy()
        suspect = np.zeros(count, bool)
        unlabelled = frame.get(self.target, pd.Series(suspect)).isna().to_numpy()
        for i, column in self.texts.items():
            for value in filter(SUMMARY.match, [] if column.marks else column.values):
                rows = column.codes == column.values.index(value)
                rare = unlabelled[rows].all() and rows.sum() < max(2, count / 10)
                heads_last = i == self.places[0] and i not in self.codes and not rows[:-1].any()
                suspect |= rows & (rare or heads_last)
        numbers = np.nan_to_num(frame.loc[:, known].select_dtypes("number").to_numpy(float))
        sums = np.isclose(numbers[:-1].sum(axis=0), numbers[-1], 1e-4, 0)
        sums &= (np.count_nonzero(numbers[:-1], axis=0) > 2) & (count > 4)
        is_note = len(known) > 2 and not known[1:].any() and " " in str(frame.iat[-1, 0])
        suspect[-1] |= is_note or sums.sum() > max(len(sums) / 2, not unlabelled[-1])
        if lines := self.grid.lines[suspect].tolist():
            raise ValueError(
                f"Line {lines[0]} looks like a row of totals or a note: "
                f"{listing(frame[suspect].iloc[0].dropna(), 4)}. Leave it out with "
                f"skip_rows={lines}. If it is an object, give it a label and move it up."
            )
