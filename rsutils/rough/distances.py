"""Relations that come from a distance on mixed data: a ball, the k nearest, and fuzzy similarity.

On one attribute, numbers are scaled to [0, 1] among the objects compared, unequal categories are 1
apart, and a gap is at distance 0 from every value.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, Literal

import numpy as np

from rsutils._arrays import unit_scaled
from rsutils._checks import check_amount, check_choice, check_count, check_objects
from rsutils.rough.engine.pairs import ClosePairs, Nearest
from rsutils.rough.engine.runs import SLACK
from rsutils.rough.engine.spaces import Metric, Rows, Space, Values
from rsutils.rough.relations import Engine, Relation, per_column
from rsutils.tables import DecisionTable

MAX_OBJECTS = 50_000  # time is quadratic in the objects
Weights = Mapping[Hashable, float] | Values | None
T_NORMS: dict[str, Metric] = {"minimum": "chebyshev", "lukasiewicz": "cityblock"}


def ball(radius: float, weights: Weights = None) -> Relation:
    """Relate objects within a Euclidean distance, as in Hu's neighbourhood rough sets.

    Numbers are scaled to [0, 1], unequal categories are 1 apart, and a gap matches every value.
    The limit is 50,000 objects.

    Parameters
    ----------
    radius : float
    weights : dict of name to float, optional
        What to multiply some attributes' distances by.

    Returns
    -------
    Relation

    Examples
    --------
    >>> import rsutils as rs
    >>> rs.Granules(rs.load_dataset("iris"), ball(0.05)).neighbours()[0]
    [0, 17, 27, 39]
    """
    engine = partial(_balls, (check_amount("radius", radius) * SLACK) ** 2)
    return by_distance(f"ball of radius {radius:g}", "sqeuclidean", engine, weights)


def nearest(k: int) -> Relation:
    """Relate each object to itself and to the k others that are nearest, by the distance of `ball`.

    Objects as near as the k-th are neighbours too, so the order of the rows does not matter. The
    limit is 50,000 objects.

    Parameters
    ----------
    k : int

    Returns
    -------
    Relation

    Examples
    --------
    >>> import rsutils as rs
    >>> rs.Granules(rs.load_dataset("iris"), nearest(2)).neighbours()[0]
    [0, 17, 27]
    """
    check_count("k", k, least=1)
    return by_distance(f"{k} nearest", "sqeuclidean", partial(Nearest, reach=np.inf, k=k))


def fuzzy(
    radius: float,
    combine: Literal["minimum", "lukasiewicz"] = "minimum",
    weights: Weights = None,
) -> Relation:
    """Relate objects to a degree that falls from 1 to 0 as their distance grows to a radius.

    The distance on one attribute is that of `ball`, and the limit is 50,000 objects.

    Parameters
    ----------
    radius : float
        Above 0.
    combine : {"minimum", "lukasiewicz"}, default "minimum"
        A subset's degree is the least of its attributes', or 1 less all their shortfalls from 1.
    weights : dict of name to float, optional
        What to multiply some attributes' distances by.

    Returns
    -------
    Relation

    Examples
    --------
    >>> import rsutils as rs
    >>> print(rs.Granules(rs.load_dataset("iris"), fuzzy(0.25)).degrees(["PW"]).loc[0, 5].round(2))
    0.67
    """
    check_choice("combine", combine, T_NORMS)
    if not check_amount("radius", radius):
        raise ValueError("radius must be above 0: the similarity falls to 0 over that distance.")
    engine = partial(ClosePairs, reach=1, degree=falling)
    unit = radius * (1 - 1e-13)  # so that rounding leaves no degree above 0 at the radius
    return by_distance(f"fuzzy to {radius:g}", T_NORMS[combine], engine, weights, unit)


def falling(distances: Values, *_: Rows) -> Values:
    """Turn distances, in place, into degrees that fall from 1 to 0 over a distance of 1."""
    return np.maximum(np.subtract(1, distances, out=distances), 0, out=distances)


def by_distance(
    name: str, metric: Metric, engine: Callable, weights: Any = None, unit: float = 1
) -> Relation:
    """Return the relation that ``engine(space, labels)`` makes of a table's distances."""
    return Relation(name, partial(_granulate, engine, metric=metric, weights=weights, unit=unit))


def space_of(
    table: DecisionTable,
    columns: list[int],
    rows: Rows,
    metric: Metric,
    weights: Any = None,
    unit: float = 1,
) -> Space:
    """Return some rows as points."""
    values, categorical = table.values.T[columns].take(rows, axis=1), table.is_categorical[columns]
    scaled = unit_scaled(values.T, like=values.T).T
    weight = per_column(table, "The weight", weights, 1)[columns] / unit
    points = np.where(categorical[:, None], values, scaled) * weight[:, None]
    return Space(points, np.where(categorical, weight, np.inf), metric)


def _balls(reach: float, space: Space, labels: Rows) -> Engine:
    """Where any difference at all is out of reach, as with categories, a ball is a box."""
    if space.is_discrete(reach):
        return space.boxes(range(space.width), reach, labels)
    return ClosePairs(space, labels, reach)


def _granulate(
    engine: Callable, table: DecisionTable, columns: list[int], rows: Rows, labels: Rows, **how: Any
) -> Engine:
    check_objects(len(rows), MAX_OBJECTS)
    return engine(space_of(table, columns, rows, **how), labels)
