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


def scikit_rough(table):
    with TemporaryDirectory() as folder:
        np.savez(path := Path(folder, "table.npz"), X=table.values.astype(int), y=table.labels)
        needs = ["--with", "scikit-rough==0.1.3", "--with", "scikit-learn<1.7"]
        script = Path(__file__).with_name("scikit_rough_peer.py")
        command = ["uv", "run", "-q", "--isolated", "--no-project", *needs, "python", script, path]
        return json.loads(subprocess.check_output(command))


def greedy():
    tables = {
        "wdbc q4": (WDBC, 2),
        "digits": (coded(*load_digits(return_X_y=True)), 2),
        "100,000 x 50, 6 relevant": (random_table(100_000, 50, 6), 8),
        "100,000 x 50, noise": (random_table(100_000, 50), 8),
    }
    for name, (table, target) in tables.items():
        ours, fast = timed(lambda table=table: rs.greedy_reduct(table))
        _, building = timed(lambda t=table: coded(t.values, t.labels).codes)
        theirs, slow = scikit_rough(table)
        picks = ours.trace.query("action == 'add'")["attribute"]
        same = set(theirs) <= set(table.positions(picks)) and len(theirs) == len(ours)
        times = {"ours (s)": fast, "table (s)": building, "peer (s)": slow}
        sizes = {"size": len(ours), "peer size": len(theirs), "same picks": same}
        yield {"table": name, **sizes, **times, "ratio": round(slow / fast, 1), "target": target}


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
        started = time.perf_counter()
        ours = [rs.cheapest_reduct(made.table, c, radius=radius).cost for c in costs]
        fast = time.perf_counter() - started
        clauses, started = dense_clauses(made.table, radius), time.perf_counter()
        assert ours[:sample] == [by_milp(clauses, np.array([*c.values()])) for c in costs[:sample]]
        slow = (time.perf_counter() - started) * settings / sample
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
