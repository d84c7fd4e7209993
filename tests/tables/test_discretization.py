import numpy as np
import pandas as pd
import pytest

import rsutils as rs

WINE = rs.load_dataset("wine")


def column(values, labels=0):
    return rs.DecisionTable(pd.DataFrame({"a": values, "d": labels}), "d")


def test_quantiles_follow_searchsorted():
    cuts = np.quantile(WINE.X["ash"], [0.25, 0.5, 0.75])
    codes = WINE.discretize().X["ash"].cat.codes
    assert (codes == np.searchsorted(cuts, WINE.X["ash"], side="right")).all()


def test_a_value_at_an_equal_width_cut_goes_up():
    found = column([0, 0.1, 0.2, 0.3, 0.4, 0.05]).discretize(4, "width").X["a"]
    assert found.tolist() == ["< 0.1", "0.1 to 0.2", "0.2 to 0.3", "≥ 0.3", "≥ 0.3", "< 0.1"]


def test_each_method_cuts_in_its_own_place():
    table = column([1.0, 2, 3, 9], [0, 1, 1, 1])
    cuts = [table.cut_points(2, method)["a"] for method in ("quantile", "width", "supervised")]
    assert cuts == [[2.5], [5.0], [1.5]]


def test_a_mostly_zero_column_is_not_flattened():
    assert column([0] * 50 + [1, 2, 3, 4, 5]).discretize().X["a"].nunique() == 2


def test_supervised_cuts_ignore_unlabelled_rows_and_stop_when_pure():
    table = column(1e9 + np.arange(6.0), ["x", "x", None, "y", "y", "y"])
    assert table.cut_points(4, "supervised") == {"a": [1e9 + 2]}
    assert table.discretize(4, "supervised").X["a"][0] == "< 1000000002"


@pytest.mark.parametrize("method", ["quantile", "width", "supervised"])
def test_gaps_constants_and_repeated_index_labels(method):
    frame = pd.DataFrame({"a": [1, np.nan], "b": np.nan, "c": ["x", "y"], "d": [0, 1]}, [7, 7])
    found = rs.DecisionTable(frame, "d").discretize(method=method)
    assert found.X.isna().equals(frame.drop(columns="d").isna())


def test_cuts_carry_over_to_new_rows():
    whole = WINE.discretize(3)
    assert (
        WINE.take([5, 99]).discretize(cuts=WINE.cut_points(3)).X["ash"] == whole.X["ash"][[5, 99]]
    ).all()
