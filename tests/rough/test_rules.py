import pickle

import pandas as pd
import pytest
from hypothesis import given

import rsutils as rs
from tests.definitions.classical import Classical
from tests.rough.test_reducts import rules as settings
from tests.rough.test_reducts import tables

FLU = rs.load_example("flu")


@given(tables, settings)
def test_rules_are_sound_minimal_and_cover_the_table(table, setting):
    twin, rules = Classical(table, **setting), rs.decision_rules(table, **setting)
    X, positive = table.X.loc[table.labelled], twin.positive(twin.C)

    def meeting(conditions, gaps=False):
        tests = [c.matches(X[c.attribute]) | (gaps & X[c.attribute].isna()) for c in conditions]
        return {x for x in X.index if all(test[x] for test in tests)}

    wildcard, covers = setting["missing"] == "wildcard", {}
    for rule in rules.itertuples():
        conditions = set(rule.rule.conditions)
        members = {x for x in twin.d if twin.d[x] == rule.decision}
        allowed = members if rule.kind == "certain" else twin.upper(twin.C, members)
        assert meeting(conditions, wildcard) <= allowed
        assert not any(meeting(conditions - {c}, wildcard) <= allowed for c in conditions)
        hits = meeting(conditions) & members
        shares = len(hits) / len(meeting(conditions)), len(hits) / len(members)
        assert (rule.support, rule.confidence, rule.coverage) == (len(hits), *shares)
        covers[rule.Index] = hits & positive if rule.kind == "certain" else hits - positive
    assert set().union(*covers.values()) == set(twin.d)
    assert all(covers[i] - set().union(*(covers[j] for j in covers if j != i)) for i in covers)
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
