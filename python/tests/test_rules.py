"""Users' own rules, against the catalogue's and against the definitions."""

import functools
import itertools
import pickle
import random
import threading
from collections import Counter

import pytest

import upstar
from upstar import Game, HeapRules, Impartial, InputError, Partizan, TurnBased


def take(*amounts):
    return lambda heap: [heap - it for it in amounts if it <= heap]


def bowl(pins):
    return [(left, pins - hit - left) for hit in (1, 2) for left in range(pins - hit + 1)]


def random_moves(rng, size, *, cycles=False):
    options = [range(size if cycles else state) for state in range(size)]
    return [rng.sample(it, min(len(it), rng.randint(0, 3))) for it in options]


def value(sides, state):
    return Game(*([value(sides, it) for it in sides[player][state]] for player in "LR"))


def wins(sides, state, player, misere):
    options, other = sides[player][state], "LR"[player == "L"]
    return any(not wins(sides, it, other, misere) for it in options) if options else misere


def test_random_rules_get_the_values_and_winners_of_the_definitions():
    rng = random.Random(1)
    for _ in range(40):
        sides = {player: random_moves(rng, 9) for player in "LR"}
        rules = Partizan(sides["L"].__getitem__, sides["R"].__getitem__)
        mixed = rules(8) - rules(7) + upstar.cram(1, 3)
        assert mixed.value() == value(sides, 8) - value(sides, 7) + Game("*")
        for misere, moves in [(False, upstar.winning_moves), (True, upstar.misere_winning_moves)]:
            expected = {it for it in sides["L"][8] if not wins(sides, it, "R", misere)}
            assert {it.state for it in moves(rules(8), "L")} == expected


def test_rules_with_cycles_agree_with_their_graph(tmp_path):
    rng, file = random.Random(2), tmp_path / "graph.csv"
    for _ in range(40):
        graph = dict(enumerate(random_moves(rng, 10, cycles=True)))
        rules, labelled = Impartial(graph.get, cycles=True), upstar.solve(graph)
        file.write_text(
            "from,to\n" + "".join(f"{a},{b}\n" for a in graph for b in graph[a] or [""])
        )
        for label in upstar.solve(rules(0)).labels():
            assert label[1:4] == labelled.label(label.position.state)[1:4]
        assert rules(0).grundy() == upstar.load(file).grundy()
    assert Partizan(lambda lit: [False] * lit, lambda lit: [True] * lit, cycles=True)(
        True
    ).value() == Game("over")
    with pytest.raises(InputError, match="cycles=True"):
        Impartial(lambda state: [1 - state])(0).grundy()


def test_each_state_is_asked_about_once_on_the_calling_thread():
    asked = Counter()

    def counting(player, moves):
        def counted(state):
            asked[player, state, threading.get_ident()] += 1
            return moves(state)

        return counted

    position = Partizan(counting("L", take(1, 3)), counting("R", take(2, 3)))(3000)
    assert position.value() == upstar.partizan_subtraction([1, 3], [2, 3], 3000).value()
    position.misere_outcome(), position.winning_moves("L"), upstar.solve(position).labels()
    upstar.reset()
    position.outcome(memory="100M")
    assert set(asked.values()) == {1} and {key[2] for key in asked} == {threading.get_ident()}


@pytest.mark.parametrize(
    "ask",
    [upstar.value, upstar.grundy, upstar.outcome, upstar.misere_outcome, upstar.solve, upstar.show],
)
@pytest.mark.parametrize(
    "error", [KeyError("mine"), KeyboardInterrupt(), StopIteration(), InputError("mine")]
)
def test_an_exception_comes_back_intact_and_poisons_nothing(ask, error):
    faults = {7: error}

    def moves(heap):
        if heap in faults:
            raise faults[heap]
        return take(1, 2)(heap)

    position = Impartial(moves)(20)
    with pytest.raises(type(error)) as caught:
        ask(position)
    assert caught.value is error and caught.traceback[-1].name == "moves"
    faults.clear()
    assert position.grundy() == 2


def test_rules_that_break_their_contract_are_told_how():
    for position, kind, words in [
        (Impartial(lambda state: None)(1), TypeError, "for 1 it gave None"),
        (Impartial(lambda state: [[state]])(1), TypeError, "unhashable"),
        (HeapRules(lambda heap: [heap])(1), InputError, "smaller heaps"),
        (TurnBased(take(1), lambda state: 0)(1), InputError, "`mover` must give"),
        (
            TurnBased(take(1), lambda state: "L", lambda state: "win")(1),
            InputError,
            "`result` must give",
        ),
    ]:
        with pytest.raises(kind, match=words):
            position.outcome()


