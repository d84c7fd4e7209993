"""Reducts: minimal sets of attributes that keep the positive region of all attributes.

Every function here works on the labelled rows, takes ``radius=`` and ``missing=`` as
`positive_region` does, and raises if the positive region of all attributes is empty.
"""

import math
import time
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import compress
from typing import Literal, TypeAlias

import pandas as pd

from rsutils._checks import check_amount, check_choice, check_share, listing
from rsutils._progress import progress
from rsutils.rough import measures
from rsutils.rough.engine.clauses import Clauses
from rsutils.rough.engine.hitting_sets import CheapestSearch, minimal_sets
from rsutils.rough.indiscernibility import (
    Granules,
    Indiscernibility,
    Missing,
    Radius,
    as_dict,
    remembered,
)
from rsutils.rough.search import Scores, Step, greedy_search
from rsutils.rough.selection import Selection
from rsutils.tables import Attributes, DecisionTable, check_table

Costs: TypeAlias = Mapping[Hashable, float] | pd.Series

MAX_CLAUSE_WORK = 20_000_000_000  # bytes handled
MEASURES = {
    "entropy": (measures.conditional_entropy, -1),
    "gini": (measures.gini_impurity, -1),
    "dependency": (measures.dependency, 1),
}


def is_reduct(
    table: DecisionTable,
    attributes: Attributes,
    *,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> bool:
    """Say whether some attributes keep the positive region, and none of them can be spared.

    Examples
    --------
    >>> from rsutils import load_example
    >>> flu = load_example("flu")
    >>> is_reduct(flu, ["fever", "cough"]), is_reduct(flu, ["fever", "cough", "aches"])
    (True, False)
    """
    relation, subset = _reducible(table, radius, missing), table.positions(attributes)
    return relation.suffices(subset) and all(relation.losses(subset))


def core(
    table: DecisionTable, *, radius: Radius = None, missing: Missing = "wildcard"
) -> list[Hashable]:
    """Return the attributes that are in every reduct, in column order.

    Examples
    --------
    >>> from rsutils import load_example
    >>> core(load_example("flu"))
    ['fever']
    """
    relation = _reducible(table, radius, missing)
    # The core lies inside any one reduct, which spares testing each column of a wide table.
    suspects = sorted(table.positions(_greedy(relation, "entropy", 0)))
    others = sorted(set(range(len(relation.names))) - set(suspects))
    return [relation.names[a] for a in compress(suspects, relation.losses(suspects, others))]


def greedy_reduct(
    table: DecisionTable,
    measure: Literal["entropy", "gini", "dependency"] = "entropy",
    *,
    tolerance: float = 0.0,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> Selection:
    """Find one reduct quickly: add the best attribute until none is needed, then prune.

    The measure only ranks the candidates, and ties go to the first column. Stopping and pruning
    go by the positive region, so the result is always a reduct, though not always the smallest.

    Parameters
    ----------
    table : DecisionTable
    measure : {"entropy", "gini", "dependency"}, default "entropy"
    tolerance : float, default 0
        The share of the positive region that may be lost. Above 0 the result is an *approximate*
        reduct, and says so.
    radius, missing
        See `positive_region`.

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_example
    >>> greedy_reduct(load_example("flu"))
    Selected 2: fever, cough.
    Stopped because the positive region of all attributes is kept.
    Dependency kept: 0.75.
    """
    check_choice("measure", measure, MEASURES)
    check_share("tolerance", tolerance)
    return _greedy(_reducible(table, radius, missing), measure, tolerance)


def discernibility_clauses(
    table: DecisionTable, *, radius: Radius = None, missing: Missing = "wildcard"
) -> list[tuple[Hashable, ...]]:
    """Return the cells of the discernibility matrix that contain no other, shortest first.

    Every reduct has a member in each. A large noisy table has too many, and is refused after some
    seconds; the searches for reducts do not need them all.

    Examples
    --------
    >>> from rsutils import load_example
    >>> sorted(discernibility_clauses(load_example("flu")))
    [('cough', 'aches'), ('cough', 'tired'), ('fever',)]
    """
    clauses = Clauses(_reducible(table, radius, missing))
    if not clauses.finish(MAX_CLAUSE_WORK):
        raise ValueError("This table has too many clauses to list. Use table.sample().")
    return [tuple(compress(table.attributes, clause)) for clause in clauses.matrix.T]


def all_reducts(
    table: DecisionTable, *, radius: Radius = None, missing: Missing = "wildcard"
) -> Iterator[tuple[Hashable, ...]]:
    """Yield every reduct once, as a tuple of names in column order.

    There can be astronomically many, so they come lazily: take some with ``itertools.islice``.
    Their order is the same on every run, but is not by size.

    Examples
    --------
    >>> from rsutils import load_example
    >>> sorted(all_reducts(load_example("flu")))
    [('fever', 'aches', 'tired'), ('fever', 'cough')]
    """
    relation = _reducible(table, radius, missing)
    name = relation.names.__getitem__
    subsets = progress(minimal_sets(Clauses(relation)), "Reducts")
    return (tuple(map(name, found)) for found in subsets)


def cheapest_reduct(
    table: DecisionTable,
    costs: Costs | None = None,
    *,
    time_limit: float | None = None,
    radius: Radius = None,
    missing: Missing = "wildcard",
) -> Selection:
    """Find the reduct of least total cost, and prove that none is cheaper.

    The problem is NP-hard: most tables take a moment, but a wide or noisy one with similar costs
    can take hours. Calls with other costs on the same table and settings reuse the clauses.

    Parameters
    ----------
    table : DecisionTable
    costs : dict or Series of name to float, optional
        The cost of every attribute, from 0 up. By default 1, which gives a smallest reduct.
    time_limit : float, optional
        Seconds after which to return the best reduct found, marked as unproven. It is never
        dearer than `greedy_reduct`'s, and always takes at least as long.
    radius, missing
        See `positive_region`.

    Returns
    -------
    Selection
        With its attributes in column order, its `cost`, and whether it is `proven`.

    Examples
    --------
    >>> from rsutils import load_example
    >>> cheapest_reduct(load_example("flu"), {"fever": 2, "cough": 5, "aches": 1.5, "tired": 0})
    Selected 3: fever, aches, tired.
    Stopped because no cheaper reduct exists.
    Cost: 3.5.
    Dependency kept: 0.75.
    """
    seconds = math.inf if time_limit is None else check_amount("time_limit", time_limit)
    deadline = time.monotonic() + seconds
    prices = price_list(table, costs)
    search = remembered(_cheapest_search, table, radius, missing)
    guess = None if time_limit is None else remembered(_guess, table, radius, missing)
    found, proven = search.solve(prices, guess, deadline)
    relation = search.clauses.relation
    late = "time ran out: this reduct is unproven, the best found"
    return Selection(
        [relation.names[a] for a in found],
        "no cheaper reduct exists" if proven else late,
        [{"action": "add", "attribute": relation.names[a], "cost": prices[a]} for a in found],
        dependency=relation.dependency,
        cost=math.fsum(prices[a] for a in found),
        proven=proven,
    )


def price_list(table: DecisionTable, costs: Costs | None) -> list[float]:
    """Return the cost of each attribute in column order, once all are known to be valid.

    Examples
    --------
    >>> from rsutils import load_example
    >>> price_list(load_example("flu"), {"fever": 2})
    Traceback (most recent call last):
    ValueError: No cost is given for 'cough', 'aches', 'tired'. Give every test one; 0 means free.
    """
    names = check_table(table).attributes
    if costs is None:
        return [1.0] * len(names)
    if not hasattr(costs, "items"):
        raise TypeError("costs must map each attribute's name to a number, as a dict or a Series.")
    given = as_dict(costs)
    if unpriced := [name for name in names if name not in given]:
        raise ValueError(
            f"No cost is given for {listing(unpriced)}. Give every test one; 0 means free."
        )
    return [check_amount("The cost", given[name], of=name) for name in names]


def _cheapest_search(relation: Indiscernibility) -> CheapestSearch:
    return CheapestSearch(Clauses(relation))


def _guess(relation: Indiscernibility) -> list[int]:
    return [relation.names.index(name) for name in _greedy(relation, "entropy", 0)]


def _reducible(table: DecisionTable, radius: Radius, missing: Missing) -> Indiscernibility:
    relation = Indiscernibility(table, radius, missing)
    relation.check_reducible()
    return relation


def _greedy(relation: Indiscernibility, name: str, tolerance: float) -> Selection:
    measure, sign = MEASURES[name]
    n, boundary = len(relation.labels), len(relation.boundary)
    allowed = boundary + int(round(tolerance * (n - boundary), 6))
    reason = "the positive region of all attributes is kept"
    if tolerance:
        reason = f"{100 * (1 - tolerance):g}% of the positive region is kept: an approximate reduct"
    start = relation.granules.impure()
    if len(start.rows) <= allowed:
        return Selection([], reason, dependency=1 - len(start.rows) / n)
    path, lost = [start], []  # the granules after each pick; the objects in doubt after each drop

    def add(granules: Granules, attribute: int) -> Granules:
        path.append(granules.narrow([attribute]))
        return path[-1]

    def score(granules: Granules, candidates: list[int]) -> Scores:
        return {name: granules.try_each(candidates, measure)}

    def done(granules: Granules, _: Step) -> str | None:
        return reason if len(granules.rows) <= allowed else None

    def prune(chosen: list[int]) -> Iterator[int]:
        # Going backwards, each test starts from the granules of the picks before it. The last
        # pick is always needed.
        later = chosen[-1:]
        for i in reversed(range(len(chosen) - 1)):
            if (left := len(path[i].narrow(later).rows)) <= allowed:
                lost.append(left)
                yield chosen[i]
            else:
                later.append(chosen[i])

    found = greedy_search(
        relation.names, start, add, score, rank=lambda s: [sign * s[name]], done=done, prune=prune
    )
    return replace(found, dependency=1 - (lost[-1] if lost else len(path[-1].rows)) / n)
