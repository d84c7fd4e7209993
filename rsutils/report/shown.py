"""Laying out what a notebook displays."""

from dataclasses import dataclass
from html import escape

# Without these classes, Jupyter would typeset whatever stands between two dollar signs.
PLAIN = 'class="tex2jax_ignore mathjax_ignore"'


@dataclass(frozen=True)
class Shown:
    """Something for a notebook to display, as plain text and as HTML."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def side_by_side(*tables: Shown) -> Shown:
    """Put tables in a row, as far as the page is wide.

    Parameters
    ----------
    *tables
        As `Exhibits.table` returns them.

    Returns
    -------
    Shown
        It displays itself at the end of a cell.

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

    Parameters
    ----------
    title : str
    *tables
        As `Exhibits.table` returns them.

    Returns
    -------
    Shown
        It displays itself at the end of a cell.

    Examples
    --------
    >>> folded("Ranks", Shown("one", "1")).html
    '<details><summary ...><b>Ranks</b> (click to open)</summary>1</details>'
    """
    inside = side_by_side(*tables)
    summary = f"<summary {PLAIN}><b>{escape(title)}</b> (click to open)</summary>"
    return Shown(inside.text, f"<details>{summary}{inside.html}</details>")
