import numpy as np

from rsutils.rough.search import greedy_search, one_pass

COVERS = {"<b>": {1, 2, 4, 5}, "$x$": {1, 2, 3}, "c": {4, 5, 6}, "copy": {4, 5, 6}}
SETS = list(COVERS.values())


def covered(chosen):
    return len(set().union(*(SETS[a] for a in chosen)))


def search(**rules):
    def score(chosen, rest):
        return {"covered": np.array([covered([*chosen, a]) for a in rest])}

    return greedy_search(list(COVERS), [], lambda chosen, a: [*chosen, a], score, **rules)


def test_ties_go_to_the_first_attribute():
    assert search(min_gain=0).attributes == ["<b>", "$x$", "c"]


def test_without_a_rule_everything_is_used():
    assert search().stopped_because == "every attribute was used"


def test_the_first_attribute_is_taken_whatever_it_gains():
    assert search(min_gain=100).attributes == ["<b>"]


def test_pruning_is_traced():
    found = search(min_gain=0, prune=lambda chosen: one_pass(chosen, lambda s: covered(s) == 6))
    assert found.attributes == ["$x$", "c"]
    assert found.trace["action"].tolist() == ["add", "add", "add", "drop"]
    assert found.plot().get_yticklabels()[0].get_text() == "+ <b> (dropped)"


def test_names_stay_text():
    found = search(min_gain=0)
    assert "<b>" not in found._repr_html_()
    assert found.plot().get_yticklabels()[1].get_text() == r"+ \$x\$"
