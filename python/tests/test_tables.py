"""Tables, explanations and graphs as data."""

import pickle

import networkx

import upstar


def test_a_table_pickles_and_goes_to_every_format():
    table = upstar.evaluate("table([a + b for a in 0..9 for b in 0..a])")
    assert pickle.loads(pickle.dumps(table)) == table
    assert (len(table), table[1][:3], table.down[-1]) == (10, [1, 2, ""], 9)
    assert upstar.to_csv(table).startswith("a\\b,0,1,")
    assert upstar.latex(table).startswith("\\begin{tabular}")
    assert "a = 9: conjecture: period 1 with saltus 1 from b = 0" in upstar.find_period(table)
    assert upstar.heatmap(table).to_bytes("svg").startswith(b"<svg")


def test_an_explanation_is_text_that_can_be_typeset():
    why = upstar.explain(upstar.nim(1, 2))
    assert isinstance(why, str)
    assert pickle.loads(pickle.dumps(why)) == why
    assert "nim-sum" in why
    assert "\\begin{tabular}" in upstar.latex(why)
    assert upstar.explain(upstar.Game("^"), 0).endswith("so ^ > 0.")
    assert "\\langle" in upstar.latex(upstar.presentation("0.77", 2))
    assert "tikzpicture" in upstar.latex(upstar.draw(upstar.domineering(2, 2)))


def test_a_blank_graph_gives_no_result_away():
    graph = upstar.position_graph(upstar.nim(1, 2))
    assert b"win" in graph.to_bytes("svg")
    assert b"win" not in upstar.draw(graph, blank=True).to_bytes("svg")


def test_graphs_come_from_networkx_and_from_positions():
    assert upstar.degrees(networkx.star_graph(2)) == upstar.degrees(upstar.snort(upstar.star(2)))
    arcs = networkx.DiGraph([(0, 1), (2, 1)])
    assert upstar.edges(arcs) == [(0, 1), (2, 1)]
    assert upstar.digraph_placement(arcs, "lrl").value() == upstar.Game("3/2")
