"""The lattice model, the complement model and stepwise selection.

Each level of each attribute is a column, and objects that a coarse level parts are parted by the
finer ones too. So the optimal combinations are the minimal sets of columns that meet every clause.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, TypeAlias

import numpy as np

from rsutils._checks import check_choice, listing
from rsutils._progress import progress
from rsutils.papers.multiscale.table import MultiScaleTable
from rsutils.rough.engine.clauses import Clauses
from rsutils.rough.engine.hitting_sets import minimal_sets
from rsutils.rough.engine.subsets import all_but_one

Combination: TypeAlias = tuple[int, ...]
Consistency: TypeAlias = Literal["positive-region", "plain", "generalized"]


def is_acceptable(
    scales: MultiScaleTable,
    combination: Sequence[int],
    consistency: Consistency = "positive-region",
) -> bool:
    """Say whether a combination passes the test of consistency.

    Parameters
    ----------
    scales : MultiScaleTable
    combination : sequence of int
        A level for each attribute.
    consistency : str
        See `lattice_model`.

    Returns
    -------
    bool

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> iris = MultiScaleTable.from_numeric(load_dataset("iris"))
    >>> is_acceptable(iris, (2, 3, 2, 1)), is_acceptable(iris, iris.levels)
    (True, False)
    """
    scales = _prepared(scales, consistency)
    return scales.relation.suffices(scales.positions(combination))


def lattice_model(
    scales: MultiScaleTable, consistency: Consistency = "positive-region"
) -> Iterator[Combination]:
    """Yield every optimal scale combination once, lazily, since there can be very many.

    Parameters
    ----------
    scales : MultiScaleTable
    consistency : {"positive-region", "plain", "generalized"}, default "positive-region"
        What a combination must keep: the positive region of the finest scales (the paper's -PR
        models), a consistent table, or a consistent table under the generalized decision. All three
        agree on a consistent table, and "plain" refuses any other. If the finest scales have no
        positive region, there is nothing to keep and the coarsest combination is optimal.

    Returns
    -------
    iterator of tuple
        In no particular order. Each tuple has a level for each attribute.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> list(lattice_model(MultiScaleTable.from_numeric(load_dataset("iris"))))
    [(2, 3, 2, 1)]
    """
    scales = _prepared(scales, consistency)
    return _optimal_between(scales, (1,) * len(scales.levels), scales.levels)


def complement_model(
    scales: MultiScaleTable, consistency: Consistency = "positive-region"
) -> Iterator[Combination]:
    """Yield the coarsest acceptable combinations that lie on the complement model's chains.

    A chain climbs from the finest combination to the coarsest in as few steps as it can. The
    results need not be optimal. The paper's prose stops at the last acceptable point of each chain;
    dropping those that lie below another is our addition, which its printed results need.

    Parameters
    ----------
    scales : MultiScaleTable
    consistency : str
        See `lattice_model`.

    Returns
    -------
    iterator of tuple

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> list(complement_model(MultiScaleTable.from_numeric(load_dataset("iris"))))
    [(2, 3, 2, 1)]
    """
    return _on_chains(_prepared(scales, consistency))


def stepwise_model(
    scales: MultiScaleTable,
    consistency: Consistency = "positive-region",
    order: Sequence[Hashable] | None = None,
) -> Combination:
    """Return one optimal combination, coarsening each attribute in turn as far as it will go.

    Parameters
    ----------
    scales : MultiScaleTable
    consistency : str
        See `lattice_model`.
    order : list of str, optional
        Every attribute, in the order of their turns. The original method's order is not known to
        us. Ours starts with the attribute whose removal costs the least positive region.

    Returns
    -------
    tuple of int
        A level for each attribute.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> stepwise_model(MultiScaleTable.from_numeric(load_dataset("iris")))
    (2, 3, 2, 1)
    """
    scales = _prepared(scales, consistency)
    relation, names = scales.relation, scales.attributes
    columns, levels = [each[0] for each in scales.columns], [1] * len(names)
    if order is None:
        turns = np.argsort(list(relation.losses(columns)), kind="stable").tolist()
    elif len(order) == len(names) and set(order) == set(names):
        turns = list(map({name: i for i, name in enumerate(names)}.__getitem__, order))
    else:
        raise ValueError(f"order must name each of {listing(names)} once, not {listing(order)}.")
    # The subsets come lazily, so each sees the levels that the turns before it settled on.
    rest = all_but_one(relation.start, turns, lambda g, some: g.narrow(columns[i] for i in some))
    for i, others in zip(progress(turns, "Coarsening"), rest, strict=True):
        for column in scales.columns[i][1:]:
            if len(others.narrow([column]).rows) > len(relation.boundary):
                break
            columns[i], levels[i] = column, levels[i] + 1
    return tuple(levels)


def _prepared(scales: MultiScaleTable, consistency: Consistency) -> MultiScaleTable:
    if not isinstance(scales, MultiScaleTable):
        raise TypeError(f"Expected a MultiScaleTable, not a {type(scales).__name__}.")
    check_choice("consistency", consistency, ["positive-region", "plain", "generalized"])
    if scales.is_consistent or consistency == "positive-region":
        return scales
    if consistency == "generalized":
        return scales.generalized()
    doubtful = scales.granules.objects[scales.relation.boundary]
    raise ValueError(
        "The table is inconsistent, so no combination is consistent: even at the finest scales, "
        f"objects {listing(doubtful, 4)} each equal one with another "
        "label. Use consistency='positive-region' or 'generalized'."
    )


def _optimal_between(
    scales: MultiScaleTable, finest: Combination, coarsest: Combination
) -> Iterator[Combination]:
    """Yield the coarsest acceptable combinations of a box whose finest corner is acceptable."""
    chains = [
        c[low - 1 : high - 1] for c, low, high in zip(scales.columns, finest, coarsest, strict=True)
    ]
    meaning = {
        column: (attribute, level)
        for attribute, chain in enumerate(chains)
        for level, column in enumerate(chain, finest[attribute])
    }
    clauses = Clauses(scales.relation, given=scales.positions(coarsest), among=list(meaning))
    for columns in progress(minimal_sets(clauses, chains), "Combinations"):
        combination = list(coarsest)
        for column in columns:
            attribute, level = meaning[column]
            combination[attribute] = level
        yield tuple(combination)


def _on_chains(scales: MultiScaleTable) -> Iterator[Combination]:
    """At each step the chains fill a box, so no chain need be listed."""
    steps = max(scales.levels)

    def slowest(step: int) -> Combination:
        return tuple(max(1, step - steps + top) for top in scales.levels)

    for step in range(1, steps + 1):
        if not is_acceptable(scales, slowest(step)):
            return
        fastest = tuple(min(step, top) for top in scales.levels)
        for found in _optimal_between(scales, slowest(step), fastest):
            if step == steps or not is_acceptable(scales, [*map(max, found, slowest(step + 1))]):
                yield found
