"""Three filters for numeric tables that rank attributes, and must be told how many to keep."""

import numpy as np

from rsutils._arrays import best_first
from rsutils._checks import check_count
from rsutils._progress import progress, waiting
from rsutils.baselines.numeric import scaled_numbers
from rsutils.baselines.redundancy import shared_information
from rsutils.rough.relations import within
from rsutils.rough.scatter import share_between_classes
from rsutils.rough.search import Scores, greedy_search
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable
from rsutils.tables.numeric import Values

RELIEF_NEIGHBOURS = 10
RELIEF_OBJECTS = 10_000  # skrebate holds every distance


def fisher_score(table: DecisionTable, size: int) -> Selection:
    """Keep the `size` attributes with the highest Fisher scores, ties going to the first column.

    The trace has the share of each one's scatter that lies between the classes. That is
    F / (1 + F) for a Fisher score F, so it ranks alike and stays finite.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> fisher_score(load_dataset("wine"), 2).attributes
    ['flavanoids', 'proline']
    """
    values, labels = scaled_numbers(table, most=np.inf)
    check_count("size", size, 1, len(table.attributes))
    return _best(table, "share between classes", share_between_classes(values, labels), size)


def relieff(table: DecisionTable, size: int) -> Selection:
    """Keep the `size` attributes that skrebate's ReliefF, with 10 neighbours, weighs highest.

    Equal weights go to the first column and constant attributes come last. Which of two equally
    near objects counts as a neighbour is left to skrebate. The limit is 10,000 labelled rows.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> relieff(load_dataset("wine"), 3).attributes
    ['od280/od315_of_diluted_wines', 'flavanoids', 'proline']
    """
    from skrebate import ReliefF  # it loads scikit-learn, which takes a second

    values, labels = scaled_numbers(table, RELIEF_OBJECTS)
    check_count("size", size, 1, len(table.attributes))
    weights, varies = np.full(values.shape[1], -np.inf), values.any(axis=0)
    if varies.any():
        # Left to guess, it takes few distinct values for categories and many classes for numbers.
        kind = "binary" if len(table.classes) == 2 else "multiclass"
        relief = ReliefF(n_neighbors=RELIEF_NEIGHBOURS, categorical_features=[], label_type=kind)
        with waiting("ReliefF"):
            weights[varies] = relief.fit(values[:, varies], labels).feature_importances_
    return _best(table, "weight", weights, size)


def mrmr(table: DecisionTable, size: int) -> Selection:
    """Add `size` attributes by minimum redundancy and maximum relevance (Peng et al., 2005).

    Each is cut into three levels, at one standard deviation either side of its mean. A candidate
    scores its mutual information with the decision, less its mean with the attributes chosen.
    A tie goes to the first column.

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> mrmr(load_dataset("wine"), 2).attributes
    ['flavanoids', 'proline']
    """
    values, labels = scaled_numbers(table, most=np.inf)
    check_count("size", size, 1, len(table.attributes))
    centred = values - values.mean(axis=0)
    levels = np.where(within(centred, values.std(axis=0)), 1, 2 * (centred > 0)).T

    def shared_with(codes: np.ndarray) -> Values:
        return np.array(
            [shared_information(column, codes) for column in progress(levels, "Scoring")]
        )

    relevance = shared_with(labels)

    def score(redundancy: list[Values], rest: list[int]) -> Scores:
        return {"score": (relevance - sum(redundancy) / max(1, len(redundancy)))[rest]}

    start: list[Values] = []
    return greedy_search(
        table.attributes,
        start,
        add=lambda redundancy, attribute: [*redundancy, shared_with(levels[attribute])],
        score=score,
        done=lambda redundancy, _: _enough(size) if len(redundancy) == size else None,
    )


def _best(table: DecisionTable, name: str, scores: Values, size: int) -> Selection:
    names, order = table.attributes, best_first(scores)[:size]
    steps = [{"action": "add", "attribute": names[a], name: scores[a].item()} for a in order]
    return Selection([names[a] for a in order], _enough(size), steps)


def _enough(size: int) -> str:
    return f"the size asked for was {size}"
