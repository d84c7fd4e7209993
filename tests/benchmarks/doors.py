"""Seconds through each public door, on tables of several shapes.

Run with `uv run python -m tests.benchmarks.doors`.
"""

import subprocess
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

import rsutils as rs
from rsutils.papers import cost_sensitive, multiscale
from tests.benchmarks.timing import report, timed


def make(rows, columns, classes=2):
    shape = {"n_informative": min(8, columns // 2), "n_clusters_per_class": 1}
    X, y = make_classification(rows, columns, n_classes=classes, random_state=1, **shape)
    return pd.DataFrame(X.round(3)).add_prefix("a").assign(d=y)


def shapes():
    holes = (np.random.default_rng(0).random((5_000, 21)) < 0.5) & (np.arange(21) < 20)
    return {
        "small": make(150, 8),
        "tall": make(20_000, 14),
        "wide": make(100, 5_000),
        "classes": make(5_000, 20, classes=50),
        "categorical": rs.DecisionTable(make(20_000, 30), "d").discretize().frame,
        "half missing": make(5_000, 20).mask(holes),
        "duplicates": pd.concat([make(200, 14)] * 100, ignore_index=True),
    }


def doors(frame, path):
    frame.to_csv(path, index=False)
    table = rs.DecisionTable(frame, "d")
    alike, cut = {"radius": rs.default_radius(table), "missing": "value"}, table.discretize()
    neds, costs = cost_sensitive.normalise(table), dict.fromkeys(table.attributes, 1)
    estimators = ["RoughSetSelector", "T3ISelector", "VariableGranularitySelector", "BiRClassifier"]
    return {
        "read_table": lambda: rs.read_table(path, "d"),
        "discretize": table.discretize,
        "positive_region": lambda: rs.positive_region(table, **alike),
        "greedy_reduct": lambda: rs.greedy_reduct(table, **alike),
        "core": lambda: rs.core(table, **alike),
        "all_reducts, ten": lambda: list(islice(rs.all_reducts(table, **alike), 10)),
        "cheapest_reduct, 1 s limit": lambda: rs.cheapest_reduct(
            table.sample(None), time_limit=1, **alike
        ),
        "decision_rules, classify": lambda: rs.classify(
            rs.decision_rules(cut, missing="value"), table
        ),
        "weighted_reduct": lambda: cost_sensitive.weighted_reduct(
            neds.sample(None), costs, cost_sensitive.error_ranges(neds)
        ),
        "stepwise_model": lambda: multiscale.stepwise_model(
            multiscale.MultiScaleTable.from_numeric(table)
        ),
        **{name: partial(getattr(rs, name)().fit, table.X, table.y) for name in estimators},
    }


def seconds(job):
    try:
        return f"{timed(job, budget=0.2)[1]:.2g}"
    except ValueError:
        return "refused"


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        found = {
            shape: {door: seconds(job) for door, job in doors(frame, path).items()}
            for shape, frame in shapes().items()
        }
    print(pd.DataFrame(found).to_string())
    starts = {
        name: partial(subprocess.run, [sys.executable, "-c", f"import {name}"])
        for name in ("pandas", "rsutils")
    }
    report({"import": name, "seconds": timed(start)[1]} for name, start in starts.items())
