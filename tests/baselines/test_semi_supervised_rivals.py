import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import rsutils as rs
from rsutils import baselines
from tests.definitions.rivals import Rivals
from tests.definitions.tables import hybrid_tables, random_table


def check_against_twins(table):
    twin = Rivals(table)
    assert baselines.mehar_like(table).attributes == twin.mehar()
    assert baselines.sfse_like(table).attributes == twin.sfse()
    assert baselines.shivam_like(table).attributes == twin.shivam()
    kept = baselines.rnr_like(table)
    assert kept.trace["relevance"].tolist() == pytest.approx([twin.relevance(a) for a in kept])
    by_relevance = sorted(table.attributes, key=lambda a: -round(twin.relevance(a), 10))
    assert kept.attributes == twin.irredundant(by_relevance)


@given(hybrid_tables(rows=14))
def test_rivals_equal_their_twins(table):
    check_against_twins(table)


def test_rivals_where_labels_spread_over_several_rounds():
    check_against_twins(random_table(seed=0, rows=40, classes=2))
    check_against_twins(rs.load_dataset("wine").sample(36).hide_labels(0.6))


def test_rnr_drops_a_copy_and_keeps_a_complement():
    first, second = np.repeat(list("pq"), 4), np.tile(list("pq"), 4)
    frame = pd.DataFrame({"first": first, "copy": first, "second": second, "d": first + second})
    assert baselines.rnr_like(rs.DecisionTable(frame, "d")).attributes == ["first", "second"]


def test_random_subsets_follow_their_seed():
    wine = rs.load_dataset("wine")
    assert baselines.random_subset(wine, 5, 1) == baselines.random_subset(wine, 5, 1)
    assert baselines.random_subset(wine, 5, 1) != baselines.random_subset(wine, 5, 2)
    with pytest.raises(ValueError, match="from 0 to 13"):
        baselines.random_subset(wine, 14)
