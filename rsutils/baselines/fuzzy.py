"""Three selectors for which being a neighbour is a matter of degree.

The search always takes one attribute, does not prune, and gives a tie to the first column.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from rsutils._arrays import row_blocks
from rsutils._checks import check_share
from rsutils._progress import progress
from rsutils.baselines.numeric import ClosePairs, Scorer, forward, scaled_numbers
from rsutils.rough.relations import within
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable
from rsutils.tables.numeric import Labels, Values

INCLUSION_SLACK = 1e-9


def fuzzy_rough_quickreduct(table: DecisionTable, min_gain: float = 0.0) -> Selection:
    """Select by fuzzy-rough dependency: Jensen and Shen's (2009) QuickReduct.

    On one attribute two objects are similar to degree ``max(0, 1 - gap / standard deviation)``,
    and the t-norm and implicator are Łukasiewicz's. An object then belongs to the positive region
    as far as its nearest object of another class is away, in summed standard deviations, up to 1.
    So only pairs of different classes that are still closer than 1 are tried with each candidate.

    Parameters
    ----------
    table : DecisionTable
        Numbers without gaps, in at least two classes and at most 50,000 labelled rows. Rows
        without a label are left out.
    min_gain : float, default 0
        After the first attribute, stop before a gain in dependency of no more than this.

    Returns
    -------
    Selection
        Not pruned, so not always minimal. A tie goes to the first column.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> wdbc = load_dataset("wdbc")
    >>> sorted(wdbc.positions(fuzzy_rough_quickreduct(wdbc)))
    [0, 18, 21, 22, 24, 28]
    """
    return forward(table, "fuzzy dependency", fuzzy_dependency(*scaled_numbers(table)), min_gain)


def fnrs_like(table: DecisionTable, radius: float = 0.25, min_gain: float = 0.001) -> Selection:
    """Select by the dependency of fuzzy neighbourhoods, after Wang et al. (2016).

    Our rendering of a method whose text we could not read, with parameters of our choosing.
    Similarity is 1 less the largest gap, on attributes scaled to [0, 1], and 0 beyond `radius`.
    An object belongs to a class as far as its neighbourhood under all attributes does. The score
    is the share of objects whose neighbourhood lies inside their fuzzy class. Where classes overlap
    heavily, no two attributes may raise it, and the search then stops at one.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fnrs_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    return forward(table, "dependency", fuzzy_inclusion(*scaled_numbers(table), radius), min_gain)


def fmi_like(table: DecisionTable, radius: float = 0.25, min_gain: float = 0.01) -> Selection:
    """Select by fuzzy mutual information, after Yu et al. (2007) and F. Xu et al. (2009).

    Our rendering of a method whose text we could not read. The similarity is ours too: it falls
    from 1 to 0 as the largest gap, on attributes scaled to [0, 1], grows to `radius`.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fmi_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    scorer = fuzzy_information(*scaled_numbers(table), radius)
    return forward(table, "information", scorer, min_gain)


def fuzzy_dependency(values: Values, labels: Labels) -> Scorer:
    """Score as `fuzzy_rough_quickreduct` describes.

    Examples
    --------
    >>> fuzzy_dependency(np.array([[0.0], [0.5], [1.0]]), np.array([0, 0, 1]))([], [0])
    array([1.])
    """
    deviation = values.std(axis=0, ddof=1)
    pairs = ClosePairs(values / np.where(deviation > 0, deviation, 1), "cityblock", reach=1)
    classes = [labels == label for label in np.unique(labels)]

    def scorer(chosen: list[int], rest: list[int]) -> Values:
        margins = [pairs.nearest(inside, ~inside, chosen, rest) for inside in classes]
        return np.hstack(margins).clip(max=1).mean(axis=1)

    return scorer


def fuzzy_inclusion(values: Values, labels: Labels, radius: float) -> Scorer:
    """Score as `fnrs_like` describes.

    Examples
    --------
    >>> fuzzy_inclusion(np.array([[0.0], [0.9], [1.0]]), np.array([0, 0, 1]), 0.25)([], [0])
    array([0.33333333])
    """
    check_share("radius", radius)
    pairs = ClosePairs(values, "chebyshev", radius)

    def similarity(distance: Values) -> Values:
        return (1 - distance) * within(distance, radius)

    def neighbours_among(members: Values) -> Values:
        blocks = progress(row_blocks(len(values), len(members)), "Comparing pairs")
        rows = (similarity(cdist(values[block], members, "chebyshev")) for block in blocks)
        return np.concatenate([row.sum(axis=1) for row in rows])

    def exceeds(ceiling: Values) -> Callable[[Values, NDArray], NDArray]:
        return lambda distance, other: similarity(distance) > ceiling[other]

    classes = [labels == label for label in np.unique(labels)]
    neighbours = np.array([neighbours_among(values[inside]) for inside in classes])
    ceilings = neighbours / neighbours.sum(axis=0) + INCLUSION_SLACK

    def scorer(chosen: list[int], rest: list[int]) -> Values:
        included = np.zeros(len(rest))
        for inside, ceiling in zip(classes, ceilings, strict=True):
            partial = ceiling < 1  # no similarity can exceed a full membership
            excesses = pairs.total(exceeds(ceiling[partial]), inside, partial, chosen, rest)
            included += (excesses == 0).sum(axis=1)
        return included / len(labels)

    return scorer


def fuzzy_information(values: Values, labels: Labels, radius: float) -> Scorer:
    """Score as `fmi_like` describes.

    Examples
    --------
    >>> fuzzy_information(np.array([[0.0], [1.0]]), np.array([0, 1]), 0.25)([], [0])
    array([1.])
    """
    check_share("radius", radius)
    if radius == 0:
        raise ValueError("radius must be above 0: the similarity falls to 0 over that distance.")
    pairs = ClosePairs(values / radius, "chebyshev", reach=1)
    prior = np.bincount(labels)[labels] / len(labels)

    def similarity(distance: Values, _: NDArray) -> Values:
        return (1 - distance).clip(min=0)

    def scorer(chosen: list[int], rest: list[int]) -> Values:
        classmates, strangers = np.zeros((2, len(rest), len(labels)))
        for label in np.unique(labels):
            inside = labels == label
            classmates[:, inside] = pairs.total(similarity, inside, inside, chosen, rest)
            strangers[:, inside] = pairs.total(similarity, inside, ~inside, chosen, rest)
        return np.log2(classmates / (classmates + strangers) / prior).mean(axis=1)

    return scorer
