import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.utils.estimator_checks import parametrize_with_checks

import rsutils as rs
from rsutils.rough import measures
from rsutils.rough.indiscernibility import Indiscernibility
from tests.definitions.classical import Classical
from tests.definitions.tables import random_table

SELECTORS = [rs.RoughSetSelector(), rs.T3ISelector(), rs.CheapestReductSelector()]
CREDIT = rs.load_dataset("credit")


@pytest.mark.filterwarnings("ignore:No features were selected")
@parametrize_with_checks([*SELECTORS, rs.VariableGranularitySelector()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("selector", SELECTORS, ids=lambda selector: type(selector).__name__)
def test_a_grid_search_over_a_pipeline_on_text_and_gaps(selector):
    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan)
    encode = make_column_transformer(
        (encoder, make_column_selector(dtype_exclude="number")), remainder="passthrough"
    )
    model = make_pipeline(selector, encode, HistGradientBoostingClassifier(max_iter=10))
    grid = {f"{model.steps[0][0]}__categorical": [None, ["A11"]]}
    search = GridSearchCV(model.set_output(transform="pandas"), grid, cv=2, error_score="raise")
    fitted = search.fit(CREDIT.X, CREDIT.y).best_estimator_[0]
    assert search.best_score_ > 0.7
    assert set(fitted.transform(CREDIT.X)) == set(fitted.selection_)


def test_minus_one_is_never_guessed_at():
    wine = rs.load_dataset("wine").hide_labels(0.5)
    y = wine.y.fillna(-1).astype(int)
    with pytest.raises(ValueError, match="unlabelled=-1"):
        rs.T3ISelector().fit(wine.X, y)
    assert (
        rs.T3ISelector(unlabelled=-1).fit(wine.X, y).selection_
        == rs.T3ISelector().fit(wine.X, wine.y).selection_
    )


@pytest.mark.parametrize("selector", [*SELECTORS, rs.VariableGranularitySelector()], ids=str)
def test_every_selector_sets_an_identifier_aside_unless_overruled(selector):
    wine = rs.load_dataset("wine")  # sorted by class, so that the row number predicts it
    X = wine.X.iloc[:, :3].assign(visit=np.arange(len(wine))).iloc[:, [0, 3, 1, 2]]
    fitted = clone(selector).fit(X, wine.y)
    assert "'visit'" in fitted.selection_.notes[0]
    assert "visit" not in fitted.selection_
    assert set(X.columns[fitted.get_support()]) == set(fitted.selection_)
    overruled = clone(selector).set_params(not_identifiers=["visit"]).fit(X, wine.y)
    assert not any("identifier" in note for note in overruled.selection_.notes)
    assert "visit" in overruled.selection_ or isinstance(selector, rs.VariableGranularitySelector)


def test_a_gap_in_a_list_is_no_class():
    X = pd.DataFrame({"dose": np.arange(40) * 5, "half": [0, 1] * 20})
    y = [np.nan if i % 2 else "high" if i > 20 else "low" for i in range(40)]
    assert rs.RoughSetSelector().fit(X, y).selection_.attributes == ["dose"]


def test_a_polars_frame_keeps_its_names():
    polars = pytest.importorskip("polars")
    cells = CREDIT.X.astype(object).where(CREDIT.X.notna(), None).to_dict("list")
    fitted = rs.RoughSetSelector().fit(polars.DataFrame(cells), polars.Series(CREDIT.y.tolist()))
    assert fitted.selection_ == rs.RoughSetSelector().fit(CREDIT.X, CREDIT.y).selection_
    assert set(fitted.get_feature_names_out()) == set(fitted.selection_)
    assert fitted.transform(polars.DataFrame(cells)).shape == (690, len(fitted.selection_))


def with_decoys(table, seed):
    rng, n = np.random.default_rng(seed), len(table)
    decoys = {
        "row": np.arange(n),
        "serial": rng.integers(1, 5000, n).cumsum(),
        "one twice": np.maximum(1, np.arange(n)),
        "shuffled": rng.permutation(n) + 1000,
        "name": [f"p{i}" for i in range(n)],
        "fifty": rng.integers(50, size=n).astype(str),
        "sparse": np.where(rng.random(n) < 0.9, np.nan, rng.random(n)),
        "sparse text": np.where(rng.random(n) < 0.8, None, rng.choice(list("pqr"), n)),
    }
    return pd.concat([pd.DataFrame(decoys, table.objects), table.X], axis=1), set(decoys)


@pytest.mark.parametrize("name", ["wine", "heart", "credit", "iris"])
def test_no_decoy_is_picked_in_twenty_seeds(name):
    table = rs.load_dataset(name)  # wine and iris are sorted by class
    for seed in range(20):
        X, decoys = with_decoys(table, seed)
        y = table.hide_labels(0.3 * (seed % 2), seed).y
        assert not decoys & set(rs.RoughSetSelector().fit(X, y).selection_), seed


@pytest.mark.parametrize("continuous", [False, True])
def test_both_halves_of_an_xor_are_found_among_noise(continuous):
    def found(seed):
        X = np.random.default_rng(seed).normal(size=(300, 22))
        y = (X[:, 7] > 0) ^ (X[:, 15] > 0)
        return rs.RoughSetSelector().fit(X if continuous else X > 0, y).get_support()[[7, 15]].all()

    assert sum(map(found, range(20))) >= 19


def test_pure_noise_is_called_noise():
    rng = np.random.default_rng(0)
    selector = rs.RoughSetSelector().fit(rng.normal(size=(400, 5)), rng.integers(2, size=400))
    assert "chance" in selector.selection_.notes[0]


def test_the_loss_equals_its_twin():
    table = random_table(seed=0, rows=90)
    twin, granules = Classical(table, radius=0.5), Indiscernibility(table, 0.5).granules
    losses = []
    for x, label in twin.d.items():
        voters = [twin.d[y] for y in twin.granule(["a", "e"], x) - {x}]
        prior = list(twin.d.values()).count(label) / len(twin.d)
        losses.append(-np.log2((voters.count(label) + prior) / (len(voters) + 1)))
    assert measures.leave_one_out_loss(granules.refine([0, 3]).counts()) == pytest.approx(
        np.mean(losses)
    )
