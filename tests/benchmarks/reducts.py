"""Greedy, all and cheapest reducts, beside scikit-rough and SciPy's integer programming.

Run with `uv run python -m tests.benchmarks.reducts [greedy] [every] [large] [cheapest]`.
"""

import json
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.optimize import Bounds, LinearConstraint, milp
from sklearn.datasets import load_digits

import rsutils as rs
from rsutils.papers import cost_sensitive as cs
from rsutils.rough.engine.runs import is_within
from tests.benchmarks.timing import peak_megabytes, report, timed

WDBC = rs.load_dataset("wdbc").discretize(4)


def coded(X, y):
    return rs.DecisionTable(pd.DataFrame(X).assign(d=y), "d", "all")


def random_table(rows, columns, relevant=None):
    """Four values a column. The label is a coin, or a threshold on the sum of some columns."""
    rng = np.random.default_rng(0)
    X = rng.integers(4, size=(rows, columns))
    return coded(
        X, X[:, :relevant].sum(1) > 1.5 * relevant if relevant else rng.integers(2, size=rows)
    )


def scikit_rough(frames):
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{i}.csv") for i in range(len(frames))]
        for frame, path in zip(frames, paths, strict=True):
            frame.to_csv(path, index=False)
        needs = ["--with", "scikit-rough==0.1.3", "--with", "scikit-learn<1.7"]
        script = Path(__file__).with_name("scikit_rough_peer.py")
        command = ["uv", "run", "-q", "--isolated", "--no-project", *needs, "python", script]
        return json.loads(subprocess.check_output([*command, *paths]))


def greedy():
    """Both sides start from the same DataFrame of whole numbers."""
    tables = {
        "435 x 16": random_table(435, 16, 5),
        "683 x 35": random_table(683, 35, 5),
        "30,000 x 40": random_table(30_000, 40, 8),
        "300 x 2,000": random_table(300, 2_000, 4),
        "wdbc q4": WDBC,
        "digits": coded(*load_digits(return_X_y=True)),
        "100,000 x 50, noise": random_table(100_000, 50),
    }
    frames = [pd.DataFrame(t.values.astype(int)).assign(d=t.labels) for t in tables.values()]
    for name, frame, (theirs, slow) in zip(tables, frames, scikit_rough(frames), strict=True):
        ours, fast = timed(lambda f=frame: rs.greedy_reduct(rs.DecisionTable(f, "d", "all")), 1)
        picks = ours.trace.query("action == 'add'")["attribute"]
        same = set(theirs) <= set(picks) and len(theirs) == len(ours)
        sizes = {"size": len(ours), "peer size": len(theirs), "same picks": same}
        times = {"ours (s)": fast, "peer (s)": slow, "ratio": round(slow / fast, 1)}
        yield {"table": name, **sizes, **times}


def every():
    tables = {"wine q3": rs.load_dataset("wine").discretize(3)}
    tables |= {
        f"wdbc q4, {m} columns": coded(WDBC.values[:, :m], WDBC.labels) for m in (20, 25, 30)
    }
    for name, table in tables.items():
        count, seconds = timed(lambda table=table: sum(1 for _ in rs.all_reducts(table)))
        yield {"table": name, "reducts": count, "ours (s)": seconds}


def large():
    for rows, columns in [(2_000, 30), (20_000, 30), (200_000, 30), (100, 5_000)]:
        table = random_table(rows, columns)

        def job(table=table):
            return rs.core(table), list(islice(rs.all_reducts(table), 10))

        (_, ten), seconds = timed(job)
        assert len(set(ten)) == 10 and all(rs.is_reduct(table, reduct) for reduct in ten)
        row = {"random table": f"{rows:,} x {columns:,}", "core and ten reducts (s)": seconds}
        yield row | {"peak (MB)": round(peak_megabytes(job))}


def by_milp(clauses, prices):
    """Solve for the clauses so far, add the 20 shortest that the answer misses, and repeat."""
    chosen, used = np.zeros(len(prices), bool), clauses[:0]
    while len(missed := clauses[~clauses[:, chosen].any(axis=1)]):
        used = np.vstack([used, missed[:20]])
        answer = milp(
            prices, constraints=LinearConstraint(used, 1), integrality=1, bounds=Bounds(0, 1)
        )
        chosen = answer.x > 0.5
    return prices[chosen].sum()


def dense_clauses(table, radius):
    left, right = np.nonzero(np.less.outer(table.labels, table.labels))
    positive = table.objects.isin(rs.positive_region(table, radius=radius))
    needed = positive[left] | positive[right]
    gaps = table.values[left[needed]] - table.values[right[needed]]
    clauses = np.unique(~is_within(gaps, radius.to_numpy()), axis=0)
    return clauses[clauses.sum(axis=1).argsort(kind="stable")]


def cheapest(settings=800, sample=20):
    totals = np.zeros(2)
    for name in "iris glass wine wpbc wdbc credit image ionosphere liver pima".split():  # noqa: SIM905
        table = rs.load_dataset(name)
        table = table.take(table.y.groupby(table.y).cumcount() < 30) if name == "image" else table
        made = cs.add_tests(cs.normalise(table))
        costs, radius = [made.random_costs(seed) for seed in range(settings)], 2 * made.errors
        started = time.process_time()
        covering = cs.Covering(made.table, made.errors)
        ours = [rs.cheapest_reduct(covering, c).cost for c in costs]
        fast = time.process_time() - started
        clauses, started = dense_clauses(made.table, radius), time.process_time()
        assert ours[:sample] == [by_milp(clauses, np.array([*c.values()])) for c in costs[:sample]]
        slow = (time.process_time() - started) * settings / sample
        totals += fast, slow
        yield {
            "table": name,
            "ours (s)": fast,
            "milp, scaled (s)": slow,
            "ratio": round(slow / fast),
        }
    fast, slow = totals
    yield {"table": "all", "ours (s)": fast, "milp, scaled (s)": slow, "ratio": round(slow / fast)}


if __name__ == "__main__":
    for part in (greedy, every, large, cheapest):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            report(part())
