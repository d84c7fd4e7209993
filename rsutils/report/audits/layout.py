"""From rows of cells to tables of scores: which cells are headings, names, scores or summaries."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from rsutils._checks import check_choice
from rsutils.report.audits.entries import PAIR, Entry, decimal_mark, read_entry
from rsutils.report.audits.labels import CORNER, FACT, MEASURE, summary_kind
from rsutils.report.audits.markup import BOLD, Grid

MAX_ROWS, MAX_CELLS = 1_000, 30_000


class Summary(NamedTuple):
    """A row of averages, ranks or counts. It stands below the first `position` rows of scores."""

    label: str
    kind: str
    entries: list[Entry]
    position: int


@dataclass(frozen=True, eq=False)
class Table:
    """One measure's scores. `below` summarises the columns, and `beside` the rows."""

    rows: list[str]
    columns: list[str]
    entries: list[list[Entry]]
    below: list[Summary]
    beside: list[Summary]

    def transposed(self) -> Table:
        """Swap rows and columns."""
        entries = [list(column) for column in zip(*self.entries, strict=True)]
        return Table(self.columns, self.rows, entries, self.beside, self.below)

    def field(self, name: str) -> np.ndarray:
        """Gather one field of every entry."""
        return np.array([[getattr(entry, name) for entry in row] for row in self.entries])

    @cached_property
    def values(self) -> np.ndarray:
        """The scores, with NaN for a gap."""
        return self.field("value")

    @cached_property
    def units(self) -> np.ndarray:
        """The worth of each score's last digit."""
        values, units = self.values, self.field("unit")
        # Among scores such as 0.97, a bare 1 is the top of the scale, and not "0.5 to 1.5".
        top = np.nanmax(values)
        ends = (units == 1) & ((values == 0) | ((values == top) & (top in (1, 100))))
        others = units[~ends & ~np.isnan(values)]
        return np.where(ends, min(1, others.max()), units) if others.size else units

    @property
    def frame(self) -> pd.DataFrame:
        """The scores under their names."""
        return pd.DataFrame(self.values, self.rows, self.columns)


class Layout(NamedTuple):
    """A table for each measure, the words that head them, and the columns that were set aside."""

    tables: dict[str, Table]
    corner: str
    caption: str
    aside: list[str]


class _Line(NamedTuple):
    """A row or a column: its place in the grid, its group, its name and its kind of summary."""

    at: int
    group: str
    name: str
    kind: str


def lay_out(grid: Grid, names: Sequence[str] | None, ignore: Collection[str]) -> Layout:
    """Find the tables of scores in a grid. A cell that cannot be read is an error."""
    header, body, sections, caption = _parts(grid, names)
    header, body = _split_pairs(*_join_deviations(header, body))
    mark = decimal_mark(cell for row in body for cell in row)
    entries = [[read_entry(cell, mark) for cell in row] for row in body]
    headings = list(zip(*header, strict=True))
    labelling, scoring = _roles(headings, body, entries)
    labels = _filled_in([[_bare(row[c]) for c in labelling] for row in body])
    labels = [(section, *label) for section, label in zip(sections, labels, strict=True)]
    known = [part for label in [*labels, *headings] for part in label if part]
    for name in ignore:
        check_choice("row or column", name, dict.fromkeys(known))
    above = dict(zip(scoring, _filled_in([headings[c] for c in scoring]), strict=True))
    columns = _lines({c: h for c, h in above.items() if not set(h) & set(ignore)})
    rows = _lines({r: label for r, label in enumerate(labels) if not set(label) & set(ignore)})

    def entry(row: _Line, column: _Line) -> Entry:
        found, text = entries[row.at][column.at], _bare(body[row.at][column.at])
        needed = (row.kind or column.kind) in ("", "mean", "median", "mean rank")
        if needed and (found is None or (found.counts and not (row.kind or column.kind))):
            raise ValueError(
                f"Cannot read {text!r}, in row {row.name!r} and column {column.name!r}, as one "
                "score. Correct it, write a dash, or leave out its row or column with ignore=[...]."
            )
        return found or Entry(text)

    tables = {}
    for (across, its_rows), (down, its_columns) in product(_groups(rows), _groups(columns)):
        data_rows, data_columns = ([x for x in xs if not x.kind] for xs in (its_rows, its_columns))
        table = Table(
            _distinct(data_rows),
            _distinct(data_columns),
            [[entry(r, c) for c in data_columns] for r in data_rows],
            _summaries(its_rows, [[entry(r, c) for c in data_columns] for r in its_rows]),
            _summaries(its_columns, [[entry(r, c) for r in data_rows] for c in its_columns]),
        )
        if not np.isnan(table.values).all():
            tables[f"{across} {down}".strip()] = table
    if not tables or all(table.values.size < 2 for table in tables.values()):
        raise ValueError("No table of scores was found: give rows of numbers below their headings.")
    used = {*labelling, *scoring}
    aside = [_joined(heading) for c, heading in enumerate(headings) if c not in used]
    words = " ".join([caption, *(row[c] for row in header for c in labelling)])
    words += " ".join(
        f" {row[scoring[0]]}" for row in header if len({row[c] for c in scoring}) == 1
    )
    return Layout(_with_ranks(tables), _joined(headings[labelling[0]]), words, aside)


