"""A result for people to read: one cause said once, and the next step."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

import click

from checker.model.result import CaseResult, Result, StageResult
from checker.render.formula import encodable

# By status: the mark, the mark for a console without Unicode, and the colour.
MARKS = {
    "passed": ("✓", "+", "green"),
    "skipped": ("–", "-", "cyan"),
    "advice": ("!", "!", "yellow"),
}
FAILED = ("✗", "x", "red")

INDENT = " " * 6


def harmless(text: str) -> str:
    """Spell out the characters that a terminal would obey, so that a learner's text stays text."""

    def escaped(match: re.Match[str]) -> str:
        obeyed = unicodedata.category(match[0]) in ("Cc", "Cf", "Cs", "Zl", "Zp")
        return match[0].encode("unicode_escape").decode() if obeyed else match[0]

    text = re.sub(r"[^\n -~]", escaped, text.replace("\t", "    "))
    # A CI runner obeys `::` at the start of a line, and `##[` anywhere.
    return re.sub(r"(?m)^(\s*)::", r"\1: :", text).replace("##[", "## [")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


class Text:
    def __init__(self, width: int = 80, color: bool = False, encoding: str = "utf-8") -> None:
        self.width = max(width, 40)
        self.color = color
        self.encoding = encoding
        self.unicode = "✓".encode(encoding, "ignore") != b""
        self.dot = " · " if self.unicode else " | "

    def heading(self, number: int, title: str, last: int | None = None, script: str = "") -> str:
        left = f"Stage {number}{f' of {last}' if last else ''}{self.dot}{title}"
        script = harmless(script).replace("\n", " ")
        return self.style(left, bold=True) + (self._flush_right(left, script) if script else "")

    def cases(self, cases: Sequence[CaseResult]) -> list[str]:
        """Failures with one cause are listed as one, if the first of them is among these cases."""
        names = {case.name for case in cases}
        lines: list[str] = []
        for case in cases:
            if case.same_as in names:
                continue
            name = harmless(f"{case.name} (hidden)" if case.hidden else case.name)
            alike = sum(other.same_as == case.name for other in cases)
            aside = "for the same reason" if case.same_as else f"and {alike} more like it" if alike else ""
            mark = self.mark(case.status)
            lines.append(f"  {mark} {name}" + (self._flush_right(f"    {name}", aside) if aside else ""))
            if case.message and not case.same_as:
                message = self.wrapped(case.message)
                lines += ["", *message, ""] if case.failed else message
        return lines

    def mark(self, status: str) -> str:
        fancy, plain, color = MARKS.get(status, FAILED)
        return self.style(fancy if self.unicode else plain, fg=color)

    def verdict(self, result: Result) -> str:
        points = f"{result.score} of {result.max_score} points"
        if unchecked := ", ".join(str(stage.number) for stage in result.stages if not stage.checked):
            parts = [points] if result.max_score else []
            return self.dot.join([*parts, f"Not checked here: stage {unchecked}"])
        return self.style("Passed", fg="green", bold=True) + self.dot + points if result.passed else points

    def summary(self, result: Result, last: int | None = None) -> str:
        parts = [self.verdict(result)]
        failed = [stage.number for stage in result.failed_stages]
        reached = result.stages[-1].number
        if failed:
            parts += [f"read the task: check task {failed[0]}", f"stuck: check hint {failed[0]}"]
        elif last and reached < last:
            parts.append(f"next: check task {reached + 1}")
        return self.dot.join(parts)

    def wrapped(self, message: str) -> list[str]:
        lines = []
        for line in harmless(message if self.unicode else encodable(message, self.encoding)).split("\n"):
            hanging = INDENT + " " * (
                10 if line.startswith(("expected  ", "got   ")) else 4 if _is_code(line) else 0
            )
            parts = textwrap.wrap(
                line, self.width, initial_indent=INDENT, subsequent_indent=hanging, break_on_hyphens=False
            )
            # Wrapping may have brought a `::` to the start of a line.
            lines += [self._highlight(harmless(part)) for part in parts] or [""]
        return lines

    def _highlight(self, line: str) -> str:
        return re.sub(r"^( +)(Likely cause)", lambda match: match[1] + self.style(match[2], bold=True), line)

    def _flush_right(self, left: str, right: str) -> str:
        gap = self.width - len(left) - len(right)
        start = " " * gap if gap >= 2 else "\n" + " " * (self.width - len(right))
        return start + self.style(right, dim=True)

    def style(self, text: str, **style: str | bool) -> str:
        return click.style(text, **style) if self.color else text  # type: ignore[arg-type]


def _is_code(line: str) -> bool:
    return bool(re.match(r" |model\b[. ]|\w+\(", line))


def stage_text(stage: StageResult) -> str:
    return "\n".join(Text().cases(stage.cases)).rstrip()


def render(result: Result) -> str:
    text = Text()
    stages = [
        f"{text.heading(s.number, s.title, script=result.submission)}\n\n{stage_text(s)}"
        for s in result.stages
    ]
    return "\n\n".join([*stages, text.summary(result)])
