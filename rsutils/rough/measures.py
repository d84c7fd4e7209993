"""Measures of uncertainty, each a line or two over the class counts of the granules.

Every measure takes `Counts` and sums over the objects. Counts with a leading axis of candidate
subsets give one value for each. The dependency, the pairs, the mutual information and the
conditional measures stay the same when pure granules are left out, which saves the searches time.

The examples share three objects: two of one class, and one of another that is a neighbour of
the second.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

MAX_COUNTS = 25_000_000  # granules times classes


@dataclass(frozen=True)
class Counts:
    """For each granule, how many of its members are in each class.

    Attributes
    ----------
    members : ndarray of shape (..., classes, granules)
    owners : ndarray of shape (..., classes, granules)
        How many objects of each class have this granule as theirs. A neighbourhood has one owner;
        a block of a partition is owned by all its members.
    class_sizes : ndarray of shape (classes,)

    Examples
    --------
    >>> EXAMPLE.sizes, EXAMPLE.pure
    (array([2, 3, 2]), array([ True, False, False]))
    """

    members: NDArray
    owners: NDArray
    class_sizes: NDArray

    @cached_property
    def n(self) -> int:
        """The number of objects in the table."""
        return int(self.class_sizes.sum())

    @cached_property
    def sizes(self) -> NDArray:
        """The number of members of each granule."""
        return self.members.sum(axis=-2)

    @cached_property
    def pure(self) -> NDArray:
        """Whether each granule lies inside one class."""
        return self.members.max(axis=-2) == self.sizes

    def total(self, per_granule: NDArray) -> NDArray:
        """Sum a value of each granule over the objects that own it."""
        owners = self.sizes if self.owners is self.members else self.owners.sum(axis=-2)
        return (per_granule * owners).sum(axis=-1)


EXAMPLE = Counts(
    members=np.array([[2, 2, 1], [0, 1, 1]]),
    owners=np.array([[1, 1, 0], [0, 0, 1]]),
    class_sizes=np.array([2, 1]),
)


def check_counts(granules: int, classes: int) -> None:
    """Refuse to count more granules and classes than memory comfortably holds.

    Examples
    --------
    >>> check_counts(100_000, 20)
    """
    if granules * classes > MAX_COUNTS:
        raise ValueError(
            f"{granules:,} granules times {classes:,} classes is past the limit of {MAX_COUNTS:,}. "
            "If the decision is a measurement, cut it into classes first, as pd.qcut does."
        )


def dependency(counts: Counts) -> NDArray:
    """Return the share of objects whose granule lies inside one class.

    Examples
    --------
    >>> print(dependency(EXAMPLE).round(4))
    0.3333
    """
    return (counts.n - counts.total(~counts.pure)) / counts.n


def conditional_entropy(counts: Counts) -> NDArray:
    """Return the mean over objects of -log2 of their own class's share of their granule.

    On a partition this is Shannon's entropy of the labels given the attributes.

    Examples
    --------
    >>> print(conditional_entropy(EXAMPLE).round(4))
    0.5283
    """
    log = _log(counts.n)
    own = np.einsum("...jg,...jg->...", counts.owners, log.take(counts.members))
    return (counts.total(log.take(counts.sizes)) - own) / counts.n


def mutual_information(counts: Counts) -> NDArray:
    """Return how many bits a granule tells of its owner's class, on average.

    Examples
    --------
    >>> print(mutual_information(EXAMPLE).round(4))
    0.39
    """
    return _surprisal(counts.class_sizes / counts.n).sum() - conditional_entropy(counts)


def leave_one_out_loss(counts: Counts) -> NDArray:
    """Return the mean log loss when each object's class is voted on by its other neighbours.

    The classes' shares of the table are one more voter, so an object alone gains nothing. This is
    for neighbourhoods, which have one owner each.

    Examples
    --------
    >>> print(leave_one_out_loss(EXAMPLE).round(4))
    1.232
    """
    prior = np.einsum("j,jg->g", counts.class_sizes / counts.n, counts.owners)
    votes = np.log2((counts.owners * counts.members).sum(axis=-2) - 1 + prior)
    return (counts.total(_log(counts.n).take(counts.sizes)) - votes.sum(axis=-1)) / counts.n


def gini_impurity(counts: Counts) -> NDArray:
    """Return the mean over objects of the other classes' share of their granule.

    Examples
    --------
    >>> print(gini_impurity(EXAMPLE).round(4))
    0.2778
    """
    strangers = (counts.owners * (counts.sizes[..., None, :] - counts.members)).sum(axis=-2)
    return (strangers / np.maximum(counts.sizes, 1)).sum(axis=-1) / counts.n


def indiscernible_pairs(counts: Counts) -> NDArray:
    """Count the ordered pairs of neighbours, each object with itself included.

    It stays the same when objects that are alone in their granule are left out.

    Examples
    --------
    >>> print(indiscernible_pairs(EXAMPLE))
    7
    """
    return counts.n + counts.total(counts.sizes - 1)


def inconsistent_pairs(counts: Counts) -> NDArray:
    """Count the ordered pairs of neighbours that have different labels.

    Examples
    --------
    >>> print(inconsistent_pairs(EXAMPLE))
    2
    """
    return (counts.owners * (counts.sizes[..., None, :] - counts.members)).sum(axis=(-2, -1))


def discernible_pairs(counts: Counts) -> NDArray:
    """Count the ordered pairs with different labels that are not neighbours.

    Examples
    --------
    >>> print(discernible_pairs(EXAMPLE))
    2
    """
    return counts.n**2 - (counts.class_sizes**2).sum() - inconsistent_pairs(counts)


def tolerance_entropy(counts: Counts) -> NDArray:
    """Return the sum over objects of -p log2 p, with p the granule's share of all objects.

    Examples
    --------
    >>> print(tolerance_entropy(EXAMPLE).round(4))
    0.78
    """
    return counts.total(_surprisal(counts.sizes / counts.n))


def joint_tolerance_entropy(counts: Counts) -> NDArray:
    """Return `tolerance_entropy` with each granule split by class.

    Examples
    --------
    >>> print(joint_tolerance_entropy(EXAMPLE).round(4))
    2.3649
    """
    return counts.total(_surprisal(counts.members / counts.n).sum(axis=-2))


def conditional_tolerance_entropy(counts: Counts) -> NDArray:
    """Return the sum over objects of the label entropy in their granule, times its share.

    This is the joint entropy less the entropy, and exactly 0 when every granule is pure.

    Examples
    --------
    >>> print(conditional_tolerance_entropy(EXAMPLE).round(4))
    1.585
    """
    x_log_x = _x_log_x(counts.n)
    bits = x_log_x.take(counts.sizes) - x_log_x.take(counts.members).sum(axis=-2)
    return counts.total(bits) / counts.n


def information_amount(counts: Counts) -> NDArray:
    """Return the sum over objects of p (1 - p), with p the granule's share of all objects.

    Examples
    --------
    >>> print(information_amount(EXAMPLE).round(4))
    0.4444
    """
    return counts.total(counts.sizes * (counts.n - counts.sizes)) / counts.n**2


def joint_information_amount(counts: Counts) -> NDArray:
    """Return `information_amount` with each granule split by class.

    Examples
    --------
    >>> print(joint_information_amount(EXAMPLE).round(4))
    1.1111
    """
    return information_amount(counts) + conditional_information_amount(counts)


def conditional_information_amount(counts: Counts) -> NDArray:
    """Return the sum over objects of the mixed-label pairs in their granule, over all pairs.

    Examples
    --------
    >>> print(conditional_information_amount(EXAMPLE).round(4))
    0.6667
    """
    mixed = counts.members * (counts.sizes[..., None, :] - counts.members)
    return counts.total(mixed.sum(axis=-2)) / counts.n**2


def _surprisal(shares: NDArray) -> NDArray:
    return shares * np.log2(1 / np.where(shares > 0, shares, 1))


@lru_cache(maxsize=4)
def _log(largest: int) -> NDArray[np.float64]:
    """Tabulate log2, with 0 for 0: counts are small integers, and looking up beats computing."""
    return np.log2(np.maximum(np.arange(largest + 1.0), 1))


@lru_cache(maxsize=4)
def _x_log_x(largest: int) -> NDArray[np.float64]:
    return np.arange(largest + 1) * _log(largest)
