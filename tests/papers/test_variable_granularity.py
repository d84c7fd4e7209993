from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import f_classif

import rsutils as rs
from rsutils.papers import variable_granularity as vg
from rsutils.papers.variable_granularity.radius import density_radius
from tests.definitions.tables import subsets
from tests.definitions.variable_granularity import Model, numeric_tables, overlapping_table

perspectives, scales = st.sampled_from(vg.PERSPECTIVES), st.sampled_from([0.5, 0.1, 1, 3, 0])
COLUMNS = {"a0": "53129799", "a1": "53487640", "a2": "13230320", "d": "00001111"}
EIGHT = rs.DecisionTable(pd.DataFrame({a: map(int, x) for a, x in COLUMNS.items()}), "d")
WINE = rs.load_dataset("wine")


@given(numeric_tables(columns=3), perspectives, scales)
def test_the_model_equals_its_twin(table, perspective, scale):
    ours, twin = vg.Granulation(table, perspective, scale=scale), Model(table, perspective, scale)
    assert np.allclose(vg.states(table), [[twin.state(a, i) for a in twin.C] for i in twin.U])
    assert np.allclose(ours.radii, pd.DataFrame(twin.r))
    assert np.allclose(vg.fisher_scores(table), list(map(twin.fisher, twin.C)))
    for B in subsets(twin.C):
        assert all(set(near) == twin.N(B, i) for i, near in ours.neighbours(B).items())
        assert set(ours.positive_region(B)) == twin.positive_region(B)
        for T in (set(), set(twin.U[::2]), set(twin.U)):
            assert set(ours.lower(B, T)) == twin.lower(B, T)
            assert set(ours.upper(B, T)) == twin.upper(B, T)
        found = [ours.dependency(B), ours.entropy(B), ours.criterion(B)]
        assert np.allclose(found, [twin.gamma(B), twin.entropy(B), twin.criterion(B)])


@given(numeric_tables(), perspectives, st.data())
def test_the_measures_of_two_subsets_equal_the_printed_formulas(table, perspective, data):
    ours, twin = vg.Granulation(table, perspective), Model(table, perspective)
    b1, b2 = (data.draw(st.sampled_from(subsets(twin.C))) for _ in range(2))
    measures = (ours.joint_entropy, ours.conditional_entropy, ours.mutual_information)
    assert np.allclose([measure(b1, b2) for measure in measures], twin.of_two(b1, b2))


@given(numeric_tables(rows=14, columns=6), perspectives, scales, st.integers(1, 7), st.booleans())
def test_select_equals_its_twin(table, perspective, scale, top, factor):
    twin = Model(table, perspective, scale)
    found = vg.select(table, perspective, scale=scale, top=top, dependency_factor=factor)
    assert found.attributes == twin.select(top, factor=factor)
    assert found.dependency == pytest.approx(twin.gamma(found.attributes))


def test_pruning_equals_its_twin_and_leaves_nothing_spare():
    drops = 0
    for seed, min_gain in product(range(12), [0.01, 0.1]):
        table = overlapping_table(seed, rows=30, columns=8, classes=5)
        found, twin = vg.select(table, min_gain=min_gain), Model(table)
        assert found.attributes == twin.select(min_gain=min_gain)
        value = found.trace["criterion"].iloc[-1]
        assert value == pytest.approx(twin.criterion(found.attributes))
        assert all(twin.criterion(set(found) - {a}) < value for a in found)
        drops += found.trace["action"].eq("drop").sum()
    assert drops >= 2


def test_the_eight_rows():
    granules = vg.Granulation(EIGHT)
    assert vg.states(EIGHT).loc[0, "a0"] == pytest.approx(6 / 13)
    assert vg.fisher_scores(EIGHT).round(4).tolist() == [5.6277, 0.0263, 0.2105]
    near = granules.neighbours("a0")
    assert near[0] == [0, 1, 5] and near[1] == [1, 3]
    criteria = [granules.criterion(B) for B in ("a0", ["a0", "a1"], ["a0", "a2"])]
    assert criteria == pytest.approx([1.551618, 1.403289, 2])
    assert granules.joint_entropy(iter(["a0"]), "a1") == pytest.approx(1.010646)
    assert [vg.select(EIGHT, p).attributes for p in vg.PERSPECTIVES] == [["a0", "a2"], ["a0"]] * 2


