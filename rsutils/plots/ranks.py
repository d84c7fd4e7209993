"""The critical-difference diagram."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from rsutils._checks import check_choice
from rsutils.plots.style import BLUE, INK, axes, literal


def rank_diagram(
    ranks: pd.Series,
    gap: float,
    control: Hashable | None = None,
    ax: Axes | None = None,
    title: str = "",
) -> Axes:
    """Draw mean ranks on a line, in the layout of Demšar (2006), with the best on the left.

    Parameters
    ----------
    ranks : Series
        The mean rank of each method.
    gap : float
        The critical difference. A bar joins each group of methods whose ranks lie within it.
    control : str, optional
        Draw one bar instead, which reaches that far to either side of this method.
    ax : Axes, optional
    title : str, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rank_diagram(pd.Series({"a": 1.2, "b": 1.8}), gap=0.5)
    >>> [text.get_text().strip() for text in ax.texts]
    ['a (1.20)', '(1.80) b', 'CD = 0.50']
    """
    from scikit_posthocs import critical_difference_diagram

    if control is not None:
        check_choice("method", control, ranks.index.tolist())
    k, names = len(ranks), [literal(name) for name in ranks.index]
    ax, values = axes(ax, 6.5, diagram_height(k)), ranks.to_numpy()
    # The library asks for p-values, and joins the methods whose p is high.
    alike = (np.abs(values[:, None] - values) <= gap) & (control is None) | np.eye(k, dtype=bool)
    colours = [BLUE if name == control else INK for name in ranks.index]
    critical_difference_diagram(
        pd.Series(values, names),
        pd.DataFrame(alike.astype(float), names, names),
        ax=ax,
        label_fmt_left="{label} ({rank:.2f}) ",
        label_fmt_right=" ({rank:.2f}) {label}",
        color_palette=dict(zip(names, colours, strict=True)),
        marker_props={"s": 9, "clip_on": False},
        elbow_props={"linewidth": 0.8, "clip_on": False},
        crossbar_props={"color": INK, "linewidth": 3.5, "solid_capstyle": "round"},
        text_h_margin=0.05 * k,
    )
    bottom = min(text.get_position()[1] for text in ax.texts) - 0.5
    if control is not None:
        reach = np.clip([ranks[control] - gap, ranks[control] + gap], 1, k)
        ax.plot(reach, [0, 0], color=BLUE, linewidth=3.5, solid_capstyle="butt", clip_on=False)
    above = ax.transData + ScaledTranslation(0, 0.33, ax.figure.dpi_scale_trans)  # in inches
    ax.plot([1, 1 + gap], [0, 0], "|-", color=INK, linewidth=1, transform=above, clip_on=False)
    ax.text(1, 0, f"CD = {gap:.2f}  ", ha="right", va="center", transform=above)
    ax.set(xlim=(1 - 0.05 * k, max(k, 1 + gap) + 0.05 * k), ylim=(bottom, 0))
    ax.set_xticks(range(1, k + 1))
    ax.spines["top"].set(visible=True, bounds=(1, k))
    ax.set_title(literal(title), fontsize=9, y=1, pad=35)
    return ax


def diagram_height(methods: int) -> float:
    """Return the inches that a diagram of so many methods needs."""
    return 1.4 + 0.16 * methods
