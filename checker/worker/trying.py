"""A worker's part in the search for the faulty line: run one case on many versions of the code."""

import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from time import process_time
from typing import Any

import msgspec

from checker.worker import pictures
from checker.worker.clock import Clock
from checker.worker.messages import NO_VALUE, Ask, Look, Looked, Patch, Tried, Try
from checker.worker.patching import Functions
from checker.worker.previews import Previewer
from checker.worker.tracing import at_most


class Trier:
    """`run` gives a case's answer, with some patches to the code."""

    def __init__(
        self, run: Callable[[Ask, list[Patch]], Any], functions: Functions, clock: Clock, root: Path
    ) -> None:
        self.run = run
        self.functions = functions
        self.clock = clock
        self.root = root
        self.unpatched: dict[str, tuple[bytes, float]] = {}  # by case: its value, and the time that it takes

    def try_candidates(self, request: Try) -> Tried:
        started, ask = process_time(), request.ask
        if ask.case not in self.unpatched:
            self.unpatched[ask.case] = self._value(ask, []), process_time() - started
        value, seconds = self.unpatched[ask.case]
        ask.seconds = 0.03 + 5 * seconds
        in_time = itertools.takewhile(
            lambda _: process_time() < started + request.seconds, request.candidates
        )
        values = [msgspec.Raw(self._value(ask, patches)) for patches in in_time]
        shapes, self.functions.shapes = self.functions.shapes, {}
        spoiled = (len(values) > 3 or seconds < 0.001) and self._value(ask, []) != value
        return Tried(values, process_time() - started, spoiled, shapes)

    def look(self, request: Look) -> Looked:
        started, previewer = process_time(), Previewer(request.sites, self.root)
        self._value(request.ask, [], previewer.watching())
        return Looked(previewer.previews(), process_time() - started)

    def _value(
        self, ask: Ask, patches: list[Patch], tracer: AbstractContextManager[None] | None = None
    ) -> bytes:
        try:
            with self.clock.limit(ask.seconds), tracer or at_most(ask.line_limit, self.root):
                return msgspec.json.encode(self.run(ask, patches))
        except BaseException:
            return NO_VALUE
        finally:
            pictures.forget()
