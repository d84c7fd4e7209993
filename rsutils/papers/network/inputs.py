"""Checking a three-way table and its network, and turning them into arrays."""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from rsutils._checks import check_distinct, check_frame, listing


def three_way_values(frame: pd.DataFrame) -> NDArray[np.int8]:
    """Return a table of 1, 0 and -1 as an array, or name a cell that holds anything else."""
    check_frame(frame)
    check_distinct("node", frame.index)
    if flags := [name for name, dtype in frame.dtypes.items() if dtype.kind == "b"]:
        raise ValueError(
            f"Column {listing(flags)} is Boolean, and False would be read as 0, unsure. "
            "Convert it with .map({True: 1, False: -1})."
        )
    return _checked_cells(
        frame,
        [1, 0, -1],
        "Only 1 (has), -1 (has not) and 0 (unsure) are allowed. Fill gaps with 0, and convert "
        "other values with code_by_thresholds or code_automatically.",
    )


def adjacency_matrix(graph: Any, nodes: pd.Index) -> sparse.csr_array:
    """Return a network as a sparse symmetric matrix in the order of `nodes`, without loops."""
    size = len(nodes)
    if isinstance(graph, nx.Graph):
        _check_same_nodes(list(graph), nodes, "graph")
        position = {node: i for i, node in enumerate(nodes)}
        pairs = [(position[u], position[v]) for u, near in graph.adjacency() for v in near]
        rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
        matrix = sparse.csr_array((np.ones(len(rows), np.int8), (rows, columns)), (size, size))
    elif isinstance(graph, pd.DataFrame):
        matrix = _from_table(graph, nodes)
    elif sparse.issparse(graph):
        if graph.shape != (size, size):
            raise ValueError(f"The adjacency has shape {graph.shape}, but there are {size} nodes.")
        if np.isnan(graph.tocoo().data).any():
            raise ValueError("The adjacency holds NaN. Use 0 for no link.")
        matrix = sparse.csr_array(graph != 0, dtype=np.int8)
    else:
        raise TypeError(
            "The network must be a networkx graph, an adjacency DataFrame or a SciPy sparse "
            f"array, not a {type(graph).__name__}."
        )
    if (one_way := (matrix > matrix.T).tocoo()).nnz:
        links = listing(zip(nodes[one_way.row], nodes[one_way.col], strict=True))
        raise ValueError(
            f"The network is not symmetric: {links} has no link back. "
            "Add the reverse links, or use graph.to_undirected()."
        )
    if (loops := matrix.diagonal()).any():
        matrix = sparse.csr_array(matrix - sparse.diags_array(loops, dtype=np.int8))
    return matrix


def _from_table(table: pd.DataFrame, nodes: pd.Index) -> sparse.csr_array:
    # A CSV file's header is text even where its first column is numbers.
    by_text = {str(node): node for node in nodes}
    table = table.rename(columns=lambda name: name if name in nodes else by_text.get(name, name))
    for labels, side in [(table.index, "rows"), (table.columns, "columns")]:
        check_distinct(f"node in the adjacency's {side}:", labels)
        _check_same_nodes(labels.tolist(), nodes, f"adjacency's {side}")
    links = _checked_cells(table, [0, 1], "An adjacency table holds only 0 and 1.")
    order = np.ix_(table.index.get_indexer(nodes), table.columns.get_indexer(nodes))
    return sparse.csr_array(links[order])


def _checked_cells(frame: pd.DataFrame, allowed: list[int], way_out: str) -> NDArray[np.int8]:
    cells = frame.to_numpy()
    if cells.dtype.kind not in "iufb":
        cells = frame.to_numpy(object, na_value=np.nan)
    if (wrong := np.logical_and.reduce([cells != value for value in allowed])).any():
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise ValueError(
            f"Column {listing([frame.columns[column]])} has {listing([frame.iat[row, column]])} "
            f"at node {listing([frame.index[row]])}. {way_out}"
        )
    return cells.astype(np.int8)


def _check_same_nodes(found: list, nodes: pd.Index, where: str) -> None:
    theirs, ours = set(found), set(nodes)
    if theirs != ours:
        strays = {
            "table": [node for node in nodes if node not in theirs],
            where: [node for node in found if node not in ours],
        }
        told = " ".join(f"Only in the {at}: {listing(n)}." for at, n in strays.items() if n)
        raise ValueError(f"The nodes do not match. {told} Give both the same labels.")
