"""Rule files, and points, text and boards for rules that are written in Python."""

import functools
import pickle
from fractions import Fraction

import pytest

import upstar

HALVE = "game halve(n, k = 2)\n  move halve(n - i, k) for i in 1..n // k"


def test_a_file_keeps_its_own_games_when_a_later_one_takes_their_names():
    first = upstar.rules(HALVE)
    second = upstar.rules(HALVE.replace("k = 2", "k = 3"))
    assert [first.halve(12).grundy(), second["halve"](n=12).grundy()] == [6, 4]
    assert upstar.evaluate("grundy(halve(12))") == 4
    assert upstar.grundy_sequence(first.halve, 12)[12] == 6
    assert upstar.grundy_sequence("halve", 12)[12] == 4
    assert list(first) == ["halve"]
    with pytest.raises(AttributeError, match="no game 'halv'"):
        first.halv  # noqa: B018


def test_positions_pickle_with_their_rules():
    first = upstar.rules("game stairs(n)\n  left stairs(n - 1) if n > 0")
    second = upstar.rules("game stairs(n)\n  right stairs(n - 1) if n > 0")
    for position in [first.stairs(3), first.stairs(3) - second.stairs(1) + upstar.nim(2) + 1]:
        assert pickle.loads(pickle.dumps(position)).value() == position.value()
    assert pickle.loads(pickle.dumps(first.stairs))(2).value() == 2
    assert [it.value() for it in (first.stairs(3) + second.stairs(1)).summands()] == [3, -1]


def test_a_file_is_read_however_it_is_saved(tmp_path):
    path = tmp_path / "halve.game"
    path.write_bytes(HALVE.replace("\n", "\r\n").encode("utf-16"))
    assert upstar.check_rules(upstar.load_rules(path)).games[0]["impartial"]
    path.write_text(HALVE.replace("n - i", "m - i"))
    with pytest.raises(upstar.InputError, match=r"halve.game, line 2, column 14: there is no name"):
        upstar.load_rules(path)
    with pytest.warns(upstar.Note, match="can never apply"):
        upstar.rules("game never(n)\n  move never(i) for i in 2..1")


def test_a_list_of_arcs_is_directed_and_hex_stays_pythons():
    assert upstar.geography([[0, 1]], 1).grundy() == 0
    assert upstar.geography(upstar.graph([[0, 1]]), 1).grundy() == 1
    names = {}
    exec("from upstar import *", names)
    assert "hex" not in names and "mnk" in names and "Game" in names


def test_points_agree_with_minimax():
    def moves(row):
        return [row[1:], row[:-1]] if row else []

    @functools.cache
    def best(row):
        return max((sum(row) - sum(rest) - best(rest) for rest in moves(row)), default=0)

    coins = upstar.Impartial(moves, points=lambda row, rest: sum(row) - sum(rest))
    turns = upstar.TurnBased(
        lambda state: [(rest, "LR"[state[1] == "L"]) for rest in moves(state[0])],
        mover=lambda state: state[1],
        points=lambda state, after: sum(state[0]) - sum(after[0]),
        final_points=lambda state: 100,
    )
    for row in [(2, 1, 9, 4), (5,), (), (3, -7, 2, 8, 8, 1, 4)]:
        assert [coins(row).left_score(), coins(row).right_score()] == [best(row), -best(row)]
        assert turns((row, "R")).left_score() == 100 - best(row)
    assert pickle.loads(pickle.dumps(upstar.othello(4, 4))).left_score() == -8
    with pytest.raises(upstar.InputError, match="must give an integer"):
        upstar.Impartial(moves, points=lambda row, rest: 0.5)((1,)).left_score()
    with pytest.raises(TypeError, match="takes no `cycles`"):
        upstar.Impartial(moves, final_points=len, cycles=True)


def test_a_state_is_printed_and_drawn():
    def rules(board):
        return upstar.Impartial(range, text="<{}>".format, board=board)

    position = rules(lambda n: "x" * n + "o|" + "." * n + "k")(2)
    assert str(position) == "<2>" and upstar.show(position).board == ["x x o", ". . k"]
    assert upstar.draw(position).to_bytes("svg").count(b" rx=") == 4
    with pytest.raises(upstar.InputError, match="rows of equal length"):
        upstar.draw(rules(lambda n: "x|xx")(1))


def test_stated_games_take_strings_fractions_and_truth_values():
    assert upstar.cake("0.7", "4=.0", 3, 4).value() == 4
    assert upstar.take_away(Fraction(3, 2), 7, 3).grundy() == 4
    assert upstar.mem(9, 2, rule=">") == upstar.evaluate('mem(9,2,">")')
    knights = upstar.gen_clobber("x..|..o", steps="knight")
    assert knights.value() == upstar.gen_clobber("x..|..o", [[1, 2], [-1, -2]]).value() != 0
    assert not upstar.king_dirt("x.", 1, 0, must_place=True).left_options()[1:]
    for position in [knights, upstar.sprouts(3), upstar.turning("ruler", "tht")]:
        assert pickle.loads(pickle.dumps(position)) == position
        assert position._repr_svg_().startswith("<svg")


def test_operators_take_games_of_any_origin():
    halve = upstar.rules(HALVE).halve
    assert upstar.impartial(upstar.domineering(3, 4)).grundy() == upstar.cram(3, 4).grundy()
    assert upstar.with_pass(halve(2)).grundy() == upstar.with_pass(upstar.nim(1)).grundy() == 2
    assert pickle.loads(pickle.dumps(upstar.twisted(halve(5)))).value() == halve(5).value()
