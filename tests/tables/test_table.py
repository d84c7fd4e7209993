from datetime import time
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import rsutils as rs
from rsutils.papers.semi_supervised import t3i


@pytest.fixture
def frame():
    return pd.DataFrame(
        {
            "text": ["b", None, "a"],
            "flag": [True, False, True],
            "grade": pd.Categorical([3, 1, 3]),
            "count": pd.array([1, pd.NA, 3], "Int64"),
            "boxed": pd.Series([1.5, pd.NA, 2], dtype=object),
            "exact": [Decimal(1), None, Decimal(2)],
            "d": ["x", "y", pd.NA],
        }
    )


def test_kinds_are_inferred(frame):
    table = rs.DecisionTable(frame, "d")
    assert table.categorical == ["text", "flag", "grade"]
    assert table.labels.tolist() == [0, 1, -1]
    np.testing.assert_equal(table.values[1], [np.nan, 0, 0, np.nan, np.nan, np.nan])
    assert rs.DecisionTable(frame, "d", ["count"]).categorical == [*table.categorical, "count"]
    assert rs.DecisionTable(frame, "d", "all").categorical == table.attributes


def test_neither_the_frame_nor_the_table_can_change_the_other(frame):
    before, table = frame.copy(), rs.DecisionTable(frame, "d")
    t3i(table.hide_labels(0.5))
    pd.testing.assert_frame_equal(frame, before)
    X = table.X
    frame.loc[0, "text"] = X.loc[0, "text"] = "changed"
    pd.testing.assert_frame_equal(table.frame, before.infer_objects())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda f: f.iloc[:0], "no rows"),
        (lambda f: f[["d"]], "no attributes"),
        (lambda f: f.assign(d=None), "No row has a label"),
        (lambda f: f.rename(columns={"d": "D"}), "Unknown decision column 'd'. Did you mean 'D'"),
        (lambda f: f.rename(columns={"flag": "text"}), "Duplicate column name 'text'"),
        (lambda f: f.assign(big=[0, -np.inf, 1]), "'big' has an infinite value in row 1"),
        (lambda f: f.assign(day=pd.Timedelta("1h")), "'day' holds neither"),
        (lambda f: f.assign(day=time(12)), "'day' holds neither"),
        (lambda f: pd.DataFrame({"a": [*map(str, range(20)), "?"], "d": 0}), "except for '\\?'"),
        (lambda f: pd.DataFrame({"a": 0, "d": np.arange(30) / 4}), "looks like a measurement"),
        (lambda f: f.assign(bag=[[1], [2], [3]]), "'bag' holds values that cannot"),
    ],
)
def test_bad_tables_are_explained(frame, spoil, message):
    with pytest.raises(ValueError, match=message):
        rs.DecisionTable(spoil(frame), "d")


def test_nullable_numbers_keep_their_gaps(frame):
    table = rs.DecisionTable(frame[["count", "d"]].assign(plain=[1, 2, 3]), "d")
    np.testing.assert_equal(table.values.T, [[1, np.nan, 3], [1, 2, 3]])


def test_sparse_columns_are_read_as_dense_ones():
    dense = pd.DataFrame({"a": [0, 0, 2], "b": [np.nan, 1.5, 0], "c": [True, False, False]})
    dense["d"] = [0, 1, 1]
    sparse = dense.apply(pd.arrays.SparseArray)
    pd.testing.assert_frame_equal(rs.DecisionTable(sparse, "d").frame, dense)
    assert isinstance(sparse["a"].dtype, pd.SparseDtype)


@pytest.mark.parametrize("pool", [[0, 3, 7], [0, 3, np.nan], [-2, 0.5, 1e9], [0.5, 1], [np.nan]])
def test_declared_codes_become_their_ranks(pool):
    frame = pd.DataFrame(np.random.default_rng(0).choice(pool, (12, 6)))
    table = rs.DecisionTable(frame.assign(d=0), "d", "all")
    np.testing.assert_equal(table.values, frame.rank(method="dense").to_numpy() - 1)


def test_hidden_labels_are_counted_exactly_and_nested():
    table = rs.load_dataset("wine").sample(100)
    fewer, more = (set(table.hide_labels(rate, seed=3).unlabelled) for rate in (0.29, 0.5))
    assert (len(fewer), len(more)) == (29, 50)
    assert fewer < more


def test_text_is_escaped_in_html():
    frame = pd.DataFrame({"<i>": ["<script>"], "<u>": ["<s>"]})
    html = rs.DecisionTable(frame, "<u>")._repr_html_()
    assert not any(tag in html for tag in ("<i>", "<script>", "<u>", "<s>"))


def test_a_sample_is_independent_of_the_hidden_labels():
    sample = rs.load_dataset("wdbc").hide_labels(0.5, seed=0).sample(300, seed=0)
    assert 120 < len(sample.unlabelled) < 180


def test_a_mask_may_be_a_series():
    flu = rs.load_example("flu")
    assert flu.take(flu.y == "no").objects.tolist() == ["Ed", "Gus", "Hal"]