def _bare(cell: str) -> str:
    return cell.replace(BOLD, "").strip()


def _joined(parts: Sequence[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, parts)))


def _is_score(cell: str) -> bool:
    entry = read_entry(cell, ",") or read_entry(cell)
    return entry.filled if entry else bool(re.fullmatch(PAIR, cell))


def _parts(
    grid: Grid, names: Sequence[str] | None
) -> tuple[list[list[str]], list[list[str]], list[str], str]:
    """Split a grid into header rows, body rows, the body rows' section titles, and a caption."""
    rows = [row for row in grid.rows if any(map(_bare, row))]
    width = max(map(len, rows), default=0)
    if max(len(rows), width) > MAX_ROWS or len(rows) * width > MAX_CELLS:
        raise ValueError(
            f"A table of {len(rows):,} x {width:,} is past the limit of {MAX_ROWS:,} rows or "
            f"columns and {MAX_CELLS:,} cells. To rank such scores, use rs.compare."
        )
    used = [c for c in range(width) if any(_bare(row[c]) for row in rows if c < len(row))]
    header: list[list[str]] = []
    body: list[list[str]] = []
    sections, section, caption = [], "", grid.caption
    lengths = Counter(map(len, rows))
    for row in rows:
        cells = [row[c] if c < len(row) else "" for c in used]
        bare = list(map(_bare, cells))
        scores = sum(map(_is_score, cells[1:]))
        if len(set(bare) - {""}) == 1 and not scores and not (body and summary_kind(bare[0])):
            section = _joined(bare) if header else ""
            caption += " " + _joined(bare)
        elif bare in header:
            continue
        elif (above := body or header) and _continues(bare, above[-1]):
            above[-1][1:] = (
                f"{a} {b}".strip() if not body or _is_score(a) else a
                for a, b in zip(above[-1][1:], bare[1:], strict=True)
            )
        elif not body and _heads(bare, scores, header, rows[-1]):
            short = not header and len(row) == width - 1 == len(used) - 1 and lengths[len(row)] == 1
            short = short and all(bare[:-1]) and not CORNER.fullmatch(bare[0])
            header.append(["", *bare[:-1]] if short else bare)  # R leaves out the corner
        else:
            body.append(cells)
            sections.append(section)
    if not body or len(used) < 2:
        raise ValueError("No table of scores was found: give rows of numbers below their headings.")
    if names is not None and len(header) < 2:
        if len(names) != len(used) - 1:
            raise ValueError(f"names= needs {len(used) - 1} names, not {len(names)}.")
        header = [[header[0][0] if header else "", *names]]
    if not header:
        raise ValueError(f"The table has no headings. Give its {len(used) - 1} as names=[...].")
    return header, body, sections, caption


def _heads(row: list[str], scores: int, header: list[list[str]], last: list[str]) -> bool:
    """Say whether a row above all scores holds headings, which may be numbers themselves."""
    words = sum(read_entry(cell) is None for cell in row[1:])
    if not row[0] or CORNER.fullmatch(row[0]) or (header and row[0] == header[-1][0]):
        return not header or not any("." in cell and _is_score(cell) for cell in row)
    if header:
        return not scores and words > 0
    return words > scores or not any(re.search(r"\d[.,]\d", cell) for cell in row[1:])


