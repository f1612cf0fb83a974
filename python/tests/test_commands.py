"""What the commands do, from Python."""

import json
import random
from fractions import Fraction
from pathlib import Path

import networkx
import numpy
import pytest

import upstar
from upstar import InputError

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def test_every_form_of_a_graph_gets_the_same_labels(tmp_path):
    rng = random.Random(1)
    nodes = [1, "1", " 1", (0, 1), "", frozenset("a"), 'x"\n', 2.5]
    for _ in range(20):
        edges = [(rng.choice(nodes), rng.choice(nodes), rng.choice(["L", "R"])) for _ in range(14)]
        graph = networkx.MultiDiGraph()
        graph.add_edges_from((a, b, {"player": player}) for a, b, player in edges)
        file = tmp_path / "graph.csv"
        file.write_text(
            "".join(f"{nodes.index(a)},{nodes.index(b)},{player}\n" for a, b, player in edges)
        )
        by_file = upstar.solve(file)
        for found in (upstar.solve(edges), upstar.solve(graph)):
            assert found.result == by_file.result and found.states == by_file.states
            for label in found.labels():
                assert (
                    label[1:4] == by_file.label(str(nodes.index(label.position)), label.mover)[1:4]
                )
                assert label.best is None or (label.position, label.best, label.mover) in edges


def test_edges_may_come_from_a_table_with_empty_cells():
    nan = float("nan")
    clean = upstar.solve([("a", "b", "L"), ("b", "c"), ("c", "a", "R")]).labels()
    rows = [("a", "b", "left"), ("b", "c", nan), ("c", "a", "Right"), ("c", nan, nan)]
    graph = networkx.DiGraph([(a, b, {"player": player}) for a, b, player in rows[:3]])
    graph.nodes["a"]["mark"] = nan
    for edges in (rows, graph, graph.edges(data=True)):
        assert upstar.solve(edges).labels() == clean
    for edge, words in [(("a", "b", "up"), "`up` is no player"), (("a", "b", 1), "an edge is")]:
        with pytest.raises(upstar.InputError, match=words):
            upstar.solve([edge])


def test_marks_starts_and_certificates(tmp_path):
    found = upstar.solve(networkx.path_graph(3), start=1, marks={2: "loss"})
    assert (found.result, found.plies, found.label(1).best) == ("win", 1, 2)
    found.save_certificate(tmp_path / "proof")
    assert upstar.check(tmp_path / "proof")
    assert not upstar.check(tmp_path / "proof", EXAMPLES / "detour.csv")
    for wrong, words in [
        (lambda: upstar.solve([(1, 2)], start=3), "no node 3"),
        (lambda: upstar.solve(["ab"]), "an edge is"),
        (lambda: upstar.solve([(1, 2)], marks={2: "won?"}), "^[^:]*won"),
        (lambda: upstar.solve([]), "no position"),
        (lambda: upstar.solve(EXAMPLES / "entry.efg"), "backward_induction"),
        (lambda: upstar.backward_induction(EXAMPLES / "detour.csv"), "`solve`"),
    ]:
        with pytest.raises(InputError, match=words):
            wrong()


def test_a_remark_on_a_file_is_a_warning(tmp_path):
    (tmp_path / "graph.csv").write_text("from,to\nStart,end\nstart,end\n")
    with pytest.warns(upstar.Note, match="compared exactly") as caught:
        upstar.solve(tmp_path / "graph.csv")
    assert caught[0].filename == __file__


def test_trees():
    def grown(rng, depth):
        if depth == 0:
            return Fraction(rng.randint(-9, 9), rng.randint(1, 4))
        return [grown(rng, rng.randrange(depth)) for _ in range(rng.randint(1, 3))]

    def best(tree, pick, other):
        return pick(best(it, other, pick) for it in tree) if isinstance(tree, list) else tree

    for seed in range(30):
        tree = grown(random.Random(seed), 5)
        assert upstar.backward_induction(tree, root="min").payoffs[0] == best(tree, min, max)
        assert upstar.minimax(tree, "max") == best(tree, max, min)
    assert upstar.backward_induction(EXAMPLES / "entry.efg").payoffs == [1, 2]


