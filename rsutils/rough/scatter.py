"""Fisher's score: how far values scatter between the classes, against within them."""

import numpy as np

from rsutils._arrays import unit_scaled
from rsutils.tables.numeric import Labels, Values


def fisher_ratios(values: Values, labels: Labels) -> Values:
    """Return each column's sum of squares between the classes over that within them."""
    from sklearn.feature_selection import f_oneway

    scaled = unit_scaled(values, like=values)
    ratios = np.where(scaled.any(axis=0) & (np.ptp(labels) > 0), np.inf, 0)
    scaled -= scaled.mean(axis=0)  # its sums of squares are exact only near 0
    groups = [scaled[labels == label] for label in np.unique(labels)]
    spread = np.any([(group != group[0]).any(axis=0) for group in groups], axis=0)
    if spread.any() and len(groups) > 1:
        with np.errstate(divide="ignore"):
            f, _ = f_oneway(*(group if spread.all() else group[:, spread] for group in groups))
        ratios[spread] = np.abs(f) * (len(groups) - 1) / (len(labels) - len(groups))
    return ratios
