"""The look that all figures share."""

from collections.abc import Hashable, Iterable
from itertools import cycle
from pathlib import Path

import matplotlib.pyplot as plt
import seaborn as sns
from matplotlib.axes import Axes

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#444444", "#B8A800"]
BLUE, ORANGE, GREEN, RED = COLOURS[:4]
GREY, PALE, INK = "#999999", "#E8EEF4", "#222222"
MARKERS = "os^DvPX*"
EMBEDDED_FONTS: dict = {"pdf.fonttype": 42, "ps.fonttype": 42}  # publishers refuse Type 3 fonts


def use_style() -> None:
    """Give every figure of this session the notebooks' colours, fonts and size.

    Examples
    --------
    >>> with plt.rc_context():
    ...     use_style()
    ...     plt.rcParams["axes.spines.top"]
    False
    """
    settings = {
        "axes.spines.top": False,
        "axes.spines.right": False,
        "figure.dpi": 96,
        "figure.figsize": (7, 3.4),
        **EMBEDDED_FONTS,
    }
    sns.set_theme("paper", "ticks", COLOURS, "DejaVu Sans", font_scale=1.05, rc=settings)


def save(path: str | Path) -> None:
    """Save the current figure for a paper: cropped, and with fonts that publishers accept.

    Parameters
    ----------
    path : str or Path
        Its ending, such as ".pdf", gives the format.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = plt.plot([1, 2])
    ...     save(Path(folder, "line.pdf"))
    """
    with plt.rc_context(EMBEDDED_FONTS):
        plt.savefig(path, bbox_inches="tight", dpi=300)


def palette(levels: Iterable[Hashable]) -> dict[Hashable, str]:
    """Give each distinct level a colour, in order of first appearance."""
    return dict(zip(dict.fromkeys(levels), cycle(COLOURS)))


def literal(label: object) -> str:
    """Keep a name with dollar signs from being typeset as a formula."""
    return str(label).replace("$", r"\$")


def axes(ax: Axes | None, width: float = 7, height: float = 3.4) -> Axes:
    """Return the given axes, or those of a new figure."""
    return ax or plt.subplots(figsize=(width, height), layout="constrained")[1]


def row_of_axes(count: int, width: float = 3.3, height: float = 3.2) -> list[Axes]:
    """Return `count` axes side by side in a new figure, each of the given size.

    Parameters
    ----------
    count : int
    width, height : float
        In inches.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> len(row_of_axes(3))
    3
    """
    size = (count * width, height)
    return list(plt.subplots(1, count, figsize=size, layout="constrained", squeeze=False)[1][0])
