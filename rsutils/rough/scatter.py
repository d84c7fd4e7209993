"""Fisher's score: how far values scatter between the classes, against within them."""

import warnings

import numpy as np

from rsutils._arrays import unit_scaled
from rsutils.tables.numeric import Labels, Values

NOISE = 1e12  # a larger or negative ratio is the rounding error of no scatter within the classes


def fisher_ratios(values: Values, labels: Labels) -> Values:
    """Return each column's sum of squares between the classes over that within them."""
    from sklearn.feature_selection import f_oneway

    scaled = unit_scaled(values, like=values)
    varies = scaled.any(axis=0)
    scaled -= scaled.mean(axis=0)  # its sums of squares are exact only near 0
    groups = [scaled[labels == label] for label in np.unique(labels)]
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        ratios = f_oneway(*groups)[0] * (len(groups) - 1) / (len(labels) - len(groups))
    separated = ~(np.abs(ratios) < NOISE) & (len(groups) > 1)
    return np.where(varies & separated, np.inf, np.where(varies, np.fmax(ratios, 0), 0))