def test_wine_and_wdbc():
    picks = [WINE.positions(vg.select(WINE, p)) for p in vg.PERSPECTIVES]
    assert picks == [[6, 0, 9, 4, 12, 10], [6, 0, 10, 11], [6, 9, 0, 4, 12, 10], [6, 9, 12, 10, 11]]
    wdbc = rs.load_dataset("wdbc")
    found = vg.select(wdbc)
    assert wdbc.positions(found) == [22, 27, 1, 10, 28, 24, 21, 29, 11, 15, 26, 8, 4, 14]
    assert [found.trace["criterion"].iloc[-1], found.dependency] == pytest.approx(
        [1.855055, 0.978910]
    )


def test_fisher_scores_are_scikit_learns_f_up_to_a_factor():
    assert np.allclose(vg.fisher_scores(WINE), f_classif(WINE.X, WINE.y)[0] * 2 / 175)


@pytest.mark.parametrize("stretch, shift", [(-3, 7), (1e200, 0), (1e-200, 0), (1, 1e7)])
def test_row_order_class_names_and_units_do_not_matter(stretch, shift):
    frame = (WINE.X * stretch + shift).assign(d=WINE.y.map({0: "z", 1: "x", 2: "y"}))
    changed = rs.DecisionTable(frame.sample(frac=1, random_state=0), "d")
    assert vg.select(changed).attributes == vg.select(WINE).attributes


def test_a_radius_of_ones_own():
    def optimistic(values, labels):
        table = rs.DecisionTable(pd.DataFrame(values).assign(d=labels), "d")
        return 0.5 * values.std(axis=0) * (1 - vg.states(table))

    expected = vg.select(WINE, "individual-optimistic").attributes
    assert vg.select(WINE, radius=optimistic).attributes == expected
    assert vg.Granulation(EIGHT, radius=lambda *_: 1).neighbours("a0")[3] == [1, 2, 3]


def test_unlabelled_rows_are_left_out_and_the_result_says_so():
    half = WINE.hide_labels(0.5)
    found = vg.select(half, top=9)
    assert found.attributes == vg.select(half.take(half.labels >= 0), top=9).attributes
    assert "passed 9 of 13" in repr(found) and "label: 89" in repr(found)


@pytest.mark.parametrize("function", [vg.select, vg.states, vg.fisher_filter, vg.Granulation])
def test_categories_and_gaps_are_named(function):
    frame = EIGHT.frame.assign(ward=list("pq") * 4, dose=[np.nan, *range(7)])
    with pytest.raises(ValueError, match="Categorical.*'ward'.*gaps: 'dose'.*rs.RoughSetSelector"):
        function(rs.DecisionTable(frame, "d"))
    with pytest.raises(ValueError, match="two classes"):
        function(EIGHT.take([0, 1]))
    with pytest.raises(TypeError, match="DecisionTable"):
        function(frame)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"perspective": "class_optimistic"}, "Did you mean 'class-optimistic'"),
        ({"scale": -1}, "scale"),
        ({"min_gain": np.nan}, "min_gain"),
        ({"top": 0}, "top"),
        ({"top": 2.5}, "top"),
        ({"radius": 0.1}, "must be a function"),
        ({"radius": lambda values, labels: labels}, r"shape \(8,\)"),
        ({"radius": lambda values, labels: [1, np.nan, 1]}, "'a2' is negative or NaN"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        vg.select(EIGHT, **options)


def test_objects_must_be_known_and_distinct():
    with pytest.raises(ValueError, match="99 is not the index label"):
        vg.Granulation(EIGHT).lower("a0", [0, 99])
    with pytest.raises(ValueError, match="share an index label, 0"):
        vg.Granulation(EIGHT.take([0, 0, 7])).neighbours("a0")
    with pytest.raises(ValueError, match="limit of 10,000"):
        vg.Granulation(overlapping_table(0, 10_001, 1)).neighbours("a0")


@given(numeric_tables(), st.sampled_from([0, 0.1, 0.4, 0.8, 1]))
def test_the_density_radius_just_reaches_its_share_of_the_others(table, share):
    values = table.values[table.labels >= 0]
    distances = np.sort(np.abs(values[:, None] - values), axis=1)
    radii = vg.Granulation(table, radius=density_radius(share)).radii
    assert np.allclose(radii, distances[:, round(share * (len(values) - 1))])
