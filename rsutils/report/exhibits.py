"""Showing a notebook's tables and figures, and saving them under the paper's numbers."""

import os
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Literal

import pandas as pd

from rsutils._arrays import DECIMALS
from rsutils.report.ledger import Ledger


@dataclass(frozen=True)
class Shown:
    """Captioned tables, ready for a notebook to display.

    Examples
    --------
    >>> Shown("plain", "<b>rich</b>")
    plain
    """

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def side_by_side(*tables: Shown) -> Shown:
    """Put tables in a row, as far as the page is wide.

    Examples
    --------
    >>> side_by_side(Shown("one", ""), Shown("two", ""))
    one
    <BLANKLINE>
    two
    """
    return Shown("\n\n".join(t.text for t in tables), "".join(t.html for t in tables))


def folded(title: str, *tables: Shown) -> Shown:
    """Put tables behind a title that opens on a click, for numbers that few readers need.

    Examples
    --------
    >>> folded("Ranks", Shown("one", "1")).html
    '<details><summary><b>Ranks</b> (click to open)</summary>1</details>'
    """
    inside = side_by_side(*tables)
    summary = f"<summary><b>{escape(title)}</b> (click to open)</summary>"
    return Shown(inside.text, f"<details>{summary}{inside.html}</details>")


class Exhibits:
    """A notebook's exhibits. They are always shown, and saved only when a run asks for it.

    `rsutils reproduce` and the tests ask, by naming a folder in ``RSUTILS_FIGURES``.

    Parameters
    ----------
    notebook : str
        The notebook's name, which is also its folder's.

    Examples
    --------
    >>> scores = pd.DataFrame({"a": [0.91234], "b": [0.8]}, index=["wine"])
    >>> Exhibits("example").table("table08", scores, "Table 8. Accuracy", digits=2)
    Table 8. Accuracy
             a     b
    wine  0.91  0.80
    """

    def __init__(self, notebook: str) -> None:
        root = os.environ.get("RSUTILS_FIGURES")
        self._folder = Path(root, notebook) if root else None

    def _path(self, name: str) -> Path | None:
        if self._folder is None:
            return None
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder / name

    def table(
        self,
        name: str,
        frame: pd.DataFrame,
        caption: str,
        *,
        digits: int = 3,
        best: Literal["max", "min"] | None = None,
        mean: bool = False,
    ) -> Shown:
        """Save a table as ``name.csv`` and return it for display.

        Parameters
        ----------
        name : str
            Such as "table08", or "ours_table_..." for one that the paper does not have. The tests
            skip the values of columns with "seconds" in their name.
        frame : DataFrame
        caption : str
        digits : int, default 3
            Decimals shown. The file holds 8 significant digits.
        best : {"max", "min"}, optional
            Set the best value of each row in bold.
        mean : bool, default False
            Add a last row with each column's mean.
        """
        if mean:
            frame = pd.concat([frame, frame.mean().to_frame("mean").T])
        if path := self._path(f"{name}.csv"):
            frame.to_csv(path, float_format="%.8g", lineterminator="\n", encoding="utf-8")
        frame = frame.rename_axis(columns=[None] * frame.columns.nlevels)
        if frame.index.nlevels == 1:
            frame = frame.rename_axis(index=None)
        # Rounding twice keeps a value that ends in an exact 5 from flipping between machines.
        cells = frame.map(lambda x: f"{round(x, 9):.{digits}f}" if isinstance(x, float) else str(x))
        cells = cells.mask(frame.isna(), "")
        if "p" in frame.select_dtypes(float):
            cells["p"] = cells["p"].mask(frame["p"] < 0.1**digits, f"<{0.1**digits:.{digits}f}")
        marked = cells.map(escape).rename(index=_escaped, columns=_escaped)
        marked.index.names = [name and _escaped(name) for name in marked.index.names]
        if best:
            rounded = frame.round(DECIMALS)
            wins = rounded.eq(rounded.agg(best, axis=1), axis=0).to_numpy()
            marked = marked.mask(wins, "<b>" + marked + "</b>")
        html = (
            '<div style="display: inline-block; vertical-align: top; margin-right: 2em">'
            f"<p><b>{escape(caption)}</b></p>{marked.to_html(escape=False, border=0)}</div>"
        )
        return Shown(f"{caption}\n{cells.to_string()}", html)

    def figure(self, name: str) -> None:
        """Save the current figure as ``name.svg``, the same bytes every time, and show it."""
        import matplotlib.pyplot as plt

        if path := self._path(f"{name}.svg"):
            with plt.rc_context({"svg.hashsalt": name}):
                plt.savefig(path, bbox_inches="tight", metadata={"Date": None, "Creator": None})
        plt.show()

    def claims(self, ledger: Ledger) -> Ledger:
        """Save the ledger as ``claims.csv`` and return it for display."""
        if path := self._path("claims.csv"):
            ledger.frame.to_csv(path, index=False, lineterminator="\n", encoding="utf-8")
        return ledger


def _escaped(label: object) -> str:
    return escape(str(label))
