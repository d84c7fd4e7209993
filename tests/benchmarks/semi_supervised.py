"""T3I against one Boolean n x n array for each attribute, which is how the paper stores it.

Run with `uv run python -m tests.benchmarks.semi_supervised`.
"""

import numpy as np
from scipy.special import xlogy

import rsutils as rs
from rsutils.papers.semi_supervised import t3i
from rsutils.rough.engine.runs import is_within
from rsutils.rough.search import first_best
from tests.benchmarks.timing import gaussian_table, peak_megabytes, report, timed


def dense_t3i(table, theta):
    """T3I on complete numeric data. Sorting by class makes each count one contiguous sum."""
    order = np.argsort(table.labels, kind="stable")
    labels, values = table.labels[order], table.values[order]
    parts = values[labels >= 0], values[labels < 0]
    rate, ends = np.mean(labels < 0), np.bincount(labels[labels >= 0]).cumsum()[:-1]
    near = [
        [is_within(part[:, a, None] - part[:, a], radius) for part in parts]
        for a, radius in enumerate(theta * np.ptp(parts[0], axis=0))
    ]

    def uncertainty(labelled, unlabelled):
        c = np.array([np.count_nonzero(block, axis=0) for block in np.split(labelled, ends)])
        return xlogy(c, c.sum(axis=0) / np.maximum(c, 1)).sum(), np.count_nonzero(unlabelled)

    def meet(first, second):
        return [x & y for x, y in zip(first, second, strict=True)]

    current = everything = [np.ones_like(matrix) for matrix in near[0]]
    for pair in near:
        everything = meet(everything, pair)
    least = np.array(uncertainty(*everything))
    rest, chosen = list(range(len(near))), []
    while True:
        found = np.array([uncertainty(*meet(current, near[a])) for a in rest])
        importance = np.divide(least, found, np.ones_like(found), where=found > 0) @ [
            1 - rate,
            rate,
        ]
        best = first_best([importance, -found[:, 0]])
        chosen.append(rest.pop(best))
        current = meet(current, near[chosen[-1]])
        if importance[best] >= 1 - 1e-12:
            return [table.attributes[a] for a in chosen]


def against_dense(name, table, theta, target):
    ours, fast = timed(lambda: t3i(table, theta).attributes)
    theirs, slow = timed(lambda: dense_t3i(table, theta))
    assert ours == theirs
    row = {"table": name, "theta": theta, "picked": len(ours), "ours (s)": fast, "dense (s)": slow}
    return row | {"ratio": round(slow / fast, 1), "target": target}


def alone(name, table, theta):
    peak, seconds = timed(lambda: peak_megabytes(lambda: t3i(table, theta)))
    return {"table": name, "theta": theta, "ours (s)": seconds, "peak (MB)": round(peak)}


if __name__ == "__main__":
    tables = {
        "wdbc, 569 x 30": (rs.load_dataset("wdbc"), 2),
        "2,000 x 30": (gaussian_table(2_000, 30), 12),
        "7,490 x 14": (gaussian_table(7_490, 14), 25),
        "14,980 x 14, half hidden": (gaussian_table(14_980, 14).hide_labels(0.5), 25),
    }
    report(
        against_dense(name, table, theta, target)
        for name, (table, target) in tables.items()
        for theta in (0.05, 0.1, 0.3)
    )
    large = {
        "75,000 x 14": gaussian_table(75_000, 14),
        "150,000 x 14, half hidden": gaussian_table(150_000, 14).hide_labels(0.5),
    }
    report(alone(name, table, 0.1) for name, table in large.items())
