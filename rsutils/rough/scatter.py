"""How far numbers scatter between the classes and within them, which Fisher's score compares."""

import numpy as np

from rsutils.tables.numeric import Labels, Values


def scatter(values: Values, labels: Labels) -> tuple[Values, Values]:
    """Return each column's sum of squares between the classes, and within them.

    Examples
    --------
    >>> scatter(np.array([[0.0], [1], [2], [3]]), np.array([0, 0, 1, 1]))
    (array([4.]), array([1.]))
    """
    # The shifts make the scatter of equal values exactly 0.
    values = values - values[0]
    centre = values.mean(axis=0)
    between, within = np.zeros((2, values.shape[1]))
    for label in np.unique(labels):
        members = values[labels == label]
        between += len(members) * (members.mean(axis=0) - centre) ** 2
        within += len(members) * (members - members[0]).var(axis=0)
    return between, within


def share_between_classes(values: Values, labels: Labels) -> Values:
    """Return the share of each column's scatter that lies between the classes, 0 if it has none.

    Examples
    --------
    >>> share_between_classes(np.array([[0.0], [1], [2], [3]]), np.array([0, 0, 1, 1]))
    array([0.8])
    """
    between, within = scatter(values, labels)
    return np.divide(between, between + within, np.zeros(len(between)), where=between > 0)
