"""The files that `author build` writes and the judge reads. They never reach a worker."""

import codecs
import copy
import hashlib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from checker.course.layout import DATA, Course, Stage
from checker.course.settings import read_text
from checker.course.tables import Columns, TableFixture, file_name, read_table
from checker.model.errors import Fault
from checker.model.versions import decode_json

FORMAT = 1

# The name of the reference's own way, among the variants.
PLAIN = "reference"

RULES = "stages/rules.py"


class ProgramFixture(Struct, omit_defaults=True):
    script: str
    setup: str = ""  # program cases with the same setup and test sets share one run
    least_digits: int = 5
    least_digits_of: dict[str, int] = field(default_factory=dict)
    stdin: str | None = None
    compare: Literal["result", "lines"] = "result"
    each_key: bool = False


class Goal(Struct, omit_defaults=True):
    """A threshold or a property that an answer must meet, in place of being the reference's."""

    at_least: float | None = None
    at_most: float | None = None
    falls: bool = False
    measure: str = ""  # "accuracy" or "rmse": the judge works out the number, from predictions of this column
    table: str = ""
    column: str = ""
    truth: list[Any] = field(default_factory=list)


class CaseFixture(Struct, omit_defaults=True):
    id: str
    name: str
    weight: int
    digits: int
    within: float | None = None
    seconds: float | None = None
    advice: str | None = None
    guard: bool = False  # code that does nothing passes it, so it earns points only beside another case
    tables: list[str] = field(default_factory=list)
    program: ProgramFixture | None = None  # the stage's one long program, whose run other stages may share
    run: ProgramFixture | None = None  # a program with input, which is asked as any other case is
    goal: Goal | None = None
    expected: Any = None
    variants: dict[str, Any] = field(default_factory=dict)  # only those that answer otherwise

    def answer(self, variant: str) -> Any:
        return self.variants.get(variant, self.expected)

    @property
    def by_key(self) -> "dict[str, CaseFixture]":
        """For a program that is judged key by key, a case for each key."""
        keys = self.expected if self.program and self.program.each_key and self.expected else ()
        return {
            key: msgspec.structs.replace(
                self,
                id=f"{self.id}.{key}",
                name=f"the program prints {key}",
                expected={key: self.expected[key]},
                variants={name: {key: answer[key]} for name, answer in self.variants.items()},
            )
            for key in keys
        }

    @property
    def as_shown(self) -> "list[CaseFixture]":
        """The cases that stand for this one in a result."""
        return list(self.by_key.values()) or [self]


class FormFixture(Struct):
    names: list[str]
    advice: str


class Expected(Struct, kw_only=True):
    """The content of `expected.json`."""

    format: int = FORMAT
    source: str  # a digest of the cases that these answers belong to
    # The digest of each other file that the cases need, by its path. Earlier versions did not record them.
    needs: dict[str, str] = field(default_factory=dict)
    tables: dict[str, TableFixture]
    forms: dict[str, list[FormFixture]]
    variants: list[str]
    cases: list[CaseFixture]


class WrongAnswer(Struct, omit_defaults=True):
    """A mistake's answer to one case: the parts that are wrong, or the error that it raises."""

    parts: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    unstable: bool = False  # rounding can change the answer, so nothing of it is recorded


class MistakeFixture(Struct, omit_defaults=True):
    slug: str
    says: str
    answers: dict[str, dict[str, WrongAnswer]]  # by variant, then by each case that rejects it
    inside: str | None = None
    look_for: str | None = None
    shown_by: str | None = None
    lacks: str | None = None

    def under(self, variant: str) -> dict[str, WrongAnswer]:
        return self.answers.get(variant, self.answers.get(PLAIN, {}))


class Mistakes(Struct, kw_only=True):
    """The content of `mistakes.json`."""

    format: int = FORMAT
    mistakes: list[MistakeFixture]


