"""Pictures, and how things show in a notebook."""

from typing import Any, Literal, Unpack

from upstar import _native
from upstar._bridge import Held, StrPath, apply, bound, wrap
from upstar._errors import Error
from upstar._limits import Limits, run


class Picture(Held):
    """Something that has been drawn. In a notebook it shows itself."""

    __slots__ = ()

    def to_bytes(
        self, format: Literal["svg", "png", "tex", "html", "dot"], **limits: Unpack[Limits]
    ) -> bytes:
        """The file in a format. Only a graph of states or an order diagram has `dot`."""
        return run(lambda call: _native.render(call, bound(self, call), format), limits)

    def save(self, path: StrPath, **limits: Unpack[Limits]) -> None:
        """Writes a file in the format that its extension names."""
        run(lambda call: _native.save_picture(call, bound(self, call), path), limits)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a picture cannot be pickled; `to_bytes` gives its file")

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    def _repr_svg_(self) -> str:
        return self.to_bytes("svg").decode()


def draw(thing: object, /, *, blank: bool = False, **limits: Unpack[Limits]) -> Picture:
    """Draws a position as its boards, a value as its tree, a graph, an open game as chess,
    or a list as its items side by side. A string is a line of the calculator.
    With `blank`, a tree or a graph of states has its answers left out.
    """
    picture = wrap(run(lambda call: _native.draw(call, bound(thing, call)), limits))
    return apply("picture", picture, "blank", limits=limits) if blank else picture


def svg_or_none(thing: Held) -> str | None:
    """A notebook asks unbidden, so what is slow or cannot be drawn is left to `repr`."""
    try:
        return draw(thing, timeout=1).to_bytes("svg", timeout=1).decode()
    except Error:
        return None


def latex_or_none(thing: Held) -> str | None:
    """As `svg_or_none`, for what is too long to read."""
    is_long = thing._text(2000).endswith("…")
    return None if is_long else f"${apply('latex', thing)}$"
