"""What an author writes in `evidence.py`, to hold the reference to outside values. See docs/case-api.md."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, overload

Pair = Callable[[], Any]


@dataclass(frozen=True)
class Evidence:
    source: str  # where the outside value comes from
    pair: Pair  # gives the reference's value, then the outside one
    within: float


@overload
def evidence(pair: Pair) -> Evidence: ...
@overload
def evidence(*, within: float) -> Callable[[Pair], Evidence]: ...
def evidence(pair: Pair | None = None, *, within: float = 0.0) -> Any:
    """Mark a function that returns the reference's value and an outside one. Its docstring names the source."""

    def mark(pair: Pair) -> Evidence:
        return Evidence(" ".join((pair.__doc__ or pair.__name__).split()), pair, within)

    return mark(pair) if pair else mark
