from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from rsutils.study import Effect, Exhibits, Ledger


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
        ("85,3", 85.3),
        ("0,853", 0.853),
        ("1.234", 1.234),
        ("1.234,5", 1234.5),
        ("1,220,703", 1220703),
        ("1.2e-5", 0.0000123),
        ({"a": "0.5"}, pd.Series({"b": 1, "a": 0.5})),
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
        ("85,3", 853),
        ("0,853", 853),
        ("1,2,3", 123),
        ("1_0", 10),
        ({"a": "0.5"}, {"a": 0.6}),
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


def test_a_number_with_two_meanings_is_refused():
    with pytest.raises(ValueError, match="1234 or 1.234"):
        judged("1,234", 1234)


def test_a_theorem_counts_only_the_cases_that_meet_its_premise():
    ledger = Ledger()
    ledger.theorem("Lemma", "this", [True, None, False], cause="Ties.", whose="paper")
    assert ledger.frame.loc[0, ["verdict", "computed"]].tolist() == [
        "differs",
        "it fails in 1 of 2 cases",
    ]
    with pytest.raises(ValueError, match="premise"):
        ledger.theorem("Lemma", "that", [None])


def test_rows_of_one_heading_stay_together_and_notes_are_not_counted():
    ledger = Ledger()
    for where in ["Table 2: top", "Table 1", "Table 2: foot", "Table 2: top"]:
        ledger.note(where, "this", "So it is.")
    assert ledger.frame["where"].tolist() == ["Table 2: top", "Table 2: foot", "Table 1"]
    assert repr(ledger) == "; 0 surprises" and 'href="#Table-2"' in ledger._repr_html_()


def around(centre):
    return Effect(centre, centre - 1, centre + 1)


def tried(a, b, if_true, **rule):
    ledger = Ledger()
    ledger.declare("Which?", {"a": "one way", "b": "another"})
    ledger.experiment("Table 8", "this", around, {"a": a, "b": b}, if_true=if_true, **rule)
    return ledger


@pytest.mark.parametrize(
    ("a", "b", "if_true", "rule", "verdict", "why"),
    [
        (2, 3, 9, {"above": 0}, "supported", ""),
        (-2, -3, 9, {"above": 0}, "not supported", ""),
        (1, 0, 9, {"above": 0}, "inconclusive", "within noise under every reading"),
        (2, -2, 9, {"above": 0}, "inconclusive", 'holds under "a"; it fails under "b"'),
        (0, -2, 9, {"above": 0}, "inconclusive", 'is within noise under "a"'),
        (-2, -3, -9, {"below": 0}, "supported", ""),
        (2, 3, -9, {"below": 0}, "not supported", ""),
        (0.5, -0.5, 0, {"within": 2}, "supported", ""),
        (4, -4, 0, {"within": 2}, "not supported", ""),
        (2, 2, 0, {"within": 2}, "inconclusive", "noise"),
        (4, 4, 0, {"within": 0.5}, "inconclusive", "does not pass even"),
    ],
)
def test_experiments(a, b, if_true, rule, verdict, why):
    [row] = tried(a, b, if_true, **rule).frame.itertuples()
    assert row.verdict == verdict and why in row.cause
    assert row.surprise == (why == "does not pass even")


def test_an_experiment_needs_one_rule_and_every_reading():
    with pytest.raises(ValueError, match="one rule"):
        tried(1, 1, 9, above=0, below=3)
    with pytest.raises(ValueError, match="leave none out"):
        tried(1, 1, 9, above=0).experiment("T", "c", around, {"a": 1}, if_true=9, above=0)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
def test_effects_are_drawn_and_saved(tmp_path, monkeypatch):
    monkeypatch.setenv("RSUTILS_FIGURES", str(tmp_path))
    Exhibits("x").effects(tried(2, -2, 9, above=0))
    assert pd.read_csv(tmp_path / "x" / "ours_table_effects.csv")["low"].tolist() == [1, -3]
    assert (tmp_path / "x" / "ours_fig_effects.svg").exists()


def test_a_p_value_is_not_rounded_onto_a_level():
    frame = pd.DataFrame({"Holm's p": [0.0503, 0.04996, 0.05, 0.3, 1e-5, np.nan]})
    shown = Exhibits("x").table("t", frame, "Tests", digits=2).text.split()
    assert shown[4::2] == ["0.0503", "0.04996", "0.05", "0.30", "<0.01"]


def test_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.setenv("RSUTILS_FIGURES", str(tmp_path))
    frame = pd.DataFrame({"=a": ["=1+1", "-", "-1", "<i>$5 to $9"], "n": -2})
    html = Exhibits("x").table("t", frame.rename_axis("@i"), "<i>").html
    assert "<i>" not in html and "mathjax_ignore" in html
    saved = (tmp_path / "x" / "t.csv").read_text(encoding="utf-8").splitlines()
    assert saved[:4] == ["'@i,'=a,n", "0,'=1+1,-2", "1,-,-2", "2,-1,-2"]


def test_an_exact_conclusion_can_turn_on_a_reading():
    ledger = tried(2, 3, 9, above=0)
    ledger.conclusion("Table 8", "this", {"a": True, "b": False}, "counts")
    [row] = ledger.frame.itertuples()
    assert row.verdict == "inconclusive" and 'fails under "b"' in row.cause and not ledger.trials
