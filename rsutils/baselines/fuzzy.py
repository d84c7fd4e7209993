"""Three selectors for which being a neighbour is a matter of degree.

They take categories and gaps as `relations.fuzzy` does, and search as `forward_select` does.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import unit_scaled
from rsutils._checks import check_share
from rsutils.baselines.neighbourhood import HALF
from rsutils.rough.distances import by_distance, fuzzy
from rsutils.rough.engine.counts import Counts
from rsutils.rough.engine.pairs import ClosePairs
from rsutils.rough.engine.runs import SLACK
from rsutils.rough.engine.spaces import Rows, Values
from rsutils.rough.granules import Granules
from rsutils.rough.measures import mutual_information, vectorised
from rsutils.rough.search import forward_select
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable, check_two_classes


def fuzzy_rough_quickreduct(table: DecisionTable, min_gain: float = 0.0) -> Selection:
    """Select by fuzzy-rough dependency: Jensen and Shen's (2009) QuickReduct.

    On one attribute two numbers are similar to degree ``1 - difference / standard deviation``, or
    0, and the t-norm and implicator are Łukasiewicz's. An object then belongs to the positive
    region as far as its nearest object of another class is away, in summed standard deviations, up
    to 1.

    Parameters
    ----------
    table : DecisionTable
        In at least two classes, with at most 50,000 labelled rows.
    min_gain : float, default 0

    Returns
    -------
    Selection
        Not pruned, so not always minimal.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> wdbc = load_dataset("wdbc")
    >>> sorted(wdbc.positions(fuzzy_rough_quickreduct(wdbc)))
    [0, 18, 21, 22, 24, 28]
    """
    values = check_two_classes(table).values[table.labels >= 0]
    scaled = unit_scaled(values, like=values)
    scaled[:, np.isfinite(scaled).sum(axis=0) < 2] = 0
    deviation = np.nanstd(scaled, axis=0, ddof=1)
    weights = 1 / np.where((deviation > 0) & ~table.is_categorical, deviation, 1)
    return forward_select(
        Granules(table, fuzzy(1, "lukasiewicz", weights)), fuzzy_dependency, min_gain, at_least=0
    )


def fnrs_like(table: DecisionTable, radius: float = 0.25, min_gain: float = 0.001) -> Selection:
    """Select by the dependency of fuzzy neighbourhoods, after Wang et al. (2016).

    Our rendering of a method whose text we could not read, with parameters of our choosing.
    Similarity is 1 less the largest distance on an attribute, and 0 beyond `radius`. An object
    belongs to a class as far as its neighbourhood under all attributes does. The score is the
    share of objects whose neighbourhood lies inside their fuzzy class.

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.25
    min_gain : float, default 0.001

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fnrs_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    check_share("radius", radius)
    reach = radius * SLACK

    def granules(degree: partial) -> Granules:
        engine = partial(ClosePairs, reach=reach, degree=degree)
        return Granules(check_two_classes(table), by_distance("fuzzy", "chebyshev", engine))

    similar = granules(partial(_similarity, reach))
    counts = similar.counts().to_numpy().T
    limits = np.minimum(reach, 2 - SLACK - counts / counts.sum(axis=0))
    excess = granules(partial(_exceeds, limits, similar.labels))
    return forward_select(excess, inclusion, min_gain, at_least=HALF, tie_break=similar)


def fmi_like(table: DecisionTable, radius: float = 0.25, min_gain: float = 0.01) -> Selection:
    """Select by fuzzy mutual information, after Yu et al. (2007) and F. Xu et al. (2009).

    Our rendering of a method whose text we could not read. The similarity is ours too.

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.25
        As in `relations.fuzzy`.
    min_gain : float, default 0.01

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fmi_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    granules = Granules(check_two_classes(table), fuzzy(radius))
    return forward_select(granules, mutual_information, min_gain, at_least=HALF)


@vectorised()
def fuzzy_dependency(counts: Counts) -> NDArray:
    """Return the mean of 1 less each object's greatest degree to an object of another class."""
    return 1 - counts.total(counts.doubt) / counts.n


@vectorised(ignores_pure=False)
def inclusion(counts: Counts) -> NDArray:
    """Return the share of objects without a neighbour, where `_exceeds` says who is one."""
    return (counts.sizes == 0).mean(axis=-1)


def _similarity(reach: float, distances: Values, *_: Rows) -> Values:
    return np.where(distances <= reach, 1 - distances, 0)


def _exceeds(limits: Values, labels: Rows, d: Values, x: Rows, y: Rows) -> NDArray:
    """Say whether y is more similar to x than it is a member of x's fuzzy class."""
    return d <= limits[labels[x], y]
