"""Four selectors that give every object the same radius.

Each is our rendering of a published method whose text we could not read, with parameters of our
choosing. Attributes are scaled to [0, 1]. The search always takes one attribute, does not prune,
and gives a tie to the first column.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rsutils._checks import check_share
from rsutils.baselines.distances import boxes
from rsutils.baselines.numeric import ClosePairs, Scorer, forward, scaled_numbers
from rsutils.rough.measures import mutual_information
from rsutils.rough.relations import within
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable
from rsutils.tables.numeric import Labels, Values


def nrs_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.001) -> Selection:
    """Select by the dependency of Euclidean neighbourhoods, after Hu et al. (2008).

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> nrs_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    return forward(table, "dependency", ball_dependency(*scaled_numbers(table), radius), min_gain)


def wnrs_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.001) -> Selection:
    """Select as `nrs_like` does, with attributes weighted first, after M. Hu et al. (2021).

    The weights come from a regression on the class numbers, so they depend on the classes' order.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> wnrs_like(load_dataset("iris")).attributes[0]
    'PL'
    """
    values, labels = scaled_numbers(table)
    weighted = values * regression_weights(values, labels)
    return forward(table, "dependency", ball_dependency(weighted, labels, radius), min_gain)


def nsi_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.001) -> Selection:
    """Select by neighbourhood self-information, after Wang et al. (2020).

    The score is the sum over classes of (1 - r) ln r, where r is the size of the class's lower
    approximation over that of its upper one. An empty lower approximation counts as 0.5.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> nsi_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    return forward(table, "score", self_information(*scaled_numbers(table), radius), min_gain)


def nmi_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.01) -> Selection:
    """Select by the mutual information of box neighbourhoods and classes, after Hu et al. (2011).

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> nmi_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    return forward(table, "information", box_information(*scaled_numbers(table), radius), min_gain)


def ball_dependency(values: Values, labels: Labels, radius: float) -> Scorer:
    """Score by the share of objects with no other class within a Euclidean radius.

    Examples
    --------
    >>> ball_dependency(np.array([[0.0], [0.9], [1.0]]), np.array([0, 0, 1]), 0.15)([], [0])
    array([0.33333333])
    """
    check_share("radius", radius)

    def scorer(chosen: list[int], rest: list[int]) -> Values:
        mixed = np.zeros((len(rest), len(labels)), bool)
        for outside, touches in _boundaries(values, labels, radius, chosen, rest):
            mixed[:, outside] |= touches
        return (~mixed).mean(axis=1)

    return scorer


def self_information(values: Values, labels: Labels, radius: float) -> Scorer:
    """Score as `nsi_like` describes: 0 when every class is exact, and negative otherwise.

    Examples
    --------
    >>> self_information(np.array([[0.0], [0.1], [1.0]]), np.array([0, 0, 1]), 0.15)([], [0])
    array([0.])
    """
    check_share("radius", radius)

    def scorer(chosen: list[int], rest: list[int]) -> Values:
        mixed, upper = np.zeros((len(rest), len(labels)), bool), []
        for outside, touches in _boundaries(values, labels, radius, chosen, rest):
            mixed[:, outside] |= touches
            upper.append(np.count_nonzero(~outside) + touches.sum(axis=1))
        lower = [(~mixed[:, labels == label]).sum(axis=1) for label in np.unique(labels)]
        precision = np.maximum(lower, 0.5) / np.array(upper)
        return ((1 - precision) * np.log(precision)).sum(axis=0)

    return scorer


def box_information(values: Values, labels: Labels, radius: float) -> Scorer:
    """Score by mutual information, with neighbours within the radius on every attribute.

    Examples
    --------
    >>> box_information(np.array([[0.0], [1.0]]), np.array([0, 1]), 0.15)([], [0])
    array([1.])
    """
    check_share("radius", radius)
    granules = boxes(values, labels, radius)
    return lambda chosen, rest: granules.narrow(chosen).try_each(rest, mutual_information)


def regression_weights(values: Values, labels: Labels) -> Values:
    """Return the sizes, with mean 1, of the least-squares coefficients for classes 1, 2, ...

    Examples
    --------
    >>> regression_weights(np.eye(2), np.array([0, 1])).round(2)
    array([0.67, 1.33])
    """
    sizes = np.abs(np.linalg.lstsq(values, labels + 1.0)[0])
    return sizes / (sizes.mean() or 1)


def _boundaries(
    values: Values, labels: Labels, radius: float, chosen: list[int], rest: list[int]
) -> Iterator[tuple[NDArray[np.bool_], NDArray[np.bool_]]]:
    """For each class, yield the objects outside it, and which of them have a neighbour in it."""
    pairs = ClosePairs(values, "sqeuclidean", radius**2)
    for label in np.unique(labels):
        outside = labels != label
        yield outside, within(np.sqrt(pairs.nearest(outside, ~outside, chosen, rest)), radius)
