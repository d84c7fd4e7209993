import json
from pathlib import Path

import pandas as pd
import pytest

import rsutils as rs
from rsutils.rough.rules import Condition, Rule
from rsutils.tables.schema import UnseenCategoryWarning

HEART, IRIS = rs.load_dataset("heart"), rs.load_dataset("iris")
STORED = Path(__file__).parent / "stored"
FEW = HEART.keep(["thal", "age", "major vessels colored"])
MAKERS = {
    "intervals": (FEW, lambda t: rs.decision_rules(t.discretize(3), missing="value")),
    "radius": (IRIS, lambda t: rs.decision_rules(t, radius=rs.default_radius(t))),
    "two classes vote": (FEW, lambda t: rs.BiRClassifier().fit(t.X, t.y)),
    "three classes vote": (IRIS, lambda t: rs.BiRClassifier().fit(t.X, t.y)),
    "list": (IRIS, lambda t: rs.RuleClassifier().fit(t.X, t.y)),
}


@pytest.mark.parametrize("maker", MAKERS)
def test_any_rules_classify_alike_before_and_after_saving(maker, tmp_path):
    table, make = MAKERS[maker]
    model = make(table)
    model.save(tmp_path / "rules.json")
    rules, loaded = getattr(model, "rules_", model), rs.load_rules(tmp_path / "rules.json")
    assert loaded.equals(rules)
    expected = list(model.predict(table.X))
    assert rs.classify(rules, table).tolist() == loaded.predict(table.X).tolist() == expected
    assert loaded.explain(table.X.iloc[0]).equals(model.explain(table.X.iloc[0]))


@pytest.mark.skipif(pd.__version__ < "3", reason="pandas cannot read a later version's pickles")
def test_rules_pickled_by_the_first_release_give_the_same_answers(tmp_path):
    rules = pd.read_pickle(STORED / "heart_rules.pickle")
    expected = pd.read_csv(STORED / "heart_answers.csv", index_col=0)["decision"]
    pd.testing.assert_series_equal(rs.classify(rules, HEART), expected)
    rs.rough.rules.Rules(rules).save(tmp_path / "rules.json")
    loaded = rs.load_rules(tmp_path / "rules.json")
    assert loaded["rule"].tolist() == rules["rule"].tolist()
    pd.testing.assert_series_equal(loaded.predict(HEART), expected)


def test_dates_flags_and_foreign_text_survive(tmp_path):
    frame = pd.DataFrame({"día": pd.to_datetime(["2020-01-01", "2021-01-01"]), 0: [True, False]})
    for name in frame:
        table = rs.DecisionTable(frame[[name]].assign(d=["是", "否"]), "d", "all", identifiers=[])
        rs.decision_rules(table).save(tmp_path / "rules.json", overwrite=True)
        assert rs.load_rules(tmp_path / "rules.json").predict(frame).tolist() == ["是", "否"]


def test_saving_replaces_nothing_unasked(tmp_path):
    rules, path = rs.decision_rules(rs.load_example("flu")), tmp_path / "rules.json"
    rules.save(path)
    rules.save(path)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        rules.head(1).save(path)
    assert len(rs.load_rules(path)) == len(rules)
    rules.head(1).save(path, overwrite=True)
    assert len(rs.load_rules(path)) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "damaged, or is not JSON"),
        (lambda text: "[1]", "not a file of rules"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer .* Upgrade"),
        (lambda text: text.replace('"then":', '"than":'), "'then' is missing"),
        (lambda text: text.replace('"in": ["high"]', '"in": "high"'), "where a list should"),
        (lambda text: text.replace('"in": ["high"]', '"in": ["hihg"]'), "Did you mean 'high'"),
        (lambda text: text.replace('"in": ["high"]', '"in": ["none"]'), "but would act as"),
        (lambda text: text.replace('"confidence": 1.0', '"confidence": null'), "confidence must"),
        (lambda text: json.dumps(json.loads(text) | {"rules": [7]}), "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(change, message, tmp_path):
    rs.decision_rules(rs.load_example("flu")).save(path := tmp_path / "rules.json")
    path.write_text(change(path.read_text("utf-8")), "utf-8")
    with pytest.raises(ValueError, match=f"rules.json. .*{message}"):
        rs.load_rules(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_saved_again_loads(encoding, tmp_path):
    rules = rs.decision_rules(FEW.discretize(2))
    rules.save(path := tmp_path / "rules.json")
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert rs.load_rules(path).equals(rules)


def test_a_vote_without_rules_still_names_the_commonest_class_after_saving(tmp_path):
    X = pd.DataFrame({"a": ["u", "v"] * 3})
    model = rs.BiRClassifier(min_confidence=1).fit(X, [0, 0, 1, 1, 1, 1])
    model.save(tmp_path / "rules.json")
    assert model.rules_.empty and model.explain(X.iloc[0]).empty
    for rules in model, rs.load_rules(tmp_path / "rules.json"):
        assert rs.classify(rules, X).tolist() == model.predict(X).tolist() == [1] * 6


def unpickled(value):
    """Return a rule on one value, from the state that the first release pickled."""
    condition, rule = Condition.__new__(Condition), Rule(f"if a = {value} then d = 1")
    condition.__setstate__({"attribute": "a", "value": value, "radius": 0.0})
    rule.__setstate__({"conditions": (condition,)})
    numbers = {"decision": 1, "support": 1, "confidence": 1.0}
    return pd.DataFrame({"rule": pd.Series([rule], dtype=object), **numbers})


def test_pickled_rules_on_the_intervals_of_pandas_still_meet_their_rows():
    rules, numbers = unpickled(pd.Interval(0, 2)), pd.DataFrame({"a": [1, 2, 3]})
    assert rs.classify(rules, numbers, 0).tolist() == [1, 1, 0]
    with pytest.warns(UnseenCategoryWarning):
        cut = numbers.apply(pd.cut, bins=[0, 2, 4])
        assert rs.classify(rules, cut, 0).tolist() == [1, 1, 0]


def test_a_pickled_category_that_reads_as_an_interval_may_stand_among_words():
    with pytest.warns(UnseenCategoryWarning, match="'more'"):
        answers = rs.classify(unpickled("1 to 2"), pd.DataFrame({"a": ["1 to 2", "more"]}), 0)
    assert answers.tolist() == [1, 0]
