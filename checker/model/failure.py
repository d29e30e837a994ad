"""What went wrong in a submission. It is scored, unlike the errors in errors.py."""

from typing import Literal

from msgspec import Struct, field

# The first five keep any of the code from running, and are the result's `obstacle`.
FailureKind = Literal[
    "empty", "ambiguous", "refused", "unreadable", "syntax",
    "exception", "missing", "signature", "wrong", "prompt", "exit", "training", "forbidden",
    "timeout", "waiting", "memory", "output", "processes", "died",
]  # fmt: skip
OUT_OF_TIME = ("timeout", "waiting")
RUNAWAY = (*OUT_OF_TIME, "memory", "output", "processes", "died")
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")

# The text of a "prompt" that is a debugger's.
BREAKPOINT = "breakpoint"

# What was shown of code that ran out of time.
Pace = Literal["slow", "stuck"]


class Frame(Struct, frozen=True):
    file: str
    line: int
    function: str = ""
    expression: str = ""


class Failure(Struct):
    """Why some code could not be run, or did not run to its end."""

    kind: FailureKind
    text: str = ""
    error: str = ""  # the exception's type
    frames: list[Frame] = field(default_factory=list)  # the learner's only, outermost first
    library: str | None = None  # the package that the last of those frames called into
    found: list[str] = field(default_factory=list)  # the names that exist, where one is missing
    unset: list[str] = field(default_factory=list)  # the names that a top-level statement would have set
    pace: Pace | None = None
    in_course: str = ""  # the course's last line that it passed through; only an author is told


class Failed(BaseException):
    """Raises a Failure. It is not an Exception, so that a learner's `except` does not catch it."""

    def __init__(
        self,
        kind: FailureKind,
        text: str = "",
        found: list[str] | None = None,
        frames: list[Frame] | None = None,
        pace: Pace | None = None,
    ) -> None:
        super().__init__(text)
        self.kind = kind
        self.pace = pace
        self.found = found or []
        self.frames = frames or []  # where it happened, if that is not where it is raised
