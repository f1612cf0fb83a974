"""Runs each call within its limits, on the right solver."""

import operator
import os
import re
import sys
import threading
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, TypedDict, TypeVar, Unpack

from upstar._errors import InputError, Note, OutOfMemory
from upstar._native import Call, Session

T = TypeVar("T")


class Patience(TypedDict, total=False):
    """The keywords of a method whose object already has its memory and threads."""

    timeout: float | None
    progress: bool | Callable[[int], object]


class Limits(Patience, total=False):
    """The keywords that every calculation takes."""

    memory: int | str | None
    threads: int | None


_ambient: ContextVar[tuple[Limits, Session | None] | None] = ContextVar("limits", default=None)
_checkpoint: ContextVar[str | None] = ContextVar("checkpoint", default=None)

# A callback that calls upstar gets the next solver, since its caller's is in mid-search.
_sessions: defaultdict[int, Session] = defaultdict(lambda: Session(None, None))


class _Thread(threading.local):
    depth = 0


_thread = _Thread()


def natural(name: str, number: int, *, least: int = 0, most: int = 2**63 - 2) -> int:
    """The argument called `name`, which must be a whole number in range."""
    number = operator.index(number)
    if not least <= number <= most:
        raise InputError(f"`{name}` must be from {least} to {most}, and not {number}")
    return number


def one_of(name: str, word: str, *words: str) -> str:
    """The argument called `name`, which must be one of `words`."""
    if word not in words:
        raise InputError(f"`{name}` must be {' or '.join(map(repr, words))}, and not {word!r}")
    return word


def _bytes(size: int | str) -> int:
    if not isinstance(size, str):
        return natural("memory", size, least=1)
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([KMGT]?)(?:I?B)?\s*", size.upper())
    if not match:
        raise InputError(f"`memory` must be bytes or a size such as '500M', and not {size!r}")
    return _bytes(int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " ")))


def _session(given: Limits) -> Session:
    memory, threads = given.get("memory"), given.get("threads")
    return Session(
        None if memory is None else _bytes(memory),
        None if threads is None else natural("threads", threads, least=1, most=1024),
    )


def _check(given: Limits | Patience, allowed: frozenset[str]) -> None:
    for key in given.keys() - allowed:
        advice = "; it is set when the object is made" if key in Limits.__optional_keys__ else ""
        raise TypeError(f"unexpected keyword argument {key!r}{advice}")
    timeout = given.get("timeout")
    if timeout is not None and not timeout > 0:
        raise InputError(f"`timeout` must be a number of seconds above 0, and not {timeout!r}")


class _Meter:
    """A line on standard error. A search cannot know its own size, so it only counts."""

    def __init__(self) -> None:
        self.began, self.due, self.width = time.monotonic(), 0.4, 0

    def __call__(self, positions: int) -> None:
        seconds = time.monotonic() - self.began
        if seconds >= self.due:
            line = f"{seconds:.0f} s, {positions:,} positions solved"
            self.due, self.width = seconds + 0.25, max(self.width, len(line))
            print(f"\r{line:{self.width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.width:
            print("\r" + " " * self.width, end="\r", file=sys.stderr, flush=True)


def _warn(note: str) -> None:
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == "upstar":
        frame, level = frame.f_back, level + 1
    warnings.warn(note, Note, stacklevel=level)


def run(
    job: Callable[[Call], T],
    given: Limits | Patience | None = None,
    solver: Literal["shared", "new", "own"] = "shared",
) -> T:
    """Runs `job` on the shared solver, a new one, or that of the object whose method it is."""
    depth = _thread.depth
    settings, block = (None if depth else _ambient.get()) or (Limits(), None)
    session = home = block or _sessions[depth]
    if given:
        _check(given, (Patience if solver == "own" else Limits).__optional_keys__)
        settings = settings.copy()
        settings.update(given)  # type: ignore[typeddict-item]
        if "memory" in given or "threads" in given:
            session = _session(settings)
    wanted = settings.get("progress")
    meter = _Meter() if wanted is True else None
    progress = wanted if callable(wanted) else meter
    call = Call(session, home, settings.get("timeout"), progress, _checkpoint.get())
    _thread.depth = depth + 1
    try:
        # Earlier work may not crowd out this, nor stand beside a second solver of its size.
        crowded = solver != "own" and session.is_crowded()
        if crowded and solver == "new":
            _renew(session)
        while True:
            try:
                return job(call)
            except OutOfMemory:
                if solver != "shared" or session is not home:
                    raise
                _renew(session)
                if not crowded:
                    raise
                crowded = False
    finally:
        _thread.depth = depth
        if meter:
            meter.clear()
        for note in call.take_notes():
            _warn(note)


def _renew(session: Session) -> None:
    session.forget()
    _sessions[0].gather()


@contextmanager
def limits(
    *, checkpoint: str | os.PathLike[str] | None = None, **given: Unpack[Limits]
) -> Iterator[None]:
    """Gives every call in a `with` block these limits, operators too. Each has its own time.

    With `memory` or `threads` the block has a solver to itself, which it gives back at the end.
    With a `checkpoint` folder, each search for a winner, a Grundy value or a score keeps what it
    proves there, and goes on from there when it is run again. If `solve` has finished a labelling
    in that folder, results and best moves are read from it.
    """
    _check(given, Limits.__optional_keys__)
    settings, session = _ambient.get() or (Limits(), None)
    settings = settings | given
    is_apart = "memory" in given or "threads" in given
    session = _session(settings) if is_apart else session
    folder = _checkpoint.set(_checkpoint.get() if checkpoint is None else os.fspath(checkpoint))
    token = _ambient.set((settings, session))
    try:
        yield
    finally:
        _ambient.reset(token)
        _checkpoint.reset(folder)
        if is_apart and session:
            _renew(session)


def reset(*, memory: int | str | None = None, threads: int | None = None) -> None:
    """Gives back the memory of all that has been found. Every object that you hold stays valid.

    Later calls may use this `memory` and these `threads`. The defaults are three quarters
    of what the machine allows, and one thread for each processor.
    """
    old, fresh = list(_sessions.values()), _session(Limits(memory=memory, threads=threads))
    _sessions[0] = fresh
    ambient = _ambient.get()
    for session in [*old, *([ambient[1]] if ambient and ambient[1] else [])]:
        session.forget()
    fresh.gather()
