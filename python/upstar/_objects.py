"""The calculator's other kinds of item: ordinals, graphs, tables and Smith's infinite values."""

import numbers
from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeAlias, Union

from upstar._bridge import Held, apply, number, read
from upstar._errors import InputError
from upstar._pictures import latex_or_none, svg_or_none
from upstar._table import converted


class NetworkXGraph(Protocol):
    """What upstar asks of a graph from NetworkX."""

    def is_directed(self) -> bool: ...


GraphLike: TypeAlias = Union["Graph", NetworkXGraph, Iterable[Iterable[int]]]


class Graph(Held):
    """A graph to play on, such as `path(4)`. Games also take an edge list or NetworkX's graphs."""

    __slots__ = ()

    def __new__(cls, text: str, /) -> "Graph":
        return Graph._checked(read(text), "a graph")

    def _repr_svg_(self) -> str | None:
        return svg_or_none(self)


class Table(Held):
    """Rows with labelled axes, as `table` makes them. It is a sequence of its rows.

    >>> t = evaluate("table([grundy(nim(a,b)) for a in 1..2 for b in 0..2])")
    >>> t.across, t.down, t[1]
    ([0, 1, 2], [1, 2], [2, 3, 0])
    """

    __slots__ = ()

    def __new__(cls, text: str, /) -> "Table":
        return Table._checked(read(text), "a table")

    @property
    def across(self) -> list[Any]:
        """The headings of the columns."""
        return list(apply("parts", self)[1])

    @property
    def down(self) -> list[Any]:
        """The headings of the rows."""
        return list(apply("parts", self)[2])

    def __iter__(self) -> Iterator[list[Any]]:
        return iter(apply("parts", self)[0])

    def __len__(self) -> int:
        return int(apply("len", self))

    def __getitem__(self, index: int) -> list[Any]:
        return list(self)[index]

    def __repr__(self) -> str:
        return str(self)


class Infinity(Held):
    """Smith's value of an impartial game with cycles that is equal to no nim heap."""

    __slots__ = ()

    def __new__(cls, text: str, /) -> "Infinity":
        return Infinity._checked(read(text), "an infinite Grundy value")

    def __xor__(self, other: "int | Infinity") -> "Infinity":
        return apply("xor", self, other)

    __rxor__ = __xor__


def _operate(name: str, a: object, b: object) -> Any:
    if not all(isinstance(it, Ordinal | numbers.Integral) for it in (a, b)):
        return NotImplemented
    is_order = name[0] in "<>"
    a, b = (it if is_order else Ordinal(it) for it in (a, b))  # type: ignore[arg-type]
    return converted("bool" if is_order else "Ordinal", apply(name, a, b))


class Ordinal(Held):
    """An ordinal below epsilon-0. A finite one is equal to its `int`.

    >>> 1 + omega == omega < omega * 2 + 1 == Ordinal("omega*2+1")
    True
    """

    __slots__ = ()

    def __new__(cls, ordinal: "Ordinal | int | str", /) -> "Ordinal":
        found = read(ordinal)
        exact = number(found)
        if exact is not None and (exact < 0 or exact.denominator != 1):
            raise InputError(f"{exact} is not an ordinal")
        return Ordinal._checked(converted("Ordinal", found), "an ordinal")

    def __add__(self, other: "Ordinal | int") -> "Ordinal":
        return _operate("+", self, other)

    def __radd__(self, other: int) -> "Ordinal":
        return _operate("+", other, self)

    def __mul__(self, other: "Ordinal | int") -> "Ordinal":
        return _operate("times", self, other)

    def __rmul__(self, other: int) -> "Ordinal":
        return _operate("times", other, self)

    def __pow__(self, other: "Ordinal | int") -> "Ordinal":
        return _operate("pow", self, other)

    def __rpow__(self, other: int) -> "Ordinal":
        return _operate("pow", other, self)

    def __lt__(self, other: "Ordinal | int") -> bool:
        return _operate("<", self, other)

    def __le__(self, other: "Ordinal | int") -> bool:
        return _operate("<=", self, other)

    def __gt__(self, other: "Ordinal | int") -> bool:
        return _operate(">", self, other)

    def __ge__(self, other: "Ordinal | int") -> bool:
        return _operate(">=", self, other)

    def __bool__(self) -> bool:
        return self._item != 0

    def __int__(self) -> int:
        if (exact := number(self._item)) is None:
            raise InputError(f"{self._text(60)} is infinite")
        return exact.numerator

    def _repr_latex_(self) -> str | None:
        return latex_or_none(self)


omega = Ordinal("omega")
