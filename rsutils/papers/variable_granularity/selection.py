"""The non-monotonic search: our reconstruction of the paper's algorithm."""

from dataclasses import replace

from rsutils.papers.variable_granularity.fisher import fisher_filter
from rsutils.papers.variable_granularity.granulation import Granulation, criterion
from rsutils.papers.variable_granularity.radius import Radius
from rsutils.rough.measures import mutual_information
from rsutils.rough.search import forward_select
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable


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
    granules = Granulation(fisher_filter(table, top), perspective, scale=scale, radius=radius)
    measure = criterion if dependency_factor else mutual_information
    found = forward_select(granules, measure, min_gain, prune=True)
    return replace(
        found, dependency=granules.dependency(found), notes=_notes(table, granules.attributes)
    )


def _notes(table: DecisionTable, passed: list) -> tuple[str, ...]:
    notes = []
    if len(passed) < len(table.attributes):
        notes.append(f"The Fisher filter passed {len(passed):,} of {len(table.attributes):,}.")
    if len(table.unlabelled):
        notes.append(f"Rows left out for lack of a label: {len(table.unlabelled):,}.")
    return tuple(notes)
