"""The selection that we recommend: a forward search for the least loss of fuzzy granules' votes.

This is our own design, and comes from no paper.
"""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from rsutils._arrays import best_first
from rsutils._progress import progress
from rsutils.estimators.fuzzy_granules import Floats, FuzzyGranules, Similarity, similarity
from rsutils.rough.search import first_best
from rsutils.rough.selection import Selection
from rsutils.tables import Attributes, DecisionTable, as_list, check_two_classes

MAX_ROWS = 1_500  # a step takes time and memory in proportion to the square of this
MAX_CANDIDATES = 300
PAIRS_TRIED = 5
CHANCE_BITS = 3  # noise gains this much, beyond the bits that name it, at most one time in eight
PRICE = 1 / 8


def select_attributes(table: DecisionTable, not_identifiers: Attributes = ()) -> Selection:
    """Select attributes from mixed data with gaps and missing labels, with nothing to tune.

    Each row's label is put to a vote of the other rows, and the nearer a row is on the chosen
    attributes, the more its vote weighs. The search adds the attribute that most improves those
    votes, for as long as the gain exceeds a price that noise seldom earns. When no single attribute
    is worth its price, it looks for two that help only together.

    The order of the rows does not matter, and ties go to the first column. Unlabelled rows help
    only to rank the numbers. Of more than 1,500 labelled rows, a fixed sample is used, in which
    rare classes keep all their rows. Of more than 300 attributes, the 300 that do best alone are
    searched. The result need not be a reduct, and three or more attributes that matter only
    together are not found.

    Parameters
    ----------
    table : DecisionTable
    not_identifiers : list of str, optional
        Columns to consider although the table has set them aside as identifiers.

    Returns
    -------
    Selection
        At least one attribute. The trace's "explained" is the share of the uncertainty about the
        labels that the votes remove.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> select_attributes(load_dataset("iris")).attributes[:2]
    ['PW', 'PL']
    """
    check_two_classes(table)
    if wanted := as_list(not_identifiers):
        table = table.keep([*table.attributes, *wanted])
    relations = list(map(similarity, table.values.T, table.is_categorical))
    rows = _sample(table.labels, relations)
    relations = [relation.take(rows) for relation in relations]
    start = FuzzyGranules(np.unique(table.labels[rows], return_inverse=True)[1])
    prices = np.array(list(map(_price, relations, table.is_categorical)))

    names, unaided = table.attributes, start.loss()
    path = list(progress(_search(start, relations, prices), "Selecting"))
    steps = [
        {"action": "add", "attribute": names[a], "explained": 1 - loss / unaided}
        for a, loss in path
    ]
    notes = []
    if len(rows) < len(table.labelled):
        notes.append(
            f"A sample of {len(rows):,} of the {len(table.labelled):,} labelled rows was used."
        )
    # The best of many columns of noise gains about as many bits as it takes to name it.
    gains = [unaided - loss - k * np.log2(len(names)) for k, (_, loss) in enumerate(path, 1)]
    if max(gains) < CHANCE_BITS:
        notes.append("These attributes predict the labels no better than chance could make them.")
    reason = (
        "every attribute was used" if len(path) == len(names) else "no other attribute helps enough"
    )
    return Selection([names[a] for a, _ in path], reason, steps, notes=tuple(notes))


def _sample(labels: NDArray[np.intp], relations: list[Similarity]) -> NDArray[np.intp]:
    """Choose labelled rows, sorted by class, whatever their order in the table."""
    rows = np.lexsort([relation.levels for relation in relations])
    rows = rows[np.argsort(labels[rows], kind="stable")]
    rows = rows[labels[rows] >= 0]
    if len(rows) <= MAX_ROWS:
        return rows
    # The classes take turns, so that a rare one keeps all its rows.
    rng = np.random.default_rng(0)
    turns = np.concatenate([rng.permutation(size) for size in np.bincount(labels[rows])])
    return rows[np.sort(np.argsort(turns, kind="stable")[:MAX_ROWS])]


def _price(relation: Similarity, categorical: bool) -> float:
    """Return the bits that an attribute must gain. Many categories fit by luck more easily."""
    rows = len(relation.levels)
    if not categorical:
        return np.sqrt(rows) * PRICE
    shares = np.unique(relation.levels, return_counts=True)[1] / rows
    return np.sqrt(rows) * PRICE * max(1, -shares @ np.log2(shares) - 1)


def _search(
    granules: FuzzyGranules, relations: list[Similarity], prices: Floats
) -> Iterator[tuple[int, float]]:
    """Yield the position of each attribute that is worth its price, and the loss that it leaves."""
    alone = np.array([granules.loss_alone(relation) for relation in relations])
    # A copy of an attribute would seem to help, since it makes the granules smaller.
    distinct = {relations[a].levels.tobytes(): a for a in best_first(-alone - prices)[::-1]}
    rest = sorted(list(distinct.values())[::-1][:MAX_CANDIDATES])
    loss, losses, found = granules.loss(), alone[rest], False
    while rest:
        profits = loss - losses - prices[rest]
        best = [rest[first_best([profits])]]
        if profits.max() <= 0:
            pair = _best_pair(granules, relations, prices, rest)
            if found and not pair:
                return
            best = pair or best
        for a in best:
            granules = granules.refine(relations[a])
            loss, found = granules.loss(), True
            rest.remove(a)
            yield a, loss
        if rest:
            losses = granules.losses_with([relations[a] for a in rest])


def _best_pair(
    granules: FuzzyGranules, relations: list[Similarity], prices: Floats, rest: list[int]
) -> list[int]:
    """Return two attributes that together gain over twice their price, as an XOR's do, or none."""
    pairs = [[rest[i], rest[j]] for i, j in _likely_pairs(granules, [relations[a] for a in rest])]
    costs = [
        reduce(FuzzyGranules.refine, [relations[a] for a in pair], granules).loss()
        + 2 * prices[pair].sum()
        for pair in pairs
    ]
    return [[], *pairs][first_best([-np.array([granules.loss(), *costs])])]


def _likely_pairs(
    granules: FuzzyGranules, relations: Sequence[Similarity]
) -> list[tuple[int, int]]:
    """Return the few pairs of attributes whose product best follows the errors of the votes."""
    columns = [relation.contrasts[relation.levels] for relation in relations]
    owner = np.repeat(np.arange(len(columns)), [c.shape[1] for c in columns])
    Z = np.hstack(columns)
    Z -= Z.mean(axis=0)
    errors = np.equal.outer(np.arange(len(granules.classes)), granules.labels) - granules.votes()
    # For each product of two columns, its squared covariance with the errors over chance's.
    signal = sum(((Z.T * error) @ Z) ** 2 for error in errors)
    chance = (Z.T**2 * (errors**2).sum(axis=0)) @ Z**2
    first, second = np.nonzero(owner[:, None] < owner)
    order = best_first((signal / (chance + 1e-9))[first, second])[: 16 * PAIRS_TRIED]
    return list(dict.fromkeys(zip(owner[first[order]], owner[second[order]], strict=True)))[
        :PAIRS_TRIED
    ]