class Fixtures:
    """The fixtures of a stage's visible cases, or of its hidden ones. Each file is read when first needed.

    Those that are `redrawn` are hidden too: they are the visible cases, on a second draw of their tables.
    """

    def __init__(self, stage: Stage, hidden: bool = False, redrawn: bool = False) -> None:
        self.stage = stage
        self.hidden = hidden
        self.redrawn = redrawn
        self.module = "hidden" if hidden and not redrawn else "cases"
        self.source = stage.folder / f"{self.module}.py"
        self.folder = stage.fixtures / ("hidden/draw" if redrawn else "hidden" if hidden else "")

    def on_disk(self) -> "Fixtures":
        return Fixtures(self.stage, self.hidden, self.redrawn)

    @cached_property
    def expected(self) -> Expected:
        return self._read(self.folder / "expected.json", Expected)

    @cached_property
    def mistakes(self) -> list[MistakeFixture]:
        return self._read(self.folder / "mistakes.json", Mistakes).mistakes

    @cached_property
    def tables(self) -> dict[str, Columns]:
        built = self.expected.tables
        return {name: read_table(self.folder / file_name(name), built[name]) for name in built}

    @cached_property
    def given_tables(self) -> dict[str, Columns]:
        """What a worker gets. A column that predictions are measured against is an answer."""
        kept_back = {(case.goal.table, case.goal.column) for case in self.expected.cases if case.goal}
        return {
            name: {column: values for column, values in columns.items() if (name, column) not in kept_back}
            for name, columns in self.tables.items()
        }

    @cached_property
    def source_digest(self) -> str:
        return hashlib.sha256(read_text(self.source).rstrip().encode()).hexdigest()[:16]

    @property
    def calls(self) -> list[CaseFixture]:
        """The cases that are asked one by one: all but the stage's long program."""
        return [case for case in self.expected.cases if not case.program]

    @property
    def program(self) -> CaseFixture | None:
        return next((case for case in self.expected.cases if case.program), None)

    @property
    def program_bans(self) -> list[str]:
        """Where other cases call the learner's code, the program is free to use a library, as to compare."""
        return self.stage.bans if self.program and not self.has_calls and not self.hidden else []

    @cached_property
    def has_calls(self) -> bool:
        """Whether the stage has cases that call functions, even if this is a selection without them."""
        return any(not case.run for case in self.calls)

    @property
    def script(self) -> str | None:
        """The file of the reference that gives the program cases their answers."""
        programs = (case.program or case.run for case in self.expected.cases)
        return next((program.script for program in programs if program), None)

    @property
    def setup(self) -> tuple[str, ...]:
        """Equal for the program cases that one run can serve."""
        case = self.program
        assert case and case.program
        return (case.program.setup, *(self.expected.tables[name].digest for name in case.tables))

    @cached_property
    def hidden_part(self) -> "Fixtures | None":
        exists = not self.hidden and (self.stage.folder / "hidden.py").exists()
        return Fixtures(self.stage, hidden=True) if exists else None

    @cached_property
    def hidden_draw(self) -> "Fixtures | None":
        if self.hidden or not self.stage.course.settings.hidden_draw or not self.expected.tables:
            return None
        draw = Fixtures(self.stage, hidden=True, redrawn=True)
        # A learners' copy has neither. In the author's, a missing draw is a fault, and not a milder check.
        return draw if draw.folder.exists() or (self.folder / "seed.json").exists() else None

    @property
    def parts(self) -> "list[Fixtures]":
        return [self, *filter(None, (self.hidden_part, self.hidden_draw))]

    @property
    def can_be_checked(self) -> bool:
        """Not so in a learners' copy, if the stage has only hidden cases."""
        return bool(self.expected.cases or self.hidden_part)

    @cached_property
    def later(self) -> "list[Fixtures]":
        """Those of the later stages that have a program. One that is not built yet is passed over."""
        stages = [stage for stage in self.stage.course.stages if stage.number > self.stage.number]
        built = [
            fixtures_of(stage)
            for stage in stages
            if not self.hidden and (stage.fixtures / "expected.json").exists()
        ]
        return [fixtures for fixtures in built if fixtures.program]

    @cached_property
    def only_calls(self) -> "Fixtures":
        return self.with_cases(self.calls)

    def with_cases(self, cases: list[CaseFixture]) -> "Fixtures":
        other = copy.copy(self)
        other.has_calls = self.has_calls
        other.expected = msgspec.structs.replace(self.expected, cases=cases)
        vars(other).pop("only_calls", None)
        return other

    def require_fresh(self) -> None:
        if self.source_digest != self.expected.source:
            raise Fault(f"{self.source} has changed since its fixtures were built. {self._rebuild}")
        if self._changed:
            raise Fault(
                f"{self._changed} has changed since the fixtures of stage {self.stage.number} were built. "
                "Run: check author build"
            )

    @cached_property
    def _changed(self) -> Path | None:
        course, needs = self.stage.course, self.expected.needs
        if needs and course.data:
            needs = {DATA: ""} | needs  # a course that had none when it was built does not list it
        return next((course.root / name for name in needs if digest_of(course, name) != needs[name]), None)

    @property
    def _rebuild(self) -> str:
        return f"Run: check author build {self.stage.number}"

    def _read[T](self, path: Path, shape: type[T]) -> T:
        if not path.exists():
            raise Fault(f"{path} is missing. {self._rebuild}")
        try:
            return decode_json(path, read_text(path), shape, FORMAT)
        except msgspec.DecodeError as error:
            raise Fault(f"{path} is damaged: {error}. {self._rebuild}") from None


def digest_of(course: Course, name: str) -> str:
    """Of a file of the course, or of its data as a whole. Empty if there is no such file."""
    try:
        return _data_digest(course) if name == DATA else text_digest((course.root / name).read_bytes())
    except OSError:
        return ""


@lru_cache(maxsize=4)
def _data_digest(course: Course) -> str:
    return text_digest(
        ascii(sorted((name, text_digest(content)) for name, content in course.data.items())).encode()
    )


def text_digest(content: bytes) -> str:
    """The same however an editor or git saves the line endings."""
    lines = content.removeprefix(codecs.BOM_UTF8).rstrip().splitlines()
    return hashlib.sha256(b"\n".join(lines)).hexdigest()[:16]


@lru_cache(maxsize=256)
def fixtures_of(stage: Stage) -> Fixtures:
    """Read once for each load of a course, however many submissions are checked."""
    return Fixtures(stage)
