"""Measures: how well granules tell the classes apart, from their class counts alone.

A measure is a function of two arrays. `counts` has a row for each object and a column for each
class, and says how many of the object's neighbours are in the class. `labels` has each object's
own class number. The examples share three objects, the last two of which are neighbours:

>>> counts, labels = [[1, 0], [1, 1], [1, 1]], [0, 0, 1]
>>> round(purity(counts, labels), 3)
0.667
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rsutils._checks import check_share
from rsutils.rough.engine.counts import Counts
from rsutils.rough.engine.runs import is_within

Measure: TypeAlias = Callable[..., Any]


def vectorised(ignores_pure: bool = True) -> Callable[[Callable[[Counts], NDArray]], Measure]:
    """Make a measure of a function of `Counts`, which scores many subsets in one call.

    If it stays the same when pure granules are left out, the searches stop following those.
    """

    def decorate(function: Callable[[Counts], NDArray]) -> Measure:
        @wraps(function, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
        def measure(counts: Any, labels: ArrayLike | None = None) -> Any:
            if isinstance(counts, Counts):
                return function(counts)
            if labels is None:
                raise TypeError(f"{function.__name__} takes counts and labels.")
            members, classes = np.asarray(counts, float).T, np.asarray(labels)
            sizes = np.bincount(classes, minlength=len(members))
            return float(function(Counts(members, sizes, classes)))

        vars(measure).pop("__wrapped__")  # or help() would show the inner signature
        vars(measure)["ignores_pure"] = ignores_pure
        return measure

    return decorate


def is_vectorised(measure: Measure) -> bool:
    """Say whether `vectorised` made this measure. A wrapper may have copied its marks."""
    return hasattr(measure, "ignores_pure") and not hasattr(measure, "__wrapped__")


def ignores_pure(measure: Measure) -> bool:
    """Say whether a search may leave pure granules out of this measure's counts."""
    return is_vectorised(measure) and vars(measure)["ignores_pure"]


@vectorised()
def dependency(counts: Counts) -> NDArray:
    """Return the share of objects whose granule lies inside one class.

    Parameters
    ----------
    counts : array of shape (objects, classes)
    labels : array of shape (objects,)

    Returns
    -------
    float

    Examples
    --------
    >>> round(dependency([[1, 0], [1, 1], [1, 1]], [0, 0, 1]), 3)
    0.333
    """
    return (counts.n - counts.total(counts.doubt > 0)) / counts.n


def variable_precision(error: float = 0.1) -> Measure:
    """Return a dependency that forgives a few neighbours of other classes, after Ziarko.

    Parameters
    ----------
    error : float, default 0.1
        An object counts if at most this share of its granule is of other classes than its own.

    Returns
    -------
    callable(counts, labels) -> float

    Examples
    --------
    >>> variable_precision(0.25)([[3, 1]] * 4, [0, 0, 0, 1])
    0.75
    """
    check_share("error", error)

    @vectorised()
    def precise_share(counts: Counts) -> NDArray:
        failed = counts.total_by_class(lambda own, size: ~is_within(size - own, error * size))
        return 1 - failed / counts.n

    return precise_share


@vectorised()
def purity(counts: Counts) -> NDArray:
    """Return the mean share of an object's granule that is of its own class: 1 less Gini's index.

    Parameters
    ----------
    counts : array of shape (objects, classes)
    labels : array of shape (objects,)

    Returns
    -------
    float

    Examples
    --------
    >>> purity([[1, 1], [1, 1]], [0, 1])
    0.5
    """
    return 1 - gini_impurity(counts)


@vectorised()
def mutual_information(counts: Counts) -> NDArray:
    """Return how many bits a granule tells of its object's class, on average.

    Parameters
    ----------
    counts : array of shape (objects, classes)
    labels : array of shape (objects,)

    Returns
    -------
    float
        The entropy of the classes less their conditional entropy. On a partition it is Shannon's.

    Examples
    --------
    >>> mutual_information([[1, 0], [0, 1]], [0, 1])
    1.0
    """
    sizes = counts.class_sizes
    return np.log2(counts.n) - sizes @ counts.log2(sizes) / counts.n - conditional_entropy(counts)


# Lower is better for those that follow, and only the package's own searches use them.


@vectorised()
def conditional_entropy(counts: Counts) -> NDArray:
    """Return the mean over objects of -log2 of their own class's share of their granule."""
    own = counts.total_by_class(lambda own, _: counts.log2(own))
    return (counts.total(counts.log2(counts.sizes)) - own) / counts.n


@vectorised()
def gini_impurity(counts: Counts) -> NDArray:
    """Return the mean over objects of the other classes' share of their granule."""
    return counts.total_by_class(lambda own, size: (size - own) / np.maximum(size, 1)) / counts.n


def inconsistent_pairs(counts: Counts) -> NDArray:
    """Count the ordered pairs of neighbours that have different labels."""
    return counts.total_by_class(lambda own, size: size - own)


def indiscernible_pairs(counts: Counts) -> NDArray:
    """Count the ordered pairs of neighbours. Objects alone in their granule may be left out."""
    return counts.n + counts.total(counts.sizes - 1)


def conditional_tolerance_entropy(counts: Counts) -> NDArray:
    """Return the sum over objects of the label entropy in their granule, times its share."""
    members, sizes = counts.members, counts.sizes
    bits = sizes * counts.log2(sizes) - (members * counts.log2(members)).sum(axis=-2)
    return counts.total(bits) / counts.n
