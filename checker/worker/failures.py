"""Describe an exception by the learner's own frames."""

import errno
import linecache
import os
import re
import traceback
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from checker.cases import Wrong
from checker.model.failure import Failed, Failure, FailureKind, Frame
from checker.model.newer_syntax import with_version
from checker.worker.plain import text

MAX_FRAMES = 6

# A learner's `code.py` is imported under this package, so that libraries still get the standard one.
SHADOWS = "_submission"

VARYING = re.compile(rf" at 0x[0-9a-fA-F]+|\b{SHADOWS}\.")


def describe(error: BaseException, root: Path) -> Failure:
    failure = Failure(_kind(error), _message(error, root), type(error).__name__)
    if isinstance(error, Failed):
        failure.found = [text(name) for name in error.found[:200]]
        failure.pace = error.pace
        if error.frames:
            return replace(failure, frames=error.frames)
    prefix = f"{root}{os.sep}"
    stack = list(traceback.walk_tb(error.__traceback__))
    for frame, line in stack:
        if str(frame.f_globals.get("__name__")).startswith("stages."):
            failure.in_course = text(f"{frame.f_code.co_filename}:{line}")
    own = [at for at, (frame, _) in enumerate(stack) if frame.f_code.co_filename.startswith(prefix)]
    if own:
        # From the learner's first frame on, since each file among them is looked up on disk.
        inner: Any = error.__traceback__
        for _ in range(own[0]):
            inner = inner.tb_next
        summaries = traceback.extract_tb(inner, limit=own[-1] + 1 - own[0])
        kept = own if len(own) <= MAX_FRAMES else own[:2] + own[2 - MAX_FRAMES :]
        failure.frames = [_frame(summaries[at - own[0]], root) for at in kept]
        if own[-1] + 1 < len(stack):
            failure.library = str(stack[own[-1] + 1][0].f_globals.get("__name__")).partition(".")[0]
    if isinstance(error, SyntaxError) and str(error.filename).startswith(prefix):
        failure.text = text(with_version(str(error.msg), str(error.text)))
        failure.frames.append(Frame(relative(str(error.filename), root), error.lineno or 1, "<module>"))
    return failure


@lru_cache
def relative(file: str, root: Path) -> str:
    return text(Path(file).relative_to(root).as_posix())


def _kind(error: BaseException) -> FailureKind:
    if isinstance(error, Failed):
        return error.kind
    if isinstance(error, Wrong):
        return "wrong"
    if isinstance(error, SystemExit):
        return "exit"
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return "memory"
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return "output"
    return "exception"


def _message(error: BaseException, root: Path) -> str:
    if isinstance(error, SystemExit):
        return "" if error.code in (None, 0) else text(str(error.code))
    try:
        message = text(str(error))
    except Exception:
        return ""
    # Without the scratch folder and addresses, the same work always gets the same message.
    return VARYING.sub("", message.replace(f"{root}{os.sep}", ""))


def _frame(summary: traceback.FrameSummary, root: Path) -> Frame:
    line = linecache.getline(summary.filename, summary.lineno or 0).encode(errors="replace")
    end = summary.end_colno if summary.end_lineno == summary.lineno else None
    expression = line[summary.colno : end].decode(errors="replace").strip()
    return Frame(relative(summary.filename, root), summary.lineno or 1, summary.name, text(expression))
