from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import rsutils as rs
from rsutils import _arrays, baselines
from rsutils.baselines import fuzzy, neighbourhood, numeric
from tests.definitions.variable_granularity import (
    Rivals,
    forward,
    numeric_tables,
    overlapping_table,
)

WINE = rs.load_dataset("wine")
SEARCHES = {
    "nrs": (baselines.nrs_like, 0.001),
    "wnrs": (baselines.wnrs_like, 0.001),
    "nsi": (baselines.nsi_like, 0.001),
    "nmi": (baselines.nmi_like, 0.01),
    "fmi": (baselines.fmi_like, 0.01),
    "fnrs": (baselines.fnrs_like, 0.001),
    "frqr": (baselines.fuzzy_rough_quickreduct, 0),
}
RANKERS = [baselines.fisher_score, baselines.mrmr, baselines.relieff]
EVERY = [search for search, _ in SEARCHES.values()] + [partial(r, size=1) for r in RANKERS]


def check_against_twins(table):
    twin = Rivals(table)
    for name, (search, min_gain) in SEARCHES.items():
        found, score = search(table), getattr(twin, name)
        assert found.attributes == forward(twin.C, score, min_gain), name
        path = [score(found.attributes[: k + 1]) for k in range(len(found))]
        assert found.trace.iloc[:, -1].tolist() == pytest.approx(path), name
    size = len(twin.C)
    assert baselines.mrmr(table, size).attributes == twin.mrmr(size)
    by_fisher = sorted(twin.C, key=lambda a: -round(twin.fisher(a), 10))
    assert baselines.fisher_score(table, size).attributes == by_fisher


@given(numeric_tables())
def test_rivals_equal_their_twins(table):
    check_against_twins(table)


def test_rivals_equal_their_twins_across_blocks(monkeypatch):
    monkeypatch.setattr(numeric, "row_blocks", partial(_arrays.row_blocks, cells=50))
    check_against_twins(overlapping_table(seed=0, rows=36))


def test_scores_of_flavanoids_and_colour_on_wine():
    values, labels = numeric.scaled_numbers(WINE)
    weighted = values * neighbourhood.regression_weights(values, labels)
    expected = {
        neighbourhood.ball_dependency(values, labels, 0.15): 0.342697,
        neighbourhood.ball_dependency(weighted, labels, 0.15): 0.668539,
        neighbourhood.box_information(values, labels, 0.15): 1.236053,
        neighbourhood.self_information(values, labels, 0.15): -4.629297,
        fuzzy.fuzzy_dependency(values, labels): 0.633759,
        fuzzy.fuzzy_inclusion(values, labels, 0.25): 0.028090,
        fuzzy.fuzzy_information(values, labels, 0.25): 1.177712,
    }
    found = [scorer([6], [9]).item() for scorer in expected]
    assert found == pytest.approx(list(expected.values()), abs=1e-6)


def test_quickreduct_on_the_six_objects_of_the_r_package():
    tenths = [[-4, -4, -3, 3, 2, 2], [-3, 2, -4, -3, -3, 0], [-5, -1, -3, 0, 0, 0]]
    scorer = fuzzy.fuzzy_dependency(np.transpose(tenths) / 10, np.array([0, 1, 0, 1, 1, 0]))
    assert scorer([], [0, 1, 2]).round(4).tolist() == [0.1002, 0.3597, 0.4078]
    assert scorer([2], [0, 1]).round(4).tolist() == [0.5501, 1]


@given(numeric_tables())
def test_relieff_ranks_every_attribute_and_constant_ones_last(table):
    ranked = baselines.relieff(table, len(table.attributes))
    assert sorted(ranked) == table.attributes and ranked.trace["weight"].notna().all()
    assert table.X[ranked.attributes].nunique().eq(1).is_monotonic_increasing


@pytest.mark.parametrize("select", EVERY)
def test_input_that_the_rivals_leave_out_or_refuse(select):
    half = WINE.hide_labels(0.5)
    assert select(half).attributes == select(half.take(half.labels >= 0)).attributes
    mixed = rs.DecisionTable(pd.DataFrame({"a": ["p", "q"], "b": [1, None], "d": [0, 1]}), "d")
    with pytest.raises(ValueError, match="'a'.*'b'.*rs.RoughSetSelector"):
        select(mixed)
    with pytest.raises(ValueError, match="two classes"):
        select(WINE.take([0, 1]))


def test_bad_options_and_large_tables_are_refused():
    for ranker in RANKERS:
        with pytest.raises(ValueError, match="size must be from 1 to 13"):
            ranker(WINE, 14)
    with pytest.raises(ValueError, match="radius"):
        baselines.nrs_like(WINE, radius=-1)
    with pytest.raises(ValueError, match="radius must be above 0"):
        baselines.fmi_like(WINE, radius=0)
    with pytest.raises(ValueError, match="min_gain"):
        baselines.fuzzy_rough_quickreduct(WINE, min_gain=-1)
    with pytest.raises(ValueError, match="limit of 50,000"):
        baselines.fuzzy_rough_quickreduct(overlapping_table(0, 50_001, 1))
    with pytest.raises(ValueError, match="limit of 10,000"):
        baselines.relieff(overlapping_table(0, 10_001, 1), 1)
