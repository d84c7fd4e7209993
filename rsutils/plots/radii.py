"""Pictures of radii that differ from one object to the next."""

from collections.abc import Collection, Hashable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from rsutils.plots.style import INK, MARKERS, RED, literal, palette, row_of_axes
from rsutils.tables import DecisionTable


def reaches(
    table: DecisionTable,
    attribute: Hashable,
    radii: Mapping[str, pd.Series],
    certain: Mapping[str, Collection[Hashable]],
) -> list[Axes]:
    """Draw, in titled panels, how far each object of a small table reaches along one attribute.

    Each labelled object has a line of its own, and a faint upright at its value.

    Parameters
    ----------
    table : DecisionTable
    attribute : str
    radii : dict of title to Series
        The radius of each labelled object.
    certain : dict of title to objects
        The positive region. The reach of any other object is drawn dashed and red.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> table = DecisionTable(pd.DataFrame({"a": [0, 1], "d": ["x", "y"]}), "d")
    >>> [ax] = reaches(table, "a", {"narrow": pd.Series([0.5, 1])}, {"narrow": [0]})
    >>> ax.get_title()
    'narrow: 1 of 2 certain'
    """
    known = table.labels >= 0
    values, labels = table.values[known, table.positions(attribute)[0]], table.labels[known]
    lines, colours = np.arange(len(values)), list(palette(table.classes).values())
    row = row_of_axes(len(radii), 2.7, 1.2 + 0.24 * len(values))
    for ax, (title, radius) in zip(row, radii.items(), strict=True):
        pure = table.labelled.isin(certain[title])
        low, high = values - radius.to_numpy(), values + radius.to_numpy()
        ax.hlines(lines[pure], low[pure], high[pure], INK, label="reaches its own class only")
        ax.hlines(lines[~pure], low[~pure], high[~pure], RED, "dashed", label="reaches another")
        for k, name in enumerate(table.classes):
            own, marker = labels == k, MARKERS[k % len(MARKERS)]
            ax.vlines(values[own], -0.5, len(values) - 0.5, colours[k], lw=0.6, alpha=0.5, zorder=0)
            label = literal(f"{table.decision} {name}")
            ax.plot(values[own], lines[own], marker, color=colours[k], markersize=6, label=label)
        ax.set_title(f"{literal(title)}: {pure.sum()} of {len(pure)} certain", fontsize=9)
        ax.set_yticks(lines, [literal(name) for name in table.labelled])
        ax.set(xlabel=literal(attribute), ylim=(len(values) - 0.5, -0.5))
        if ax is not row[0]:
            ax.sharex(row[0])
    row[0].autoscale(axis="x")
    keys = row[0].get_legend_handles_labels()
    row[0].figure.legend(*keys, loc="outside lower center", ncol=4, frameon=False)
    return row
