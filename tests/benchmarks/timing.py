"""What the benchmarks share: a stopwatch, a memory gauge and synthetic tables."""

import time
import tracemalloc

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

import rsutils as rs


def timed(job, budget=2.0):
    """Return the answer and the least processor time of as many runs as fit in the budget."""
    times = []
    while sum(times) < budget and len(times) < 50:
        started = time.process_time()
        answer = job()
        times.append(time.process_time() - started)
    return answer, min(times)


def peak_megabytes(job):
    """Return the most memory that Python and NumPy held for the job at any moment."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def gaussian_table(rows, columns, seed=0):
    """Two overlapping classes, with half of the columns informative."""
    X, y = make_classification(rows, columns, n_informative=columns // 2, random_state=seed)
    return rs.DecisionTable(pd.DataFrame(X).add_prefix("a").assign(d=y), "d")


def report(rows):
    print(pd.DataFrame(rows).round(4).replace(np.nan, "").to_string(index=False), flush=True)
