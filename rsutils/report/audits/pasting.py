"""Notebook cells in which someone who holds a paper pastes a table that our copy lacks."""

import csv
from collections.abc import Hashable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from rsutils.report.audits.auditing import audit
from rsutils.report.audits.markup import BOLD, plain, split
from rsutils.report.audits.result import Audit
from rsutils.tables import DecisionTable, read_table


def pasted_results(
    where: str,
    text: str,
    ours: pd.DataFrame | None = None,
    *,
    aliases: Mapping[str, Hashable] | None = None,
    **options: Any,
) -> Audit | None:
    """Show the audit of a pasted table of results, and its scores beside ours.

    Parameters
    ----------
    where : str
        The table's number in the paper.
    text : str
        The table in any form that `audit` takes, or nothing but white space.
    ours, aliases : optional
        As in `Audit.beside`.
    **options
        As in `audit`.

    Returns
    -------
    Audit or None
        None if nothing was pasted.

    Examples
    --------
    >>> pasted_results("Table 8", "")
    If you have the paper, paste its Table 8 between the quotes and run this cell again.
    """
    from IPython.display import display

    if _is_empty(where, text):
        return None
    result = audit(text, where=where, **options)
    display(result)
    if ours is not None:
        display(result.beside(ours, aliases))
    return result


def pasted_table(
    where: str, text: str, decision: str | int = -1, **options: Any
) -> DecisionTable | None:
    r"""Read a pasted decision table, such as the example of a paper.

    Parameters
    ----------
    where : str
        The table's number in the paper.
    text : str
        LaTeX, Markdown, HTML, or lines of cells parted by tabs, commas, semicolons or spaces.
    decision : str or int, default -1
        The column of labels; by default the last.
    **options
        As in `read_table`.

    Returns
    -------
    DecisionTable or None
        None if nothing was pasted.

    Examples
    --------
    >>> pasted_table("Table 2", "U, a, b, d\nx1, 1, *, yes\nx2, 2, low, no").frame
        a    b    d
    U
    x1  1  NaN  yes
    x2  2  low   no
    """
    if _is_empty(where, text):
        return None
    grid = split(text)
    rows = grid.rows if grid else [plain(line).split() for line in text.splitlines()]
    rows = [
        [cell.replace(BOLD, "").replace("∗", "*").replace("−", "-") for cell in row] for row in rows
    ]
    rows = [row for row in rows if any(row)]
    if not grid:
        rows = [row for row in rows if row[0].casefold() != "table"]
        if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1:
            rows[0].insert(0, "")
        for row in rows:
            if len(row) != len(rows[0]):
                raise ValueError(
                    f"The line {' '.join(row)!r} has {len(row)} cells, and the first line has "
                    f"{len(rows[0])}. Write * in an empty cell, or put commas between the cells."
                )
    first = next((row for row in rows if sum(map(bool, row)) > 1), [""])
    if corner := next((cell for cell in first[:1] if cell in ("U", "X", "O")), None):
        options.setdefault("index", corner)  # the universe, as the papers head their objects
    with TemporaryDirectory() as folder:
        path = Path(folder, "pasted.tsv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(rows)
        return read_table(path, decision, **options)


def _is_empty(where: str, text: str) -> bool:
    if not text.strip():
        print(
            f"If you have the paper, paste its {where} between the quotes and run this cell again."
        )
    return not text.strip()
