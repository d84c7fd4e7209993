"""Hasse diagrams of scale combinations."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes

from rsutils.plots.style import BLUE, COLOURS, GREY, INK, axes

Combination = tuple[int, ...]

MAX_NODES = 150


def hasse_diagram(
    levels: Combination,
    acceptable: Collection[Combination],
    marked: Collection[Combination] = (),
    paths: Iterable[Sequence[Combination]] = (),
    ax: Axes | None = None,
) -> Axes:
    """Draw every combination of levels, the finest at the bottom.

    Parameters
    ----------
    levels : tuple of int
        The coarsest combination.
    acceptable, marked : collections of combinations
        The first are shaded, and the second dark.
    paths : lists of combinations
        Each is drawn as a coloured line.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> [text.get_text() for text in hasse_diagram((2, 1), acceptable=[(1, 1)]).texts]
    ['1;1', '2;1']
    """
    if np.prod(levels, dtype=float) > MAX_NODES:
        raise ValueError(f"A diagram of more than {MAX_NODES} combinations could not be read.")
    nodes = list(product(*(range(1, top + 1) for top in levels)))
    places: dict[Combination, tuple[float, int]] = {}
    for height in {sum(node) for node in nodes}:
        row = [node for node in nodes if sum(node) == height]
        places |= {node: (i - (len(row) - 1) / 2, height) for i, node in enumerate(row)}
    if len(levels) == 2:  # a grid on its corner, with straight edges
        places = {node: ((node[0] - node[1]) / 2, sum(node)) for node in nodes}
    ax = axes(ax, 1.5 + 1.4 * max(abs(x) for x, _ in places.values()), 0.6 * sum(levels))
    for node, (x, y) in places.items():
        for i in range(len(node)):
            if above := places.get((*node[:i], node[i] + 1, *node[i + 1 :])):
                ax.plot([x, above[0]], [y, above[1]], color=GREY, lw=0.6, zorder=1)
        fill = BLUE if node in marked else "#BFDDF0" if node in acceptable else "white"
        box = {"boxstyle": "round,pad=0.35", "facecolor": fill, "edgecolor": GREY}
        ink = "white" if node in marked else INK
        ax.text(x, y, ";".join(map(str, node)), ha="center", va="center", color=ink, bbox=box)
    routes = list(paths)
    for i, path in enumerate(routes):
        across, up = np.transpose([places[node] for node in path])
        shift, colour = 0.05 * (i - (len(routes) - 1) / 2), COLOURS[1 + i % (len(COLOURS) - 1)]
        ax.plot(across + shift, up, color=colour, lw=2.5, zorder=2)
    ax.margins(0.15, 0.08)
    ax.axis("off")
    return ax
