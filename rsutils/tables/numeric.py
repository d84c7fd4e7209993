"""The part of a table that a method for complete numeric data can work on."""

import numpy as np
from numpy.typing import NDArray

from rsutils._checks import listing
from rsutils.tables.table import DecisionTable, check_table, check_two_classes

Values = NDArray[np.float64]
Labels = NDArray[np.intp]


def labelled_numbers(table: DecisionTable) -> tuple[Values, Labels]:
    """Return the values and classes of the labelled rows, which must be numbers without gaps."""
    known = check_table(table).labels >= 0
    values = table.values[known]
    faults = {
        "Categorical columns": table.is_categorical,
        "Columns with gaps": np.isnan(values).any(axis=0),
    }
    found = [f"{what}: {listing(table.X.columns[at])}." for what, at in faults.items() if at.any()]
    if found:
        raise ValueError(
            f"This method needs numbers without gaps. {' '.join(found)} "
            "Drop those columns, or use rs.RoughSetSelector, which handles both."
        )
    return values, check_two_classes(table).labels[known]
