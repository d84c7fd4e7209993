"""Pictures of small tables: distances, neighbours and granules."""

from collections.abc import Hashable, Iterable, Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rsutils.plots.style import GREY, INK, MARKERS, RED, axes, literal, palette, row_of_axes
from rsutils.tables import DecisionTable


def matrices(frames: Mapping[str, pd.DataFrame]) -> list[Axes]:
    """Draw small matrices of values from 0 to 1 side by side, with the values written in.

    Parameters
    ----------
    frames : dict of title to DataFrame

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> [ax.get_title() for ax in matrices({"a1": pd.DataFrame([[0, 1], [1, 0]])})]
    ['a1']
    """
    row = row_of_axes(len(frames))
    for ax, (title, frame) in zip(row, frames.items(), strict=True):
        text = frame.map(lambda value: f"{value:.2f}".rstrip("0").rstrip("."))
        shading = {"vmin": 0, "vmax": 1, "cmap": "Blues", "cbar": False, "square": True}
        sns.heatmap(frame, annot=text, fmt="", annot_kws={"size": 8}, ax=ax, **shading)
        ax.set(title=literal(title), xlabel="", ylabel="")
        ax.tick_params(length=0, labelrotation=0)
    return row


def neighbour_graph(
    granules: Mapping[str, Mapping[Hashable, Iterable[Hashable]]], labels: pd.Series
) -> list[Axes]:
    """Draw titled relations side by side: objects on a circle, joined to their neighbours.

    Colour shows the label. A red line joins different labels, and an object with no red line,
    which is in the positive region, has a black ring.

    Parameters
    ----------
    granules : dict of title to dict
        Each inner dict lists the neighbours of every object.
    labels : Series

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> labels = pd.Series({"x": "flu", "y": "cold"})
    >>> len(neighbour_graph({"fever": {"x": ["x", "y"], "y": ["x", "y"]}}, labels))
    1
    """
    row, colours = row_of_axes(len(granules), 2.6, 3), palette(labels.dropna())
    for ax, (title, neighbours) in zip(row, granules.items(), strict=True):
        names = sorted(neighbours, key=lambda name: list(colours).index(labels[name]))
        angles = np.linspace(0, 2 * np.pi, len(names), endpoint=False)
        places = dict(zip(names, np.column_stack([np.sin(angles), np.cos(angles)]), strict=True))
        for name, (x, y) in places.items():
            rivals = [other for other in neighbours[name] if labels[other] != labels[name]]
            for other in neighbours[name]:
                line = np.column_stack([(x, y), places[other]])
                ax.plot(*line, color=RED if other in rivals else GREY, lw=1.2, zorder=1)
            ring = "white" if rivals else INK
            ax.scatter(x, y, s=520, color=colours[labels[name]], edgecolor=ring, lw=2.5, zorder=2)
            ax.text(x, y, literal(name), ha="center", va="center", color="white", weight="bold")
        ax.set(title=literal(title), xlim=(-1.3, 1.3), ylim=(-1.25, 1.3), aspect="equal")
        ax.axis("off")
    _legend(row[0], colours)
    return row


def partitions(blocks: Mapping[str, Iterable[Iterable[Hashable]]], labels: pd.Series) -> list[Axes]:
    """Draw titled partitions, one above the other. Blocks of mixed labels are shaded.

    Parameters
    ----------
    blocks : dict of title to list of sets
    labels : Series

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> len(partitions({"fever": [{"x", "y"}]}, pd.Series({"x": "flu", "y": "cold"}))[0].patches)
    1
    """
    _, grid = plt.subplots(
        len(blocks),
        figsize=(1.5 + len(labels) * 0.85, 0.4 + 0.85 * len(blocks)),
        layout="constrained",
        squeeze=False,
    )
    colours = palette(labels)
    for ax, (title, partition) in zip(grid[:, 0], blocks.items(), strict=True):
        left = 0
        for block in map(set, partition):
            members = labels[labels.index.isin(block)]
            shade = "white" if members.nunique() == 1 else "#D5D5D5"
            ax.add_patch(Rectangle((left - 0.45, -0.5), len(block) - 0.1, 1, fc=shade, ec=INK))
            for x, (name, label) in enumerate(members.items(), left):
                ax.scatter(x, 0, s=900, color=colours[label])
                ax.text(x, 0, literal(name), ha="center", va="center", color="white", weight="bold")
            left += len(block)
        ax.text(-0.7, 0, literal(title), ha="right", va="center")
        ax.set(xlim=(-0.6, len(labels) - 0.4), ylim=(-0.55, 0.55))
        ax.axis("off")
    _legend(grid[0, 0], colours)
    return list(grid[:, 0])


def _legend(ax: Axes, colours: Mapping[Hashable, str]) -> None:
    keys = [ax.scatter([], [], color=colour) for colour in colours.values()]
    names = list(map(literal, colours))
    ax.figure.legend(keys, names, loc="outside lower center", ncol=len(keys), frameon=False)


def scatter_with_boxes(
    table: DecisionTable,
    x: Hashable,
    y: Hashable,
    boxes: Mapping[Hashable, tuple[float, float]] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the objects on two numeric attributes, with a box around some of them.

    Parameters
    ----------
    table : DecisionTable
        Unlabelled objects are drawn hollow.
    x, y : str
    boxes : dict of object to (float, float), optional
        How far each box reaches from its object along `x` and along `y`.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> len(scatter_with_boxes(load_dataset("wine"), "hue", "ash", {0: (0.1, 0.2)}).patches)
    1
    """
    ax = axes(ax, 6, 3.8)
    across, up = table.values[:, table.positions(x) + table.positions(y)].T
    for k, (name, colour) in enumerate(palette(table.classes).items()):
        rows, marker = table.labels == k, MARKERS[k % len(MARKERS)]
        label = literal(f"{table.decision} {name:g}" if isinstance(name, float) else name)
        ax.scatter(across[rows], up[rows], s=20, color=colour, marker=marker, label=label)
    if (rows := table.labels < 0).any():
        ax.scatter(across[rows], up[rows], s=16, color="none", edgecolor=GREY, label="no label")
    for name, (wide, tall) in (boxes or {}).items():
        row = table.objects.get_loc(name)
        corner = (across[row] - wide, up[row] - tall)
        ax.add_patch(Rectangle(corner, 2 * wide, 2 * tall, fill=False, edgecolor=INK, lw=1.1))
        ax.plot(across[row], up[row], "+", color=INK, markersize=8, markeredgewidth=1)
    ax.set(xlabel=literal(x), ylabel=literal(y))
    ax.legend(frameon=False, loc="lower center", bbox_to_anchor=(0.5, 1), ncol=4)
    return ax
