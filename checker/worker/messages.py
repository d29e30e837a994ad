"""What the judge and a worker say to each other: JSON, behind its length.

Once a submission has started, all that a worker sends is the learner's to forge. So it is only ever
data about that learner's own answers, and the judge checks its type and size.
"""

import struct
from typing import IO, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from checker.course.settings import Limits
from checker.course.tables import Columns
from checker.model.failure import Failure
from checker.model.shape import Shape

MAX_BYTES = 8 * 2**20
MAX_ABANDONED = 50
MAX_BANNED = 200
MAX_PRINTED = 600  # bytes that are kept of what one call prints
LENGTH = struct.Struct("<I")

# In a program's output, these surround each prompt that `input` wrote.
PROMPT_START, PROMPT_END = "\x02", "\x03"
# What a patch can call, with a number and a value, to have the value's shape sent back.
OBSERVE = "__observe__"

# The value of a candidate that raised an error or ran too long.
NO_VALUE = b'"<no value>"'

Count = Annotated[int, Meta(ge=0, le=2**40)]


class Preload(Struct):
    """What a fresh interpreter imports before it becomes a worker."""

    modules: list[str]
    defer: dict[str, list[str]]  # as in course.toml
    put_off: list[str] = []  # what a fork server loads only when the judge asks
    stages: list[str] = []  # whose cases to import
    warm_up: bool = False  # whether to call the course's function of that name


class Start(Struct, kw_only=True):
    """How a fresh interpreter is to prepare. It says nothing of any submission."""

    course: str
    folder: str  # the launcher's temporary folder
    preload: Preload
    private: list[str] | None  # what the sandbox must hide; None for no sandbox
    shared: str | None = None  # a folder that the sandbox leaves open to all workers
    control: int | None  # the socket of a fork server; None for a single worker


class Job(Struct, kw_only=True):
    """The first message to a worker."""

    folder: str  # has `work`, with the submission's files; the worker adds `output` and `stack`
    script: str
    cells: list[int]  # the first line of each; none in a plain script
    shown: list[int]
    libraries: list[str]  # the course's, which no file of the learner's replaces
    seed: int
    module: str  # "cases" or "hidden"
    tables: dict[str, dict[str, Columns]]  # by stage, for each stage that will be asked about
    program: tuple[str, str] | None  # the stage and the case whose setup surrounds the script
    stdin: str | None
    whole: bool  # run the script to its end, training included
    skip: list[tuple[str, int]]  # statements that ended an earlier worker
    training: list[str]
    bans: dict[str, list[str]]  # for the cases of each stage
    script_bans: list[str]  # for the run of the script
    limits: Limits
    pictures: bool
    skips_breakpoints: bool = False


class Ready(Struct):
    """Sent before any of the learner's code has run, so `fault` can be believed."""

    fault: str | None = None
    no_sandbox: str | None = None  # why none can work on this machine


class Loaded(Struct):
    """The script has been run."""

    stop: Failure | None = None  # what first stopped a statement; the output ends there
    setup_failure: Failure | None = None  # the program broke a rule of its setup
    abandoned: Annotated[list[Failure], Meta(max_length=MAX_ABANDONED)] = field(default_factory=list)
    # In a notebook, a cell that fails is no stop: the next one runs, and its output counts.
    failed_cells: Annotated[list[Failure], Meta(max_length=MAX_ABANDONED)] = field(default_factory=list)
    banned: Annotated[list[Failure], Meta(max_length=MAX_BANNED)] = field(default_factory=list)  # its uses
    functions: dict[str, tuple[str, int]] = field(default_factory=dict)  # "f" or "Class.f": file, line
    data: list[str] = field(default_factory=list)  # top-level variables that hold data sets or models
    pictures: list[bytes] = field(default_factory=list)  # PNG
    imported_late: bool = False


