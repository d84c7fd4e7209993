from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from rsutils.study import Ledger


def judged(printed, computed, **options):
    ledger = Ledger()
    ledger.check("here", "this", printed, computed, show=False, **options)
    [claim] = ledger.frame.itertuples()
    return claim.verdict, claim.surprise


@pytest.mark.parametrize(
    ("printed", "computed"),
    [
        ("0.63", 30 / 48),
        ("1.01", 1.005),
        ("0.3600", 0.35996),
        ("0.2222", Fraction(2, 9)),
        ("−0.13", -0.125),
        ("1,000.5", np.array(1000.5)),
        (4, np.int64(4)),
        (True, np.True_),
        ("a1", "a1"),
        ({"u5", "u6"}, pd.Index(["u6", "u5"])),
        (set(), []),
        ((1, 2), [1, 2]),
        (["0.29", 0], pd.Series([2 / 7, 0])),
    ],
)
def test_matches(printed, computed):
    assert judged(printed, computed) == ("reproduced", False)
    assert judged(printed, computed, fitted=True) == ("fitted", False)
    assert judged(printed, computed, cause="A misprint.") == ("reproduced", True)


@pytest.mark.parametrize(
    ("printed", "computed"),
    [
        ("0.62", 30 / 48),
        ("0.3600", 0.3601),
        (0, 0.4),
        ("0.5", np.nan),
        ("0.5", np.inf),
        ("0.5", None),
        ("0.5", [0.5, 0.5]),
        ("Flu", 3),
        (True, False),
        ({"u5"}, {"u5", "u6"}),
        ([1, 2], [1, 2, 3]),
        ([1, 2], 1),
    ],
)
def test_mismatches(printed, computed):
    assert judged(printed, computed, fitted=True) == ("differs", True)
    assert judged(printed, computed, cause="A misprint.") == ("differs", False)


def test_running_a_cell_again_replaces_its_claim():
    ledger = Ledger()
    for holds in (True, False):
        ledger.conclusion("Table 8", "<b>best</b>", holds, "ranks", show=False)
    assert ledger.frame["verdict"].tolist() == ["not supported"]
    assert "<b>best" not in ledger._repr_html_()
