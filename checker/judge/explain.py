"""Put into words why the learner's code did not run to its end."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from checker.course.layout import Course
from checker.judge import names
from checker.result import NEAR_NAME
from checker.submission.model import Submission
from checker.worker.messages import Dropped, Frame, Trouble

UNREADABLE = ("SyntaxError", "IndentationError", "TabError")


@dataclass
class Finding:
    """What to tell the learner about one case. Findings with equal `cause` are said once."""

    cause: object
    lines: list[str] = field(default_factory=list)
    frame: Frame | None = None
    mistake: str | None = None


class Explainer:
    def __init__(self, course: Course, submission: Submission) -> None:
        self.course = course
        self.submission = submission

    def trouble(self, trouble: Trouble, dropped: Iterable[Dropped] = ()) -> Finding:
        frames = [frame for frame in trouble.frames if frame.file in self.submission.files]
        frame = frames[-1] if frames else None
        if origin := _why_unset(trouble, dropped):
            name, earlier = origin
            finding = self.trouble(earlier)
            finding.lines.insert(
                0, f"{name} is needed, but the statement that should define it did not finish."
            )
            return finding
        if trouble.kind in ("missing", "signature"):
            code = self.submission.text(self.submission.script)
            is_missing = trouble.kind == "missing"
            says, near = (
                names.missing(trouble, self.course.interface(), code)
                if is_missing
                else names.signature(trouble, code)
            )
            return Finding((trouble.kind, trouble.text), [says], mistake=NEAR_NAME if near else None)
        lines = [*self.traceback(frames), self._headline(trouble)]
        if trouble.kind == "exception":
            lines += self.submission.why_missing(trouble.text)
            lines += (
                self._explanations(trouble, frame)
                if frame
                else ["The case could not use what your code gave."]
            )
        # An endless loop is stopped on whichever of its lines it has reached.
        where = frame and (frame.file, frame.line if trouble.kind == "exception" else frame.function)
        return Finding((trouble.kind, trouble.error, where), lines, frame)

    def traceback(self, frames: list[Frame]) -> list[str]:
        lines: list[str] = []
        for frame in list(dict.fromkeys(Frame(f.file, f.line, f.function) for f in frames))[-4:]:
            inside = "" if frame.function.startswith("<") else f", in {frame.function[:80]}"
            entry = [
                f"{self.place(frame)}{inside}",
                f"    {self.submission.source_line(frame.file, frame.line)[:200]}",
            ]
            lines += [] if entry[1:] == lines[-1:] else entry
        return lines

    def place(self, frame: Frame) -> str:
        return str(self.submission.place(frame.file, frame.line))

    def _headline(self, trouble: Trouble) -> str:
        limits, text = self.course.settings.limits, trouble.text[:500].strip()
        if trouble.error == "RecursionError":
            return "RecursionError: a function keeps calling itself, and never reaches a case that returns."
        return {
            "wrong": text,
            "prompt": "It waits for input here, and nobody will type during a check. Put the value in the code.",
            "exit": f"It calls exit here{f' with {text}' if text else ''}, before its work is done.",
            "training": "It trains a model, and training at the top level is left out when your classes are loaded.",
            "timeout": "Timed out: it was still computing at the time limit. Look for a loop that never ends.",
            "waiting": "Timed out: it sat waiting, and computed nothing. Look for a sleep or a lock.",
            "memory": f"It used too much memory: the limit is {limits.memory_mb} MB. Look for a list or an array "
            "that keeps growing, or is far larger than the data.",
            "output": f"It printed or wrote too much: the limit is {limits.output_mb} MB. Look for a print in a "
            "loop that never ends.",
            "processes": "It started too many processes.",
            "died": f"The Python process ended ({text}) before it gave an answer. Look for os._exit, or for a "
            "crash in compiled code.",
        }.get(trouble.kind, f"{trouble.error[:80]}: {text}".rstrip(": "))

    def _explanations(self, trouble: Trouble, frame: Frame) -> list[str]:
        for known in self.course.settings.explanations:
            code = re.search(known.code, frame.expression[:500])
            from_library = known.library in (None, trouble.library)
            if code and from_library and re.search(known.error, f"{trouble.error}: {trouble.text[:500]}"):
                return ["", code.expand(known.say)]
        return []


def _why_unset(trouble: Trouble, dropped: Iterable[Dropped]) -> tuple[str, Trouble] | None:
    """The name that a case missed, and what stopped the top-level statement that would have set it."""
    undefined = (
        re.match(r"name '(\w+)' is not defined", trouble.text) if trouble.error == "NameError" else None
    )
    name = undefined[1] if undefined else trouble.text if trouble.kind == "missing" else None
    dropped = list(dropped)
    for at, statement in reversed(list(enumerate(dropped))):
        # `import *`, or the import of a module that Python cannot read, might have given any name.
        gives_any = "*" in statement.names or statement.trouble.error in UNREADABLE
        if name and (name in statement.names or (gives_any and "." not in name)):
            earlier = _why_unset(statement.trouble, dropped[:at])
            return name, earlier[1] if earlier else statement.trouble
    return None
