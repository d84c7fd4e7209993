import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rsutils.papers import network
from rsutils.papers.network import NetworkContext, Rule, similarity
from rsutils.tables import example_path
from tests.definitions.network import (
    Context,
    as_twin_rules,
    networks,
    random_network,
    similar_pairs,
)

FRAME = pd.read_csv(example_path("network_table2_attributes"), index_col=0)
LINKS = pd.read_csv(example_path("network_table2_adjacency"), index_col=0)
TABLE2 = NetworkContext(FRAME, LINKS, ["m", "n", "o"])


def both(frame, graph):
    return NetworkContext(frame, graph, ["d"]), Context(frame, graph.edges, ["d"])


@given(networks(), st.sampled_from([1, 0, -1]), st.integers(1, 3))
def test_operators_equal_their_twins(case, value, step):
    context, twin = both(*case)
    nodes = context.nodes[::step].tolist()
    assert context.intent(nodes, value) == twin.intent(nodes, value, twin.conditions)
    assert list(context.extent(["c0", "d"], value)) == twin.meeting([("c0", value), ("d", value)])
    assert context.influence(nodes, value).tolist() == twin.influence(nodes, value)
    assert context.characteristics(nodes, value) == twin.characteristics(nodes, value)


@given(networks(), st.sampled_from([None, "equal", "not_lower", "all"]))
def test_rules_equal_their_twins(case, mode):
    context, twin = both(*case)
    rules, expected = network.extract_rules(context, "d", reduction=mode), twin.rules("d", mode)
    assert as_twin_rules(rules) == expected
    assert mode == "all" or list(as_twin_rules(rules)) == list(expected)
    if mode:
        assert network.reduce_rules(context, network.extract_rules(context, "d"), mode).equals(
            rules
        )
    shuffled = rules.sample(frac=1, random_state=0, ignore_index=True)
    assert network.measure_rules(context, shuffled).equals(shuffled)


def test_rules_equal_their_twins_on_more_columns_than_a_word_holds():
    context, twin = both(*random_network(25, 70, 100))
    rules = network.extract_rules(context, "d", reduction="not_lower")
    assert as_twin_rules(rules) == twin.rules("d", "not_lower")


def test_rules_do_not_depend_on_the_blocks_they_are_worked_in():
    context, twin = both(*random_network(4000, 14, 8000))
    rules = network.extract_rules(context, "d", reduction="equal")
    assert len(rules) > 1500
    for (formula, value, _), numbers in as_twin_rules(rules[::150]).items():
        assert numbers == twin.measures(formula, "d", value)


@given(networks(), st.integers(1, 3))
def test_contacts_equal_their_twins(case, order):
    context, twin = both(*case)
    assert set(network.neighbours(context, 0, order)) == twin.neighbours(0, order)
    assert set(network.suspected_cases(context, "d")) == twin.suspects("d")
    measures = network.sequential_measures(context, "d", {1: 1, 0: 0, -1: -1})
    assert measures.to_dict() == {x: twin.worst_contact(x, "d") for x in context.nodes}


@given(networks(), st.sampled_from([0, 0.4, 0.5, 4 / 7, 1]))
def test_the_similarity_network_equals_its_twin(case, threshold):
    found = network.similarity_network(case[0], ["d"], threshold).graph.edges
    assert set(map(frozenset, found)) == set(
        map(frozenset, similar_pairs(case[0], ["d"], threshold))
    )


def test_the_papers_examples():
    assert TABLE2.influence([3, 4, 10, 12]).tolist() == [17, 16, 18, 17]
    assert TABLE2.characteristics([6, 7, 11, 15]) == (30 / 48, 14 / 48)
    assert TABLE2.weak_concept(TABLE2.extent(["n", "o"], 0)).decisions == {"m": -1, "n": 0, "o": 0}
    assert network.suspected_cases(TABLE2, "n", {"l": -1}).tolist() == [5, 6, 7, 11, 15]
    rules = network.extract_rules(TABLE2, "n", list("defghijkl"))
    assert rules["direction"].value_counts().to_dict() == {"forward": 10, "backward": 3}


def test_every_form_of_a_network_gives_the_same_context():
    multi = nx.MultiGraph([*TABLE2.graph.edges, (1, 2, {"weight": 9}), (3, 3)])
    shuffled = LINKS.iloc[::-1, np.roll(range(15), 4)]
    for graph in (multi, TABLE2.graph.to_directed(), shuffled, TABLE2.adjacency * 0.5):
        assert (NetworkContext(FRAME, graph, "n").adjacency.toarray() == LINKS.to_numpy()).all()


def test_a_hub_with_more_contacts_than_a_byte_counts():
    frame = pd.DataFrame({"c": 1, "d": [0] + [1] * 256})
    context = NetworkContext(frame, nx.star_graph(256), "d")
    assert network.suspected_cases(context, "d").tolist() == [0]
    assert context.influence(context.nodes)[0] == 512


