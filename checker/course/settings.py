"""What `stages/course.toml` says."""

import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from checker.model.errors import Fault
from checker.model.versions import require_format

FORMAT = 1

# The two words of `[forbid]` that are not names.
EVERY_STAGE = "all"
LOOPS = "loops"

Seconds = Annotated[float, Meta(gt=0)]
Whole = Annotated[int, Meta(gt=0)]


class Limits(Struct, forbid_unknown_fields=True):
    """Times are CPU time, so that a busy machine changes no verdict."""

    case_seconds: Seconds = 2
    statement_seconds: Seconds = 2
    program_seconds: Seconds = 150
    memory_mb: Whole = 1024
    output_mb: Whole = 256


class Explanation(Struct, forbid_unknown_fields=True):
    """What to say about an error that a library words badly."""

    error: str  # a pattern, searched for in "TypeName: message"
    say: str  # may hold the groups of `code`, as \1
    code: str = ""  # a pattern, searched for in the expression that failed
    library: str | None = None  # the package that the learner's line called into


class Settings(Struct, forbid_unknown_fields=True):
    title: str
    script: str = ""  # the learner's file; where there are `modules`, the first of them
    modules: list[str] = field(default_factory=list)
    format: int = FORMAT
    points: Whole = 10
    stage_points: dict[str, Whole] = field(default_factory=dict)
    manual: dict[str, Whole] = field(default_factory=dict)  # points that a person awards, in overrides.csv
    training: list[str] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)
    preload: list[str] = field(default_factory=list)
    defer: dict[str, list[str]] = field(default_factory=dict)
    examples: list[str] = field(default_factory=list)
    hidden_draw: bool = False  # cases with drawn tables must also pass on a second draw, which is kept secret
    edit_hint: bool = True  # the last hint may be the edit that the search for the faulty line found
    forbid: dict[str, list[str]] = field(default_factory=dict)  # by a stage's slug
    limits: Limits = field(default_factory=Limits)
    explanations: list[Explanation] = field(default_factory=list)
    default_explanations: bool = True
    default_forms: Literal["after-error", "always", "never"] = "after-error"

    def __post_init__(self) -> None:
        if bool(self.script) == bool(self.modules):
            raise ValueError("Give either `script`, the file that a learner writes, or a list of `modules`.")
        for path in self.modules:
            if not path.endswith(".py") or not all(map(str.isidentifier, path[:-3].split("/"))):
                raise ValueError(f"`modules` holds {path!r}. Write a module's path, such as 'models/knn.py'.")
        self.script = self.script or self.modules[0]

    @property
    def reference(self) -> str:
        """The main file in solution/. It is plain Python, also where learners write a notebook."""
        return re.sub(r"\.ipynb$", ".py", self.script)


def read_settings(path: Path) -> Settings:
    try:
        settings = msgspec.toml.decode(read_text(path), type=Settings)
        for explanation in settings.explanations:
            re.compile(explanation.error)
            re.compile(explanation.code).sub(explanation.say, "")
    except (msgspec.DecodeError, re.error) as error:
        raise Fault(f"{path}: {error}") from None
    require_format(path, settings.format, FORMAT)
    return settings


def read_text(path: Path) -> str:
    """Read a file of the course, with or without the byte order mark that Windows editors add."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Fault(f"{path} is not saved as UTF-8. Save it again, with UTF-8 as the encoding.") from None
    except OSError as error:
        raise Fault(f"{path} cannot be read: {error.strerror}.") from None
