"""Five selectors that give every object the same radius.

Those named ``_like`` are our renderings of published methods whose text we could not read, with
parameters of our choosing. All take categories and gaps as `relations.ball` does, at most 50,000
labelled rows, and search as `forward_select` does.
"""

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import unit_scaled
from rsutils._checks import check_share
from rsutils.rough import measures
from rsutils.rough.distances import ball
from rsutils.rough.engine.counts import Counts
from rsutils.rough.granules import Granules
from rsutils.rough.relations import Relation, within
from rsutils.rough.search import forward_select
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable, check_two_classes

HALF = 0.5  # of what all attributes gain: a rival that stopped short of it would be a straw man


def nrs_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.001) -> Selection:
    """Select by the dependency of Euclidean neighbourhoods, after Hu et al. (2008).

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.15
        On numbers scaled to [0, 1].
    min_gain : float, default 0.001

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> nrs_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    granules = Granules(check_two_classes(table), ball(radius))
    return forward_select(granules, measures.dependency, min_gain, at_least=HALF)


def variable_precision(
    table: DecisionTable, radius: float = 0.15, min_gain: float = 0.001, error: float = 0.1
) -> Selection:
    """Select as `nrs_like` does, by a dependency that forgives a few neighbours of other classes.

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.15
        On numbers scaled to [0, 1].
    min_gain : float, default 0.001
    error : float, default 0.1
        As in `measures.variable_precision`.

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> variable_precision(load_dataset("iris")).attributes[0]
    'PW'
    """
    granules = Granules(check_two_classes(table), ball(radius))
    # One attribute often forgives most of a large class, and no second one alone adds to that.
    return forward_select(granules, measures.variable_precision(error), min_gain, at_least=0.9)


def wnrs_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.001) -> Selection:
    """Select as `nrs_like` does, with attributes weighted first, after M. Hu et al. (2021).

    The weights come from a regression on the class numbers, so they depend on the classes' order.
    A gap enters it as its column's mean. A categorical attribute keeps the mean weight, 1.

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.15
        On numbers scaled to [0, 1].
    min_gain : float, default 0.001

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> wnrs_like(load_dataset("iris")).attributes[0]
    'PL'
    """
    known, numeric = check_two_classes(table).labels >= 0, ~table.is_categorical
    values = table.values[known][:, numeric]
    scaled = unit_scaled(values, like=values)
    means = np.nansum(scaled, axis=0) / np.maximum(np.isfinite(scaled).sum(axis=0), 1)
    filled = np.where(np.isnan(scaled), means, scaled)
    sizes = np.abs(np.linalg.lstsq(filled, table.labels[known] + 1.0)[0])
    weights = sizes * len(sizes) / (sizes.sum() or 1)
    relation = ball(radius, dict(zip(table.X.columns[numeric], weights.tolist(), strict=True)))
    return forward_select(Granules(table, relation), measures.dependency, min_gain, at_least=HALF)


def nsi_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.001) -> Selection:
    """Select by neighbourhood self-information, after Wang et al. (2020).

    The score is the sum over classes of (1 - r) ln r, where r is the size of the class's lower
    approximation over that of its upper one. An empty lower approximation counts as 0.5.

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.15
        On numbers scaled to [0, 1].
    min_gain : float, default 0.001

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> nsi_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    granules = Granules(check_two_classes(table), ball(radius))
    return forward_select(granules, self_information, min_gain, at_least=HALF)


def nmi_like(table: DecisionTable, radius: float = 0.15, min_gain: float = 0.01) -> Selection:
    """Select by the mutual information of box neighbourhoods and classes, after Hu et al. (2011).

    Parameters
    ----------
    table : DecisionTable
    radius : float, default 0.15
        On numbers scaled to [0, 1].
    min_gain : float, default 0.01

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> nmi_like(load_dataset("iris")).attributes[0]
    'PW'
    """
    granules = Granules(check_two_classes(table), box(table, radius, table.labels >= 0))
    return forward_select(granules, measures.mutual_information, min_gain, at_least=HALF)


@measures.vectorised()
def self_information(counts: Counts) -> NDArray:
    """Score as `nsi_like` describes: 0 when every class is exact, and negative otherwise."""
    sizes = counts.class_sizes
    is_own = np.arange(len(sizes))[:, None] == counts.labels
    touched = counts.strangers > 0
    lower = sizes - (touched.any(axis=-2, keepdims=True) & is_own).sum(axis=-1)
    precision = np.maximum(lower, 0.5) / np.maximum(sizes + touched.sum(axis=-1), 0.5)
    return ((1 - precision) * np.log(precision)).sum(axis=-1)


def box(table: DecisionTable, radius: float, rows: NDArray | slice = slice(None)) -> Relation:
    """Relate objects within a share of each numeric attribute's range over some rows."""
    check_share("radius", radius)
    values = table.values[rows]
    ranges = np.nan_to_num(np.fmax.reduce(values) - np.fmin.reduce(values)) * ~table.is_categorical
    return within(dict(zip(table.attributes, (radius * ranges).tolist(), strict=True)))
