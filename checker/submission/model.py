"""A submission, held in memory, so that what is judged cannot change meanwhile."""

from bisect import bisect_right
from importlib.util import decode_source

from msgspec import Struct, field

from checker.result import Obstacle


class Place(Struct, frozen=True):
    """A line as the learner sees it."""

    file: str
    line: int
    cell: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, cell {self.cell}, line {self.line}" if self.cell else f"{self.file}:{self.line}"


class Blocked(Struct):
    obstacle: Obstacle
    message: str
    place: Place | None = None


class Submission(Struct):
    name: str
    script: str = ""  # a key of `files`; a notebook is there as the Python of its cells
    files: dict[str, bytes] = field(default_factory=dict)
    cells: dict[int, int] = field(default_factory=dict)  # a notebook's cell numbers, by first line
    shown: list[int] = field(default_factory=list)  # first lines of expressions that a notebook displays
    blocked: Blocked | None = None

    def text(self, file: str) -> str:
        try:
            return decode_source(self.files.get(file, b""))
        except (SyntaxError, ValueError, LookupError):
            return ""

    def source_line(self, file: str, line: int) -> str:
        lines = self.text(file).split("\n")
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    def place(self, file: str, line: int) -> Place:
        starts = list(self.cells)
        if file != self.script or not starts:
            return Place(file, line)
        start = starts[max(bisect_right(starts, line) - 1, 0)]
        return Place(file, line - start + 1, self.cells[start])