def test_a_callback_may_call_upstar():
    rules = Impartial(lambda heap: range(upstar.wythoff(heap, 0).grundy()))
    assert rules(9).grundy() == 9
    assert Partizan(Game.left_options, Game.right_options)(Game("^3*")).value() == Game("^3*")


def test_check_finds_exactly_the_hooks_that_change_a_tree():
    def rows(state):
        return [
            (*state[:i], *left, *state[i + 1 :]) for i, n in enumerate(state) for left in bowl(n)
        ]

    def apart(state):
        return [(n,) for n in state if n]

    assert (
        Impartial(rows, parts=apart, normalise=lambda state: tuple(sorted(state))).check((6,)) > 50
    )
    # Two equal rows are worth 0, but not under misère play.
    with pytest.raises(InputError, match=r"by `parts`, \(.*\) is the sum of \[\]"):
        Impartial(
            rows, parts=lambda state: [it for it in apart(state) if state.count(it[0]) % 2]
        ).check((4,))

    def ring(state):
        return [(state + 1) % 6, *[6] * (state % 3 == 0)] if state < 6 else []

    assert Impartial(ring, normalise=lambda it: it % 3 if it < 6 else it, cycles=True).check(0) == 7
    with pytest.raises(InputError, match="by `normalise`"):
        Impartial(ring, normalise=lambda it: it % 2 if it < 6 else it, cycles=True).check(0)


def test_heap_rules_agree_with_random_codes():
    rng = random.Random(3)
    for _ in range(25):
        digits = [rng.randrange(8) for _ in range(3)]

        def moves(heap, digits=digits):
            for taken, digit in enumerate(digits, 1):
                left = heap - taken
                yield from [()] * (digit & 1 and left == 0) + [left] * (digit & 2 and left > 0)
                yield from [(part, left - part) for part in range(1, left) if digit & 4]

        rules, code = HeapRules(moves), "0." + "".join(map(str, digits))
        assert list(upstar.grundy_sequence(rules, 80)) == list(upstar.grundy_sequence(code, 80))
        ours, theirs = (upstar.quotient(it, max_heap=7) for it in (rules, code))
        assert (ours.table, ours.pretending, ours.p_portion) == (
            theirs.table,
            theirs.pretending,
            theirs.p_portion,
        )
        heaps = rng.choices(range(8), k=3)
        assert (
            rules(*heaps).misere_outcome()
            == upstar.heap(code, heaps).misere_outcome()
            == ours.outcome(*heaps)
        )


def test_a_table_of_moves_proves_no_period(tmp_path):
    late = HeapRules(lambda heap: [heap - 1] if heap != 90 else [])
    assert upstar.grundy_sequence(late, 60).period is None
    assert upstar.grundy_sequence(late, 60).conjecture["period"] == 2
    found = upstar.quotient(late, max_heap=60)
    for wrong in (
        lambda: found.element(61),
        lambda: upstar.quotient(late),
        lambda: found.save_certificate(tmp_path / "q"),
    ):
        pytest.raises(InputError, wrong)


def test_the_quotient_of_any_impartial_rules_gives_the_outcomes_of_search():
    rng = random.Random(4)
    for _ in range(25):
        rules = Impartial(random_moves(rng, 6).__getitem__)
        found = rules.quotient(*range(6), timeout=60)
        for _ in range(10):
            states = rng.choices(range(6), k=rng.randint(1, 5))
            assert found.outcome(*states) == sum(map(rules, states)).misere_outcome()


LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def noughts_and_crosses(normalise):
    def mover(board):
        return "RL"[board.count(".") % 2]

    def result(board):
        rows = {"".join(board[at] for at in line) for line in LINES}
        return "L" if "LLL" in rows else "R" if "RRR" in rows else None if "." in board else "draw"

    def moves(board):
        return [board[:at] + mover(board) + board[at + 1 :] for at in range(9) if board[at] == "."]

    return TurnBased(moves, mover, result, normalise=normalise)