def test_a_sequence_is_an_array(tmp_path):
    kayles = upstar.grundy_sequence("kayles", 100_000)
    values = numpy.asarray(kayles)
    assert values.shape == (100_001,) and values.dtype == numpy.int64 and values.max() == 8
    assert (
        values[95:100].tolist() == kayles[95:100]
        and kayles[-1] == upstar.heap("0.77", 100_000).grundy()
    )
    assert b"period 12" in upstar.grundy_sequence("kayles", 200).picture().to_bytes("svg")
    pytest.raises(IndexError, lambda: kayles[100_001])
    pytest.raises(
        upstar.OutOfMemory, lambda: numpy.asarray(upstar.grundy_sequence("kayles", 10**15))
    )


def test_reports_have_the_commands_keys():
    report = upstar.show("{3|1} + {5|0}")
    assert report.temperature == "5/2" and len(report.parts) == 2 and "temperature" in str(report)
    assert json.loads(json.dumps(report.to_dict()))["outcome"] == "L"
    assert upstar.census(2).values == 22
    assert upstar.quotient("0.137", max_heap=9, max_heaps=2).lower_bound
    pytest.raises(AttributeError, lambda: report.temprature)


@pytest.mark.filterwarnings("ignore::upstar.Note")
def test_endgames(tmp_path):
    tables = upstar.Tablebase(tmp_path)
    assert upstar.check(*tables.build("KRvK"))
    probe = tables.probe("6k1/8/6K1/8/8/8/8/R7 w - - 0 1")
    assert (probe.result, probe.plies, probe.best) == ("win", 1, ["a1a8"])
    assert "16" in str(tables.stats("KRvK"))
    with pytest.raises(TypeError, match="when the object is made"):
        tables.build("KQvK", memory="1G")


def test_open_games_reach_the_board():
    game = upstar.countdown(2)
    assert game.prove() and game.compile(construction="selfmate").pieces > game.compile().pieces
    played = upstar.ChessGame(str(game.play()))
    assert played.replay(game).winner == "White" and played.picture(ply=0).to_bytes("svg")
    assert upstar.countdown("omega").compile((0, 0, 99, 99)).is_part
    assert (
        upstar.choose_nodes(upstar.omega).play_nodes([5, 11], deviate=True).replay().winner is None
    )
    assert upstar.ChessGame.play_trap(1).replay().winner == "White"
    assert not upstar.ChessGame.load(EXAMPLES / "rooks.icn", range=7).mate(1)
    assert upstar.ChessGame.load(EXAMPLES / "near.icn").mate(3).moves == 1


def test_oracles_agree_with_patterns():
    by_pattern = upstar.gale_stewart([[1, None, 2]], [[0]])
    by_oracle = upstar.gale_stewart(lambda m: len(m) == 3 and m[::2] == (1, 2), lambda m: m == (0,))
    assert by_oracle.explore(3, 4).to_dict() == by_pattern.explore(3, 4).to_dict()
    assert upstar.choose_nodes(lambda turns: turns[-1:] == (True,)).z_nodes(7) == [2, 4, 6]
    with pytest.raises(ZeroDivisionError):
        upstar.gale_stewart(lambda m: len(m) > 1 and 1 / m[1] > 1, lambda m: False).explore(3, 3)


def test_the_perfect_player_wins():
    play = upstar.Play("nim(2,3,4)", misere=True)
    while play.moves():
        play.make(play.best() if play.mover == "L" else 0)
    assert (play.mover, play.prospect()[0]) == ("L", "win") and play.undo()


def test_a_labelling_goes_to_disk_and_its_folder_answers_later(tmp_path):
    start = upstar.connect_four(3, 6)
    found = upstar.solve(start, checkpoint=tmp_path, memory="6M")
    assert (found.states, found.result) == (1_043_793, "draw")
    assert upstar.solve(start, memory="3M").states == found.states
    position = upstar.connect_four("......|..oo..|..xx..")
    searched = upstar.Play(position).prospect(), upstar.winning_moves(position, "L")
    for file in tmp_path.glob("*-reach-*"):
        file.unlink()
    with upstar.limits(checkpoint=tmp_path):
        assert (upstar.Play(position).prospect(), upstar.winning_moves(position, "L")) == searched
        (tmp_path / "L-label-14.tier").write_bytes(b"upstar tier 1\n")
        with pytest.raises(upstar.InputError, match=r"L-label-14\.tier is damaged"):
            upstar.winner(position, "L")
