import numpy as np
import pandas as pd
import pytest

import rsutils as rs
from rsutils.estimators import fuzzy_granules, fuzzy_selection
from rsutils.estimators.fuzzy_granules import FuzzyGranules, similarity
from tests.definitions.tables import random_table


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
        rows = np.random.default_rng(seed).permutation(len(y)) if seed > 9 else slice(None)
        assert not decoys & set(rs.RoughSetSelector().fit(X.iloc[rows], y.iloc[rows]).selection_), (
            seed
        )


@pytest.mark.parametrize("continuous", [False, True])
def test_both_halves_of_an_xor_are_found_among_noise(continuous):
    def found(seed):
        X = np.random.default_rng(seed).normal(size=(300, 22))
        y = (X[:, 7] > 0) ^ (X[:, 15] > 0)
        return rs.RoughSetSelector().fit(X if continuous else X > 0, y).get_support()[[7, 15]].all()

    assert sum(map(found, range(20))) >= 19


@pytest.mark.parametrize("seed", range(3))
def test_an_xor_comes_first_among_two_hundred_columns(seed):
    coins = pd.DataFrame(np.random.default_rng(seed).integers(2, size=(300, 200)))
    table = rs.DecisionTable(coins.assign(d=coins[3] ^ coins[17]), "d")
    assert rs.select_attributes(table).attributes[:2] == [3, 17]


def test_pure_noise_is_called_noise():
    rng = np.random.default_rng(0)
    selector = rs.RoughSetSelector().fit(rng.normal(size=(400, 5)), rng.integers(2, size=400))
    assert "chance" in selector.selection_.notes[0]


@pytest.mark.parametrize("most", [1500, 100])
@pytest.mark.parametrize("name", ["hepatitis", "lymphography", "wine"])
def test_the_order_of_the_rows_does_not_matter(name, most, monkeypatch):
    monkeypatch.setattr(fuzzy_selection, "MAX_ROWS", most)
    table = rs.load_dataset(name).hide_labels(0.1)
    shuffled = table.take(np.random.default_rng(0).permutation(len(table)))
    assert rs.select_attributes(shuffled) == rs.select_attributes(table)


def test_rows_sorted_by_salary_keep_the_salary():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {"noise": rng.random(200), "pay": np.sort(rng.choice(10**5, 200, replace=False))}
    )
    assert rs.RoughSetSelector().fit(X, X["pay"] > 50_000).selection_.attributes == ["pay"]


def test_a_copy_a_constant_and_a_blank_column_are_left_out():
    frame = rs.load_dataset("wine").frame
    padded = frame.assign(copy=frame["flavanoids"] * 1000, constant=1, blank=np.nan)
    found = [rs.select_attributes(rs.DecisionTable(f, "class")).attributes for f in (frame, padded)]
    assert found[0] == found[1]


def test_a_sample_keeps_a_rare_class(monkeypatch):
    monkeypatch.setattr(fuzzy_selection, "MAX_ROWS", 200)
    X = np.random.default_rng(0).normal(size=(5000, 6))
    selection = rs.RoughSetSelector().fit(X, X[:, 4] > 2.6).selection_
    assert selection.attributes[0] == "x4"
    assert "200 of the 5,000" in selection.notes[0]


def test_an_identifier_can_be_taken_back():
    wine = rs.load_dataset("wine")  # sorted by class
    table = rs.DecisionTable(wine.frame.assign(visit=range(len(wine))), "class")
    assert "visit" not in rs.select_attributes(table)
    assert "visit" in rs.select_attributes(table, not_identifiers=["visit"])


def defined_loss(table, attributes):
    """The loss, row by row, for numbers with too few distinct values to be binned."""
    n, distances = len(table), 0
    for name in attributes:
        column = table.X[name]
        if name in table.categorical:
            apart = 1.0 * (column.to_numpy()[:, None] != column.to_numpy())
        else:
            ranks = (column.rank() / column.rank().std(ddof=0)).to_numpy()
            apart = abs(ranks[:, None] - ranks)
        gap = column.isna().to_numpy()
        distances += np.where(gap[:, None] | gap, 0.5 * (gap[:, None] != gap), apart)
    loss = 0
    for x, label in enumerate(table.labels):
        weights, own = 2.0 ** -np.delete(distances[x], x), np.delete(table.labels, x) == label
        prior = (own.sum() + 0.5) / (n - 1 + len(table.classes) / 2)
        voter = (weights**2).sum() / weights.sum()
        loss -= np.log2((weights[own].sum() + voter * prior) / (weights.sum() + voter))
    return loss


@pytest.mark.parametrize("seed", range(3))
def test_every_way_to_the_loss_equals_its_definition(seed, monkeypatch):
    monkeypatch.setattr(fuzzy_granules, "BLOCK_CELLS", 2000)
    frame = random_table(seed, rows=90).frame.dropna(subset="d").sort_values("d")
    table = rs.DecisionTable(frame.round(), "d")
    a, *others = map(similarity, table.values.T, table.is_categorical)
    start = FuzzyGranules(table.labels)
    alone = [defined_loss(table, [name]) for name in "abce"]
    assert [start.loss_alone(r) for r in [a, *others]] == pytest.approx(alone)
    with_a = [defined_loss(table, ["a", name]) for name in "bce"]
    assert start.refine(a).losses_with(others) == pytest.approx(with_a)
    assert [start.refine(a).refine(r).loss() for r in others] == pytest.approx(with_a)
