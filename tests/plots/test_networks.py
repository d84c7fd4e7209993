import networkx as nx
import pandas as pd
import pytest

from rsutils.plots import networks


def test_only_the_edges_inside_a_highlight_stand_out():
    ax = networks.network(nx.cycle_graph(4), pd.Series([1, 1, 0, -1]), highlight=[0, 1, 2])
    assert [len(edges.get_segments()) for edges in ax.collections] == [4, 2]
    assert ax.lines[3].get_markerfacecolor() == "white"
    ax = networks.network(nx.complete_graph(4), pd.Series(1, range(4)), nx.star_graph(3))
    assert len(ax.collections[1].get_segments()) == 3


def test_names_with_dollar_signs_stay_text():
    values = pd.Series([1, 0], ["$\\bad$", "b"], name="$\\worse$")
    [ax] = networks.sub_networks(nx.path_graph(values.index), values, {"$\\title$": []})
    ax.figure.canvas.draw()
    assert ax.texts[0].get_text() == r"\$\bad\$"


def test_a_network_too_large_to_read_is_refused():
    with pytest.raises(ValueError, match="at most 500 nodes"):
        networks.network(nx.empty_graph(501), pd.Series(0, range(501)))
