"""From a file to its rows. Libraries unzip, decode and parse."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from io import BytesIO
from itertools import chain, filterfalse
from os import PathLike
from pathlib import Path
from statistics import multimode
from typing import Any

from rsutils._checks import check_choice, listing
from rsutils.tables.reading.declared import read_arff, read_matlab, read_orange
from rsutils.tables.reading.sheet import BAR, MAX_CELLS, POINT, TOP, Sheet, find_header, top

MAX_BYTES = 200 << 20  # after unzipping
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "gb18030"]
ENCODINGS += ["big5", "cp932", "cp949"]
# Words such as ½, £5 and kg/m³ belong to no language.
SIGNS = re.compile(r"\d*.\d*|([\0-\x7f£€°µ²\xa0]|(?<=m)³(?![a-z]))*".encode("cp1252"))
FOREIGN = re.compile(r'(?i)\s*(%PDF|[\[{]\s*[\[{\\]|\{\s*"|<(\?xml|!doc|html|table))')


def read_sheet(
    file: str | PathLike[str], wanted: list[str], sheet: str | None, encoding: str | None
) -> Sheet:
    """Read a file. The `wanted` column names help to pick a sheet or separator."""
    path = Path(file).expanduser()
    suffixes = [suffix.lower() for suffix in path.suffixes]
    zipped = suffixes[-1:] == [".gz"]
    suffix, data = "".join(suffixes[::-1][zipped : zipped + 1]), _bytes(path, zipped)
    if suffix in WORKBOOKS or suffix == ".mat":
        return read_matlab(data) if suffix == ".mat" else _workbook(data, suffix, wanted, sheet)
    text = _decode(data, encoding).lstrip("\ufeff").rstrip("\x1a")
    if (binary := [c for c in "\0\x01\x1e\x1f" if c in text]) or FOREIGN.match(text):
        raise ValueError(
            f"{path.name} {f'holds the byte {binary[0]!r}, so it ' if binary else ''}is in none of "
            "the formats that can be read: delimited text, ARFF, KEEL, Orange .tab, MATLAB .mat, "
            f"and workbooks named {', '.join(sorted(WORKBOOKS))}."
        )
    lines = (re.sub("\r\n?", "\n", text) if "\r" in text else text).split("\n")
    if suffix == ".arff" or re.match(r"(\s*%.*\n)*\s*@(relation|attribute)\s", text, re.I):
        return read_arff(lines)
    separator = max("\t;|, ", key=lambda separator: _merit(lines, separator, wanted))
    found = Sheet(dict(_records(lines, separator)), separator)
    return read_orange(found) if suffix == ".tab" else found


def _bytes(path: Path, zipped: bool) -> bytes:
    if not path.is_file():
        files = [file.name for file in path.parent.glob("*") if file.is_file()]
        near = get_close_matches(path.name, files, n=1)
        hint = f" Did you mean {near[0]!r}?" if near else ""
        raise FileNotFoundError(f"There is no file {path.name!r} in {path.parent.resolve()}.{hint}")
    try:
        with (gzip.open if zipped else open)(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path.name} is not a whole gzip file ({error}).") from error
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"{path.name} is past the limit of {MAX_BYTES >> 20} MB. Read it with pandas, and pass "
            "the frame to DecisionTable."
        )
    if not re.search(rb"[^,;\s\xef\xbb\xbf]", data):
        raise ValueError(f"{path.name} is empty.")
    return data


def _decode(data: bytes, encoding: str | None) -> str:
    import chardet

    if encoding is None and not data.isascii():
        # Numbers, English and repeats would drown out the words that show the language.
        lines = filterfalse(bytes.isascii, BytesIO(data))
        words = (w for line in lines for w in re.split(rb"[\s,;]", line) if not w.isascii())
        sample = b" ".join(filterfalse(SIGNS.fullmatch, dict.fromkeys(words)))
        found = chardet.detect_all(sample, True, include_encodings=ENCODINGS, compat_names=False)
        # One accent suits several languages, so another encoding must beat the commonest by far.
        scores = {guess["encoding"] or "latin-1": guess["confidence"] for guess in found}
        scores["cp1252"] = 3 * scores.get("cp1252", -1) + 0.01 if sample else 1
        encoding = max(scores, key=scores.__getitem__)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"Line {line} is not {encoding} text. Name the right encoding=.") from None


def _records(lines: list[str], separator: str, strict: bool = True) -> Iterator[tuple[int, str]]:
    """Yield each row that is not blank, with the line on which it starts."""
    numbered = enumerate(lines, 1)
    for number, row in numbered:
        if '"' in row:
            rest = chain([row.strip(" ")], ("\n" + more for _, more in numbered), [BAR])
            try:
                cells = next(csv.reader(rest, delimiter=separator, skipinitialspace=True))
            except csv.Error:  # a cell past the module's limit
                cells = [BAR]
            if BAR in cells[-1] and strict:
                raise ValueError(f"A quote opens on line {number} and never closes. Remove it.")
            row = BAR.join(cells).replace("\n", " ")
        else:
            row = BAR.join(row.split()) if separator == " " else row.replace(separator, BAR)
        if row.strip():
            yield number, row


def _merit(lines: list[str], separator: str, wanted: list[str]) -> tuple[int, bool]:
    """Rate a separator by the header that it finds, then by whether it splits most rows alike."""
    if not any(separator in line for line in lines[:TOP]):
        return 0, False
    rows = top(_records(lines, separator, strict=False))
    widths = list(map(len, rows.values())) or [0]
    width, size = max(multimode(widths)), find_header(rows, wanted)[1]
    even = width > 1 and widths.count(width) >= len(widths) / 2
    decimal = separator == "," and re.search(r"\d,\d+ +-?\d+,\d", lines[0])  # as in 1,5 2,5
    return size if wanted and size > 1 and separator != " " else 0, even and not decimal


def _workbook(data: bytes, suffix: str, wanted: list[str], name: str | None) -> Sheet:
    from python_calamine import CalamineError, load_workbook

    try:
        book = load_workbook(BytesIO(data))
        if name is None and len(book.sheet_names) > 1:
            tops = {name: top(_joined(rows)) for name, rows in _peek(book, data, suffix)}
            named = [name for name, rows in tops.items() if find_header(rows, wanted)[1] > 1]
            if len(named) > 1:
                raise ValueError(f"Sheets {listing(named)} all fit. Choose one with sheet=.")
            name = [*named, *filter(tops.get, tops), *tops][0]
        check_choice("sheet", name := name or book.sheet_names[0], book.sheet_names)
        sheet = book.get_sheet_by_name(name, load_merged_cells=suffix != ".ods")
    except CalamineError as error:
        raise ValueError(
            f"The workbook cannot be read ({error}). Delete any cell that lies far from the table; "
            "or, if the file is text, name it .csv."
        ) from error
    (_, left), (bottom, right) = sheet.start or (0, 0), sheet.end or (0, 0)
    if (bottom + 1) * (right + 1) > MAX_CELLS:
        raise ValueError(
            f"Sheet {name!r} reaches row {bottom + 1} and column {right + 1}, past the limit of "
            f"{MAX_CELLS:,} cells. Delete any cell that lies far from the table."
        )
    cells: list[Any] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (first, start), (last, end) in sheet.merged_cell_ranges if suffix != ".ods" else []:
        end = start if start <= left and end >= right else end  # a title or a note is one cell
        for row in cells[first : last + 1] if start <= right else []:
            row[start : end + 1] = [cells[first][start]] * len(row[start : end + 1])
    return Sheet(dict(_joined(row[left:] for row in cells)))


def _peek(book: Any, data: bytes, suffix: str) -> Iterator[tuple[str, Any]]:
    """Yield each sheet's first rows. Calamine would make room for every cell up to a stray one."""
    if suffix in (".xlsx", ".xlsm") and data.startswith(b"PK"):
        from openpyxl import load_workbook

        for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            yield sheet.title, sheet.iter_rows(max_row=TOP, values_only=True)
    else:
        for name in book.sheet_names:
            yield name, book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=TOP)


def _joined(rows: Iterable[Any]) -> Iterator[tuple[int, str]]:
    """Yield a workbook's rows as `_records` does."""

    def text(cell: Any) -> str:
        if isinstance(cell, float):
            return repr(cell).removesuffix(".0").replace(".", POINT)
        return "" if cell is None else " ".join(str(getattr(cell, "value", cell)).split())

    for line, cells in enumerate(rows, 1):
        if cells.count("") < len(cells) and (row := BAR.join(map(text, cells))).strip():
            yield line, row
