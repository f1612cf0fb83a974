"""Time, memory, Ctrl-C and threads."""

import _thread
import gc
import itertools
import signal
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import upstar
from upstar import Game, Impartial

HUGE = upstar.domineering(9, 9)
ENDLESS = Impartial(lambda heap: [heap + 1])


def slowly(*_):
    while True:
        time.sleep(0.01)
        yield 0


def endless(_):
    return itertools.count()


def wide_work():
    """Each way in which the items of a user's iterator are read."""
    wide = Impartial(endless)
    turns = upstar.TurnBased(endless, lambda state: "L")
    heaps = upstar.HeapRules(lambda heap: (0 for _ in endless(heap)))
    return {
        "moves": wide(-1).grundy,
        "misère": wide(-1).misere_outcome,
        "partizan": upstar.Partizan(lambda state: [], endless)(-1).value,
        "cycles": Impartial(endless, cycles=True)(-1).outcome,
        "parts": Impartial(range, parts=endless)(-1).grundy,
        "quotient": lambda **limits: wide.quotient(-1, **limits),
        "labelling": lambda **limits: upstar.solve(turns(-1), **limits),
        "heaps": heaps(1).grundy,
        "sequence": lambda **limits: upstar.grundy_sequence(heaps, 1, **limits),
        "what is left": upstar.HeapRules(lambda heap: [(0 for _ in endless(heap))])(1).grundy,
    }


WIDE = wide_work()

LONG = {
    **{f"endless {name}": work for name, work in WIDE.items()},
    "slow moves": Impartial(slowly)(1).grundy,
    "one move for ever": Impartial(lambda heap: itertools.repeat(0))(1).grundy,
    "check of endless moves": lambda **limits: Impartial(itertools.count).check(0, **limits),
    "play": lambda **limits: upstar.Play(upstar.TurnBased(slowly, lambda _: "L")(1)).moves(
        **limits
    ),
    "oracle": lambda **limits: upstar.choose_nodes(lambda turns: not next(slowly())).compile(
        (-20, -9000, 90000, 10), construction="pawns", **limits
    ),
    "search": HUGE.value,
    "index": lambda **limits: upstar.solve("connect_four(5,5)", **limits),
    "sequence": lambda **limits: upstar.grundy_sequence("0.007", 10**8, **limits),
    "own rules": ENDLESS(0).grundy,
    "own and built in": (Impartial(range)(3) + HUGE).value,
    "own heaps": lambda **limits: upstar.grundy_sequence(upstar.HeapRules(range), 10**6, **limits),
    "check": lambda **limits: ENDLESS.check(0, **limits),
}


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("work", LONG.values(), ids=LONG)
def test_long_work_obeys_a_timeout_and_ctrl_c(work):
    with pytest.raises(upstar.OutOfTime, match=r"out of time \(the limit is 0.2 s\)"):
        work(timeout=0.2)
    # The timer's thread can only run if the GIL is released.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work(timeout=60)
    assert Game("^") + Game("^") == Game("^^")


@pytest.mark.parametrize("work", [HUGE.value, ENDLESS(0).grundy, *WIDE.values()])
def test_long_work_obeys_memory(work):
    with pytest.raises(upstar.OutOfMemory, match="the limit is 20M"):
        work(memory="20M")


def test_a_limit_says_what_is_sure_so_far():
    with pytest.raises(TimeoutError) as caught:
        upstar.quotient("0.07", timeout=0.3)
    assert "for any number of heaps of at most" in caught.value.so_far


def test_progress_is_reported_and_may_stop_the_work(capsys):
    counts = []

    def watch(positions):
        counts.append(positions)
        if len(counts) == 5:
            raise LookupError

    pytest.raises(LookupError, lambda: HUGE.value(progress=watch))
    assert counts == sorted(counts) and counts[-1] > 0
    pytest.raises(upstar.OutOfTime, lambda: HUGE.value(progress=True, timeout=1))
    assert "positions solved" in capsys.readouterr().err


def test_a_block_limits_operators_and_goes_on_after_it_fills():
    with upstar.limits(timeout=0.1):
        pytest.raises(upstar.OutOfTime, lambda: sum(Game([2**n], [0]) for n in range(1, 60)))
    with upstar.limits(memory="20M"):
        kept = upstar.domineering(3, 4).value()
        pytest.raises(upstar.OutOfMemory, HUGE.value)
        assert upstar.domineering(4, 4).value() + kept == Game(
            "domineering(4,4) + domineering(3,4)"
        )
    for wrong in ({"timeout": 0}, {"memory": "lots"}, {"threads": 0}):
        pytest.raises(upstar.InputError, lambda wrong=wrong: HUGE.value(**wrong))


def test_a_search_forgets_and_does_not_run_out_of_memory():
    assert upstar.connect_four(5, 6).winner("L", memory="8M", threads=1) == "draw"


def test_a_block_keeps_checkpoints(tmp_path):
    with upstar.limits(checkpoint=tmp_path), pytest.raises(upstar.OutOfTime) as caught:
        upstar.cram(9, 9).grundy(timeout=0.3)
    assert "has what is proved" in caught.value.so_far
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    with upstar.limits(checkpoint=tmp_path), pytest.raises(upstar.InputError, match="damaged"):
        upstar.cram(9, 9).grundy(timeout=60)
    pytest.raises(upstar.OutOfTime, lambda: upstar.cram(9, 9).grundy(timeout=0.1))


def test_reset_lets_go_of_rules_and_keeps_values():
    rules = Impartial(range)
    kept, gone = rules(9).value() + upstar.domineering(4, 4).value(), weakref.ref(rules)
    text, digest = str(kept), hash(kept)
    del rules
    upstar.reset()
    gc.collect()
    assert gone() is None
    assert str(kept) == text and Game(text) == kept and hash(Game(text)) == digest


def test_threads_share_rules_and_values():
    rules = Impartial(lambda heap: [heap - it for it in (1, 3, 4) if it <= heap])

    def both(heap):
        if heap % 7 == 0:
            upstar.reset()
        return (rules(heap * 100) - upstar.subtraction([1, 3, 4], heap * 100)).value()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(both, range(60))) == {0}
