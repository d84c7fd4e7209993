"""The baseline that any selector has to beat."""

import numpy as np

from rsutils._checks import check_count
from rsutils.rough.selection import Selection
from rsutils.tables import DecisionTable, check_table


def random_subset(table: DecisionTable, size: int, seed: int = 0) -> Selection:
    """Draw `size` attributes without looking at the data.

    Parameters
    ----------
    table : DecisionTable
    size : int
    seed : int, default 0

    Returns
    -------
    Selection

    Examples
    --------
    >>> from rsutils import load_dataset
    >>> len(random_subset(load_dataset("wine"), 4))
    4
    """
    names = check_table(table).attributes
    check_count("size", size, 0, len(names))
    drawn = np.random.default_rng(seed).permutation(len(names))[:size]
    return Selection([names[column] for column in drawn], f"{size} attributes were drawn")