def changed(frame, row, column, value):
    frame = frame.astype(object)
    frame.loc[row, column] = value
    return frame


@pytest.mark.parametrize(
    ("frame", "graph", "message"),
    [
        (FRAME.drop(15), LINKS, "Only in the adjacency's rows: 15"),
        (FRAME, nx.path_graph(15), "Only in the table: 15. Only in the graph: 0"),
        (changed(FRAME, 4, "b", 2), LINKS, "'b' has 2 at node 4"),
        (changed(FRAME, 4, "b", "yes"), LINKS, "'b' has 'yes' at node 4"),
        (changed(FRAME, 4, "b", None).astype("Int64"), LINKS, "'b' has <NA> at node 4"),
        (FRAME.assign(b=True), LINKS, "'b' is Boolean"),
        (FRAME.rename(index={2: 1}), LINKS, "Duplicate node 1"),
        (FRAME, changed(LINKS, 1, "3", 1), r"not symmetric: \(1, 3\)"),
        (FRAME, changed(LINKS, 1, "3", 0.5), "3 has 0.5 at node 1"),
        (FRAME[["n"]], LINKS, "at least one other column"),
    ],
)
def test_a_bad_context_is_refused_by_name(frame, graph, message):
    with pytest.raises(ValueError, match=message):
        NetworkContext(frame, graph, ["n"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TABLE2.characteristics([3, 99]), "Unknown node 99"),
        (lambda: TABLE2.extent("a", 2), "must be 1, -1 or 0"),
        (lambda: network.extract_rules(TABLE2, "a"), "Unknown decision 'a'"),
        (lambda: network.extract_rules(TABLE2, "n", ["m"]), "'m' is a decision"),
        (lambda: network.extract_rules(TABLE2, "n", reduction="equals"), "Did you mean 'equal'"),
        (lambda: network.reduce_rules(TABLE2, [Rule({"h": 1, "l": 1}, "n")]), "No node meets"),
        (lambda: network.neighbours(TABLE2, 1, 0), "order must be"),
    ],
)
def test_a_bad_question_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("nodes", "conditions", "share"), [(3, 21, 1.0), (2000, 20, 0.85)])
def test_the_exponential_mode_refuses_past_its_limits(nodes, conditions, share):
    frame, graph = random_network(nodes, conditions, 0, shares=(share, 0, 1 - share))
    with pytest.raises(ValueError, match="limits are 20 literals"):
        network.extract_rules(NetworkContext(frame, graph, "d"), "d", reduction="all")


def test_the_similarity_network_refuses_past_its_limit(monkeypatch):
    monkeypatch.setattr(similarity, "MAX_EDGES", 10)
    with pytest.raises(ValueError, match="Raise the threshold"):
        network.similarity_network(FRAME, ["n"], 0.1)


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        (("x > 1", "x < 3"), "Both tests for 'high' hold in row 1"),
        (("y > 1", "x < 1"), "The columns are 'x'"),
        (("x + 1", "x < 1"), "must compare"),
        ("x > 1", "needs two tests"),
    ],
)
def test_bad_thresholds_are_refused(tests, message):
    with pytest.raises(ValueError, match=message):
        network.code_by_thresholds(pd.DataFrame({"x": [1, 2, 3]}), {"high": tests})


def test_automatic_coding_of_categories_gaps_and_identifiers():
    frame = pd.DataFrame({"smokes": ["yes"] * 3 + ["no"] * 3 + [None], "name": list("abcdefg")})
    coded = network.code_automatically(frame, np.arange(7) >= 3)
    assert coded.to_dict("list") == {"smokes": [-1, -1, -1, 1, 1, 1, 0], "name": [0] * 7}
    assert network.code_automatically(frame[["smokes"]]).equals(-coded[["smokes"]])
    with pytest.raises(ValueError, match="'name' have no order"):
        network.code_automatically(frame)
    with pytest.raises(ValueError, match="True or False"):
        network.code_automatically(frame, [1, -1] * 3 + [1])


@pytest.mark.parametrize(
    ("test", "passing"),
    [
        ("x != 1", [1]),
        ("~(x == 1)", [1]),
        ("not x + 1 < 3", [1]),
        ("`a word` != 'a & b'", [2]),
        ("`a word` not in ['a & b']", [2]),
        ("~`a word`.isin(['c'])", [0]),
        ("x != 1 | `a word` == 'c'", [1, 2]),
        ("x.isna() or x > x.mean()", [1, 2]),
    ],
)
def test_a_comparison_with_a_gap_is_neither_true_nor_false(test, passing):
    frame = pd.DataFrame({"x": [1, 2, None], "a word": ["a & b", None, "c"]})
    coded = network.code_by_thresholds(frame, {"t": ("x > 9", test)})["t"]
    assert coded.tolist() == [-(row in passing) for row in range(3)]
