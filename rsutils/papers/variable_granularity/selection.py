"""The non-monotonic search: our reconstruction of the paper's algorithm."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rsutils._checks import check_amount
from rsutils._progress import progress
from rsutils.papers.variable_granularity.fisher import fisher_filter
from rsutils.papers.variable_granularity.granulation import Granulation
from rsutils.papers.variable_granularity.radius import Radius
from rsutils.rough.engine.neighbourhoods import Neighbourhoods
from rsutils.rough.measures import Counts, dependency, mutual_information
from rsutils.rough.search import TIE, Scores, all_but_one, first_best, greedy_search
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable

COLUMNS = ("criterion", "dependency")


def select(
    table: DecisionTable,
    perspective: str = "individual-pessimistic",
    *,
    scale: float = 0.5,
    top: int | None = 100,
    min_gain: float = 0.01,
    radius: Radius | None = None,
    dependency_factor: bool = True,
) -> Selection:
    """Filter by Fisher score, add attributes while MQ(E; B) rises, then drop the spare ones.

    The criterion is the paper's Equation 38. The radii, the search and every default are our
    reconstruction, since our copy lacks the paper's body. Ties go to the higher Fisher score, and
    in pruning to the earlier pick. The result need not be a reduct. The radii read the labels: to
    estimate accuracy, select inside each training fold.

    Parameters
    ----------
    table : DecisionTable
        Numbers without gaps, in at least two classes and at most 250,000 labelled rows. Rows
        without a label are left out.
    perspective : str, default "individual-pessimistic"
        Or "individual-optimistic", "class-pessimistic", "class-optimistic". See `Granulation`.
    scale : float, default 0.5
        The radius in standard deviations, before the state widens or narrows it. Up to about 2,
        larger values tend to keep more attributes.
    top : int or None, default 100
        How many attributes pass the Fisher filter; None for all.
    min_gain : float, default 0.01
        In bits. After the first attribute, adding stops before a gain of no more than this.
        Pruning may cost as much, counted from the highest value seen.
    radius : callable(values, labels) -> array, optional
        Your own rule instead of `perspective` and `scale`, as in `Granulation`. It gets the
        columns that pass the filter, best first.
    dependency_factor : bool, default True
        False leaves the factor 1 + γ out of the criterion, to see what it contributes.

    Returns
    -------
    Selection

    Raises
    ------
    ValueError
        If a column is categorical or has gaps. `rs.RoughSetSelector` handles those.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> select(load_dataset("wine"))
    Selected 6: flavanoids, alcohol, color_intensity, magnesium, proline, hue.
    Stopped because no attribute gains more than 0.01.
    Dependency kept: 1.
    """
    check_amount("min_gain", min_gain)
    shortlist = fisher_filter(table, top)
    names = shortlist.attributes
    start = Granulation(shortlist, perspective, scale=scale, radius=radius).granules(names)

    def measure(counts: Counts) -> NDArray:
        gamma = dependency(counts)
        return np.array([(1 + gamma * dependency_factor) * mutual_information(counts), gamma])

    def score(granules: Neighbourhoods, rest: list[int]) -> Scores:
        return dict(zip(COLUMNS, granules.try_each(rest, measure), strict=True))

    after_drops: list[dict[str, float]] = []

    def spare(chosen: list[int]) -> Iterator[int]:
        peak = measure(start.refine(chosen).counts())[0]
        while len(chosen) > 1:
            others = progress(
                all_but_one(start, chosen, Neighbourhoods.narrow), "Pruning", len(chosen)
            )
            left = np.array([measure(rest.counts()) for rest in others])
            best = first_best([left[:, 0]])
            if left[best, 0] < peak - min_gain - TIE:
                return
            peak = max(peak, left[best, 0])
            after_drops.append(dict(zip(COLUMNS, left[best].tolist(), strict=True)))
            yield chosen.pop(best)

    found = greedy_search(
        names,
        start,
        add=lambda granules, attribute: granules.narrow([attribute]),
        score=score,
        min_gain=min_gain,
        prune=spare,
    )
    added = len(found.steps) - len(after_drops)
    drops = [step | scores for step, scores in zip(found.steps[added:], after_drops, strict=True)]
    steps = found.steps[:added] + drops
    return replace(
        found, steps=steps, dependency=steps[-1]["dependency"], notes=_notes(table, names)
    )


def _notes(table: DecisionTable, passed: list) -> tuple[str, ...]:
    notes = []
    if len(passed) < len(table.attributes):
        notes.append(f"The Fisher filter passed {len(passed):,} of {len(table.attributes):,}.")
    if len(table.unlabelled):
        notes.append(f"Rows left out for lack of a label: {len(table.unlabelled):,}.")
    return tuple(notes)