class Ask(Struct, tag=True):
    stage: str
    case: str
    forms: dict[str, list[str]]  # by method: the names of the course's forms, and conversions
    seconds: float
    trace: bool = False
    line_limit: int | None = None  # a traced case is stopped after this many lines
    transcript: bool = False  # the text of each step is whole Python that repeats it


class Debug(Struct):
    """What the process of `check debug` is to do."""

    course: str
    job: Job
    ask: Ask
    pdb: bool
    stop_at: int | None  # the step in which the debugger stops; None for each
    calls: list[str]  # how to show each step that is worth running; none if they are not known


class Patch(Struct, frozen=True, array_like=True):
    """New text for a function, or for the script from one top-level statement on."""

    file: str
    line: int  # the first of what it replaces, decorators included; 0 for the whole script
    text: str
    owner: str = ""  # the class of a method


class Try(Struct, tag=True):
    """Ask one case of each of several versions of the code."""

    ask: Ask
    candidates: list[list[Patch]]
    seconds: float  # no further candidate is started after this much CPU time


class Tried(Struct):
    values: list[msgspec.Raw]
    seconds: float
    spoiled: bool  # the code as it was no longer gives the answer that it gave at first
    shapes: dict[int, Shape] = field(default_factory=dict)  # of each value that was passed to OBSERVE


class Site(Struct, array_like=True):
    """An expression, and then other versions of it."""

    file: str
    line: int
    texts: list[str]


class Look(Struct, tag=True):
    """Run one case as it is, and work out at each site what the versions of its expression give."""

    ask: Ask
    sites: list[Site]


class Preview(Struct, array_like=True):
    raises: bool = False
    shape: Shape | None = None
    digest: int = 0  # of its values


class Looked(Struct):
    previews: list[list[Preview]]  # none for a site that was not reached, or is slow
    seconds: float


class Trace(Struct):
    """What a case ran of the learner's code."""

    lines: dict[str, list[int]]  # by file
    lines_run: Count  # repeats included
    last_instruction: int  # within the line that raised
    library_calls: Count = 0  # of functions that are written in Python


Container = Literal["array", "pandas", "list"]


class Argument(Struct, frozen=True):
    """A container that a case passed to the learner's code."""

    key: str  # its position or its keyword; "return" for what the code gave back
    container: Container
    dimensions: int = 0  # not counted for a list
    name: str = ""  # of the learner's parameter

    def conversion(self, target: Container) -> str:
        """The name of the form that passes it in another container."""
        return f"{self.key}:{self.container}:{target}"


class Step(Struct):
    """One thing that a case did to the learner's code."""

    name: str  # "f", "Class.f" or "Class.attribute"
    text: str
    subject: int = 0  # which of the case's objects
    called: bool = False  # as against reading an attribute, or making an object
    gave: bool = False  # it returned a value
    arguments: list[Argument] = field(default_factory=list)  # those that a default form may convert
    gave_table: bool = False  # it returned a DataFrame
    printed: str = ""  # the end of what it printed

    @property
    def member(self) -> str:
        return self.name.rpartition(".")[2]


class Answer(Struct):
    value: Any = None
    failure: Failure | None = None
    steps: list[Step] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)  # functions that altered an argument
    trace: Trace | None = None
    printed: str = ""  # the end of the output of a program with input, if it failed
    pictures: list[bytes] = field(default_factory=list)
    imported_late: bool = False


def send(stream: IO[bytes], message: Struct) -> None:
    body = msgspec.json.encode(message)
    stream.write(LENGTH.pack(len(body)) + body)
    stream.flush()


def receive(stream: IO[bytes], most: int | None = None) -> bytes | None:
    """The next message, or None once the other side has gone or has overstepped `most`."""
    head = stream.read(LENGTH.size)
    if len(head) < LENGTH.size:
        return None
    (length,) = LENGTH.unpack(head)
    if most is not None and length > most:
        return None
    body = stream.read(length)
    return body if len(body) == length else None
