import pickle

import pandas as pd
import pytest
from hypothesis import assume, given

import rsutils as rs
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

    def meeting(conditions, gaps=False):
        tests = [c.matches(X[c.attribute]) | (gaps & X[c.attribute].isna()) for c in conditions]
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
    with pytest.raises(ValueError, match="holds 1, where the rules have"):
        rs.classify(rules, {"a": 1})
