"""What an author writes in a stage's `plots.py`. See docs/case-api.md."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

# Keywords for matplotlib, so that every plot tells the two apart in the same way, also without colour.
EXPECTED: dict[str, Any] = {"color": "#9aa3ae", "linewidth": 4, "markersize": 11, "label": "expected"}
YOURS: dict[str, Any] = {"color": "#1d5bbf", "linewidth": 1.2, "markersize": 5, "label": "yours"}


class Answers(NamedTuple):
    """One case's answers. `got` always has the shape of `expected`, with NaN for each number that it lacks."""

    expected: Any
    got: Any


@dataclass(frozen=True)
class Plot:
    draw: Callable[..., None]


def plot(draw: Callable[..., None]) -> Plot:
    """Mark a function as a plot. Its docstring is the caption.

    It takes a matplotlib Figure, and then the visible cases and the test sets that its parameters name.
    """
    return Plot(draw)
