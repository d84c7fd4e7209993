"""Every optimal scale combination, against a bit-packed sweep of the whole lattice.

Run with `uv run python -m tests.benchmarks.multiscale`. Both sides start from a DataFrame.
"""

import numpy as np
import pandas as pd

import rsutils as rs
from rsutils.papers.multiscale import MultiScaleTable, lattice_model
from rsutils.papers.multiscale.sweep import sweep
from tests.benchmarks.timing import gaussian_table, peak_megabytes, report, timed


def measured(name, frame, levels, kind="dyadic", against_sweep=False):
    def scaled():
        return MultiScaleTable.from_numeric(
            rs.DecisionTable(frame, frame.columns[-1]), kind, levels
        )

    def job():
        return list(lattice_model(scaled()))

    found, ours = timed(job)
    row = {"table": name, "combinations": scaled().size, "optimal": len(found), "ours (s)": ours}
    row["peak (MB)"] = round(peak_megabytes(job))
    if against_sweep:
        expected, theirs = timed(lambda: sweep(scaled()))
        assert sorted(found) == expected
        row |= {"sweep (s)": theirs, "sweep (MB)": round(peak_megabytes(lambda: sweep(scaled())))}
        row["ratio"] = round(theirs / ours, 1)
    return row


if __name__ == "__main__":
    wine, ionosphere, image = (rs.load_dataset(n).frame for n in ("wine", "ionosphere", "image"))
    noise = pd.DataFrame(np.random.default_rng(0).random((10_000, 10))).assign(d=[0, 1] * 5_000)
    report(
        [
            measured("wine, 10 x 5", wine.iloc[:, [*range(10), -1]], 5, against_sweep=True),
            measured("wine, 13 x 5", wine, 5, against_sweep=True),
            measured("image, std scales", image, 1, "std", against_sweep=True),
            measured("ionosphere, std scales", ionosphere, 1, "std"),
            measured("10,000 x 10 x 4, two clouds", gaussian_table(10_000, 10).frame, 4),
            measured("10,000 x 10 x 4, noise", noise, 4),
        ]
    )