def _continues(row: list[str], above: list[str]) -> bool:
    """Say whether a row only adds deviations, ranks or remarks in brackets to the row above."""
    return row[0] in ("", _bare(above[0])) and all(cell[:1] in "(±" for cell in row[1:])


def _join_deviations(
    header: list[list[str]], body: list[list[str]]
) -> tuple[list[list[str]], list[list[str]]]:
    """Make one column of two under the same heading, if the second holds deviations or ranks."""
    for c in range(len(body[0]) - 1, 1, -1):
        joined = [f"{row[c - 1]} {_bare(row[c])}" for row in body]
        spanned = all(row[c] == row[c - 1] for row in header)
        marked = all(_bare(row[c])[:1] in "(±" for row in body) and not any(r[c] for r in header)
        if (spanned or marked) and sum(map(_is_score, joined)) > len(body) / 2:
            for row, cell in zip(body, joined, strict=True):
                row[c - 1] = cell if _is_score(cell) else f"{row[c - 1]} ± {row[c]}".rstrip(" ±")
            for row in header + body:
                del row[c]
    return header, body


def _split_pairs(
    header: list[list[str]], body: list[list[str]]
) -> tuple[list[list[str]], list[list[str]]]:
    """Make two columns of one whose cells are like 84.6/83.4, and two measures if all are."""
    paired = [
        c > 0 and sum(bool(re.fullmatch(PAIR, cell)) for cell in column) > len(column) / 2
        for c, column in enumerate(zip(*body, strict=True))
    ]
    if not any(paired):
        return header, body

    def halves(cell: str) -> Sequence[str]:
        return pair.groups() if (pair := re.fullmatch(PAIR, cell)) else [cell, cell]

    def spread(row: list[str]) -> list[str]:
        parts = (halves(cell) if two else [cell] for cell, two in zip(row, paired, strict=True))
        return [cell for part in parts for cell in part]

    header, body = list(map(spread, header)), list(map(spread, body))
    if all(paired[1:]):
        header.append(["", *["first number", "second number"] * sum(paired)])
    return header, body


def _roles(
    headings: list[tuple[str, ...]], body: list[list[str]], entries: list[list[Entry | None]]
) -> tuple[list[int], list[int]]:
    """Choose the columns that name the rows, and those that hold scores or summaries."""
    labelling: list[int] = []
    scoring: list[int] = []
    data = [
        row for row, cells in zip(entries, body, strict=True) if not summary_kind(_bare(cells[0]))
    ]
    for c, heading in enumerate(headings):
        numbers = sum(e is not None and e.filled for e in (row[c] for row in data))
        words = sum(row[c] is None for row in data)
        whole = all(e is None or e.unit >= 1 or not e.filled for e in (row[c] for row in data))
        name = _joined(heading)
        if c and all(re.fullmatch(r"[\W\d]*\d\.\d[\W\d]*", _bare(row[c])) for row in body):
            numbers = len(body)  # so that what cannot be read is reported, and not set aside
        # A setting, such as a noise rate, that repeats under each name is part of the row's name.
        repeats = all(len({row[at] for row in body} - {""}) <= len(body) / 2 for at in (0, c))
        if (words > numbers or (repeats and labelling == [0])) and not scoring:
            labelling.append(c)
        elif c and (numbers or not words) and not (FACT.fullmatch(name) and (whole or not scoring)):
            scoring.append(c)
    if not scoring:
        raise ValueError("No table of scores was found: no column holds numbers.")
    named = labelling or CORNER.fullmatch(_joined(headings[0])) or not any(headings[0])
    if not named and all(row[0] and row[0].unit < 1 for row in data):
        raise ValueError("The rows have no names. Put a name in a first column of each.")
    return labelling or [0], scoring


