import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rsutils as rs
from rsutils.papers import cost_sensitive as cs
from tests.definitions.classical import Classical
from tests.rough.test_reducts import tables

NEDS = cs.normalise(rs.load_dataset("iris"))
COSTS, ERRORS = dict.fromkeys(NEDS.attributes, 1), cs.error_ranges(NEDS)


@given(tables, st.sampled_from([0, 0.01, 0.3]), st.lists(st.integers(1, 9), min_size=6))
def test_heuristics_equal_their_twins_and_never_beat_the_optimum(table, precision, prices):
    neds = cs.normalise(table)
    errors = cs.error_ranges(neds, precision)
    twin, costs = (
        Classical(neds, (2 * errors).to_dict()),
        dict(zip(neds.attributes, prices, strict=False)),
    )
    assume(twin.positive(twin.C))
    covering = cs.Covering(neds, errors)
    by_delta = [cs.weighted_reduct(covering, costs, delta=delta) for delta in (0, 2, 9)]
    for delta, found in zip((0, 2, 9), by_delta, strict=True):
        assert found.attributes == twin.weighted(costs, lambda c, delta=delta: 1 + delta / c)
    baseline = cs.weighted_reduct(neds, costs, errors, exponent=-1.5)
    assert baseline.attributes == twin.weighted(costs, lambda c: c**-1.5)
    best = cs.competition(neds, costs, errors, [0, 2, 9])
    assert best.cost == min(found.cost for found in by_delta)
    assert rs.cheapest_reduct(neds, costs, radius=2 * errors).cost <= best.cost


def test_gaps_are_filled_after_scaling():
    frame = pd.DataFrame({"a": [2, np.nan, 10], "b": 7, "c": list("zxy"), "d": [0, 1, 1]})
    values = cs.normalise(rs.DecisionTable(frame, "d")).values.T
    assert values.tolist() == [[0, 0.5, 1], [0, 0, 0], [1, 0, 0.5]]


def test_a_coarser_test_is_cheaper_and_never_parts_what_the_original_joins():
    made = cs.add_tests(NEDS, precision=0.1, seed=0)
    matrix = rs.discernibility_matrix(made.table, radius=2 * made.errors)
    parts = [cell.split(", ") for cell in set(matrix.to_numpy().ravel())]
    assert all(test.split("-")[0] in cell for cell in parts for test in cell)
    costs = made.random_costs(1)
    assert costs["SL"] == 2 * costs["SL-1"] == 4 * costs["SL-2"] <= 400
    assert {made.random_costs([0, i], dearest=3)["SL-2"] for i in range(30)} == {1, 2, 3}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cs.error_ranges(rs.load_dataset("iris")), r"'SL'.*normalise\(\)"),
        (lambda: cs.error_ranges(NEDS, -1), "precision must"),
        (lambda: cs.weighted_reduct(NEDS, COSTS | {"PL": 0}, ERRORS), "'PL' is 0"),
        (lambda: cs.weighted_reduct(NEDS, COSTS, ERRORS, 2, exponent=-1), "either"),
        (lambda: cs.weighted_reduct(NEDS, COSTS, ERRORS, -2), "delta of 0 or more"),
        (lambda: cs.weighted_reduct(NEDS, COSTS, ERRORS, exponent=1), "exponent of 0 or less"),
        (lambda: cs.competition(NEDS, COSTS, ERRORS, []), "at least one"),
        (lambda: cs.competition(cs.Covering(NEDS, ERRORS), COSTS, ERRORS), "Leave out"),
        (lambda: cs.Covering(NEDS, ERRORS.drop("PW")), "lacks 'PW'"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
