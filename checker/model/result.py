"""The one record that every renderer reads. Scripts depend on its fields: add, never rename."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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
    part_of: str | None = None  # the program case, if this is one key of the dict that it prints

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

    def joined(self) -> "StageResult":
        """With a program's keys as one case: the first that shows a mistake, else the first that fails."""
        keys = [case for case in self.cases if case.part_of]
        whole = sorted(keys, key=lambda case: (not case.failed, not case.mistake))[:1]
        others = [case for case in self.cases if not case.part_of]
        return replace(
            self, cases=others + [replace(case, name=case.part_of, part_of=None) for case in whole]
        )

    def for_keys(self, location: Location) -> Location:
        """Turn what was found about `joined` into what holds for each failed key."""
        keys = [case for case in self.cases if case.failed and case.part_of in location.cases]
        if location.basis == "mistake":
            keys = [case for case in keys if case.mistake == self.joined().cases[-1].mistake]
        return replace(location, cases=location.cases + [case.name for case in keys])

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
