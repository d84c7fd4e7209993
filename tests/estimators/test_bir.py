import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

import rsutils as rs
from rsutils.estimators.bir import BiRClassifier
from rsutils.papers.network import code_automatically
from tests.definitions.network import networks, scores

HEART = rs.load_dataset("heart")


@parametrize_with_checks([BiRClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@settings(max_examples=30)
@given(networks())
def test_scores_equal_their_twin(case):
    X, y = case[0].drop(columns="d"), case[0]["d"]
    assume(y.nunique() > 1)
    each = []
    for label in np.unique(y):
        coded = code_automatically(X, y == label)
        each.append(scores(coded, y == label, coded))
    expected = np.transpose(each / np.sum(each, axis=0))
    assert BiRClassifier().fit(X, y).predict_proba(X) == pytest.approx(expected)


def test_it_learns_from_text_and_gaps_and_changes_nothing():
    X = HEART.X.copy()
    assert cross_val_score(BiRClassifier(), X, HEART.y).mean() > 0.78
    assert X.equals(HEART.X)


def test_the_listed_rules_add_up_to_the_prediction():
    model = BiRClassifier().fit(HEART.X, HEART.y)
    for row in (0, 1, 87, 166):  # the last two have a gap
        reasons = model.explain(HEART.X.loc[row])
        assert all(map(str.endswith, reasons["rule"], "= " + reasons["decision"].astype(str)))
        votes = reasons["vote"].where(reasons["decision"] == 1, 1 - reasons["vote"])
        score = model.predict_proba(HEART.X.loc[[row]])[0, 1]
        assert np.mean([HEART.y.mean(), *votes]) == pytest.approx(score)


def test_rules_read_in_the_columns_own_terms():
    X = pd.DataFrame({"dose": range(1, 14)})
    model = BiRClassifier().fit(X, np.where(X["dose"].between(6, 9), "well", "ill"))
    assert model.rules()[["rule", "support"]].values.tolist() == [
        ["if (dose ≤ 5 or dose > 9) then ill", 9],
        ["if 5 < dose ≤ 9 then well", 4],
    ]


def test_a_row_of_gaps_and_unseen_values_gets_the_training_shares():
    model = BiRClassifier().fit(HEART.X, HEART.y)
    row = pd.DataFrame(None, [0], HEART.attributes).assign(thal="never seen")
    with pytest.warns(UserWarning, match="'thal' .* 'never seen'"):
        assert model.explain(row).empty
        assert model.predict_proba(row)[0, 1] == pytest.approx(HEART.y.mean())


def test_pandas_own_types_and_an_identifier_change_no_prediction():
    expected = BiRClassifier().fit(HEART.X, HEART.y).predict_proba(HEART.X)
    X = HEART.X.convert_dtypes().astype({"thal": "category"}).assign(id=HEART.objects.astype(str))
    assert (BiRClassifier().fit(X, HEART.y).predict_proba(X) == expected).all()


def test_bad_input_is_refused_by_name():
    X, y = HEART.X, HEART.y
    model = BiRClassifier().fit(X, y)
    for message, call in {
        "'age' must hold numbers": lambda: model.predict(X.assign(age="old")),
        "'age' has an infinite": lambda: model.predict(X.assign(age=np.inf)),
        "one row, not 303": lambda: model.explain(X),
        "need column 'age'": lambda: model.predict(X.drop(columns="age")),
        "1 missing labels": lambda: BiRClassifier().fit(X, y.mask(y.index == 0)),
        "Did you mean 'age'": lambda: BiRClassifier(categorical=["Age"]).fit(X, y),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()


def test_a_pile_at_the_maximum_large_cuts_and_unseen_numbers():
    X = pd.DataFrame({"oxygen": [85, 86, 87, 88, 89, 90] * 5 + [100] * 70})
    assert BiRClassifier().fit(X, X["oxygen"] < 95).score(X, X["oxygen"] < 95) == 1
    days = pd.DataFrame({"day": 20240101 + np.arange(30)})
    assert "2024011" in BiRClassifier().fit(days, days.index < 10).rules()["rule"][0]
    grades = pd.DataFrame({"grade": [1, 2, 3, 4] * 9})
    assert BiRClassifier().fit(grades, grades["grade"] > 2).predict(grades.head(1) + 4).all()


def test_single_precision_gives_the_same_predictions():
    X = pd.DataFrame({"a": np.tile(np.arange(1, 11) / 10, 6)})
    y, single = X["a"] > 0.4, X.astype("float32")
    for fitted_on, asked in [(X, single), (single, X)]:
        model = rs.BiRClassifier().fit(fitted_on, y)
        assert model.predict(asked).tolist() == y.tolist()
        assert set(model.explain(asked.iloc[3])["decision"]) == {False}


def test_a_stray_word_among_numbers_is_named():
    X = pd.DataFrame({"dose": [*map(str, range(59)), "tbd"]})
    with pytest.raises(ValueError, match="'dose' holds numbers, except for 'tbd'"):
        rs.BiRClassifier().fit(X, [0, 1] * 30)
