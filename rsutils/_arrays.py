"""Array helpers that keep memory bounded and ties the same on every machine."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

DECIMALS = 10  # values that agree this far are tied


def row_blocks(rows: int, width: int, cells: int = 1 << 16) -> list[slice]:
    """Cut the rows of a `rows` x `width` array into slices of about `cells` cells."""
    size = max(1, cells // max(1, width))
    return [slice(start, start + size) for start in range(0, rows, size)]


def best_first(scores: ArrayLike) -> NDArray[np.intp]:
    """Return the positions of the scores from the highest down, ties keeping their order."""
    return np.argsort(-np.round(np.asarray(scores), DECIMALS), kind="stable")


def nearest(distances: NDArray[np.float64], k: int) -> NDArray[np.intp]:
    """Return the columns of each row's k smallest distances, ties going to the lowest column."""
    remaining = distances.round(DECIMALS)
    found = np.empty((len(distances), min(k, distances.shape[1])), np.intp)
    for column in found.T:
        column[:] = remaining.argmin(axis=1)
        remaining[np.arange(len(column)), column] = np.inf
    return found


def unit_scaled(values: NDArray[np.float64], like: NDArray[np.float64]) -> NDArray[np.float64]:
    """Shift and scale each column so that the same column of `like` would run from 0 to 1.

    Gaps stay gaps, and a constant column is only shifted.
    """
    low = np.fmin.reduce(like)
    spread = np.fmax.reduce(like) - low
    shifted = values - low
    if (far := (np.abs(low) > 1e5 * spread) & (spread > 0)).any():
        # Far from 0 a decimal is stored with an error that shows beside a small spread. Counting
        # in units of its 15th digit leaves the error out.
        unit = 10 ** np.floor(np.log10(np.abs(np.where(far, low, 1))) - 14)
        shifted, spread = (np.where(far, np.round(x / unit), x) for x in (shifted, spread))
    return shifted / np.where(spread > 0, spread, 1)
