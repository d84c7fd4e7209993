"""Array helpers that keep memory bounded and ties the same on every machine."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

DECIMALS = 10  # values that agree this far are tied


def row_blocks(rows: int, width: int, cells: int = 1 << 16) -> list[slice]:
    """Cut the rows of a `rows` x `width` array into slices of about `cells` cells.

    Examples
    --------
    >>> row_blocks(5, 10, cells=30)
    [slice(0, 3, None), slice(3, 6, None)]
    """
    size = max(1, cells // max(1, width))
    return [slice(start, start + size) for start in range(0, rows, size)]


def best_first(scores: ArrayLike) -> NDArray[np.intp]:
    """Return the positions of the scores from the highest down, ties keeping their order.

    Examples
    --------
    >>> best_first([0.3, 0.1 + 0.2, 0.5])
    array([2, 0, 1])
    """
    return np.argsort(-np.round(np.asarray(scores), DECIMALS), kind="stable")


def nearest(distances: NDArray[np.float64], k: int) -> NDArray[np.intp]:
    """Return the columns of each row's k smallest distances, ties going to the lowest column.

    Examples
    --------
    >>> nearest(np.array([[0.1 + 0.2, 0.3, 0.0]]), 2)
    array([[2, 0]])
    """
    remaining = distances.round(DECIMALS)
    found = np.empty((len(distances), min(k, distances.shape[1])), np.intp)
    for column in found.T:
        column[:] = remaining.argmin(axis=1)
        remaining[np.arange(len(column)), column] = np.inf
    return found


def unit_scaled(values: NDArray[np.float64], like: NDArray[np.float64]) -> NDArray[np.float64]:
    """Shift and scale each column so that the same column of `like` would run from 0 to 1.

    Gaps stay gaps, and a constant column is only shifted.

    Examples
    --------
    >>> columns = np.array([[2.0, 7.0], [4.0, 7.0], [np.nan, 7.0]])
    >>> unit_scaled(columns, like=columns).tolist()
    [[0.0, 0.0], [1.0, 0.0], [nan, 0.0]]
    """
    low = np.fmin.reduce(like)
    spread = np.fmax.reduce(like) - low
    return (values - low) / np.where(spread > 0, spread, 1)
