"""The slow checks find faults that we plant."""

import pandas as pd
import pytest

from tests.ledgers import breakage, errata, seeds

SOURCE = """
import statistics
from rsutils.study import Ledger
ledger = Ledger()
def double(x): return 2 * x
assert double(2) == 4
ledger.check("Example 1", "twice two", 4, double(2))
ledger.check("Example 2", "the mean", 2, statistics.mean([1, 3]))
ledger.check("Example 3", "true by construction", True, double(2) == double(2))
ledger.check("Table 1", "needs an experiment", 1, results)
"""


def test_a_breakage_changes_the_rows_that_depend_on_it():
    breakages = {
        "double": ("2 * x", "3 * x"),
        "mean": ("statistics.mean", lambda real, values: real(values) + 1),
        "crash": ("2 * x", "x / 0"),
    }
    assert breakage.changes(SOURCE, breakages) == {
        "double": {("Example 1", "twice two")},
        "mean": {("Example 2", "the mean")},
        "crash": set(),
    }
    with pytest.raises(ValueError, match="must occur once"):
        breakage.changes(SOURCE, {"stale": ("4 * x", "x")})


def run(verdict, claim="A wins", surprise="False"):
    return pd.DataFrame([{"where": "T", "claim": claim, "verdict": verdict, "surprise": surprise}])


@pytest.mark.parametrize(
    ("name", "other", "fault"),
    [
        ("quick 1", run("inconclusive"), None),
        ("paper 0", run("supported", "only at full scale"), None),
        ("paper 0", run("not supported"), "Reversed"),
        ("quick 1", run("supported", "A wins by 0.3"), "Recorded"),
        ("quick 1", run("inconclusive", surprise="True"), "Surprise"),
    ],
)
def test_runs_are_compared(name, other, fault):
    _, faults = seeds.compare({"quick 0": run("supported"), name: other})
    assert {text.split()[0].rstrip(":") for text in faults} == {fault} - {None}


def test_the_errata_list_only_the_papers_own_errors():
    row = {"where": "Table 8: row 2", "printed": "1", "computed": "2", "verdict": "differs"}
    row |= {"cause": "A misprint.", "right": "2", "matters": "No."}
    claims = pd.DataFrame([row | {"claim": f"a*{w}", "whose": w} for w in ("paper", "copy")])
    text = errata.section("03_multiscale", claims)
    assert "03_multiscale.ipynb#Table-8)**, a\\*paper" in text and "copy" not in text
