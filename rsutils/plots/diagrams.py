"""Schematic diagrams."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from rsutils.plots.style import BLUE, INK, PALE, axes


def flow_chart(steps: Sequence[str], loop: tuple[int, int, str] | None = None) -> Axes:
    """Draw steps from left to right, with an optional labelled arrow back to an earlier step.

    Parameters
    ----------
    steps : list of str
    loop : (int, int, str), optional
        The positions of the steps at which the arrow starts and ends, and its label.

    Returns
    -------
    Axes

    Examples
    --------
    >>> flow_chart(["start", "work", "done?"], loop=(2, 1, "no")).texts[0].get_text()
    'start'
    """
    ax = axes(None, 2 * len(steps), 1.7 if loop else 1.1)
    box = {"boxstyle": "round,pad=0.6", "facecolor": PALE, "edgecolor": BLUE}
    texts = [
        ax.text(i, 0, step, ha="center", va="center", bbox=box) for i, step in enumerate(steps)
    ]

    def arrow(start: int, end: int, bend: float = 0) -> None:
        style = {"arrowstyle": "-|>", "color": INK, "connectionstyle": f"arc3,rad={bend}"}
        ends = {"patchA": texts[start].get_bbox_patch(), "patchB": texts[end].get_bbox_patch()}
        ax.annotate("", (end, 0), (start, 0), arrowprops=style | ends)

    for i in range(len(steps) - 1):
        arrow(i, i + 1)
    if loop:
        start, end, label = loop
        arrow(start, end, bend=-0.75 / (start - end))
        ax.text((start + end) / 2, -1.1, label, ha="center", va="top")
    ax.set(xlim=(-0.5, len(steps) - 0.5), ylim=(-1.4 if loop else -0.7, 0.7))
    ax.axis("off")
    return ax
