"""Reading a file that is no decision table: new rows to classify, or bare cells."""

from os import PathLike

import pandas as pd

from rsutils.tables.reading.files import read_sheet
from rsutils.tables.reading.sheet import BAR, tidy


def read_cells(
    path: str | PathLike[str], sheet: str | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """Return a file's cells as typed, by line number, with no header and "" for a blank."""
    rows = read_sheet(path, [], sheet, encoding).rows
    return pd.Series(rows, dtype=object).str.split(BAR, expand=True).fillna("").map(tidy)
