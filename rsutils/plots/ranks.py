"""Critical-difference diagrams."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from rsutils.plots.style import BLUE, GREY, INK, PALE, RED, axes, literal, row_of_axes

if TYPE_CHECKING:
    from rsutils.study.ranks import Comparison


def nemenyi_diagram(comparison: Comparison, ax: Axes | None = None, title: str = "") -> Axes:
    """Draw the mean ranks, best on top. A bar joins methods that the test cannot tell apart.

    Examples
    --------
    >>> import pandas as pd, rsutils as rs
    >>> ax = nemenyi_diagram(rs.compare(pd.DataFrame({"a": [1, 2], "b": [2, 3]})))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['b', 'a']
    """
    ranks, gap = comparison.ranks, comparison.critical_difference
    ax = _rank_axis(comparison, ax, title, f"Nemenyi CD = {gap:.2f}")
    alike = comparison.nemenyi.loc[ranks.index, ranks.index].to_numpy() >= comparison.alpha
    groups: dict[int, int] = {}
    for first, row in enumerate(alike):
        groups.setdefault(row.nonzero()[0].max(), first)  # keeps only the longest runs
    bars = [(first, last) for last, first in groups.items() if first < last]
    k = len(ranks)
    for i, (first, last) in enumerate(bars):
        x = k + (0.07 + 0.035 * i) * k
        ax.plot([x, x], [first, last], color=INK, lw=3, solid_capstyle="round", clip_on=False)
    ax.plot([1, 1 + gap], [-0.9, -0.9], color=RED, marker="|", markersize=7)
    ax.annotate("CD", (1, -0.9), (-5, 0), textcoords="offset points", ha="right", va="center")
    ax.set(xlim=(1 - 0.1 * k, max(k + (0.09 + 0.035 * len(bars)) * k, 1.1 + gap)))
    ax.set_ylim(k - 0.4, -1.4)
    return ax


def nemenyi_diagrams(comparisons: Mapping[str, Comparison]) -> list[Axes]:
    """Draw several titled diagrams side by side.

    Examples
    --------
    >>> import pandas as pd, rsutils as rs
    >>> result = rs.compare(pd.DataFrame({"a": [1, 2], "b": [2, 3]}))
    >>> len(nemenyi_diagrams({"accuracy": result, "AUC": result}))
    2
    """
    height = max(_height(comparison) for comparison in comparisons.values())
    row = row_of_axes(len(comparisons), 5, height)
    return [
        nemenyi_diagram(comparisons[title], ax, title)
        for title, ax in zip(comparisons, row, strict=True)
    ]


def control_diagram(comparison: Comparison, control: Hashable, ax: Axes | None = None) -> Axes:
    """Draw the mean ranks. Methods outside the band differ from the control (Bonferroni-Dunn).

    Examples
    --------
    >>> import pandas as pd, rsutils as rs
    >>> ax = control_diagram(rs.compare(pd.DataFrame({"a": [1, 2], "b": [2, 3]})), "a")
    >>> ax.get_xlabel()
    'mean rank (1 is best); shaded: not significantly different from a'
    """
    comparison.bonferroni_dunn(control)  # rejects an unknown control
    centre, gap = comparison.ranks[control], comparison.control_difference
    ax = _rank_axis(comparison, ax, "", f"Bonferroni-Dunn CD = {gap:.2f}")
    ax.axvspan(centre - gap, centre + gap, color=PALE, zorder=0)
    ax.axvline(centre, color=BLUE, lw=0.8, zorder=1)
    k = len(comparison.ranks)
    ax.set(xlim=(0.7, k * 1.08), ylim=(k - 0.4, -0.6))
    ax.set_xlabel(f"{ax.get_xlabel()}; shaded: not significantly different from {literal(control)}")
    return ax


def _height(comparison: Comparison) -> float:
    return 1.3 + 0.27 * len(comparison.ranks)


def _rank_axis(comparison: Comparison, ax: Axes | None, title: str, test: str) -> Axes:
    ranks = comparison.ranks
    ax, rows = axes(ax, 6, _height(comparison)), range(len(ranks))
    ax.hlines(rows, 1, len(ranks), color=GREY, lw=0.6, linestyle=":")
    ax.plot(ranks, rows, "o", color=BLUE, markersize=7)
    for row, rank in enumerate(ranks):
        ax.annotate(
            f"{rank:.2f}",
            (rank, row),
            (6, 2),
            textcoords="offset points",
            fontsize=8,
            path_effects=[withStroke(linewidth=3, foreground="white")],
        )
    ax.set_yticks(rows, [literal(name) for name in ranks.index])
    ax.set_xticks(range(1, len(ranks) + 1))
    ax.set_xlabel("mean rank (1 is best)")
    tests = f"Friedman p = {comparison.friedman_p:.2g}; {test} at α = {comparison.alpha:g}"
    ax.set_title(f"{title}\n{tests}".strip(), fontsize=9)
    return ax
