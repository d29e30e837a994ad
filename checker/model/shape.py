"""What kind of value an expression had when it ran. It tells which edits of the expression can make sense."""

from numbers import Integral, Real
from typing import Literal

from msgspec import Struct

Kind = Literal["integer", "number", "array", "sequence", "dict", "other"]


class Shape(Struct, frozen=True, array_like=True):
    kind: Kind
    size: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        # It comes from a worker, and so may be forged.
        if self.kind in ("array", "sequence", "dict") and not 0 < len(self.size) <= 64:
            raise ValueError("A collection has a size.")

    def is_like(self, other: "Shape") -> bool:
        return (
            self == other
            or {self.kind, other.kind} == {"integer", "number"}
            or self.kind == other.kind == "sequence"
        )

    def combines_with(self, other: "Shape") -> bool:
        """Whether arithmetic on the two can work, and gives a value no larger than the first."""
        if "sequence" in (self.kind, other.kind) or not {self.kind, other.kind}.isdisjoint(("dict", "other")):
            return False
        pairs = zip(reversed(self.size), reversed(other.size), strict=False)
        return len(other.size) <= len(self.size) and all(second in (first, 1) for first, second in pairs)


def shape_of(value: object) -> Shape:
    size = getattr(value, "shape", None)
    if isinstance(size, tuple) and size:
        return Shape("array", tuple(map(int, size)))
    if isinstance(value, Real) or (size == () and not isinstance(value, str)):
        return Shape("integer" if isinstance(value, Integral) or type(value).__name__ == "bool" else "number")
    if isinstance(value, list | tuple | str | range | set | dict):
        return Shape("dict" if isinstance(value, dict) else "sequence", (len(value),))
    return Shape("other")
