import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rsutils as rs
from rsutils.papers import multiscale as ms
from rsutils.papers.multiscale import MultiScaleTable
from tests.definitions.multiscale import Exhaustive
from tests.rough.test_reducts import regime

WINE = rs.load_dataset("wine")


def first_columns(count):
    return rs.DecisionTable(WINE.frame.iloc[:, [*range(count), -1]], "class")


@st.composite
def multiscale_tables(draw):
    rng, columns = np.random.default_rng(draw(st.integers(0, 10_000))), {}
    rows = draw(st.integers(1, 14))
    for a in range(draw(st.integers(1, 4))):
        values = rng.integers(draw(st.integers(2, 7)), size=rows)
        for level in range(rng.integers(1, 5)):
            columns[f"a{a}^{level + 1}"] = values
            values = rng.integers(max(1, values.max()), size=7)[values]
    frame = pd.DataFrame(columns).sample(frac=1, axis=1, random_state=0)
    labels = [0, *rng.choice([0, 1, 2, np.nan], rows - 1, p=[0.3, 0.3, 0.3, 0.1])]
    return MultiScaleTable(frame.assign(d=labels), "d")


@pytest.mark.parametrize("name", ["at once", "in blocks", "on demand", "both"])
@given(multiscale_tables(), st.sampled_from(["positive-region", "generalized"]), st.randoms())
def test_models_equal_the_papers_procedures(name, scales, consistency, random):
    twin = Exhaustive(scales, generalized=consistency == "generalized")
    with regime(name):
        optimal = sorted(ms.lattice_model(scales, consistency))
        assert optimal == sorted(twin.lattice())
        assert sorted(ms.complement_model(scales, consistency)) == sorted(twin.complement())
    turns = random.sample(range(len(scales.levels)), len(scales.levels))
    order = [scales.attributes[i] for i in turns]
    assert ms.stepwise_model(scales, consistency, order) == twin.stepwise(turns)
    assert ms.stepwise_model(scales, consistency) in optimal
    assert ms.is_acceptable(scales, scales.levels, consistency) == twin.ok(scales.levels)
    if scales.is_consistent:
        assert sorted(ms.lattice_model(scales, "plain")) == optimal


def test_wine_agrees_with_an_independent_implementation():
    six = MultiScaleTable.from_numeric(first_columns(6))
    assert six.levels == (3, 3, 5, 4, 5, 3)
    assert sorted(ms.complement_model(six)) == [(1, 2, 3, 2, 3, 3), (2, 2, 3, 3, 3, 2)]
    assert ms.stepwise_model(six) == (1, 2, 2, 2, 5, 3)
    eleven = MultiScaleTable.from_numeric(first_columns(11), "dyadic", 3)
    assert len(set(ms.lattice_model(eleven))) == 161


@pytest.mark.parametrize("kind", ["std", "dyadic"])
def test_scales_fitted_on_some_rows_apply_to_others(kind):
    training = WINE.take(range(0, 178, 3))
    own, carried = (
        MultiScaleTable.from_numeric(t, kind, like=training).table.X for t in (training, WINE)
    )
    pd.testing.assert_frame_equal(carried.loc[own.index], own)
    assert carried.max().equals(own.max()) and carried.min().eq(0).all()


def test_a_hierarchy_leads_on_to_reducts():
    frame = pd.DataFrame({"town": list("pqrs"), "region": list("nnss"), "age": [5, 30, 50, 70]})
    steps = {"town": ["region", {"n": "here", "s": "here"}], "age": [[18, 65], [65], []]}
    scales = MultiScaleTable.from_hierarchy(frame.assign(d=list("xxyy")), "d", steps)
    assert (scales.attributes, list(ms.lattice_model(scales))) == (["town", "age"], [(2, 3)])
    assert list(rs.all_reducts(scales.at((2, 3)))) == [("town",)]


def table(**columns):
    frame = pd.DataFrame({name.replace("_", "^"): values for name, values in columns.items()})
    return MultiScaleTable(frame.set_axis(["Ann", "Bob"]).assign(d=[0, 1]), "d")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: table(a_1=[0, 0], a_2=[0, 1]), "'a' are not nested: objects 'Ann', 'Bob'"),
        (lambda: table(a_1=[0, 1], a_3=[0, 1]), r"'a' must run 1, 2, ..., not \[1, 3\]"),
        (lambda: table(a_1=[0, None]), "no value for object 'Bob'"),
        (lambda: table(a_1=[0, 1]).at((2,)), "levels 1 to 1, not 2"),
        (lambda: ms.lattice_model(table(a=[0, 0]), "plain"), "inconsistent.*'positive-region'"),
        (lambda: ms.stepwise_model(table(a=[0, 1]), order=["b"]), "order must name"),
        (lambda: MultiScaleTable.from_numeric(rs.load_dataset("wpbc")), "'pnodes' has no value"),
        (
            lambda: MultiScaleTable.from_hierarchy(WINE.frame, "class", {"hue": [[1], [0.8]]}),
            "not nested",
        ),
        (
            lambda: MultiScaleTable.from_hierarchy(WINE.frame, "class", {"hue": [{}]}),
            "no place for",
        ),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_value_on_a_dyadic_cut_goes_up_and_a_series_is_a_mapping():
    frame = pd.DataFrame({"a": [0.1, 0.2, 0.3, 0.4, 0.5], "d": 0})
    scales = MultiScaleTable.from_numeric(rs.DecisionTable(frame, "d"), "dyadic")
    assert scales.table.X["a^1"].tolist() == [0, 1, 2, 3, 3]
    mapped = MultiScaleTable.from_hierarchy(
        frame, "d", {"a": [pd.Series(list("xxyyy"), frame["a"])]}
    )
    assert mapped.table.X["a^2"].tolist() == list("xxyyy")
