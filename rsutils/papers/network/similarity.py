"""The network that the paper's experiments build for data that come with none."""

import numpy as np
import pandas as pd
from scipy import sparse

from rsutils._arrays import DECIMALS, row_blocks
from rsutils._checks import check_frame, check_share
from rsutils.papers.network.context import NetworkContext
from rsutils.tables import Attributes

MAX_EDGES = 10_000_000


def similarity_network(
    frame: pd.DataFrame, decisions: Attributes, threshold: float = 0.5
) -> NetworkContext:
    """Join the nodes that are alike, and return the context.

    The similarity of two nodes is the number of *conditions* on which they agree, divided by the
    number of *all* columns. That is the reading that gives the paper's Table 5.

    Parameters
    ----------
    frame : DataFrame
        Of 1, 0 and -1.
    decisions : list of str
    threshold : float, default 0.5
        Nodes are joined when their similarity is above it.

    Returns
    -------
    NetworkContext

    Raises
    ------
    ValueError
        As soon as the network passes 10 million edges.

    Examples
    --------
    >>> frame = pd.DataFrame({"fever": [1, 1, 1], "aches": [1, 1, -1], "flu": [1, -1, -1]})
    >>> list(similarity_network(frame, ["flu"]).graph.edges)
    [(0, 1)]
    """
    check_share("threshold", threshold)
    check_frame(frame)
    size = len(frame)
    context = NetworkContext(frame, sparse.csr_array((size, size)), decisions)
    values = context.values[:, context.columns(context.conditions)]
    # A product of indicators counts the agreements, exactly at these sizes.
    indicators = np.hstack([values == value for value in (1, 0, -1)]).astype(np.float32)
    needed = int(round(threshold * len(context.attributes), DECIMALS)) + 1
    pieces, ends = [], 0
    for block in row_blocks(size, size, cells=1 << 22):
        alike = indicators[block] @ indicators.T >= needed
        np.fill_diagonal(alike[:, block], False)
        links = np.flatnonzero(alike)  # several times quicker than by row and column
        ends += len(links)
        if ends > 2 * MAX_EDGES:
            raise ValueError(
                f"At threshold {threshold} the network passes the limit of {MAX_EDGES:,} edges. "
                "Raise the threshold, or take a sample of the rows."
            )
        ones = np.ones(len(links), np.int8)
        pieces.append(
            sparse.csr_array((ones, np.divmod(links.astype(np.int32), size)), alike.shape)
        )
    context.adjacency = sparse.vstack(pieces, format="csr")
    return context
