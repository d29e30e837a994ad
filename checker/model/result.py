"""The one record that every renderer reads. Scripts depend on its fields: add, never rename."""

from typing import Literal

from msgspec import Struct

from checker.model.failure import FailureKind

Status = Literal["passed", "failed", "error", "timeout", "skipped", "advice"]

# Why a case's `line` is given: it raised there, an edit there fixes it, the code there shows the named mistake, or
# it is only the start of a function that the case ran.
Basis = Literal["traceback", "repair", "mistake", "function"]

# The `mistake` of a case that missed a name, where something like it was found.
NEAR_NAME = "near-name"
# And of one that used what the course bans.
FORBIDDEN = "forbidden"


class CaseResult(Struct):
    name: str
    status: Status
    message: str = ""  # plain lines; they may quote the learner, so a renderer must escape them
    mistake: str | None = None
    line: int | None = None  # in a notebook, counted within `cell`
    file: str | None = None  # relative to the submission
    cell: int | None = None
    same_as: str | None = None  # the earlier case that failed for the same cause
    hidden: bool = False
    basis: Basis | None = None
    unwritten: bool = False  # a function that it needs is missing, or is still a stub

    @property
    def failed(self) -> bool:
        return self.status in ("failed", "error", "timeout")


class Location(Struct):
    """What the search for the faulty line found out about some failed cases."""

    cases: list[str]  # by name
    text: str
    basis: Basis | None = None  # None if it gives no line
    module: str | None = None  # None for the script, so that identical code under another name can share this
    line: int | None = None
    cell: int | None = None
    edit: str = ""  # which is no part of a result: learners get it only as their last hint


class StageResult(Struct):
    number: int
    slug: str
    title: str
    passed: bool
    score: int
    max_score: int
    cases: list[CaseResult]
    checked: bool = True  # False in a learners' copy, for a stage with only hidden cases. It is then worth 0

    def add_location(self, location: Location, script: str) -> None:
        for case in self.cases:
            if case.name in location.cases and not case.hidden:
                case.message += f"\n\n{location.text}"
                if location.basis:
                    case.basis, case.file = location.basis, location.module or script
                    case.line, case.cell = location.line, location.cell
                    # The search may have told it from a case that it looked like.
                    case.same_as = case.same_as if case.same_as in location.cases else None


class Result(Struct, kw_only=True):
    passed: bool
    score: int
    max_score: int
    stages: list[StageResult]
    submission: str  # the script that was run, or the file's or folder's name if there was none
    obstacle: FailureKind | None = None  # why nothing could be run
    versions: dict[str, str]  # of the course, stagecheck, Python and the course's libraries
    format: int = 1

    @property
    def failed_stages(self) -> list[StageResult]:
        return [stage for stage in self.stages if stage.checked and not stage.passed]
