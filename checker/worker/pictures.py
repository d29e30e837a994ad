"""Keep the figures that the learner's code draws, and keep it from waiting on a window."""

import contextlib
import functools
import io
from collections.abc import Callable
from types import ModuleType
from typing import Any

from checker.imports import when_imported

MAX_PICTURES = 6
MAX_BYTES = 2**19

# Each is called with a figure just before it is shown, saved, cleared or closed.
watchers: list[Callable[[Any], None]] = []

_figures: list[Any] = []

# Off for the rest of a script once a statement is abandoned: drawing is slow, and nobody will look.
saving = True


def install() -> None:
    when_imported("matplotlib.figure")(_adjust_figure)
    when_imported("matplotlib.pyplot")(_adjust_pyplot)


def look() -> None:
    """Show the watchers each figure made since the last `forget`, as it is now."""
    for figure in _figures:
        _look_at(figure)


def forget() -> None:
    _figures.clear()


class FigureRecorder:
    """A PNG of each figure, as it was when last seen with something on it."""

    def __init__(self) -> None:
        self.pictures: dict[int, bytes] = {}
        self.drawing = False
        watchers.append(self._draw)

    def take(self) -> list[bytes]:
        look()
        pictures, self.pictures = list(self.pictures.values()), {}
        return pictures

    def _draw(self, figure: Any) -> None:
        if self.drawing or (len(self.pictures) >= MAX_PICTURES and id(figure) not in self.pictures):
            return
        self.drawing, png = True, io.BytesIO()
        with contextlib.suppress(Exception):
            figure.savefig(png, format="png", dpi=80)
        self.drawing = False
        if 0 < png.tell() <= MAX_BYTES:
            self.pictures[id(figure)] = png.getvalue()


def _look_at(figure: Any) -> None:
    if any(axes.has_data() for axes in figure.axes):
        for watcher in watchers:
            watcher(figure)


def _adjust_figure(module: ModuleType) -> None:
    figure: Any = module.Figure
    create, clear, save = figure.__init__, figure.clear, figure.savefig

    @functools.wraps(create)
    def create_and_keep(self: Any, *args: Any, **options: Any) -> None:
        create(self, *args, **options)
        if watchers:
            _figures.append(self)

    @functools.wraps(clear)
    def look_and_clear(self: Any, *args: Any, **options: Any) -> None:
        if self in _figures:
            _look_at(self)
        clear(self, *args, **options)

    @functools.wraps(save)
    def save_if_possible(self: Any, *args: Any, **options: Any) -> None:
        if self in _figures:
            _look_at(self)
        # The folder that it names may exist only on the learner's computer.
        with contextlib.suppress(FileNotFoundError, PermissionError):
            if saving:
                save(self, *args, **options)

    figure.__init__, figure.clear, figure.savefig = create_and_keep, look_and_clear, save_if_possible


def _adjust_pyplot(module: ModuleType) -> None:
    pyplot: Any = module
    switch = pyplot.switch_backend

    def show(*args: Any, **options: Any) -> None:
        """As if the learner had looked at each window and closed it."""
        look()
        if options.get("block") is not False:
            pyplot.close("all")

    pyplot.show = show
    pyplot.pause = lambda interval: None
    pyplot.switch_backend = lambda name: switch("agg")
