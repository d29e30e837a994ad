"""Put into words why the learner's code did not run to its end."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from checker.course.layout import Course
from checker.submission.model import Submission
from checker.worker.messages import Dropped, Frame, Trouble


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
        if trouble.kind == "missing":
            return Finding(("missing", trouble.text), [self._missing(trouble)])
        if trouble.kind == "signature":
            return Finding(("signature", trouble.text), [_signature(trouble)])
        lines = [*self.traceback(frames), self._headline(trouble)]
        if trouble.kind == "exception":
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

    def _missing(self, trouble: Trouble) -> str:
        owner, _, name = trouble.text[:200].rpartition(".")
        asked_for = self.course.interface()
        strays = [found for found in trouble.found[:200] if found not in asked_for]
        if near := _nearest(name, strays):
            return f"Found {near}, but the task asks for {name}. Rename it: the name must match exactly."
        if owner and name not in asked_for:
            others = ", ".join(stray[:40] for stray in strays[:10])
            return f"The model has no attribute {name} at this point." + (
                f" It has: {others}." if others else ""
            )
        if not owner and (
            classes := [stray[:60] for stray in strays if stray[:1].isupper() == name[:1].isupper()]
        ):
            return f"{name} is not written yet, or has another name. Found: {', '.join(classes[:5])}."
        if owner and f"def {name}(self" in self.submission.text(self.submission.script):
            return (
                f"{name} is in your file, but is not a method of {owner}. Indent it like the other methods."
            )
        return f"{name} is not written yet."


def _why_unset(trouble: Trouble, dropped: Iterable[Dropped]) -> tuple[str, Trouble] | None:
    """The name that a case missed, and what stopped the top-level statement that would have set it."""
    undefined = (
        re.match(r"name '(\w+)' is not defined", trouble.text) if trouble.error == "NameError" else None
    )
    name = undefined[1] if undefined else trouble.text if trouble.kind == "missing" else None
    dropped = list(dropped)
    for at, statement in reversed(list(enumerate(dropped))):
        if name and (name in statement.names or ("*" in statement.names and "." not in name)):
            earlier = _why_unset(statement.trouble, dropped[:at])
            return name, earlier[1] if earlier else statement.trouble
    return None


def _signature(trouble: Trouble) -> str:
    name, _, keyword = trouble.text[:200].partition(" ")
    parameters = [found[:40] for found in trouble.found[:20]]
    takes = f"Your {name} takes ({', '.join(parameters)})"
    if keyword:
        return f"{takes}, but the task calls it with {keyword}=. Give the parameter exactly that name."
    return f"{takes}, which does not fit this call. Compare it with the task; a method's first parameter is self."


def _nearest(name: str, names: list[str]) -> str | None:
    def bare(word: str) -> str:
        return word[:80].lower().replace("_", "")

    by_bare = {bare(other): other[:80] for other in names}
    close = difflib.get_close_matches(bare(name), by_bare, n=1, cutoff=0.75)
    close = close or [other for other in by_bare if len(bare(name)) >= 4 and other.startswith(bare(name))]
    return by_bare[close[0]] if close else None
