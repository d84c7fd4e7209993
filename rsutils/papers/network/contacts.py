"""Who has met whom, and what follows (Definitions 22 and 23, Algorithm 3)."""

from collections.abc import Hashable, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra

from rsutils._checks import check_count
from rsutils.papers.network.context import NetworkContext

MEASURES = {1: "centralised isolation", 0: "home observation", -1: "none"}


def neighbours(context: NetworkContext, node: Hashable, order: int = 1) -> pd.Index:
    """Return the nodes whose shortest path from `node` has exactly `order` edges.

    Parameters
    ----------
    context : NetworkContext
    node : index label
    order : int, default 1

    Returns
    -------
    Index

    Examples
    --------
    >>> import networkx as nx
    >>> frame = pd.DataFrame({"fever": 0, "flu": [1, 0, -1]})
    >>> neighbours(NetworkContext(frame, nx.path_graph(3), "flu"), 0, order=2).tolist()
    [2]
    """
    check_count("order", order, least=1)
    [start] = context.rows([node])
    distance = dijkstra(context.adjacency, indices=start, unweighted=True, limit=order)
    return context.nodes[distance == order]


def contacts(context: NetworkContext, decision: Hashable) -> pd.Index:
    """Return the neighbours of the confirmed cases, who are not confirmed themselves.

    Parameters
    ----------
    context : NetworkContext
    decision : str
        A node is a confirmed case if its value here is 1.

    Returns
    -------
    Index

    Examples
    --------
    >>> import networkx as nx
    >>> frame = pd.DataFrame({"fever": 0, "flu": [-1, 1, 0, 0]})
    >>> contacts(NetworkContext(frame, nx.path_graph(4), "flu"), "flu").tolist()
    [0, 2]
    """
    confirmed = context.outcomes(decision) == 1
    return context.nodes[_next_to(context, confirmed) & ~confirmed]


def suspected_cases(
    context: NetworkContext, decision: Hashable, cleared_by: Mapping[Hashable, int] | None = None
) -> pd.Index:
    """Return the contacts of the confirmed cases who have not been cleared (Algorithm 3).

    Parameters
    ----------
    context : NetworkContext
    decision : str
    cleared_by : dict of attribute to value, optional
        The formula that clears a contact. By default, the value -1 on the decision itself.

    Returns
    -------
    Index

    Examples
    --------
    >>> import networkx as nx
    >>> frame = pd.DataFrame({"fever": 0, "flu": [-1, 1, 0, 0]})
    >>> suspected_cases(NetworkContext(frame, nx.path_graph(4), "flu"), "flu").tolist()
    [2]
    """
    exposed = contacts(context, decision)
    return exposed[~exposed.isin(context.satisfying(cleared_by or {decision: -1}))]


def sequential_measures(
    context: NetworkContext, decision: Hashable, measures: Mapping[int, str] | None = None
) -> pd.Series:
    """Return the measure for each node at the next step, set by its neighbours (Definition 23).

    The strictest measure wins, in the order 1, 0, -1, and a node with no neighbour gets the
    mildest. A node's own value plays no part. Of the default names only the first is the paper's.

    Parameters
    ----------
    context : NetworkContext
    decision : str
    measures : dict, optional
        Your own name for the measure after contact with a node of value 1, 0 and -1.

    Returns
    -------
    Series
        The name of each node's measure.

    Examples
    --------
    >>> import networkx as nx
    >>> frame = pd.DataFrame({"fever": 0, "flu": [1, 0, -1, -1]})
    >>> sequential_measures(NetworkContext(frame, nx.path_graph(4), "flu"), "flu").tolist()
    ['home observation', 'centralised isolation', 'home observation', 'none']
    """
    measures = MEASURES if measures is None else measures
    if set(measures) != set(MEASURES):
        raise ValueError(f"measures needs the keys 1, 0 and -1, not {list(measures)}.")
    outcomes = context.outcomes(decision)
    worst = np.select([_next_to(context, outcomes == value) for value in (1, 0)], [1, 0], -1)
    return pd.Series(worst, context.nodes, name="measure").map(dict(measures))


def _next_to(context: NetworkContext, sources: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return context.adjacency @ sources.astype(np.int64) > 0
