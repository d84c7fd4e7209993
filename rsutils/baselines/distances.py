"""The label-free distance that the rivals share.

On one attribute it is 0 or 1 for categories, the difference over the range for numbers, and 0
if either value is missing.
"""

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import unit_scaled
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.relations import within_radius
from rsutils.tables import DecisionTable, check_table
from rsutils.tables.numeric import Values

MAX_OBJECTS = 50_000  # the rivals' time is quadratic in the objects


def coordinates(table: DecisionTable) -> Values:
    """Scale numbers to [0, 1] and leave categories whole numbers apart.

    Examples
    --------
    >>> from rsutils import load_example
    >>> coordinates(load_example("semi_supervised_table2"))[0].tolist()
    [2.0, 1.0, 0.875]
    """
    values = check_table(table).values
    return np.asfortranarray(np.where(table.is_categorical, values, unit_scaled(values, values)))


def gaps(first: Values, second: Values) -> Values:
    """Return the distances between two arrays of coordinates, which broadcast together.

    Examples
    --------
    >>> gaps(np.array([[0.0], [np.nan]]), np.array([0.25, 3.0])).tolist()
    [[0.25, 1.0], [0.0, 0.0]]
    """
    distance = first - second
    np.abs(distance, out=distance)
    return np.fmax(distance.clip(max=1, out=distance), 0, out=distance)


def boxes(values: Values, labels: NDArray[np.intp], radius: float) -> Neighbourhoods:
    """Return the neighbourhoods of the objects within `radius` on every attribute.

    Examples
    --------
    >>> boxes(np.array([[0.0], [0.1], [1.0]]), np.zeros(3, int), 0.15).refine([0]).counts().sizes
    array([2, 2, 1])
    """
    return Neighbourhoods([within_radius(column, radius) for column in values.T], labels)
