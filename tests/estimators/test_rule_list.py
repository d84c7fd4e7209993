import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import rsutils as rs
from rsutils.estimators.covering import Candidates, Covering
from rsutils.estimators.pruning import pruned, roundest

HEART = rs.load_dataset("heart")
MODELS = [rs.RuleClassifier, rs.BiRClassifier]


@parametrize_with_checks([rs.RuleClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_histograms_count_what_each_condition_meets():
    table = rs.DecisionTable(HEART.frame.assign(blank=np.nan, same=1), HEART.decision)
    candidates, rows = Candidates(table), np.arange(0, len(table), 2)
    counts = candidates.count(rows, table.labels[rows], 2)
    for i, pair in enumerate(counts.T.tolist()):
        met = candidates.literal(i).holds(table.values[rows])
        assert np.bincount(table.labels[rows][met], minlength=2).tolist() == pair


@pytest.mark.parametrize("name", ["pima", "glass"])
def test_no_deletion_would_improve_a_pruned_list(name):
    table = rs.load_dataset(name)

    def loss(rules):
        left, errors = np.ones(len(table), bool), 0
        for literals, label in rules:
            met = left & np.all([one.holds(table.values) for one in literals], axis=0)
            errors, left = errors + (table.labels[met] != label).sum(), left & ~met
        errors += left.sum() - np.bincount(table.labels[left], minlength=1).max()
        return errors + np.sqrt(len(table) / 200) * sum(len(literals) for literals, _ in rules)

    grown = Covering(table).rules()
    rules = pruned(grown, table, np.inf)
    assert loss(rules) < loss(grown)
    for i, (literals, label) in enumerate(rules):
        shorter = [[(literals[:j] + literals[j + 1 :], label)] for j in range(len(literals))]
        for version in [[], *(shorter if len(literals) > 1 else [])]:
            assert loss(rules[:i] + version + rules[i + 1 :]) > loss(rules)


def test_a_planted_list_is_found_and_written_as_a_person_would():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"dose": rng.uniform(0, 100, 900), "noise": rng.normal(size=900)})
    X["ward"] = rng.choice(["A", "B", "C", None], 900)
    y = np.select([X["ward"].isna(), X["dose"].between(37, 52)], ["ask", "well"], "ill")
    model = rs.RuleClassifier().fit(X, y)
    assert model.score(X, y) == 1
    assert len(model.rules_) <= 4
    cuts = {
        end
        for rule in model.rules_["rule"]
        for value in (c.values[0] for c in rule.conditions if c.attribute == "dose")
        for end in (value.low, value.high)
    }
    assert cuts - {-np.inf, np.inf} == {37, 52}


@pytest.mark.parametrize(
    ("low", "high", "cut"),
    [(0, 1, 0), (1, 2, 1), (0, 50, 20), (9, 14, 10), (2.4, 2.5, 2.4), (-0.3, 0.2, 0), (1.9, 3, 2)],
)
def test_cuts_are_as_round_as_the_gap_allows(low, high, cut):
    assert roundest(low, high) == cut


def test_shuffled_labels_give_only_the_commonest_class():
    shuffled = [np.random.default_rng(seed).permutation(HEART.y) for seed in range(5)]
    lists = [rs.RuleClassifier().fit(HEART.X, y).rules_["rule"].tolist() for y in shuffled]
    assert lists.count(["otherwise 0"]) >= 4


@pytest.mark.parametrize("most", [None, 1, 3])
def test_explanations_numbers_and_saved_rules_agree_with_the_predictions(most, tmp_path):
    model = rs.RuleClassifier(most).fit(HEART.X, HEART.y)
    assert 1 < len(model.rules_) <= (most or 20) + 1
    predicted, reasons = model.predict(HEART.X).tolist(), model.explain(HEART.X)
    assert reasons["decision"].tolist() == predicted
    right = (reasons["decision"] == HEART.y).groupby(reasons["rule"].astype(str))
    assert right.sum()[model.rules_["rule"]].tolist() == model.rules_["support"].tolist()
    assert right.mean()[model.rules_["rule"]].tolist() == model.rules_["confidence"].tolist()
    model.save(tmp_path / "rules.json")
    loaded = rs.load_rules(tmp_path / "rules.json")
    assert loaded.equals(model.rules_)
    for rules in (model, loaded, loaded.sort_values("support")):
        assert rs.classify(rules, HEART).tolist() == predicted


@pytest.mark.parametrize("make", MODELS)
def test_new_rows_of_other_types_spellings_and_order_get_the_same_answers(make):
    X = HEART.X.assign(**{"exerc ind ang": HEART.X["exerc ind ang"] == 1})
    model = make().fit(X, HEART.y)
    single = X.astype(dict.fromkeys(X.select_dtypes("number"), "float32"))
    text = X.astype(object).map(lambda cell: str(cell).upper(), na_action="ignore")
    for rows in (single, text, X.iloc[:, ::-1].assign(note="?")):
        assert (model.predict_proba(rows) == model.predict_proba(X)).all()


@pytest.mark.parametrize("make", MODELS)
def test_an_identifier_is_set_aside_unless_it_is_wanted(make):
    X = pd.DataFrame({"noise": [0, 1] * 30, "patient id": range(60), "day": pd.Timestamp(0)})
    y = X["patient id"] >= 40
    model = make().fit(X, y)
    assert model.identifiers_ == ["patient id", "day"]
    assert not model.predict(X[["noise"]]).any()
    assert make(not_identifiers=["patient id"]).fit(X, y).score(X, y) == 1


def test_a_cut_does_not_rest_on_a_rounding_error():
    X, y = np.repeat([0.28, 0.29, 0.1 + 0.2, 0.31], 10)[:, None], np.repeat([0, 1], 20)
    assert rs.RuleClassifier().fit(X, y).score(X.round(2), y) == 1


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("plain", "dtype"), [(bool, "boolean"), (bool, object), (int, "Int64"), (int, object)]
)
def test_labels_from_a_column_that_had_blanks_keep_their_type(model, plain, dtype):
    X, y = HEART.X[["thal"]], HEART.y.astype(plain)
    fitted = model().fit(X, y.astype(dtype))
    assert fitted.predict(X).dtype == y.dtype
    assert fitted.rules_.equals(model().fit(X, y).rules_)