def _filled_in(labels: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """Carry an outer label over the blanks after it, which is how a merged cell is written."""
    filled: list[tuple[str, ...]] = []
    for label in labels:
        blank = next((i for i, part in enumerate(label) if part), 0) if filled else 0
        filled.append((*filled[-1][:blank], *label[blank:]) if blank else tuple(label))
    return filled


def _lines(labels: dict[int, tuple[str, ...]]) -> list[_Line]:
    """Name the rows, or the columns. Labels on two levels that repeat make groups."""
    kinds = {at: [summary_kind(part) if part else "" for part in p] for at, p in labels.items()}
    inner = Counter(parts[-1] for parts in labels.values())
    measures = len(next(iter(labels.values()), ())) > 1 and len(inner) > 1
    measures = measures and all(MEASURE.search(name) for name in inner if inner[name] > 1)
    measures = measures and max(inner.values()) > 1 and len({p[:-1] for p in labels.values()}) > 1
    if measures:  # "mean" and "rank" under each method's name are measures, and no summaries
        kinds = {at: k[:-1] + k[-1:] * (inner[labels[at][-1]] == 1) for at, k in kinds.items()}
    kind = {at: next(filter(None, reversed(found)), "") for at, found in kinds.items()}
    data = [parts for at, parts in labels.items() if not kind[at]]
    levels = [set(level) for level in zip(*data, strict=True)]
    varying = [i for i, level in enumerate(levels) if len(level) > 1]
    alone = [i for i in varying if len(levels[i]) == len(data) and "" not in levels[i]]
    lines = []
    if len(varying) > 1 and not alone:
        last = varying[-1]
        # Summaries stand at the level of the names that they summarise.
        by_inner = measures or any(any(found[:last]) for found in kinds.values())
        for at, parts in labels.items():
            outer = _joined([parts[i] for i in varying[:-1]])
            group, name = (parts[last], outer) if by_inner else (outer, parts[last])
            lines.append(_Line(at, group, name or group, kind[at]))
        groups = Counter(line.group for line in lines if not line.kind)
        whole = any(line.kind and line.group not in groups for line in lines)
        if min(groups.values()) > 1 and (measures or not whole):
            return lines
    shown = alone[:1] or varying or list(range(len(levels)))
    lines = []
    for at, parts in labels.items():
        telling = [i for i, found in enumerate(kinds[at]) if found] or shown
        lines.append(_Line(at, "", _joined([parts[i] for i in telling]), kind[at]))
    return lines


def _groups(lines: list[_Line]) -> list[tuple[str, list[_Line]]]:
    """Sort lines into their groups. A summary of no one group goes unchecked, with the first."""
    groups: dict[str, list[_Line]] = {line.group: [] for line in lines if not line.kind}
    for line in lines if groups else []:
        if line.group in groups:
            groups[line.group].append(line)
        else:
            next(iter(groups.values())).append(line._replace(kind="other"))
    return list(groups.items())


def _distinct(lines: list[_Line]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for line in lines:
        seen[line.name] += 1
        names.append(line.name if seen[line.name] == 1 else f"{line.name} ({seen[line.name]})")
    return names


def _summaries(lines: list[_Line], entries: list[list[Entry]]) -> list[Summary]:
    positions = np.cumsum([not line.kind for line in lines])
    return [
        Summary(line.name, line.kind, row, int(position))
        for line, row, position in zip(lines, entries, positions, strict=True)
        if line.kind
    ]


def _with_ranks(tables: dict[str, Table]) -> dict[str, Table]:
    """Treat a column of ranks beside each column of scores as ranks in brackets."""
    ranks = [name for name in tables if summary_kind(name) == "mean rank"]
    if len(tables) != 2 or len(ranks) != 1:
        return tables
    [(name, table)] = [item for item in tables.items() if item[0] not in ranks]
    places = tables[ranks[0]]
    if (places.rows, places.columns) != (table.rows, table.columns):
        return tables
    entries = [
        [entry._replace(bracket=f"{rank:g}") for entry, rank in zip(*pair, strict=True)]
        for pair in zip(table.entries, places.values, strict=True)
    ]
    below, beside = (
        [s._replace(kind="mean rank") if s.kind == "mean" else s for s in summaries]
        for summaries in (places.below, places.beside)
    )
    below, beside = table.below + below, table.beside + beside
    return {name: replace(table, entries=entries, below=below, beside=beside)}
