"""Every optimal scale combination, against testing each.

Run with `uv run python -m tests.benchmarks.multiscale`.
"""

import numpy as np
import pandas as pd

import rsutils as rs
from rsutils.papers.multiscale import MultiScaleTable, lattice_model
from tests.benchmarks.timing import gaussian_table, peak_megabytes, report, timed
from tests.definitions.multiscale import Exhaustive


def measured(name, table, levels, exhaustively=False):
    def job():
        return list(lattice_model(MultiScaleTable.from_numeric(table, "dyadic", levels)))

    scales, (found, fast) = MultiScaleTable.from_numeric(table, "dyadic", levels), timed(job)
    row = {"table": name, "combinations": scales.size, "optimal": len(found), "ours (s)": fast}
    row["peak (MB)"] = round(peak_megabytes(job))
    if exhaustively:
        expected, slow = timed(Exhaustive(scales).lattice)
        assert sorted(found) == sorted(expected)
        row |= {"testing each (s)": slow, "ratio": round(slow / fast)}
    return row


if __name__ == "__main__":
    wine = rs.load_dataset("wine")
    eleven = rs.DecisionTable(wine.frame.iloc[:, [*range(11), -1]], "class")
    noise = pd.DataFrame(np.random.default_rng(0).random((10_000, 10))).assign(d=[0, 1] * 5_000)
    report(
        [
            measured("wine, 11 x 3", eleven, 3, exhaustively=True),
            measured("wine, 13 x 5", wine, 5),
            measured("10,000 x 10 x 4, two clouds", gaussian_table(10_000, 10), 4),
            measured("10,000 x 10 x 4, noise", rs.DecisionTable(noise, "d"), 4),
        ]
    )
