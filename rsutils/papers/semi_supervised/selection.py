"""T3I, the paper's Algorithm 1."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rsutils._checks import check_choice, check_share, listing
from rsutils.papers.semi_supervised.definitions import blend, ratio
from rsutils.papers.semi_supervised.distance import split
from rsutils.rough.engine.subsets import one_pass
from rsutils.rough.measures import conditional_tolerance_entropy, dependency, indiscernible_pairs
from rsutils.rough.search import TIE, Search, first_best
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable

BLIND = {
    "paper": "The table is consistent at this theta, so the type 3 importance ignores the labels "
    "until a subset is consistent too. mode='entropy' ranks by the labels instead.",
    "entropy": "The table is consistent at this theta, so attributes were ranked by entropy.",
}


def t3i(
    table: DecisionTable,
    theta: float = 0.1,
    *,
    mode: Literal["paper", "entropy"] = "paper",
    tolerance: float = 0.0,
    prune: bool = False,
) -> Selection:
    """Select attributes greedily by their type 3 importance, from partly labelled data.

    The algorithm's box is missing from our copy of the paper, so the stopping test (the
    importance reaches 1) and the tie rule (lower entropy, then the first column) are ours.
    The result is coordinate, but without `prune` it need not be minimal. The distance reads the
    labels: to estimate accuracy, select inside each training fold.

    Parameters
    ----------
    table : DecisionTable
        With at most 250,000 labelled and as many unlabelled objects.
    theta : float, default 0.1
        From 0 to 1: the largest distance at which two values count as alike. Larger values keep
        more attributes. The default is ours.
    mode : {"paper", "entropy"}, default "paper"
        On a consistent table the importance is blind to the labels of every inconsistent subset.
        There, and only there, our "entropy" mode ranks by the labelled objects' entropy first.
    tolerance : float, default 0
        Stop at an importance of ``1 - tolerance``.
    prune : bool, default False
        Afterwards drop, in pick order, each attribute that the rest suffice without.

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_example
    >>> t3i(load_example("semi_supervised_table2"), theta=0.5)
    Selected 2: a1, a3.
    Stopped because the type 3 importance reached 1.
    Dependency kept: 0.4286.
    """
    check_choice("mode", mode, BLIND)
    check_share("tolerance", tolerance)
    parts = split(table, theta)

    def uncertainty(columns: list[int] | range) -> tuple[NDArray, NDArray]:
        labelled, unlabelled = (part.counts() for part in parts.refine(columns))
        return conditional_tolerance_entropy(labelled), indiscernible_pairs(unlabelled)

    least_entropy, fewest_pairs = uncertainty(range(len(table.attributes)))
    consistent, goal = least_entropy == 0, 1 - tolerance - TIE

    def importance(entropy: ArrayLike, pairs: ArrayLike) -> NDArray:
        return blend(table, ratio(least_entropy, entropy), ratio(fewest_pairs, pairs))

    search, state = Search(table.attributes), parts
    for candidates in search:
        entropy = state.labelled.try_each(candidates, conditional_tolerance_entropy)
        pairs = state.unlabelled.try_each(candidates, indiscernible_pairs)
        imp = importance(entropy, pairs)
        by_entropy = consistent and mode == "entropy"
        best = first_best([-entropy, -pairs] if by_entropy else [imp, -entropy])
        added = search.add(best, {"importance": imp, "entropy": entropy, "unlabelled pairs": pairs})
        if imp[best] >= goal:
            search.reason = f"the type 3 importance reached {1 - tolerance:g}"
            break
        state = state.narrow([added])

    def suffices(rest: list[int]) -> bool:
        return bool(rest and importance(*uncertainty(rest)) >= goal)

    for spare in one_pass(list(search.chosen), suffices) if prune else ():
        search.drop(spare)
    kept = float(dependency(parts.labelled.refine(search.chosen).counts()))
    blind = bool(consistent and len(table.classes) > 1 and (mode == "entropy" or fewest_pairs))
    notes = (*[BLIND[mode]] * blind, *_leaks(table, search.result()))
    return search.result(dependency=kept, notes=notes)


def _leaks(table: DecisionTable, found: Selection) -> Iterator[str]:
    """Point out chosen attributes that may owe their place to the distance reading the labels."""
    values = table.values[:, table.positions(found)][table.labels >= 0]
    columns = dict(zip(found, values.T, strict=True))
    if gappy := [name for name, column in columns.items() if np.isnan(column).mean() > 1 / 3]:
        yield f"Over a third of {listing(gappy)} is missing, and gaps look informative to T3I."
    categorical = [name for name in table.categorical if name in columns]
    if names := [n for n in categorical if len(np.unique(columns[n])) > max(10, len(values) / 2)]:
        yield f"Most rows have their own value of {listing(names)}. Drop it if an identifier."
