"""The selection that we recommend: a forward search for the least loss of fuzzy granules' votes.

This is our own design, and comes from no paper.
"""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc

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
RESERVE_SHARE, RESERVE_MOST = 0.4, 20  # reserves fill a selection up to the smaller of these
FALSE_DISCOVERY_RATE = 0.1
TINY = 1e-9  # lets a constant column score 0 rather than 0 / 0


def select_attributes(table: DecisionTable, not_identifiers: Attributes = ()) -> Selection:
    """Select attributes from mixed data with gaps and missing labels, with nothing to tune.

    Each row's label is put to a vote of the other rows, and the nearer a row is on the chosen
    attributes, the more its vote weighs. The search adds the attribute that most improves those
    votes, for as long as the gain exceeds a price that noise seldom earns. When no single attribute
    is worth its price, it looks for two that help only together.

    A classifier does badly on very few weak attributes. So a short selection is then filled up, to
    two fifths of the attributes or to 20, with reserves: attributes that are related to the labels
    beyond chance, although the votes did not need them.

    The order of the rows does not matter, and ties go to the first column. Unlabelled rows help
    only to rank the numbers. Of more than 1,500 labelled rows, a fixed sample is used, in which
    rare classes keep all their rows. Of more than 300 attributes, the 300 that do best alone are
    searched. The result need not be a reduct, and three or more attributes that matter only
    together are not found. Among a hundred columns of noise or more, a few are often chosen.

    Parameters
    ----------
    table : DecisionTable
    not_identifiers : list of str, optional
        Columns to consider although the table has set them aside as identifiers.

    Returns
    -------
    Selection
        At least one attribute. The trace's "explained" is the share of the uncertainty about the
        labels that the votes remove, and its "reserve" marks the reserves.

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
    search = _Search(table.labels[rows], [r.take(rows) for r in relations], table.is_categorical)
    names, unaided = table.attributes, search.loss
    needed = list(progress(search.forward(), "Selecting"))
    room = min(int(RESERVE_SHARE * len(names)), RESERVE_MOST) - len(needed)
    path = needed + list(search.reserves(room))
    steps = [
        {
            "action": "add",
            "attribute": names[a],
            "explained": 1 - loss / unaided,
            "reserve": k >= len(needed),
        }
        for k, (a, loss) in enumerate(path)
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
        return np.sqrt(rows) / 8
    shares = np.unique(relation.levels, return_counts=True)[1] / rows
    return np.sqrt(rows) / 8 * max(1, -shares @ np.log2(shares) - 1)


class _Search:
    """A selection as it grows. Each step yields an attribute's position and the loss after it."""

    def __init__(
        self, labels: NDArray[np.intp], relations: list[Similarity], categorical: NDArray[np.bool_]
    ) -> None:
        self.relations = relations
        self.granules = FuzzyGranules(np.unique(labels, return_inverse=True)[1])
        self.loss = self.granules.loss()
        self.prices = np.array(list(map(_price, relations, categorical)))
        self.gains_alone = self.loss - np.array(list(map(self.granules.loss_alone, relations)))
        # A copy of an attribute would seem to help, since it makes the granules smaller.
        distinct: dict[bytes, int] = {}
        for a in best_first(self.gains_alone - self.prices).tolist():
            distinct.setdefault(relations[a].levels.tobytes(), a)
        self.rest = sorted(list(distinct.values())[:MAX_CANDIDATES])

    def forward(self) -> Iterator[tuple[int, float]]:
        """Add attributes while they are worth their price, and at least one."""
        first = True
        while self.rest:
            gains = self.gains_alone[self.rest] if first else self._gains(self.rest)
            profits = gains - self.prices[self.rest]
            best = [self.rest[first_best([profits])]]
            if profits.max() <= 0:
                pair = self._best_pair()
                if not (pair or first):
                    return
                best = pair or best
            elif first and profits.max() < (luck := np.log2(len(self.rest))):
                # Among many columns the best one may be noise, which a clear pair should precede.
                best = self._best_pair(margin=4 * luck) or best
            yield from map(self._add, best)
            first = False

    def reserves(self, most: int) -> Iterator[tuple[int, float]]:
        """Add the best of the attributes that are significant, and earn half their price, alone."""
        if most <= 0:
            return
        useful = self._significant() & (self.gains_alone > self.prices / 2)
        for _ in range(most):
            if candidates := [a for a in self.rest if useful[a]]:
                yield self._add(candidates[first_best([self._gains(candidates)])])

    def _add(self, attribute: int) -> tuple[int, float]:
        self.rest.remove(attribute)
        self.granules = self.granules.refine(self.relations[attribute])
        self.loss = self.granules.loss()
        return attribute, self.loss

    def _gains(self, candidates: list[int]) -> Floats:
        return self.loss - self.granules.losses_with([self.relations[a] for a in candidates])

    def _contrasts(self, attributes: Iterable[int]) -> tuple[Floats, NDArray[np.intp]]:
        """Return the attributes as centred columns of numbers, and each column's attribute."""
        columns = {a: self.relations[a].contrasts[self.relations[a].levels] for a in attributes}
        stacked = np.hstack(list(columns.values()))
        stacked -= stacked.mean(axis=0)
        return stacked, np.repeat(list(columns), [c.shape[1] for c in columns.values()])

    def _significant(self) -> NDArray[np.bool_]:
        """Mark the attributes whose mean differs by class: Kruskal-Wallis, Benjamini-Hochberg."""
        columns, owner = self._contrasts(range(len(self.relations)))
        classes = self.granules.classes
        between = sum(columns[c].sum(axis=0) ** 2 / (c.stop - c.start) for c in classes)
        p = chdtrc(len(classes) - 1, between / (columns.var(axis=0) + TINY))
        ordered, allowed = np.sort(p), FALSE_DISCOVERY_RATE * np.arange(1, len(p) + 1) / len(p)
        passed = p <= ordered[ordered <= allowed].max(initial=-1)
        return np.isin(np.arange(len(self.relations)), owner[passed])

    def _best_pair(self, margin: float = 0) -> list[int]:
        """Return two attributes that together gain twice their price and a margin, or none."""
        pairs, profits = self._likely_pairs(), [margin]
        for pair in pairs:
            together = reduce(
                FuzzyGranules.refine, [self.relations[a] for a in pair], self.granules
            )
            profits.append(self.loss - together.loss() - 2 * self.prices[pair].sum())
        return [[], *pairs][first_best([np.array(profits)])]

    def _likely_pairs(self) -> list[list[int]]:
        """Return the few pairs of attributes whose product best follows the votes' errors."""
        columns, owner = self._contrasts(self.rest)
        votes = self.granules.votes()
        errors = np.equal.outer(np.arange(len(votes)), self.granules.labels) - votes
        # For every two columns: their product's squared covariance with the errors, over chance's.
        signal = sum(((columns.T * error) @ columns) ** 2 for error in errors)
        chance = (columns.T**2 * (errors**2).sum(axis=0)) @ columns**2
        cells = np.argwhere(owner[:, None] < owner)
        order = best_first((signal / (chance + TINY))[tuple(cells.T)])
        # Two categorical attributes make several products, so a pair can come up more than once.
        likely = dict.fromkeys(map(tuple, owner[cells[order[:100]]].tolist()))
        return list(map(list, likely))[:PAIRS_TRIED]
