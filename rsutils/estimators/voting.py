"""The selection that we recommend, which judges a subset by how its neighbourhoods would vote.

This is our own design, and comes from no paper. The classical measures count an object among its
own neighbours, so anything that isolates objects looks perfect: an identifier, or noise with many
values. Leaving each object out of its own vote removes that reward.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rsutils._arrays import best_first
from rsutils._progress import progress
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.measures import conditional_entropy, dependency, leave_one_out_loss
from rsutils.rough.relations import Relation, within_radius
from rsutils.rough.search import Scores, greedy_search, one_pass
from rsutils.rough.selection import Selection
from rsutils.tables import Attributes, DecisionTable, as_list, check_two_classes

MAX_ROWS = 10_000  # time is quadratic, and more rows rarely change the answer
MAX_PAIRED = 100  # attributes whose pairs are tried
RADIUS = 0.7  # standard deviations of the ranks: about a fifth of the rows on each side
# Gains are shares of the entropy of the labels.
CLEAR_GAIN, SMALL_GAIN, OWN_GAIN = 0.05, 0.01, 0.005
CHANCE_BITS = 3.0  # a total gain below this is within the reach of noise
ENTROPY_GAIN = 0.01


def select_attributes(table: DecisionTable, not_identifiers: Attributes = ()) -> Selection:
    """Select attributes from mixed data with gaps and missing labels, with nothing to tune.

    Neighbours lie within about a fifth of the rows of each other on each number and are equal on
    each category, and a gap is close to everything. Identifiers are set aside, and so are mostly
    blank columns that do not clearly predict the labels. Then:

    1. Add the attribute that most lowers the leave-one-out loss of the neighbours' vote. When no
       single one clearly helps, look for a pair that does, among the best 100. Prune.
    2. Among the attributes that predict something on their own, add those that still lower the
       conditional entropy, since a classifier can use more than a crude vote can.

    Unlabelled rows help only to rank the numbers. Of more than 10,000 labelled rows, a fixed
    random 10,000 are used. Ties go to the first column. The result need not be a reduct, and three
    or more attributes that matter only together are not found.

    Parameters
    ----------
    table : DecisionTable
    not_identifiers : list of str, optional
        Columns to consider although they look like row numbers, such as a year or a dose. The
        result's notes name whatever was set aside.

    Returns
    -------
    Selection
        The trace's "explained" is the share of the labels' entropy that each step's measure
        removes.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> select_attributes(load_dataset("iris")).attributes[:2]
    ['PW', 'PL']
    """
    check_two_classes(table)
    table = (
        table.keep([*table.attributes, *as_list(not_identifiers)])
        if as_list(not_identifiers)
        else table
    )
    rows, notes = np.flatnonzero(table.labels >= 0), []
    if len(rows) > MAX_ROWS:
        notes.append(f"A random {MAX_ROWS:,} of the {len(rows):,} labelled rows were used.")
        rows = np.random.default_rng(0).permutation(rows)[:MAX_ROWS]
    search = _Search(table, rows, np.arange(len(table.attributes)))
    found = search.by_entropy(search.by_votes())
    if max(s.get("explained", 0) for s in found.steps if s["by"] == "vote") < 3 * search.chance:
        notes.append("These attributes predict the labels no better than chance could make them.")
    kept = dependency(search.under(found).counts())
    return replace(found, dependency=float(kept), notes=tuple(notes))


def _relation(values: NDArray[np.float64], categorical: bool, rows: NDArray[np.intp]) -> Relation:
    if categorical or np.isnan(values).all():
        return within_radius(values[rows], 0)
    # On ranks, a skewed column or an outlier does not make everyone a neighbour.
    ranks = pd.Series(values).rank().to_numpy()
    return within_radius(ranks[rows], RADIUS * float(np.nanstd(ranks)))


class _Search:
    """Both stages of the search. Attributes are numbered by their place in `names`."""

    def __init__(
        self, table: DecisionTable, rows: NDArray[np.intp], columns: NDArray[np.intp]
    ) -> None:
        relations = [
            _relation(table.values[:, c], table.is_categorical[c], rows)
            for c in progress(columns, "Ranking")
        ]
        self.start = Neighbourhoods(relations, table.labels[rows])
        self.names, counts = table.X.columns[columns].tolist(), self.start.counts()
        self.entropy = float(conditional_entropy(counts)) or 1
        self.loss = leave_one_out_loss(counts)
        self.chance = CHANCE_BITS / (counts.n * self.entropy)
        self.small_gain = max(SMALL_GAIN, self.chance)
        self.alone = self.explained(self.start, list(range(len(columns))))
        # A few known values can fit the labels by luck, so a mostly blank column must prove itself.
        blank = np.isnan(table.values[np.ix_(rows, columns)]).mean(axis=0) > 0.5
        unproven = blank & (self.alone < 4 * self.chance)
        self.candidates = np.flatnonzero(~unproven | unproven.all()).tolist()

    def under(self, found: Selection) -> Neighbourhoods:
        return self.start.refine(map(self.names.index, found))

    def explained(self, granules: Neighbourhoods, candidates: list[int]) -> NDArray:
        return (self.loss - granules.try_each(candidates, leave_one_out_loss)) / self.entropy

    def level(self, granules: Neighbourhoods) -> float:
        return float(self.loss - leave_one_out_loss(granules.counts())) / self.entropy

    def outlook(self, granules: Neighbourhoods, rest: list[int]) -> Scores:
        """Score each candidate, crediting the first of a pair with half of the pair's gain."""
        now = self.level(granules)
        explained = self.alone[rest] if granules is self.start else self.explained(granules, rest)
        outlook = explained.copy()
        if explained.max() - now < max(CLEAR_GAIN, 2 * self.chance):
            best = best_first(explained)[:MAX_PAIRED].tolist()
            for place, i in enumerate(progress(best[:-1], "Trying pairs"), 1):
                partners = [rest[j] for j in best[place:]]
                together = self.explained(granules.refine([rest[i]]), partners).max()
                if together - max(now, explained.max()) > max(CLEAR_GAIN, 3 * self.chance):
                    outlook[i] = max(outlook[i], (now + together) / 2)
        return {"explained": explained, "outlook": outlook}

    def by_votes(self) -> Selection:
        def prune(chosen: list[int]) -> Iterator[int]:
            goal = self.level(self.start.refine(chosen)) - self.small_gain
            return one_pass(
                chosen, lambda rest: bool(rest) and self.level(self.start.refine(rest)) >= goal
            )

        found = greedy_search(
            self.names,
            self.start,
            lambda granules, attribute: granules.refine([attribute]),
            self.outlook,
            among=self.candidates,
            rank=lambda scores: [scores["outlook"]],
            min_gain=self.small_gain,
            prune=prune,
        )
        steps = [{k: v for k, v in step.items() if k != "outlook"} for step in found.steps]
        return replace(found, steps=[step | {"by": "vote"} for step in steps])

    def by_entropy(self, found: Selection) -> Selection:
        useful = [a for a in self.candidates if self.alone[a] > max(OWN_GAIN, self.chance)]
        start = self.under(found).impure()

        def score(granules: Neighbourhoods, rest: list[int]) -> Scores:
            return {"explained": 1 - granules.try_each(rest, conditional_entropy) / self.entropy}

        more = greedy_search(
            self.names,
            start,
            lambda granules, attribute: granules.narrow([attribute]),
            score,
            among=[a for a in useful if self.names[a] not in found.attributes],
            min_gain=ENTROPY_GAIN,
            baseline=1 - float(conditional_entropy(start.counts())) / self.entropy,
        )
        steps = [*found.steps, *(step | {"by": "entropy"} for step in more.steps)]
        return Selection([*found, *more], "no other attribute helps enough", steps)
