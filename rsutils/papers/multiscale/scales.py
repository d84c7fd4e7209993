"""Ways to give one attribute its levels, finest first."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._arrays import DECIMALS
from rsutils._checks import check_choice, listing
from rsutils.tables.discretization import intervals


def standard_deviation_scales(values: NDArray, like: NDArray) -> list[NDArray]:
    """Cut every standard deviation from the minimum, then merge the top two bands down to three.

    This is our recollection of the method of Li and Hu that the paper cites. The bands are those
    of `like`, and values beyond it join the nearest one.

    Examples
    --------
    >>> values = np.array([0.0] * 8 + [2, 4, 6])
    >>> [level[-4:].tolist() for level in standard_deviation_scales(values, values)]
    [[0, 0, 1, 2]]
    """
    spread = like.std(ddof=1) if np.ptp(like) else np.inf
    bands = np.unique(np.floor((like - like.min()) / spread))
    finest = np.floor((values - like.min()) / spread).clip(0).astype(int)
    return [np.minimum(finest, int(top)) for top in bands[min(2, len(bands) - 1) :][::-1]]


def dyadic_scales(values: NDArray, like: NDArray, levels: int) -> list[NDArray]:
    """Cut the range of `like` into 2, 4, 8, ... equal bands. The last level ignores the attribute.

    Examples
    --------
    >>> values = np.array([0.0, 3, 6, 10])
    >>> [level.tolist() for level in dyadic_scales(values, values, 3)]
    [[0, 1, 2, 3], [0, 0, 1, 1], [0, 0, 0, 0]]
    """
    bands = 2 ** (levels - 1)
    # Rounding keeps a value that is exactly on a cut from falling a hair short of it.
    finest = np.floor(((values - like.min()) / (np.ptp(like) or np.inf) * bands).round(DECIMALS))
    return [finest.clip(0, bands - 1).astype(int) >> shift for shift in range(levels)]


def hierarchy_scales(frame: pd.DataFrame, name: Hashable, steps: Sequence[Any]) -> list[Any]:
    """Follow a user's steps upwards from a column; see `MultiScaleTable.from_hierarchy`."""
    levels = [frame[name].array]
    for position, step in enumerate(steps):
        if isinstance(step, Mapping | pd.Series):
            below = pd.Series(levels[-1], dtype=object)
            if absent := [value for value in below.dropna().unique() if value not in step]:
                raise ValueError(f"The hierarchy of {name!r} has no place for {listing(absent)}.")
            levels.append(below.map(dict(step)).array)
        elif isinstance(step, str):
            check_choice("column", step, frame.columns.tolist())
            levels.append(frame[step].array)
        elif pd.api.types.is_list_like(step) and frame[name].dtype.kind in "iuf":
            cut = intervals(frame[name].to_numpy(float, na_value=np.nan), step)
            levels = [*levels, cut] if position else [cut]
        else:
            raise ValueError(
                f"Each step in the hierarchy of {name!r} must be a dict, a column's name or, for "
                f"numbers, a list of cut points, not {step!r}."
            )
    return levels
