"""What a case uses to check a figure by its data. See docs/case-api.md."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from checker.worker import pictures


@dataclass(frozen=True)
class Line:
    label: str | None  # its own, or else the one that a legend shows beside a line that looks like it
    x: list[float]
    y: list[float]


@dataclass(frozen=True)
class Figure:
    """The data of all of a figure's axes. A text that was never set is empty."""

    lines: list[Line]
    x_label: str
    y_label: str
    legend: list[str]


@contextmanager
def figures_drawn() -> Iterator[list[Figure]]:
    """A list that holds, after the block, each figure with data that was drawn in it.

    A figure is noted whenever it is shown, saved or cleared, and at the end even if it was closed. So one
    figure may be there in several states, the latest last.
    """
    seen: list[Figure] = []

    def note(figure: Any) -> None:
        seen.append(_read(figure))

    # plt.plot would otherwise add to a figure that the script, or an earlier case, left open.
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    pictures.watchers.append(note)
    try:
        yield seen
        pictures.look()
    finally:
        pictures.watchers.remove(note)


def _read(figure: Any) -> Figure:
    legends = filter(None, [*figure.legends, *(axes.get_legend() for axes in figure.axes)])
    entries = [
        (text.get_text(), handle)
        for legend in legends
        for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=True)
    ]
    lines = [line for axes in figure.axes for line in axes.get_lines() if len(line.get_xydata())]
    return Figure(
        lines=[Line(_label(line, entries), *line.get_xydata().T.tolist()) for line in lines],
        x_label=_first([*(axes.get_xlabel() for axes in figure.axes), figure.get_supxlabel()]),
        y_label=_first([*(axes.get_ylabel() for axes in figure.axes), figure.get_supylabel()]),
        legend=[text for text, _ in entries],
    )


def _label(line: Any, entries: list[tuple[str, Any]]) -> str | None:
    """`plt.legend(names)` labels no line: it shows the names beside samples of them."""
    own: str = line.get_label()
    if not own.startswith("_"):
        return own
    samples = ((text, handle) for text, handle in entries if isinstance(handle, type(line)))
    return next((text for text, handle in samples if _looks(handle) == _looks(line)), None)


def _looks(line: Any) -> tuple[Any, ...]:
    from matplotlib.colors import to_rgb

    return to_rgb(line.get_color()), line.get_linestyle(), str(line.get_marker())


def _first(texts: list[str]) -> str:
    return next(filter(None, map(str.strip, texts)), "")
