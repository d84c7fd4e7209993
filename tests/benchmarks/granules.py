"""A measure of the user's own through `forward_select`, from the DataFrame to the answer.

Run with `uv run python -m tests.benchmarks.granules`.
"""

import numpy as np

import rsutils as rs
from rsutils import measures, relations
from rsutils.rough.engine.runs import SLACK
from rsutils.rough.search import first_best
from tests.benchmarks.timing import gaussian_table, peak_megabytes, report, timed


def purity(counts, labels):
    return (counts[range(len(labels)), labels] / counts.sum(axis=1)).mean()


def select(frame, relation, measure):
    return rs.forward_select(
        rs.Granules(rs.DecisionTable(frame, "d"), relation), measure
    ).attributes


def dense(frame, radius):
    """Keep the running squared distances, and reuse one buffer for the candidates."""
    X, labels = frame.drop(columns="d"), frame["d"].to_numpy()
    X, one_hot = (X - X.min()) / (X.max() - X.min()), np.eye(2, dtype=np.float32)[labels]
    so_far, tried = np.zeros((2, len(X), len(X)))
    chosen, score = [], -np.inf

    def extended(name):
        np.subtract.outer(column := X[name].to_numpy(), column, out=tried)
        return np.add(np.square(tried, out=tried), so_far, out=tried)

    while rest := [name for name in X if name not in chosen]:
        near = (extended(name) <= (radius * SLACK) ** 2 for name in rest)
        scores = np.array([purity((each @ one_hot).astype(int), labels) for each in near])
        if scores[best := first_best([scores])] - score <= 0.001:
            break
        so_far[:], score = extended(rest[best]), scores[best]
        chosen.append(rest[best])
    return chosen


def rows(frame):
    box, ball = relations.within(1), relations.ball(0.15)
    against = {
        "within: the same measure built in": (box, lambda: select(frame, box, measures.purity)),
        "ball: dense arrays": (ball, lambda: dense(frame, 0.15)),
    }
    for name, (relation, other) in against.items():
        ours, fast = timed(job := lambda relation=relation: select(frame, relation, purity))
        theirs, slow = timed(other)
        assert ours == theirs
        times = {"ours (s)": fast, "against (s)": slow, "ratio": round(slow / fast, 2)}
        yield {"job": name, "size": len(ours), **times, "peak (MB)": round(peak_megabytes(job))}


if __name__ == "__main__":
    report(rows(gaussian_table(5_000, 30).frame))
