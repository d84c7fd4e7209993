"""How often the interval of a difference covers the truth, and what a fold costs.

Run ``python -m tests.benchmarks.experiments``.
"""

from time import process_time

import joblib
import numpy as np
import pandas as pd
from sklearn.model_selection import cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import rsutils as rs
from rsutils import study

TABLES, ROWS, FOLDS, REPEATS = 1000, 100, 5, 3


def drawn(rng, spread):
    """Two attributes that tell the classes apart; `spread` varies the first from table to table."""
    labels = np.arange(ROWS) % 2
    gaps = [1.5 + spread * rng.uniform(-1, 1), 1]
    cells = rng.normal(size=(ROWS, 2)) + np.outer(labels, gaps)
    return rs.DecisionTable(pd.DataFrame(cells).assign(d=labels), "d")


def coverage(spread):
    """The truth is the mean over all the tables, as cross-validation is unbiased for its size."""
    rng = np.random.default_rng(0)
    tables = {i: drawn(rng, spread) for i in range(TABLES)}
    folds = study.benchmark({"a": [0], "b": [1]}, tables, folds=FOLDS, repeats=REPEATS).folds
    a, b = (folds.loc[folds["method"] == m, "accuracy"].to_numpy() for m in "ab")
    differences = (a - b).reshape(TABLES, -1)
    for sets in (1, 2, 5, 12)[bool(spread) :]:
        samples = differences[rng.integers(TABLES, size=(2000, sets))]
        for repeats in (1, REPEATS):
            effects = [
                study.Effect.from_differences(s[:, : FOLDS * repeats], FOLDS) for s in samples
            ]
            plain = [
                study.Effect.from_differences(s[:, : FOLDS * repeats].ravel()) for s in samples
            ]
            ours, naive = (
                np.mean([e.low <= differences.mean() <= e.high for e in found])
                for found in (effects, plain)
            )
            print(
                f"{spread=} {sets=} {repeats=}: {ours:.1%}; folds taken as independent {naive:.1%}"
            )


def speed():
    for name in ("wine", "wdbc", "image"):
        table = rs.load_dataset(name)
        subsets = {n: table.attributes[:n] for n in range(1, 13)}
        model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(3))
        names = ["accuracy", "roc_auc_ovr", "precision_macro", "recall_macro"]
        splits, started = study.CrossValidation(table).splits, process_time()
        study.benchmark(subsets, table)
        ours, started = process_time() - started, process_time()
        for subset in subsets.values():
            cross_validate(
                model, table.X[subset].to_numpy(), table.labels, cv=splits, scoring=names
            )
        theirs = process_time() - started
        print(f"{name}: {ours:.2f} s against cross_validate's {theirs:.2f} s, {theirs / ours:.1f}x")


if __name__ == "__main__":
    with joblib.parallel_config("sequential"):
        speed()
        coverage(spread=0)
        coverage(spread=1)
