"""The paper's measures of uncertainty (Sections 3 and 4), each a sum over the labelled objects."""

import numpy as np
from numpy.typing import NDArray

from rsutils.rough.engine.counts import Counts
from rsutils.rough.measures import conditional_tolerance_entropy, dependency, inconsistent_pairs


def discernible_pairs(counts: Counts) -> NDArray:
    """Count the ordered pairs with different labels that are not neighbours."""
    return counts.n**2 - (counts.class_sizes**2).sum() - inconsistent_pairs(counts)


def entropy(counts: Counts) -> NDArray:
    """Sum -p log2 p, with p the share of all objects that is in an object's tolerance class."""
    return counts.total(_surprisal(counts.sizes / counts.n))


def joint_entropy(counts: Counts) -> NDArray:
    """Return `entropy` with each tolerance class split by label."""
    return counts.total(_surprisal(counts.members / counts.n).sum(axis=-2))


def information_amount(counts: Counts) -> NDArray:
    """Sum p (1 - p), with p as in `entropy`."""
    return counts.total(counts.sizes * (counts.n - counts.sizes)) / counts.n**2


def joint_amount(counts: Counts) -> NDArray:
    """Return `information_amount` with each tolerance class split by label."""
    shares = counts.members / counts.n
    return counts.total((shares * (1 - shares)).sum(axis=-2))


def conditional_amount(counts: Counts) -> NDArray:
    """Sum the pairs with different labels in an object's tolerance class, over all pairs."""
    mixed = counts.members * (counts.sizes[..., None, :] - counts.members)
    return counts.total(mixed.sum(axis=-2)) / counts.n**2


def _surprisal(shares: NDArray) -> NDArray:
    return shares * np.log2(1 / np.where(shares > 0, shares, 1))


MEASURES = {
    "dependency": dependency,
    "discernible pairs": discernible_pairs,
    "entropy": entropy,
    "joint entropy": joint_entropy,
    "conditional entropy": conditional_tolerance_entropy,
    "information amount": information_amount,
    "joint amount": joint_amount,
    "conditional amount": conditional_amount,
}
