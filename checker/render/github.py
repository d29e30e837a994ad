"""A log for GitHub Actions, with annotations on the learner's lines, and the step's summary."""

import html
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

from checker.model.errors import UsageError
from checker.model.result import CaseResult, Result, StageResult
from checker.render import text

# The runner's limits.
MAX_ANNOTATIONS = 10
MAX_MESSAGE = 4096
MAX_SUMMARY = 1_000_000

MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY_ESCAPES = MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(result: Result) -> str:
    """Also appends to the file that GITHUB_STEP_SUMMARY names, if it is set."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("a", encoding="utf-8") as file:
                file.write(summary(result))
        except OSError as error:
            raise UsageError(
                f"GITHUB_STEP_SUMMARY names {path}, which cannot be written: {error.strerror}."
            ) from None
    token = secrets.token_hex(16)
    return "\n".join(
        [f"::stop-commands::{token}", text.render(result), f"::{token}::", *_annotations(result)]
    )


def summary(result: Result) -> str:
    """Markdown, in which all that a learner wrote is inside <pre>, where nothing is read as Markdown."""
    parts = [f"## {result.score} of {result.max_score} points"]
    first_failure = next(iter(result.failed_stages), None)
    room = MAX_SUMMARY // len(result.stages) // len("&quot;") - 200
    for stage in result.stages[: 1 if result.obstacle else None]:
        mark = "✅" if stage.passed else "❌" if stage.checked else "➖"
        title = html.escape(f"Stage {stage.number}: {stage.title}")
        parts += [
            f"<details{' open' if stage is first_failure else ''}>"
            f"<summary>{mark} {title} ({stage.score} of {stage.max_score})</summary>",
            f"<pre>\n{html.escape(_shortened(text.stage_text(stage), room))}\n</pre>",
            "</details>",
        ]
    return "\n" + "\n\n".join(parts) + "\n"


def _annotations(result: Result) -> Iterator[str]:
    for level, statuses in (("error", ("failed", "error", "timeout")), ("notice", ("advice",))):
        causes: dict[object, str] = {}
        for stage in result.stages:
            for case in stage.cases:
                if case.status in statuses and not case.same_as:
                    cause = (case.mistake or case.message, case.file, case.cell, case.line)
                    causes.setdefault(cause, _annotation(level, stage, case))
        yield from list(causes.values())[:MAX_ANNOTATIONS]


def _annotation(level: str, stage: StageResult, case: CaseResult) -> str:
    # A notebook's line is counted within its cell, and is no line of the file.
    where = f" (cell {case.cell}, line {case.line})" if case.cell else ""
    properties = {
        "file": case.file,
        "line": None if case.cell else case.line,
        "title": f"Stage {stage.number}: {case.name}{where}",
    }
    listed = ",".join(
        f"{name}={text.harmless(str(value)).translate(PROPERTY_ESCAPES)}"
        for name, value in properties.items()
        if value
    )
    message = _shortened(text.harmless(case.message), MAX_MESSAGE)
    return f"::{level} {listed}::{message.translate(MESSAGE_ESCAPES)}"


def _shortened(message: str, room: int) -> str:
    """Loses the middle, because the likely cause comes last."""
    half = (room - 3) // 2
    return message if len(message) <= room else f"{message[:half]}\n…\n{message[-half:]}"
