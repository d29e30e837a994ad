"""Work out what other versions of an expression would give, at the place where the learner's own is about to run.

That is many times quicker than running a case with each. Most edits raise at once, or give a value that has been
seen already, and the search puts those last.
"""

import contextlib
import itertools
import pickle
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from types import CodeType, FrameType
from typing import Any

from checker.model.shape import shape_of
from checker.worker.messages import Preview, Site

# The times that a line is reached at which its expressions are evaluated. On the first, much is still zero.
VISITS = (1, 2, 3, 5, 11, 23)
SLOW_SECONDS = 0.002
MAX_ITEMS = 50


class Previewer:
    def __init__(self, sites: list[Site], root: Path) -> None:
        self.sites = {(str(root / site.file), site.line): site for site in sites}
        self.files = {file for file, _ in self.sites}
        self.found: dict[tuple[str, int], list[Preview]] = {}
        self.visits: Counter[tuple[str, int]] = Counter()
        self._compiled: dict[str, CodeType] = {}

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        sys.settrace(self._entered)
        try:
            yield
        finally:
            sys.settrace(None)

    def previews(self) -> list[list[Preview]]:
        return [self.found.get(place, []) for place in self.sites]

    def _entered(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        # A comprehension shares its statement's line, but not its variables.
        is_inner = code.co_name.startswith("<") and code.co_name != "<module>"
        return self._stepped if code.co_filename in self.files and not is_inner else None

    def _stepped(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line" and (place := (frame.f_code.co_filename, frame.f_lineno)) in self.sites:
            self.visits[place] += 1
            if self.visits[place] in VISITS:
                self._evaluate(place, frame.f_globals | frame.f_locals)
        return self._stepped

    def _evaluate(self, place: tuple[str, int], variables: dict[str, Any]) -> None:
        texts, started = self.sites[place].texts, process_time()
        original = None
        with contextlib.suppress(Exception):
            original = self._value(texts[0], variables)
        if process_time() - started > SLOW_SECONDS:
            self.visits[place] = VISITS[-1]
            return
        previews = self.found.setdefault(place, [Preview() for _ in texts])
        for text, preview in zip(texts, previews, strict=True):
            if not preview.raises:
                try:
                    value = self._value(text, variables)
                    preview.shape = preview.shape or shape_of(value)
                    # A copy is not the same as the thing itself, or as a view of it.
                    shared = value is original or getattr(value, "base", None) is not None
                    preview.digest = zlib.crc32(
                        content(value), preview.digest + (shared and bool(preview.shape.size))
                    )
                except Exception:
                    preview.raises = True

    def _value(self, text: str, variables: dict[str, Any]) -> Any:
        if text not in self._compiled:
            self._compiled[text] = compile(text, "<edit>", "eval")
        return eval(self._compiled[text], variables)


def content(value: Any) -> bytes:
    """Without the last digits, in which two ways to write one formula differ."""
    if isinstance(value, float):
        return b"%.9g" % value
    if isinstance(value, zip | enumerate | map | reversed):
        value = list(itertools.islice(value, MAX_ITEMS))
    with contextlib.suppress(Exception):
        if hasattr(value, "astype") and hasattr(value, "tobytes"):
            return f"{value.shape}{value.dtype}".encode() + bytes(value.astype("float32").tobytes())
        if hasattr(value, "to_numpy"):
            return content(value.to_numpy()) + str([list(axis[:MAX_ITEMS]) for axis in value.axes]).encode()
    with contextlib.suppress(Exception):
        return pickle.dumps(value)
    return b"%d" % id(value)
