import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rsutils as rs
from rsutils.papers import semi_supervised as ss
from rsutils.papers.semi_supervised import distance
from tests.definitions.semi_supervised import System
from tests.definitions.tables import hybrid_tables, random_table, subsets, thetas

TABLE2 = rs.load_example("semi_supervised_table2")


@given(hybrid_tables(columns=3), thetas)
def test_definitions_equal_their_twins(table, theta):
    twin = System(table, theta)
    for subset in subsets(table.attributes):
        classes = ss.tolerance_classes(table, subset, theta)
        assert {name: set(near) for name, near in classes.items()} == twin.classes(subset)
        assert set(ss.positive_region(table, subset, theta)) == twin.positive(subset)
        assert ss.measures(table, subset, theta).to_dict() == pytest.approx(twin.measures(subset))
        assert ss.is_coordinate(table, subset, theta) == twin.coordinate(subset)
        assert ss.is_reduct(table, subset, theta) == twin.reduct(subset)


@given(hybrid_tables(), thetas)
def test_importances_equal_their_twins_and_never_fall(table, theta):
    twin, curves = System(table, theta), ss.importance_curves(table, theta)
    for (size, name), value in curves.stack().items():
        subset, kind = table.attributes[:size], int(name[-1])
        assert value == pytest.approx(twin.importance(subset, kind))
        assert value == ss.importance(table, subset, kind, theta)
    assert (curves.diff().dropna() >= -1e-12).all(axis=None)


@given(hybrid_tables(), thetas, st.sampled_from(["paper", "entropy"]), st.sampled_from([0, 0.2]))
def test_t3i_equals_its_twin(table, theta, mode, tolerance):
    twin, found = System(table, theta), ss.t3i(table, theta, mode=mode, tolerance=tolerance)
    assert found.attributes == twin.t3i(mode, tolerance)
    assert found.dependency == pytest.approx(twin.measures(found)["dependency"])


@given(hybrid_tables(), thetas)
def test_pruning_leaves_no_spare_attribute(table, theta):
    twin, kept = System(table, theta), set(ss.t3i(table, theta, prune=True))
    assert twin.coordinate(kept)
    assert len(kept) == 1 or all(twin.importance(kept - {a}, 3) < 1 - 1e-12 for a in kept)


@pytest.mark.parametrize("theta", [0.05, 0.3, 0.9])
def test_a_table_of_several_words(theta):
    table = random_table(seed=1, rows=240, classes=2)
    twin = System(table, theta)
    assert ss.measures(table, ["a", "e"], theta).to_dict() == pytest.approx(twin.measures("ae"))


@pytest.mark.parametrize(
    ("theta", "mode", "columns"),
    [
        (0.05, "paper", [10, 4, 5, 0, 1]),
        (0.05, "entropy", [6, 4, 0, 1, 2]),
        (0.1, "paper", [6, 4, 0, 3, 10, 1, 11]),
        (0.1, "entropy", [6, 0, 4, 3, 10, 1, 11]),
    ],
)
def test_wine_agrees_with_an_independent_implementation(theta, mode, columns):
    frame = rs.load_dataset("wine").frame
    frame["class"] = frame["class"].mask(frame.index % 2 == 1)
    table = rs.DecisionTable(frame, "class")
    found = ss.t3i(table, theta, mode=mode)
    assert table.positions(found) == columns
    assert "consistent" in found.notes[0]


def test_no_warning_of_blindness_where_the_labels_decide():
    assert ss.t3i(TABLE2, 0.5).notes == ()
    assert ss.t3i(rs.load_dataset("wine"), 0.05).notes == ()


def test_a_pick_that_is_mostly_gaps_is_pointed_out():
    assert "'NasogReflpH'" in ss.t3i(rs.load_dataset("horse_colic")).notes[-1]


def test_degenerate_columns_and_one_class_work():
    frame = TABLE2.frame.assign(constant=1.0, blank=np.nan, unnamed=None)
    assert ss.t3i(rs.DecisionTable(frame, "d"), 0.5).attributes == ["a1", "a3"]
    assert ss.t3i(rs.DecisionTable(frame.assign(d="Flu"), "d"), 0.5).dependency == 1


def test_an_identifier_needs_no_table_of_all_its_pairs(monkeypatch):
    monkeypatch.setattr(distance, "MAX_PROFILES", 3)
    table = rs.load_dataset("wine").hide_labels(0.5)
    named = rs.DecisionTable(
        table.frame.assign(name=table.objects.astype(str)), "class", identifiers=[]
    )
    assert ss.t3i(named).attributes == ["name"]
    assert "identifier" in ss.t3i(named).notes[-1]
    with pytest.raises(ValueError, match="'make' has .* categories"):
        ss.t3i(rs.DecisionTable(rs.load_dataset("autos").frame[["make", "symboling"]], "symboling"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ss.t3i(TABLE2, 1.5), "theta must be a number from 0 to 1, not 1.5"),
        (lambda: ss.t3i(TABLE2, float("nan")), "theta must be"),
        (lambda: ss.t3i(TABLE2, "0.5"), "theta must be"),
        (lambda: ss.t3i(TABLE2, 0.5, mode="Entropy"), "Did you mean 'entropy'"),
        (lambda: ss.t3i(TABLE2, 0.5, tolerance=-1), "tolerance must be"),
        (lambda: ss.importance(TABLE2, ["A1"], 3, 0.5), "Unknown attribute 'A1'"),
        (lambda: ss.importance(TABLE2, ["a1"], 5, 0.5), "Unknown kind 5"),
        (lambda: ss.tolerance_classes(TABLE2.take([0, 0]), ["a1"], 0.5), "share an index label"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_frame_is_not_taken_for_a_table():
    with pytest.raises(TypeError, match="DecisionTable"):
        ss.t3i(pd.DataFrame({"a": [1]}))
