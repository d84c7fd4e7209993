from itertools import product

import numpy as np
import pandas as pd

import rsutils as rs
from rsutils import measures

BITS = pd.DataFrame(product([0, 1], repeat=5), columns=["<b>", "$x$", "c", "e", "f"])


def granules(decision, **more):
    return rs.Granules(rs.DecisionTable(BITS.assign(**more, d=decision), "d"))


def test_the_search_goes_on_while_nothing_is_certain_and_entropy_leads_it():
    majority = granules(BITS[["c", "e", "f"]].sum(axis=1) > 1)
    found = rs.forward_select(majority)
    assert found.attributes == ["c", "e", "f"]
    assert found.trace["dependency"].tolist() == [0, 0.5, 1]


def test_pruning_removes_what_an_xor_made_the_search_take():
    found = rs.forward_select(granules(BITS["c"] ^ BITS["f"]), prune=True)
    assert found.attributes == ["c", "f"]
    assert found.trace["action"].tolist() == ["add"] * 4 + ["drop"] * 2
    assert found.plot().get_yticklabels()[0].get_text() == "+ <b> (dropped)"
    assert found.plot().get_yticklabels()[1].get_text() == r"+ \$x\$ (dropped)"
    assert "<b>" not in found._repr_html_()


def test_one_object_made_certain_by_luck_does_not_end_the_search():
    frame = pd.concat([BITS] * 20, ignore_index=True).assign(luck=[1] + [0] * 639)
    table = rs.DecisionTable(frame.assign(d=frame[["c", "e", "f"]].sum(axis=1) % 2), "d")
    found = rs.forward_select(rs.Granules(table), prune=True)
    assert found.trace["attribute"][1] == "luck" and sorted(found) == ["c", "e", "f"]


def test_a_score_below_that_of_the_empty_subset_does_not_end_the_search():
    values = np.random.default_rng(0).normal(size=(600, 8))
    table = rs.DecisionTable(pd.DataFrame(values).assign(d=values[:, 4:].sum(1) > 2.8), "d")
    granules, measure = rs.Granules(table, rs.relations.ball(0.15)), measures.variable_precision()
    assert granules.score(rs.forward_select(granules, measure), measure) > granules.score(
        [], measure
    )


def test_a_tie_goes_to_the_first_column():
    assert rs.forward_select(granules(BITS["c"], copy=BITS["c"])).attributes == ["c"]


def test_the_first_attribute_is_taken_whatever_it_gains():
    found = rs.forward_select(granules(BITS["c"] + 2 * BITS["e"]), measures.mutual_information, 100)
    assert found.attributes == ["c"]


def test_with_one_class_there_is_nothing_to_go_on_for():
    assert len(rs.forward_select(granules(0))) == 1


def test_without_a_stop_everything_is_used():
    found = rs.forward_select(granules(BITS.sum(axis=1) % 2))
    assert found.stopped_because == "every attribute was used"


def test_a_measure_may_multiply_large_counts_and_change_them():
    def cubes(counts, labels):
        counts **= 3
        return -counts.sum()

    table = rs.DecisionTable(pd.DataFrame({"a": np.arange(4000) % 2, "d": 0}), "d")
    found = rs.forward_select(rs.Granules(table, rs.relations.within(0.5)), cubes)
    assert found.trace["cubes"].tolist() == [-4000 * 2000**3]