def test_turn_based_rules_agree_with_the_catalogue():
    rules = noughts_and_crosses(None)
    for misere in (False, True):
        ours, theirs = (
            upstar.solve(it, misere=misere, symmetry=False)
            for it in (rules("." * 9), upstar.tic_tac_toe())
        )
        assert (ours.states, ours.win, ours.loss, ours.settled) == (
            5478,
            theirs.win,
            theirs.loss,
            theirs.settled,
        )
    assert upstar.solve(rules("L........")).start["mover"] == "R"
    assert [it.state for it in rules("LL.RR.R.L").winning_moves("L")] == ["LLLRR.R.L"]
    turned = noughts_and_crosses(lambda board: min(board, board[::-1]))
    found = upstar.solve(turned("." * 9))
    assert found.states < 3000 and found.label(turned(".......RL"))[1:4] == ("L", "win", 5)
    with pytest.raises(InputError, match="`normalise` makes"):
        upstar.solve(noughts_and_crosses(lambda board: "".join(sorted(board)))("." * 9))


def test_the_winner_of_turn_based_rules_needs_only_a_proof():
    def moves(state):
        heap, mover = state
        asked.append(state)
        return [(left, "LR"[mover == "L"]) for left in range(heap)]

    asked = []
    assert TurnBased(moves, lambda state: state[1])((500, "L")).winner("L") == "L"
    assert len(asked) < 10


def test_turn_based_rules_with_a_cycle_are_labelled():
    # Each player may keep the heap as it is, and loses by taking its last counter.
    def moves(state):
        heap, mover = state
        return [(left, "LR"[mover == "L"]) for left in (heap, heap - 1)]

    rules = TurnBased(moves, lambda it: it[1], lambda it: None if it[0] else it[1])
    assert rules((3, "L")).winner("L") == "draw"


def test_a_player_may_move_twice():
    """Taking two counters earns another move, and the player who cannot move loses."""

    def moves(state):
        heap, mover = state
        return [(heap - 1, "LR"[mover == "L"])] * (heap > 0) + [(heap - 2, mover)] * (heap > 1)

    @functools.cache
    def winner(state):
        return state[1] if state[1] in map(winner, moves(state)) else "LR"[state[1] == "L"]

    rules = TurnBased(moves, lambda state: state[1])
    assert all(rules((heap, "R")).outcome() == winner((heap, "R")) for heap in range(12))


@pytest.mark.parametrize("mover", "LR")
@pytest.mark.parametrize(("heap", "result", "verb"), [(1, "win", "wins"), (2, "loss", "loses")])
def test_a_state_with_its_mover_has_a_result_and_no_outcome_class(mover, heap, result, verb):
    def moves(state):
        return [(state[0] - 1, "LR"[state[1] == "L"])] * (state[0] > 0)

    position = TurnBased(moves, lambda state: state[1])((heap, mover))
    name, other = ("Left", "Right") if mover == "L" else ("Right", "Left")
    shown, solved = upstar.show(position), upstar.solve(position)
    assert (shown.mover, shown.result, shown.results[mover == "L"]) == (mover, result, None)
    assert (solved.start["mover"], solved.result, solved.plies) == (mover, result, heap)
    assert f"{result} for {name}" in repr(shown)
    assert f"{name} to move: {result} in {heap}" in repr(solved)
    for report in (shown, solved, upstar.solve(position, misere=True)):
        assert report.outcome is None
        # The estimates of random play say how often each player wins.
        text = repr(report).split("Estimates")[0]
        assert "outcome" not in text and other not in text
    assert shown.to_dict()[other.lower()]["moves"] == []
    assert len(position.winning_moves()) == (result == "win")
    assert upstar.Play(position).prospect() == (result, heap)
    tree = upstar.game_tree(position).to_bytes("svg").decode()
    assert f"{mover} {verb}" in tree and tree.count(" wins<") + tree.count(" loses<") == heap + 1


def test_a_table_of_misere_outcomes_follows_the_definition():
    def greedy(heaps):
        return [tuple(sorted((*heaps[:-1], left))) for left in range(heaps[-1])]

    @functools.cache
    def wins(heaps):
        return not any(heaps) or not all(map(wins, greedy(heaps)))

    rules = Impartial(greedy)
    table = list(itertools.combinations_with_replacement(range(9), 3))
    assert [rules(it).misere_outcome() == "N" for it in table] == list(map(wins, table))


def test_positions_print_and_pickle():
    kayles = HeapRules(bowl, name="kayles")
    position = kayles(3, 4) - kayles(2) + upstar.nim(2) + Game("^")
    assert str(position) == "kayles(3, 4) - kayles(2) + nim(2) + ^"
    assert eval(repr(position), {**vars(upstar), "kayles": kayles}) == position
    stored, value = pickle.dumps(position), position.value()
    assert pickle.loads(stored) == position and position.summands()[1].rules is kayles
    # Another process has never seen these rules.
    assert pickle.loads(stored.replace(kayles._key, bytes(16))).value() == value
