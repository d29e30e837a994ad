"""A submission, held in memory, so that what is judged cannot change meanwhile."""

from importlib.util import decode_source

from msgspec import Struct, field

from checker.model.failure import Failure

# The script that is added to work which has only modules. It imports them, and is never shown.
IMPORTER = "__modules__.py"


class Place(Struct, frozen=True):
    """A line as the learner sees it."""

    file: str
    line: int
    cell: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, cell {self.cell}, line {self.line}" if self.cell else f"{self.file}:{self.line}"


class TypedLine(Struct):
    """A line of a notebook or an export, as the learner typed it."""

    cell: int | None
    number: int
    text: str


class Submission(Struct):
    name: str
    script: str = ""  # a key of `files`; a notebook is there as the Python of its cells
    files: dict[str, bytes] = field(default_factory=dict)
    cells: list[int] = field(default_factory=list)  # the first line of each; none in a plain script
    typed: dict[str, list[TypedLine]] = field(default_factory=dict)  # for each line of a notebook's Python
    shown: list[int] = field(default_factory=list)  # first lines of expressions that a notebook displays
    failure: Failure | None = None  # why none of it can be run
    left_out: dict[str, str] = field(default_factory=dict)  # files that were not copied, and why

    @property
    def title(self) -> str:
        """What to call it in a result: its script, or else the file or folder that was handed in."""
        return self.script if self.script and not self.script.endswith(IMPORTER) else self.name

    def text(self, file: str) -> str:
        try:
            return decode_source(self.files.get(file, b""))
        except (SyntaxError, ValueError, LookupError):
            return ""

    def why_missing(self, error: str) -> list[str]:
        """What was left out and may explain an error. A pattern that matched nothing is not named in one."""
        named = [path for path in self.left_out if path.rpartition("/")[2] in error]
        paths = named or [path for path in self.left_out if "*" in path]
        return [f"{path} {self.left_out[path]}" for path in paths[:3]]

    def source_line(self, file: str, line: int) -> str:
        typed = self.typed.get(file)
        lines = [each.text for each in typed] if typed else self.text(file).split("\n")
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    def place(self, file: str, line: int) -> Place:
        typed = self.typed.get(file, [])
        if 0 < line <= len(typed):
            return Place(file, typed[line - 1].number, typed[line - 1].cell)
        return Place(file, line)
