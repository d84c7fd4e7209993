"""Holding the exhibits that a notebook has just made against the committed ones."""

import pandas as pd
import pytest

from rsutils.report.folders import written

WAY_OUT = "If the change is meant, run `uv run rsutils reproduce` and commit the result."


def read_cells(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False, encoding="utf-8")


def same_cell(fresh, committed):
    try:
        return float(fresh) == pytest.approx(float(committed), rel=1e-6, abs=1e-9, nan_ok=True)
    except ValueError:
        return fresh == committed


def check_exhibits(fresh, committed, verdicts_only=False):
    made = {path.name for path in fresh.glob("*")}
    kept = {name for name in written(committed) if (committed / name).exists()}
    assert made == kept, f"Made or committed, but not both: {sorted(made ^ kept)}. {WAY_OUT}"
    if "claims.csv" in made:
        surprises = read_cells(fresh / "claims.csv").query("surprise == 'True'")
        assert surprises.empty, f"The ledger has surprises:\n{surprises.to_string()}"
    for path in sorted(fresh.glob("claims.csv" if verdicts_only else "*.csv")):
        new, old = read_cells(path), read_cells(committed / path.name)
        same_layout = len(new) == len(old) and new.columns.equals(old.columns)
        assert same_layout, f"{path.name} is stale: its rows or columns changed. {WAY_OUT}"
        untimed = new.columns[~new.columns.str.contains("seconds")]
        for column in ["where", "verdict"] if verdicts_only else untimed:
            for row, pair in enumerate(zip(new[column], old[column], strict=True)):
                assert same_cell(*pair), f"{path.name} is stale at {row, column}: {pair}. {WAY_OUT}"
