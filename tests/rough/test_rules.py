import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given

import rsutils as rs
from rsutils.tables.schema import Schema
from tests.definitions.classical import Classical
from tests.rough.test_reducts import rules as settings
from tests.rough.test_reducts import tables

FLU = rs.load_example("flu")


@given(tables, settings)
def test_rules_are_sound_minimal_and_cover_the_table(table, setting):
    telling = (table.X.notna().any(axis=1) | (setting["missing"] == "value")).to_numpy()
    assume((table.labels[telling] >= 0).any())
    rules, table = rs.decision_rules(table, **setting), table.take(telling)
    twin = Classical(table, **setting)
    X, positive = table.X.loc[table.labelled], twin.positive(twin.C)
    read = Schema.of(rules).conform(X)

    def meeting(conditions, gaps=False):
        tests = [c.matches(read[c.attribute]) | (gaps & X[c.attribute].isna()) for c in conditions]
        return {x for x in X.index if all(test[x] for test in tests)}

    wildcard, served = setting["missing"] == "wildcard", {}

    def confidence(rows, label):
        return sum(twin.d[x] == label for x in rows) / len(rows)

    def own(x):
        known = [a for a in twin.C if not (wildcard and pd.isna(X.loc[x, a]))]
        rows = twin.granule(known, x)
        return confidence(
            [y for y in rows if not wildcard or X.loc[y, known].notna().all()], twin.d[x]
        )

    for rule in rules.itertuples():
        conditions, label, certain = (
            set(rule.rule.conditions),
            rule.decision,
            rule.kind == "certain",
        )
        members = {x for x in twin.d if twin.d[x] == label}
        allowed = members if certain else twin.upper(twin.C, members)
        assert meeting(conditions, wildcard) <= allowed
        hits = meeting(conditions) & members
        shares = confidence(meeting(conditions), label), len(hits) / len(members)
        assert (rule.support, rule.confidence, rule.coverage) == (len(hits), *shares)
        served[rule.Index] = {
            x for x in hits if (x in positive) == certain and own(x) <= rule.confidence
        }
        for fewer in (conditions - {c} for c in conditions):
            weaker = confidence(meeting(fewer), label) < max(map(own, served[rule.Index]))
            overturns = rule.confidence <= 0.5 < confidence(meeting(fewer), label)
            assert weaker or overturns or not meeting(fewer, wildcard) <= allowed
    assert set().union(*served.values()) == set(twin.d)
    assert all(served[i] - set().union(*(served[j] for j in served if j != i)) for i in served)
    predicted = rs.classify(rules[rules["kind"] == "certain"], X)
    assert all(predicted[x] == twin.d[x] for x in positive)


def test_rules_from_intervals_classify_raw_numbers():
    iris = rs.load_dataset("iris")
    training, test = iris.take(range(0, 150, 2)), iris.take(range(1, 150, 2))
    cuts = training.cut_points(3, "supervised")
    rules = pickle.loads(pickle.dumps(rs.decision_rules(training.discretize(cuts=cuts))))
    predicted = rs.classify(rules, test)
    assert predicted.equals(rs.classify(rules, test.discretize(cuts=cuts)))
    assert (predicted == test.y).mean() > 0.85


def test_a_row_that_meets_no_rule_gets_no_guess():
    rules, stranger = rs.decision_rules(FLU), pd.DataFrame([dict.fromkeys(FLU.attributes, "?")])
    with pytest.warns(UserWarning, match="never seen"):
        assert rs.classify(rules, stranger).isna().all()
        assert rs.classify(rules, stranger, default="no").tolist() == ["no"]
    with pytest.raises(ValueError, match="need column 'fever'"):
        rs.classify(rules, stranger.drop(columns="fever"))
    with pytest.raises(TypeError, match="text alone"):
        rs.classify(rules.assign(rule="if x then y"), stranger)


def test_possible_rules_keep_what_tells_the_blocks_apart():
    frame = pd.DataFrame({"a": list("x" * 5 + "z" * 20), "d": list("yyyyn" + "n" * 19 + "y")})
    rules = rs.decision_rules(rs.DecisionTable(frame, "d"))
    assert [rs.classify(rules, {"a": value})[0] for value in "xz"] == ["y", "n"]
    with pytest.raises(ValueError, match="holds 1, where the training rows had"):
        rs.classify(rules, {"a": 1})


def test_a_category_that_looks_like_an_interval_stays_a_category():
    frame = pd.DataFrame({"kids": ["1 to 2", "3 to 4"], "car": ["small", "van"]})
    rules = rs.decision_rules(rs.DecisionTable(frame, "car"))
    assert rules["rule"][0] == "if kids = 1 to 2 then car = small"


def test_a_test_half_that_was_cut_by_itself_is_refused_by_name():
    iris = rs.load_dataset("iris").keep("PL")
    rules = rs.decision_rules(iris.take(range(0, 150, 2)).discretize(3))
    with pytest.raises(ValueError, match="'PL' holds .* Pass the numbers uncut"):
        rs.classify(rules, iris.take(range(1, 150, 2)).discretize(4))


@pytest.mark.parametrize(
    ("values", "radius"),
    [([0.1, 1 / 3, 0.7], None), ([0.1, 0.3, 0.7], 0.1), (1e7 + np.array([0.1, 0.4, 0.7]), 0.1)],
)
def test_rows_meet_their_own_rules_in_any_precision(values, radius):
    table = rs.DecisionTable(pd.DataFrame({"a": values, "d": list("xyz")}), "d")
    rules = rs.decision_rules(table, radius=radius)
    rows = table.X.astype("float32") if values[0] < 1 else (table.X + radius).round(1)
    assert rs.classify(rules, rows).tolist() == list("xyz")


def test_rules_of_two_tables_can_be_pooled():
    pooled = pd.concat([rs.decision_rules(FLU.keep(name)) for name in ("fever", "cough")])
    assert rs.classify(pooled[pooled["kind"] == "certain"], FLU)["Ann"] == "yes"


def test_the_levels_of_a_hierarchy_give_rules_for_raw_numbers():
    from rsutils.papers.multiscale import MultiScaleTable

    frame = pd.DataFrame({"age": [10, 30, 70], "d": list("xyz")})
    scales = MultiScaleTable.from_hierarchy(frame, "d", {"age": [[18, 65], [65]]})
    assert rs.classify(rs.decision_rules(scales.at([1])), frame).tolist() == list("xyz")
