"""Put into words why the learner's code did not run to its end, or printed no result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from checker.course.layout import Course
from checker.course.settings import LOOPS, Explanation, Limits
from checker.judge.explain import names
from checker.judge.score import printed
from checker.model.failure import BREAKPOINT, SYNTAX_ERRORS, Failure, Frame
from checker.model.result import FORBIDDEN, NEAR_NAME, Basis
from checker.submission.model import IMPORTER, Submission

TIMED_OUT = {
    None: "Timed out: it was still computing at the time limit.",
    "slow": "Timed out: it is too slow for this case. Look for work that is repeated, or for a faster method.",
    "stuck": "Timed out: this loop never ends. It keeps coming back to the same values in all that decides "
    "whether it stops.",
}


@dataclass
class Finding:
    """What to tell the learner about one case. Findings with equal `cause` are said once."""

    cause: object
    lines: list[str] = field(default_factory=list)
    frame: Frame | None = None
    mistake: str | None = None
    basis: Basis = "traceback"  # of `frame`
    unwritten: bool = False


def describe_failure(
    failure: Failure, submission: Submission, course: Course, abandoned: Sequence[Failure] = ()
) -> Finding:
    frames = [
        frame
        for frame in failure.frames
        if frame.file in submission.files and not frame.file.endswith(IMPORTER)
    ]
    frame = frames[-1] if frames else None
    if failure is submission.failure:
        return Finding(failure.kind, [failure.text], frame)
    if origin := why_unset(failure, abandoned):
        name, earlier = origin
        finding = describe_failure(earlier, submission, course)
        finding.lines.insert(0, f"{name} is needed, but the statement that should define it did not finish.")
        return finding
    if failure.kind in ("missing", "signature"):
        code = submission.text(submission.script)
        is_missing = failure.kind == "missing"
        says, near = (
            names.missing(failure, course.interface(), code) if is_missing else names.signature(failure, code)
        )
        # An attribute that was never set may be a slip in a function that is there.
        owner, _, name = failure.text.rpartition(".")
        unwritten = near or not is_missing or not owner or name in course.interface()
        mistake = NEAR_NAME if near else None
        return Finding((failure.kind, failure.text), [says], mistake=mistake, unwritten=unwritten)
    if failure.kind == "forbidden":
        lines = [*traceback_lines(frames, submission), _banned(failure)]
        return Finding((failure.kind, failure.text, frame), lines, frame, FORBIDDEN)
    lines = [*traceback_lines(frames, submission), _headline(failure, course.settings.limits)]
    if failure.kind == "exception":
        lines += submission.why_missing(failure.text)
        lines += (
            _explanations(failure, frame, course)
            if frame
            else ["The case could not use what your code gave."]
        )
    # An endless loop is stopped on whichever of its lines it has reached.
    where = frame and (frame.file, frame.line if failure.kind == "exception" else frame.function)
    return Finding((failure.kind, failure.error, where), lines, frame)


def traceback_lines(frames: list[Frame], submission: Submission) -> list[str]:
    lines: list[str] = []
    for frame in list(dict.fromkeys(Frame(f.file, f.line, f.function) for f in frames))[-4:]:
        inside = "" if frame.function.startswith("<") else f", in {frame.function[:80]}"
        entry = [
            f"{submission.place(frame.file, frame.line)}{inside}",
            f"    {submission.source_line(frame.file, frame.line)[:200]}",
        ]
        lines += [] if entry[1:] == lines[-1:] else entry
    return lines


def _banned(use: Failure) -> str:
    name, member = use.text[:200], "".join(use.found[:1])[:80]
    if name == LOOPS:
        return "This stage does not allow loops: no for, no while and no comprehension."
    if name.startswith("."):
        name = f"the method {name[1:]}"
    elif member and member != name.rpartition(".")[2]:
        name += f" (used here by {member})"
    return f"This stage does not allow {name}. Write that step yourself."


def _headline(failure: Failure, limits: Limits) -> str:
    text = failure.text[:500].strip()
    if failure.error == "RecursionError":
        return "RecursionError: a function keeps calling itself, and never reaches a case that returns."
    if (failure.kind, text) == ("prompt", BREAKPOINT):
        return (
            "It reaches a breakpoint here, and a check cannot stop for one. To stop there, run: check debug"
        )
    return {
        "wrong": text,
        "prompt": "It waits for input here, and nobody will type during a check. Put the value in the code.",
        "exit": f"It calls exit here{f' with {text}' if text else ''}, before its work is done.",
        "training": "It trains a model, and training at the top level is left out when your classes are loaded.",
        "timeout": TIMED_OUT[failure.pace],
        "waiting": "Timed out: it sat waiting, and computed nothing. Look for a sleep or a lock.",
        "memory": f"It used too much memory: the limit is {limits.memory_mb} MB. Look for a list or an array "
        "that keeps growing, or is far larger than the data.",
        "output": f"It printed or wrote too much: the limit is {limits.output_mb} MB. Look for a print in a "
        "loop that never ends.",
        "processes": "It started too many processes.",
        "died": f"The Python process ended ({text}) before it gave an answer. Look for os._exit, or for a "
        "crash in compiled code.",
    }.get(failure.kind, f"{failure.error[:80]}: {text}".rstrip(": "))


def _explanations(failure: Failure, frame: Frame, course: Course) -> list[str]:
    settings, error = course.settings, f"{failure.error}: {failure.text[:500]}"
    for known in [
        *settings.explanations,
        *(_default_explanations() if settings.default_explanations else []),
    ]:
        fits = known.library in (None, failure.library) and re.search(known.error, error)
        if fits and (code := re.search(known.code, frame.expression[:500])):
            return ["", code.expand(known.say)]
    return []


@cache
def _default_explanations() -> list[Explanation]:
    text = Path(__file__).with_name("errors.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Explanation]])["explanations"]


def why_unset(failure: Failure, abandoned: Sequence[Failure]) -> tuple[str, Failure] | None:
    """The name that a case missed, and what stopped the top-level statement that would have set it."""
    undefined = (
        re.match(r"name '(\w+)' is not defined", failure.text) if failure.error == "NameError" else None
    )
    name = undefined[1] if undefined else failure.text if failure.kind == "missing" else None
    for at, statement in reversed(list(enumerate(abandoned))):
        # `import *`, or the import of a module that Python cannot read, might have given any name.
        gives_any = "*" in statement.unset or (statement.error in SYNTAX_ERRORS and len(statement.frames) > 1)
        if name and (name in statement.unset or (gives_any and "." not in name)):
            earlier = why_unset(statement, abandoned[:at])
            return name, earlier[1] if earlier else statement
    return None


def nothing_printed(ending: str, like: Any) -> list[str]:
    if isinstance(like, dict):
        wanted = f"a dict with the keys {', '.join(map(repr, like))}"
    else:
        wanted = f"a list of {len(like)} numbers" if isinstance(like, list) else "a number"
    lines = [line for line in ending[-4096:].splitlines() if line.strip()][-3:]
    if not lines:
        return [f"Your program printed nothing. It should print {wanted}."]
    notes = [f"Your program should print {wanted}."]
    near = printed.nearest_miss(ending, like)
    if near and isinstance(near, dict):
        notes.append(
            f"The last dict that it printed lacks {', '.join(repr(key) for key in like if key not in near)}."
        )
    elif near and isinstance(like, list):
        notes.append(f"The last list that it printed has {len(near)}.")
    return [*notes, "Its output ends with:", *(f"    {line[:100]}" for line in lines)]
