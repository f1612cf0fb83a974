"""One measure of every member of a family."""

from collections.abc import Iterable
from typing import Unpack

from upstar import _native
from upstar._bridge import StrPath
from upstar._errors import InputError
from upstar._limits import Limits, natural, run
from upstar._reports import Report
from upstar._rule_files import RuleGame, name_in


def sweep(
    game: str | RuleGame | None = None,
    *,
    size: int | tuple[int, int] | None = None,
    symbols: str | None = None,
    symmetry: bool = True,
    sample: int | None = None,
    seed: int = 0,
    graphs: StrPath | None = None,
    octal: int | None = None,
    file: StrPath | None = None,
    measure: str | None = None,
    where: str | None = None,
    item_timeout: float = 60,
    out: StrPath | None = None,
    checkpoint: StrPath | None = None,
    shard: tuple[int, int] | None = None,
    keep_rows: bool = False,
    over: str | Iterable[str] | None = None,
    regions: int | None = None,
    climb: int | None = None,
    vertices: int | None = None,
    first: bool = False,
    witnesses: bool = False,
    **limits: Unpack[Limits],
) -> Report:
    """Does `upstar sweep`, whose flags are the keywords; `over` is `--for`, and `shard` `(i, n)`.

    The family is a `game` with its `size`, its `regions`, a file of `graphs` or so many `vertices`;
    the variables of `over`, with any expression for `game`; the codes of up to `octal` digits; or
    a `file` of expressions. `measure` and `where` are calculator expressions in `g`.

    >>> sweep("domineering", size=(3, 4), measure="temperature").max
    '3/2'
    >>> sweep("kayles(n)", over="n in 1..99", where="grundy(g) == 8", first=True).witnesses
    [{'measure': '*8', 'position': 'n = 27; kayles(n)'}]
    """
    boards = [size, regions, graphs, vertices]
    if [*boards, over, octal, file].count(None) != 6:
        raise TypeError(
            "sweep() takes one of `size`, `graphs`, `octal` and `file`, or of `regions`,"
            " `vertices` and `over`"
        )
    if over is None and (game is None) != (boards.count(None) == 4):
        raise TypeError("sweep() takes a game with `size` or `graphs`, and only with those")
    has_cells = size is not None or regions is not None
    if (
        (sample is not None and (size is None or climb is not None))
        or (not symmetry and not has_cells)
        or (symbols is not None and not has_cells and graphs is None)
    ):
        raise TypeError("`symbols`, `symmetry` and `sample` go with `size`")
    if size is None and (climb is None) != (vertices is None):
        raise TypeError("`climb` goes with `size` or `vertices`, and `vertices` needs it")
    if (seed and sample is None and climb is None) or (checkpoint is None and (shard or keep_rows)):
        raise TypeError("`seed` needs `sample`, and `shard` and `keep_rows` need `checkpoint`")
    if first and where is None:
        raise TypeError("`first` needs `where`")
    if not item_timeout > 0:
        raise InputError(f"`item_timeout` must be seconds above 0, and not {item_timeout!r}")

    if size is not None:
        rows, columns = size if isinstance(size, tuple | list) else (1, size)
        size = natural("size", rows), natural("size", columns)
    counts = {"regions": regions, "vertices": vertices, "sample": sample, "climb": climb}
    members = {
        **{key: None if it is None else natural(key, it) for key, it in counts.items()},
        "game": game.__name__ if isinstance(game, RuleGame) else game,
        "size": size,
        "graphs": graphs,
        "over": None if over is None else [over] if isinstance(over, str) else list(over),
        "octal": None if octal is None else natural("octal", octal, least=1, most=21),
        "file": file,
        "symbols": symbols,
        "symmetry": bool(symmetry),
        "seed": natural("seed", seed),
    }
    part, parts = shard or (0, 1)
    parts = natural("shard[1]", parts, least=1, most=100_000)
    settings = {
        "measure": measure,
        "filter": where,
        "item_timeout": item_timeout,
        "keep_rows": keep_rows,
        "witnesses": witnesses,
        "first": first,
        "shard": (natural("shard[0]", part, most=parts - 1), parts),
        "checkpoint": checkpoint,
    }

    def job(call: _native.Call) -> tuple[str, str]:
        name_in(call, game or "")
        return _native.sweep(call, members, settings, out)

    return Report(run(job, limits, "new"))


def merge_shards(
    folder: StrPath, *more: StrPath, out: StrPath | None = None, **limits: Unpack[Limits]
) -> Report:
    """Joins the shards of a sweep, as `upstar sweep --merge` does."""
    return Report(run(lambda call: _native.merge_shards(call, [folder, *more], out), limits))
