"""Covering one class with rules. A rule is some of the values of one object, its *seed*."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rsutils._progress import progress
from rsutils.rough.engine.discernibility import Discernibility
from rsutils.rough.engine.subsets import one_pass
from rsutils.rough.search import TIE, first_best

Flags = NDArray[np.bool_]


def cover(
    relation: Discernibility, filled: Flags, inside: Flags, allowed: Flags, certain: bool
) -> Iterator[tuple[int, list[int], NDArray[np.intp]]]:
    """Yield rules as their seed, their attributes and the rows that meet them.

    A rule *serves* an object that meets it if it is at least as confident as all that object's
    values together. Every object to cover is served, and every rule is the only one to serve some.

    Parameters
    ----------
    relation : Discernibility
    filled : ndarray of bool, shape (attributes, objects)
        The cells that can meet a condition.
    inside, allowed : ndarray of bool
        The class, and the objects that a rule may possibly apply to.
    certain : bool
        Whether to cover the class's objects in the positive region, or the others.
    """
    goal, everyone = inside & (relation.positive == certain), np.arange(len(inside))
    seeds, standard = np.flatnonzero(goal).tolist(), np.ones(len(goal))

    def alike(seed: int) -> Flags:
        return ~relation.differences(everyone[seed, None], everyone)[:, 0]

    if not certain:
        blocks = relation.blocks()
        for seed in relation.distinct().tolist():
            if goal[seed]:
                matched = (alike(seed) & filled)[filled[:, seed]].all(axis=0)
                standard[blocks == blocks[seed]] = inside[matched].mean()
    times_served, found = np.zeros(len(goal), int), []
    for seed in progress(seeds, "Covering"):
        if times_served[seed]:
            continue
        may_meet = alike(seed)
        meets, barred = may_meet & filled, may_meet.compress(~allowed, axis=1)
        if certain:
            used = _grow(meets.compress(goal & (times_served == 0), axis=1), barred)
        else:
            used = _relax(np.flatnonzero(filled[:, seed]), meets, barred, inside, standard[seed])
        met = np.flatnonzero(meets[used].all(axis=0))
        served = met[goal[met] & (standard[met] <= inside[met].mean() + TIE)]
        times_served[served] += 1
        found.append((seed, used, met, served))
    for seed, used, met, served in sorted(found, key=lambda rule: len(rule[2])):
        if times_served[served].min() > 1:
            times_served[served] -= 1
        else:
            yield seed, used, met


def _grow(wanted: Flags, barred: Flags) -> list[int]:
    """Add conditions by FOIL's gain until all barred rows are shut out, then drop the spare."""
    used, left = [], barred
    while left.shape[1]:
        good, bad = np.count_nonzero(wanted, axis=1), np.count_nonzero(left, axis=1)
        before = wanted.shape[1] / (wanted.shape[1] + left.shape[1])
        gain = good * np.log2(np.maximum(good, 1) / np.maximum(good + bad, 1) / before)
        used.append(best := first_best([np.where(bad < left.shape[1], gain, -np.inf)]))
        wanted, left = wanted.compress(wanted[best], 1), left.compress(left[best], 1)
    spare = set(one_pass(used, lambda rest: not barred[rest].all(axis=0).any()))
    return sorted(set(used) - spare)


def _relax(
    used: NDArray[np.intp], meets: Flags, barred: Flags, inside: Flags, floor: float
) -> list[int]:
    """Drop the condition that leaves most confidence, while that stays at `floor` or above."""

    def without_each(flags: Flags) -> Flags:
        fails = ~flags[used]
        return fails.sum(axis=0, dtype=np.min_scalar_type(len(used))) == fails

    while len(used):
        met = without_each(meets)
        confidence = np.count_nonzero(met & inside, axis=1) / np.count_nonzero(met, axis=1)
        confidence[without_each(barred).any(axis=1)] = -1
        if floor <= 0.5:  # an exception must not grow into a rule that outvotes its own block
            confidence[confidence > 0.5] = -1
        if confidence[best := first_best([confidence])] < floor - TIE:
            break
        used = np.delete(used, best)
    return used.tolist()
