"""From a file to a grid of cells under a header. Libraries decode and parse."""

import codecs
import csv
import gzip
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from rsutils._checks import check_choice, listing

MAX_BYTES = 200 << 20  # after unzipping
MAX_TITLE_ROWS = 100
SEPARATORS = ",;\t|"
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}

Row = Sequence[Any]


@dataclass
class Grid:
    """The cells of a file.

    Attributes
    ----------
    cells : DataFrame
        Text, or the numbers that the format itself typed. The index is the line in the file.
    separator : str
        Empty unless the file was delimited text.
    nominal : list of str
        The columns that the file declares to be categories.

    Examples
    --------
    >>> from rsutils.tables import example_path
    >>> read_grid(example_path("flu"), "FLU").cells.loc[2, "patient"]
    'Ann'
    """

    cells: pd.DataFrame
    separator: str = ""
    nominal: list[str] = field(default_factory=list)


def read_grid(
    path: Path,
    decision: str,
    sheet: str | None = None,
    skip_rows: Collection[int] = (),
    encoding: str | None = None,
) -> Grid:
    """Read what stands under the header, which is the row that names the decision. See `Grid`."""
    suffixes = [suffix.lower() for suffix in path.suffixes]
    try:
        with (gzip.open if suffixes[-1:] == [".gz"] else open)(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError) as error:
        raise ValueError(f"{path.name} is not a whole gzip file ({error}).") from error
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"{path.name} is past the limit of {MAX_BYTES >> 20} MB. Read it with pandas, and pass "
            "the frame to DecisionTable."
        )
    if not data.strip(b",; \t\r\n"):
        raise ValueError(f"{path.name} is empty.")
    if WORKBOOKS & set(suffixes[-2:]):
        return Grid(_under_header(_sheet(data, decision, sheet), decision, skip_rows))
    from bs4 import UnicodeDammit

    encodings = [codecs.lookup(encoding).name] if encoding else ["utf-8", "windows-1252"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    if ".arff" in suffixes[-2:]:
        return _arff(text, decision, skip_rows)
    tops = {sep: _parse(text, sep, MAX_TITLE_ROWS) for sep in SEPARATORS}
    separator = max(SEPARATORS, key=lambda sep: _header(tops[sep], decision)[1])
    return Grid(_under_header(_parse(text, separator), decision, skip_rows), separator)


def _parse(text: str, separator: str, limit: int | None = None) -> dict[int, Row]:
    reader = csv.reader(
        StringIO(text + "\n\n", newline=None), delimiter=separator, skipinitialspace=True
    )
    rows: dict[int, Row] = {}
    line = 1
    try:
        for row in islice(reader, limit):
            rows[line], line = row, reader.line_num + 1
    except csv.Error as error:
        if limit is None:
            raise ValueError(f"Line {line} cannot be read ({error}). Is a quote open?") from error
    if limit is None and rows[max(rows)]:  # the added empty line was swallowed
        raise ValueError(f"A quote opens on line {max(rows)} and never closes. Close or remove it.")
    return rows


def _sheet(data: bytes, decision: str, sheet: str | None) -> dict[int, Row]:
    from python_calamine import CalamineError

    try:
        book = pd.read_excel(
            BytesIO(data), None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except CalamineError as error:
        raise ValueError(
            f"This is not a workbook ({error}). If it is text, name it .csv."
        ) from error
    if sheet is not None:
        check_choice("sheet", sheet, book)
    sheets: dict[str, dict[int, Row]] = {
        name: dict(enumerate(cells.to_numpy().tolist(), 1))
        for name, cells in book.items()
        if sheet in (None, name)
    }
    named = [name for name, rows in sheets.items() if _header(rows, decision)[0]]
    if len(named) > 1:
        raise ValueError(f"Sheets {listing(named)} all have {decision!r}. Choose one with sheet=.")
    return sheets[named[0] if named else next(iter(sheets))]


def _arff(text: str, decision: str, skip_rows: Collection[int]) -> Grid:
    import arff

    lines = dict(enumerate((line.strip() for line in StringIO(text, newline=None)), 1))
    kept = {n: line for n, line in lines.items() if line[:1] not in "%" and n not in skip_rows}
    source = "\n".join(kept.get(number, "") for number in lines)
    # The library would truncate a fraction in an "integer" column, and knows no dates.
    for kind, instead in {"integer": "real", "date.*": "string"}.items():
        source = re.sub(
            rf"(?im)^(@attribute\s+('.*?'|\".*?\"|\S+)\s+){kind}$", rf"\1{instead}", source
        )
    try:
        parsed = arff.loads(source)
    except arff.ArffException as error:
        raise ValueError(f"The ARFF file cannot be read: {error}") from error
    rows = [[name for name, _ in parsed["attributes"]], *parsed["data"]]
    nominal = [name.strip() for name, kind in parsed["attributes"] if isinstance(kind, list)]
    numbered = dict(zip(list(kept)[-len(rows) :], rows, strict=True))
    return Grid(_under_header(numbered, decision, ()), nominal=nominal)


def _names(row: Row) -> list[str]:
    cells = (f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row)
    return [" ".join(cell.split()) for cell in cells]


def _header(rows: dict[int, Row], decision: str) -> tuple[int, tuple[bool, int]]:
    """Return the line of the fullest early row that names the decision, or 0, and its merit."""
    wanted, best, merit = _names([decision])[0].casefold(), 0, (False, 0)
    for line, row in islice(rows.items(), MAX_TITLE_ROWS):
        if (True, len(row)) <= merit:  # it could not be fuller
            continue
        names = [name.casefold() for name in _names(row) if name]
        if (found := (wanted in names and len(names) > 1, len(names))) > merit:
            best, merit = line * found[0], found
    return best, merit


def _under_header(rows: dict[int, Row], decision: str, skip_rows: Collection[int]) -> pd.DataFrame:
    top, _ = _header(rows, decision)
    if not top:
        fullest = max(map(_names, islice(rows.values(), MAX_TITLE_ROWS)), key=_filled, default=[])
        if not _filled(fullest):
            raise ValueError("The file is empty.")
        if _filled(fullest) == 1:
            raise ValueError(
                "The file has a single column. "
                "Separate columns by commas, semicolons, tabs or bars."
            )
        check_choice("decision column", decision, list(filter(None, fullest)))
    header = _names(rows[top])
    width = max(i for i, name in enumerate(header, 1) if name)
    body = {
        line: row
        for line, row in rows.items()
        if line > top and line not in skip_rows and any(str(cell).strip() for cell in row)
    }
    if body and all(len(row) == width + 1 and _names(row)[-1] for row in body.values()):
        header, width = ["", *header], width + 1  # R leaves the row labels out of the header
    for line, row in body.items():
        if row[:1] == rows[top][:1] and row == rows[top]:
            raise ValueError(f"Line {line} repeats the header. Leave it out: skip_rows=[{line}].")
        if len(row) != width and (len(row) < width or any(_names(row[width:]))):
            raise ValueError(
                f"Line {line} has {len(row)} cells where the header has {width} names: "
                f"{listing(row, 4)}. Mend it, or leave it out with skip_rows=[{line}]."
            )
    cells = [row if len(row) == width else row[:width] for row in body.values()]
    return pd.DataFrame(cells, list(body), header[:width], dtype=object)


def _filled(names: list[str]) -> int:
    return sum(map(bool, names))
