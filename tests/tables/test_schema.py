import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import rsutils as rs
from rsutils.tables.intervals import Interval
from rsutils.tables.schema import Schema, UnseenCategoryWarning

IRIS = rs.load_dataset("iris")


def read(trained, new):
    frame = pd.DataFrame({"a": trained, "d": "x"})
    schema = Schema.of(rs.DecisionTable(frame, "d", "all", identifiers=[]))
    return schema.conform(pd.DataFrame({"a": new}))["a"].tolist()


@pytest.mark.parametrize(
    ("trained", "new", "expected"),
    [
        ([True, False], ["True", "FALSE"], [True, False]),
        (["True", "False"], [False], ["False"]),
        (["normal", "café"], ["Normal ", "CAFE\u0301"], ["normal", "café"]),
        (["a", "A"], ["A", "a"], ["A", "a"]),
        ([1, 2], ["2", "1.0"], [2, 1]),
        (["01", "02"], [2.0], ["02"]),
        ([0.1, 1 / 3], np.float32([1 / 3, 0.1]), [1 / 3, 0.1]),
        (pd.to_datetime(["2020-01-02"]), ["2020-01-02"], [pd.Timestamp("2020-01-02")]),
        (pd.cut([1, 9], [0, 5, 10]), pd.cut([7], [6, 8]), [Interval(5, 10, "right")]),
    ],
)
def test_another_spelling_or_type_is_the_same_category(trained, new, expected):
    assert read(trained, new) == expected


@pytest.mark.parametrize(
    ("trained", "new", "message"),
    [
        (["1.1", "1.10"], [1.1], "'a' holds 1.1, which could be '1.1', '1.10'"),
        (["yes", "no"], [True], "'a' holds True, where the training rows had"),
        (["1 to 2", "3 to 4"], [1.5], "'a' holds 1.5, where"),
    ],
)
def test_a_column_that_cannot_be_read_is_named(trained, new, message):
    with pytest.raises(ValueError, match=message):
        read(trained, new)


def test_an_unseen_category_is_named_with_its_count_and_kept():
    with pytest.warns(UnseenCategoryWarning, match=r"'a' .* '01' \(2 rows\)"):
        assert read(["1", "2"], ["01", "2", "01"]) == ["01", "2", "01"]


def test_columns_are_found_by_name_and_numbers_stay_numbers():
    schema = Schema.of(IRIS)
    shuffled = IRIS.frame.iloc[:, ::-1].rename(columns=str.lower).astype(str)
    assert schema.conform(shuffled).equals(IRIS.X)
    for wrong in ("wide", pd.Timestamp(0)):
        with pytest.raises(ValueError, match="'PW' must hold numbers"):
            schema.conform(IRIS.X.assign(PW=wrong))
    with pytest.raises(ValueError, match="need column 'PW'"):
        schema.conform(IRIS.X.drop(columns="PW"))


def test_intervals_cut_elsewhere_are_read_only_if_they_nest():
    petals = IRIS.keep("PL")
    coarse = petals.discretize(cuts={"PL": [2]})
    finer = petals.discretize(cuts={"PL": [2, 5]}).X
    for rows in (finer, finer.astype(str)):
        assert Schema.of(coarse).conform(rows)["PL"].tolist() == coarse.X["PL"].tolist()
    with pytest.raises(ValueError, match="'PL' holds '< 3', but in training it was cut into"):
        Schema.of(coarse).conform(petals.discretize(cuts={"PL": [3]}).X)


def test_intervals_keep_their_ends_through_copies_and_subtables():
    table = pickle.loads(pickle.dumps(copy.deepcopy(IRIS.discretize(cuts={"PW": [1, 2]}))))
    cell = table.take([50, 51]).keep("PW").X["PW"].iloc[0]
    assert (cell, cell.low, cell.high) == ("1 to 2", 1, 2)


def test_blank_text_among_numbers_is_a_gap():
    rows = Schema.of(IRIS.keep(["PL"])).conform(pd.DataFrame({"PL": ["", " ", "3"]}))
    np.testing.assert_array_equal(rows["PL"], [np.nan, np.nan, 3])
