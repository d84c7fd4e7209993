"""From a file to its text, or to the cells of its sheet as they are displayed."""

import re
from pathlib import Path
from typing import Any

from rsutils.report.audits.layout import MAX_CELLS
from rsutils.report.audits.markup import BOLD, Grid, plain
from rsutils.tables.reading import read_cells

SHEETS = {".csv", ".tsv", ".gz", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030"]
MAX_BYTES = 20 << 20


def read_file(path: Path, name: str | None) -> Grid | str:
    """Return the cells of a sheet, which may be given by name, or the text of any other file."""
    import chardet

    suffix = path.suffix.lower()
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is past the limit of {MAX_BYTES >> 20} MB.")
    if suffix in (".pdf", ".docx", ".doc", ".png", ".jpg"):
        raise ValueError(f"Copy the table out of {path.name}, and give that text.")
    if suffix not in SHEETS:
        data = path.read_bytes()
        encoding = chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
        return data.decode(encoding or "utf-8", errors="replace")
    cells = read_cells(path, name).map(plain)
    rows = cells.to_numpy().tolist()
    if suffix in (".xlsx", ".xlsm") and 0 < cells.size <= MAX_CELLS:
        from openpyxl import load_workbook

        book = load_workbook(path, data_only=True)
        sheet = book[name] if name else next(s for s in book if any(map(any, s.values)))
        left = min(c.column for line in cells.index for c in sheet[line] if c.value is not None)
        rows = [
            [_displayed(text, sheet.cell(line, column)) for column, text in enumerate(row, left)]
            for line, row in zip(cells.index, rows, strict=True)
        ]
    return Grid(rows)


def _displayed(text: str, cell: Any) -> str:
    """Add a workbook cell's bold and number format: 0.9 may be shown as 90.00%."""
    shape = re.fullmatch(r"(?:#,##)?0\.?(0*)(%?)(?:_.|[ ;].*)*", cell.number_format)
    if shape and isinstance(cell.value, int | float):
        text = f"{cell.value:.{len(shape[1])}{shape[2] or 'f'}}"
    return BOLD + text if text and cell.font.bold else text
