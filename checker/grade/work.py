"""A submission as its instructor reads it: the files and cells as they were typed, with lines marked."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from checker.course.layout import Course
from checker.model.result import CaseResult
from checker.submission.cells import normalised
from checker.submission.mentions import code_of, is_code
from checker.submission.model import IMPORTER, Submission
from checker.submission.notebook import saved_cells
from checker.submission.script import is_notebook

MAX_CHARACTERS = 200_000


class Part(Struct, omit_defaults=True):
    """A file, or a cell of a notebook."""

    file: str
    text: str
    cell: int | None = None
    prose: bool = False
    given: bool = False  # the starter has this cell too
    cut: bool = False  # there was no room for the rest

    @property
    def lines(self) -> list[str]:
        return self.text.rstrip("\n").split("\n")

    def holds(self, case: CaseResult) -> bool:
        return (case.file, case.cell) == (self.file, self.cell)

    def marks(self, cases: Iterable[CaseResult]) -> dict[int, list[CaseResult]]:
        """By line, the failed cases that point to it."""
        marks = defaultdict(list)
        for case in cases:
            if case.failed and case.line and self.holds(case):
                marks[case.line].append(case)
        return dict(marks)


def parts_of(submission: Submission, handed_in: dict[str, bytes], course: Course) -> list[Part]:
    """The script first. A submission holds its notebook as Python, so the file that was handed in is read."""
    files, given = submission.files | handed_in, course.starter_files | course.data
    asked = {part.text for name in given if is_notebook(name) for part in _parts(name, given[name])}
    parts, room = [], MAX_CHARACTERS
    for name in sorted(files, key=lambda name: (name != submission.script, not is_code(name), name)):
        is_own = name == submission.script or files[name] not in given.values()
        if is_own and (is_code(name) or name.lower().endswith(".md")) and not name.endswith(IMPORTER):
            for part in _parts(name, files[name]):
                part.given, part.cut = part.text in asked, len(part.text) > room
                part.text = part.text[:room]
                parts.append(part)
                room = max(room - len(part.text) - 100, 0)
                if part.cut:
                    return parts
    return parts


def _parts(name: str, content: bytes) -> list[Part]:
    if not is_notebook(name):
        return [Part(name, normalised(code_of(name, content)), prose=not is_code(name))]
    with suppress(ValueError):  # the result says that it is damaged
        cells = enumerate(saved_cells(content), 1)
        return [
            Part(name, normalised(text), at, kind != "code") for at, (kind, text) in cells if text.strip()
        ]
    return []
