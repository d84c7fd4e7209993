"""Cutting numbers into intervals."""

from collections.abc import Iterable
from itertools import pairwise
from numbers import Integral
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._checks import check_choice

Method: TypeAlias = Literal["quantile", "width", "supervised"]


def cut_points(
    values: NDArray[np.float64], labels: NDArray[np.intp], bins: int, method: Method
) -> list[float]:
    """Choose up to ``bins - 1`` cuts for one column; a value at a cut goes to the upper side.

    A column with no more than `bins` distinct values keeps them all apart, unless supervised.

    Examples
    --------
    >>> values, labels = np.array([1.0, 2, 3, 9]), np.array([0, 1, 1, 1])
    >>> [cut_points(values, labels, 2, m) for m in ("quantile", "width", "supervised")]
    [[2.5], [5.0], [1.5]]
    """
    check_choice("method", method, ["quantile", "width", "supervised"])
    if not isinstance(bins, Integral) or bins < 2:
        raise ValueError(f"bins must be a whole number of at least 2, not {bins!r}.")
    used = ~np.isnan(values) & ((labels >= 0) | (method != "supervised"))
    values, labels = values[used], labels[used]
    levels = np.unique(values)
    midpoints = (levels[:-1] + levels[1:]) / 2
    if method == "supervised" and len(levels) > 1:
        from sklearn.tree import DecisionTreeClassifier

        # The tree works in single precision, so it is given ranks.
        tree = DecisionTreeClassifier(
            criterion="entropy", max_leaf_nodes=bins, min_impurity_decrease=1e-9, random_state=0
        ).fit(levels.searchsorted(values)[:, None], labels)
        cuts = midpoints[tree.tree_.threshold[tree.tree_.feature >= 0].astype(int)]
    elif len(levels) <= bins:
        cuts = midpoints
    elif method == "quantile":
        # A cut at the minimum would part nothing, so it moves just above it.
        cuts = np.quantile(values, np.arange(1, bins) / bins)
        cuts[cuts == levels[0]] = midpoints[0]
    else:
        # Rounding keeps a cut that should be 0.3 from landing a hair above that value.
        cuts = np.linspace(levels[0], levels[-1], bins + 1)[1:-1]
        cuts = np.array([float(f"{cut:.15g}") for cut in cuts])
    return np.unique(cuts).tolist()


def intervals(values: NDArray[np.float64], cuts: Iterable[float]) -> pd.Categorical:
    """Name the interval that each value lies in. Gaps stay gaps.

    Examples
    --------
    >>> intervals(np.array([36.5, 38.0, 40.0, np.nan]), [37, 39]).tolist()
    ['< 37', '37 to 39', '≥ 39', nan]
    """
    points = np.unique(np.array(list(cuts), float))
    if not np.isfinite(points).all():
        raise ValueError(f"Cut points must be finite numbers, not {points.tolist()}.")
    codes = np.where(np.isnan(values), -1, points.searchsorted(values, side="right"))
    # The shortest spelling that leaves every value on the same side of every cut.
    levels = np.unique(values)
    for digits in range(3, 18):
        short = [float(f"{point:.{digits}g}") for point in points]
        same = np.array_equal(levels.searchsorted(short), levels.searchsorted(points))
        if same and len(set(short)) == len(short) and np.allclose(short, points, 1e-4, 0):
            break
    ends = [repr(point).removesuffix(".0") for point in short]
    inner = [f"{low} to {high}" for low, high in pairwise(ends)]
    names = [f"< {ends[0]}", *inner, f"≥ {ends[-1]}"] if ends else ["any"]
    return pd.Categorical.from_codes(codes, names, ordered=True)
